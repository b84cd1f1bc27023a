"""Drafts from Wahapedia's CSV export."""

from warsheet.diagnostics import Refusal
from warsheet.drafts import Extraction
from warsheet.extract.export.aos import read_aos
from warsheet.extract.export.datasheets import read_datasheets
from warsheet.extract.export.layout import AOS_TABLES, WH40K_TABLES
from warsheet.extract.export.rules import read_rules
from warsheet.extract.export.tables import Export
from warsheet.games import AOS_4E, GAMES, WH40K_10E, WH40K_11E, Game
from warsheet.read.detect import settle

_11E_COLUMNS = ("is_support", "force_disposition", "support_leader")


def extract_export(texts: dict[str, str], given: str | None) -> Extraction:
    """`texts` holds each file's content by its name. Findings name their table as their source."""
    game = settle(_game(texts), given)
    export = Export(texts, Extraction(game))
    if game.is_aos:
        read_aos(export)
    else:
        read_datasheets(export, read_rules(export))
    if not export.extraction.found:
        raise Refusal("bad-export", "holds no table of units or rules; the other tables mean nothing without them")
    return export.extraction


def _game(texts: dict[str, str]) -> Game:
    names = {name.lower().partition(".")[0] for name in texts}
    aos, wh40k = ({name.lower() for name in tables} & names for tables in (AOS_TABLES, WH40K_TABLES))
    if aos == wh40k:
        listed = ", ".join(sorted(texts)[:5])
        raise Refusal("unsupported-page", f"holds CSV files ({listed}), but no rules table of a Wahapedia export")
    if len(aos) > len(wh40k):
        return AOS_4E
    linked = [text[:20_000] for name, text in texts.items() if name.lower().startswith(("factions.", "datasheets."))]
    by_link = [game for game in GAMES.values() if any(f"/{game.address}/factions/" in text for text in linked)]
    if len(by_link) == 1:
        return by_link[0]
    return WH40K_11E if any(column in text[:400] for text in texts.values() for column in _11E_COLUMNS) else WH40K_10E
