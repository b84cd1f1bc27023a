"""Read a row's values, spaced or glued: `12" 1 3+ 4 0 1` or `12"13+401`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from warsheet.clean.words import SEAM


class ValueColumn(NamedTuple):
    """What a cell can hold. A glued one must be a usual value, since only that tells where it ends."""

    spaced: re.Pattern[str]
    glued: re.Pattern[str]


def column(spaced: str, glued: str) -> ValueColumn:
    return ValueColumn(re.compile(spaced), re.compile(glued))


DICE = r"[2-9]?D[36](?:\+[1-9]|\+1[0-2])?"
ROLL = r"(?:\d{0,2}D\d(?:\+\d{1,2})?|\d{1,3})\*?|[-–*]"
_LONGEST_CELL = 9


def readings(marked: str, columns: tuple[ValueColumn, ...]) -> list[tuple[str, ...]]:
    """Every way in which all of these words are one value for each column."""
    cells = marked.replace(SEAM, "").replace("–", "-").split()
    if len(cells) == len(columns) and all(c.spaced.fullmatch(cell) for c, cell in zip(columns, cells, strict=True)):
        return [tuple(cells)]
    # A row with some of its gaps has lost or repeated a cell.
    return list(_cuts(cells[0], columns)) if len(cells) == 1 else []


def _cuts(glued: str, columns: tuple[ValueColumn, ...]) -> Iterator[tuple[str, ...]]:
    if not columns:
        yield from [()] * (not glued)
        return
    for end in range(1, min(len(glued), _LONGEST_CELL) + 1):
        if columns[0].glued.fullmatch(glued, 0, end):
            yield from ((glued[:end], *rest) for rest in _cuts(glued[end:], columns[1:]))
