"""A table in rules text as plain rows, since Markdown has no cells that span."""

from typing import NamedTuple

from warsheet.model.blocks import Block

WIDEST = 20  # columns, and the most that one cell spans either way; the widest real table has 8
_LONGEST_REPEATED = 200  # characters


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


def table_blocks(rows: list[list[Cell]]) -> list[Block]:
    """A table's rows, with a cell that spans in each of its places. A title across it becomes a paragraph."""
    grid = _without_idle_columns([row for row in _placed(rows) if any(cell.text for cell in row)])
    texts = [_texts(row, above) for row, above in zip(grid, [[], *grid], strict=False)]
    # With more than one, they head the table's parts.
    titles = 1 if [number for number, row in enumerate(grid) if _is_one_cell(row)] == [0] else 0
    head_end = titles + _head_height(grid[titles:])
    head = [": ".join(dict.fromkeys(filter(None, column))) for column in zip(*texts[titles:head_end], strict=True)]
    return [
        *(Block("prose", row[0]) for row in texts[:titles]),
        *(Block("row", " ".join(row).strip(), 0, tuple(row)) for row in (head, *texts[head_end:]) if row),
    ]


def _placed(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Rows of one length, with the same `Cell` object in each place that it covers."""
    places: dict[tuple[int, int], Cell] = {}
    for top, row in enumerate(rows):
        left = 0
        for cell in row:
            while (top, left) in places:
                left += 1
            places |= {(top + down, left + along): cell for down in range(cell.rows) for along in range(cell.columns)}
    width = max((column + 1 for _, column in places), default=0)
    return [[places.get((row, column)) or Cell("") for column in range(width)] for row in range(len(rows))]


def _without_idle_columns(grid: list[list[Cell]]) -> list[list[Cell]]:
    """Drop the columns that hold only pictures, or only what a neighbour holds too."""
    columns: list[tuple[Cell, ...]] = []
    for column in zip(*grid, strict=True):
        if columns and _adds_nothing(columns[-1], column):
            columns[-1] = column
        elif not (columns and _adds_nothing(column, columns[-1])):
            columns.append(column)
    return [list(row) for row in zip(*columns, strict=True)]


def _adds_nothing(column: tuple[Cell, ...], beside: tuple[Cell, ...]) -> bool:
    return all(cell is other or not cell.text for cell, other in zip(column, beside, strict=True))


def _is_one_cell(row: list[Cell]) -> bool:
    return all(cell is row[0] for cell in row)


def _head_height(grid: list[list[Cell]]) -> int:
    """How many rows head a table: two where a label stands over several columns, beside one of double height."""
    first = grid[0] if grid else []
    is_split = len(grid) > 1 and any(cell.columns > 1 and cell.rows == 1 for cell in first)
    return 2 if is_split and any(cell.rows == 2 for cell in first) else 1


def _texts(row: list[Cell], above: list[Cell]) -> list[str]:
    """A row's cells as text. A heading or a long text stands only in the first of its places."""
    shown = {id(cell) for cell in above}
    texts = []
    for cell in row:
        stands_once = len(cell.text) > _LONGEST_REPEATED or _is_one_cell(row)
        texts.append("" if stands_once and id(cell) in shown else cell.text)
        shown.add(id(cell))
    return texts
