"""The unit of cleaned text: what `clean` makes of a dump's lines, and what HTML is flattened to."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "label",  # a short line that is no sentence: a heading, a name or a lone cell
    "prose",
    "item",  # of a list, at `depth`
    "row",  # of a table that is not one of those below
    "stats",  # cells: a stat line's values
    "weapon",  # text: the name cell; cells: ranged or melee, then the values
    "price",  # cells: the cost
    "stratagem",  # text: the name; cells: the cost and the type line
    "broken",  # table cells that cannot be told apart; cells: the field that is lost
    "index",  # the heading of a keyword index; cells: the faction that it names
    "menu",  # the heading of a menu
    "break",  # stands where clutter was, since no rule runs across it
]


class Block(NamedTuple):
    kind: Kind
    text: str
    depth: int = 0
    cells: tuple[str, ...] = ()
    line: int = 0
    more: tuple[int, ...] = ()  # the other lines that it was put together from


def joined(kind: Kind, text: str, cells: Iterable[str], parts: list[Block]) -> Block:
    """One block in place of several."""
    lines: tuple[int, ...] = ()
    for part in parts:
        lines += (part.line, *part.more)
    return Block(kind, text, 0, tuple(cells), lines[0], lines[1:])


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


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
            pieces.append(table_row(block.cells))
            if before != "row":
                pieces.append("\n" + table_row(["---"] * len(block.cells)))
        else:
            pieces.append(block.text)
        before = block.kind
    return "".join(pieces) or None
