"""The unit of rules text: what a dump's words and a page's HTML are both reduced to."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "prose",
    "item",  # of a list, at `depth`
    "row",  # of a table
    "price",  # cells: the cost
    "break",  # no rule runs across it
]
_RESULT = re.compile(r"(?<![A-Za-z])\d|\.$")  # a number or a sentence; "D6" is neither


class Block(NamedTuple):
    kind: Kind
    text: str
    depth: int = 0
    cells: tuple[str, ...] = ()
    line: int = 0


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _table_head(cells: tuple[str, ...]) -> list[str]:
    """A table's first lines. One that starts with a result or a subheading gets an empty head."""
    row, rule = table_row(cells), table_row(["---"] * len(cells))
    if sum(map(bool, cells)) > 1 and not any(map(_RESULT.search, cells)):
        return [row, rule]
    return [table_row([""] * len(cells)), rule, row]


def markdown(blocks: Iterable[Block]) -> str | None:
    """Rules text: paragraphs, with Markdown lists and tables."""
    pieces: list[str] = []
    before = None
    for block in blocks:
        if before:
            pieces.append("\n" if block.kind == before and before in ("item", "row") else "\n\n")
        if block.kind == "item":
            pieces.append(f"{'  ' * block.depth}- {block.text}")
        elif block.kind == "row":
            pieces.append(table_row(block.cells) if before == "row" else "\n".join(_table_head(block.cells)))
        else:
            pieces.append(block.text)
        before = block.kind
    return "".join(pieces) or None
