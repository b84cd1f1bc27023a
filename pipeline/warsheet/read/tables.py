"""One table of the CSV export, as rows with named cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from warsheet.diagnostics import Refusal
from warsheet.read import limits

_COLUMN = re.compile(r"[a-z_][a-z_0-9]*")
_QUOTED_CELL = re.compile(r'\|"[^"|]*""')
_SEPARATOR_HINT = re.compile(r"sep=.(?=\n\s*\S)")  # a first line, added so that Excel splits the cells
_LONGEST_ROW = 200  # lines; cells hold line breaks


@dataclass(slots=True)  # quicker to make than a named tuple, and an export has 170,000
class Row:
    line: int
    cells: dict[str, str]


class Table(NamedTuple):
    columns: list[str]
    rows: list[Row]
    bad_lines: list[int]


def parse_table(text: str, usual_names: Mapping[str, str] | None = None) -> Table:
    """Reads Wahapedia's own dialect (bars, a bar after the last cell, no quoting) and re-saved copies.

    `usual_names` has, for a column that goes by another name too, the name that it is to get.
    """
    if hint := _SEPARATOR_HINT.match(text):
        text = text[hint.end() :]
    lines = text.split("\n")
    limits.check(max(map(len, lines)), limits.LINE_CHARACTERS, "characters in one line")
    start = next(number for number, line in enumerate(lines) if line.strip())
    header = lines[start].strip()
    if header.endswith("|") and '"' not in header and not _QUOTED_CELL.search(text):
        rows = _native_rows(list(enumerate(lines, 1))[start:], header.count("|"))
    else:
        rows = _resaved_rows(text, header)
    _, columns = next(rows, (0, None))
    written = [name.strip().lower() for name in columns or ()]
    names = [usual_names.get(name, name) for name in written] if usual_names else written
    proper = list(filter(_COLUMN.fullmatch, names))  # a spreadsheet or pandas adds columns with odd names or none
    if not proper:
        raise Refusal("bad-export", f"does not start with column names, but with “{header[:60]}”")
    if len(set(proper)) < len(proper):
        raise Refusal("bad-export", "names one column twice")
    table = Table(names, [], [])
    for line, cells in rows:
        if cells is None:
            table.bad_lines.append(line)
        elif any(cells):
            table.rows.append(Row(line, dict(zip(names, map(str.strip, cells), strict=True))))
    return table


def _native_rows(lines: list[tuple[int, str]], width: int) -> Iterator[tuple[int, list[str] | None]]:
    """A row ends where it has all its bars. One that overshoots is bad, and costs only its first line."""
    taken = 0  # lines, by the last row of several
    for position, (number, text) in enumerate(lines, 1):
        if position <= taken:
            continue
        cells = text.split("|")
        bars, end = len(cells) - 1, position
        if bars == width and not cells.pop():  # nearly every row
            yield number, cells
            continue
        while 0 < bars < width and end < min(len(lines), position + _LONGEST_ROW):
            bars += lines[end][1].count("|")
            end += 1
        if bars == width:
            *cells, rest = "\n".join([text, *(line for _, line in lines[position:end])]).split("|")
            if not rest.strip():
                taken = end
                yield number, cells
                continue
        if text.strip(" \t|"):
            yield number, None


def _resaved_rows(text: str, header: str) -> Iterator[tuple[int, list[str] | None]]:
    # A spreadsheet that did not split on bars saves each line as one cell, or as pieces cut at its commas.
    unsplit = "|" in header and '"|' not in header and header.endswith(('"', ",", ";"))
    delimiter = max(",;\t" if unsplit else "|,;\t", key=header.count)
    csv.field_size_limit(limits.LINE_CHARACTERS)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal("bad-export", f"was re-saved with quoting that is broken in line {line}: {error}") from error
    if unsplit:
        whole = [(line, delimiter.join(cells).rstrip(delimiter)) for line, cells in rows]
        yield from _native_rows(whole, header.count("|"))
    elif rows:
        named = max(position for position, name in enumerate(rows[0][1], 1) if name.strip())
        for line, cells in rows:
            is_whole = len(cells) >= named and not "".join(cells[named:]).strip()
            yield line, cells[:named] if is_whole else None
