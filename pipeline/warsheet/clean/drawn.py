"""Read the tables that w3m and pandoc draw, in which a cell's words wrap within its column, cell by cell."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from warsheet.clean.markdown import CELL_MARK, WRAP_MARK

NumberedLine = tuple[int, str]

_FRAME = re.compile(r"\n *(?:[┌├]─|\+--)")
_BORDER = re.compile(r"[│|]")
_ROW = re.compile(r" *[│|].*[│|] *")


def has_drawn_tables(text: str) -> bool:
    return bool(_FRAME.search(text))


def cell_by_cell(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """The lines in reading order. Each part of a line that holds a wrapped cell keeps that line's number."""
    for borders, group in groupby(lines, key=_borders):
        row = list(group)
        yield from _cells(row) if borders and len(row) > 1 else row


def _borders(line: NumberedLine) -> list[int]:
    """Where a line's cells start and end, which is the same on all lines of one row; empty for any other line."""
    return [border.start() for border in _BORDER.finditer(line[1])] if _ROW.fullmatch(line[1]) else []


def _cells(row: list[NumberedLine]) -> Iterator[NumberedLine]:
    numbers = [number for number, _ in row]
    columns = zip(*(map(str.strip, _BORDER.split(text)) for _, text in row), strict=True)
    cells = [column for column in columns if any(column)]
    for cell in cells:
        filled = [position for position, text in enumerate(cell) if text]
        for position in filled[:-1]:  # an empty line ends a paragraph
            yield numbers[position], cell[position] + (WRAP_MARK if cell[position + 1] else "")
        yield numbers[filled[-1]], cell[filled[-1]] + ("" if cell is cells[-1] else CELL_MARK)
