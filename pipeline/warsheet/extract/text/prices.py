"""The tables in which an Age of Sigmar faction page prices its formations, enhancements and lores."""

import re
from collections.abc import Iterator

from warsheet.clean.words import Run
from warsheet.extract.text.landmarks import Head
from warsheet.games.aos.headings import BATTLE_PROFILE, TIMING
from warsheet.games.wording import is_title

_TABLE = re.compile(rf"{BATTLE_PROFILE}(?: ?Name ?Points)?")
_ROW = re.compile(r" ?(?:Points: ?|(\D{2,80}?) ?)(\d{1,3})(?![\d\"+])")


def price_heads(run: Run) -> Iterator[Head]:
    for table in _TABLE.finditer(run.text):
        if rows := list(_rows(run.text, table.end())):
            yield Head("prices", run.cut(table.start(), rows[-1].end()))


def read_prices(table: Run) -> dict[str, str]:
    """The costs by name, or under the empty name the cost of the whole section."""
    heading = _TABLE.match(table.text)
    return {row[1] or "": row[2] for row in _rows(table.text, heading.end() if heading else 0)}


def _rows(text: str, position: int) -> Iterator[re.Match[str]]:
    """A list's name, a timing and a casting value can follow the table, and look like one more row."""
    while (row := _ROW.match(text, position)) and not (row[1] and (TIMING.search(row[1]) or not is_title(row[1]))):
        yield row
        if row[1] is None:
            return
        position = row.end()
