"""Drafts from Wahapedia's CSV export."""

from warsheet.diagnostics import Refusal
from warsheet.extract.extraction import Extraction
from warsheet.extract.tables.aos import read_aos
from warsheet.extract.tables.datasheets import read_datasheets
from warsheet.extract.tables.rules import read_rules
from warsheet.extract.tables.source import Export
from warsheet.games import GAMES
from warsheet.games.aos import AOS_4E
from warsheet.games.aos.tables import AOS_TABLES
from warsheet.games.game import Game
from warsheet.games.wh40k import WH40K_10E, WH40K_11E
from warsheet.games.wh40k.signs import COLUMNS_11E
from warsheet.games.wh40k.tables import WH40K_TABLES
from warsheet.read.detect import settle


def _read_wh40k(export: Export) -> None:
    read_datasheets(export, read_rules(export))


_READERS = {"wh40k": _read_wh40k, "aos": read_aos}


def extract_export(texts: dict[str, str], given: str | None) -> Extraction:
    """`texts` holds each file's content by its name. Findings name their table as their source."""
    game = settle(_game(texts), given)
    export = Export(texts, Extraction(game))
    _READERS[game.family](export)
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
    return WH40K_11E if any(column in text[:400] for text in texts.values() for column in COLUMNS_11E) else WH40K_10E
