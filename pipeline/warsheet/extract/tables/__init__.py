"""Drafts from Wahapedia's CSV export."""

import re

from warsheet.diagnostics import Refusal
from warsheet.extract.extraction import Extraction
from warsheet.extract.tables.aos import read_aos
from warsheet.extract.tables.datasheets import read_datasheets
from warsheet.extract.tables.rules import read_rules
from warsheet.extract.tables.source import Export
from warsheet.games.aos import AOS_4E
from warsheet.games.aos.tables import AOS_TABLES
from warsheet.games.game import Game
from warsheet.games.others import OTHER_GAMES
from warsheet.games.wh40k import WH40K_10E, WH40K_11E
from warsheet.games.wh40k.signs import COLUMNS_11E
from warsheet.games.wh40k.tables import WH40K_TABLES
from warsheet.read.detect import linked_game, other_game, settle
from warsheet.read.export_files import choose_tables

_WITH_OWN_LINKS = ("Factions", "Datasheets", "Warscrolls")
_SAMPLE, _HEADER = 20_000, 1000  # characters
_WORD = re.compile(r"\w+")


def _read_wh40k(export: Export) -> None:
    read_datasheets(export, read_rules(export))


_READERS = {"wh40k": _read_wh40k, "aos": read_aos}


def extract_export(files: dict[str, bytes], given: str | None) -> Extraction:
    """The drafts in an export, from each CSV file's content by its name. A finding's source is its table."""
    tables, unread = choose_tables(files)
    game = settle(_game({table: text for table, (_, text) in tables.items()}, sorted(files)), given)
    export = Export(tables, Extraction(game, findings=unread))
    _READERS[game.family](export)
    if not export.extraction.found:
        raise Refusal("bad-export", "holds no table of units or rules; the other tables mean nothing without them")
    return export.extraction


def _game(texts: dict[str, str], files: list[str]) -> Game:
    """An export's game, by the links in its tables, and failing that by their names and columns."""
    linked = linked_game(texts[table][:_SAMPLE] for table in _WITH_OWN_LINKS if table in texts)
    columns = {
        column
        for text in texts.values()
        for column in _WORD.findall(text[:_HEADER].lstrip().partition("\n")[0].lower())
    }
    other = next((game for game in OTHER_GAMES if not columns.isdisjoint(game.columns)), None)
    if other and not linked:
        raise other_game(other.address)
    aos, wh40k = (tables.keys() & texts.keys() for tables in (AOS_TABLES, WH40K_TABLES))
    if aos == wh40k:
        listed = ", ".join(files[:5])
        raise Refusal("unsupported-page", f"holds CSV files ({listed}), but no rules table of a Wahapedia export")
    if len(aos) > len(wh40k):
        return AOS_4E
    if linked and linked.family == WH40K_10E.family:
        return linked
    return WH40K_10E if columns.isdisjoint(COLUMNS_11E) else WH40K_11E
