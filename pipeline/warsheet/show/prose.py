"""Read rules text back into the paragraphs, lists and tables that `blocks.markdown` wrote."""

import re
from itertools import groupby
from typing import Literal, NamedTuple

_ITEM = re.compile(r"( *)- (.*)")
_TABLE_RULE = re.compile(r"(?:\| --- )+\|")
_CELL_BORDER = re.compile(r"(?<!\\)\|")

# Control characters and direction overrides would let an edited dataset rewrite the screen.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


class TextBlock(NamedTuple):
    """A paragraph, a list or a table. An item is its depth and its text; a table's first row is its head."""

    paragraph: str = ""
    items: tuple[tuple[int, str], ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


def _kind(line: str) -> Literal["item", "row", "prose"]:
    if _ITEM.fullmatch(line):
        return "item"
    return "row" if line.startswith("| ") and line.endswith(" |") else "prose"


def _cells(line: str) -> tuple[str, ...]:
    return tuple(cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(line)[1:-1])


def text_blocks(text: str | None) -> list[TextBlock]:
    found: list[TextBlock] = []
    for kind, lines in groupby((text or "").split("\n"), _kind):
        if kind == "item":
            items = filter(None, map(_ITEM.fullmatch, lines))
            found.append(TextBlock(items=tuple((len(item[1]) // 2, item[2]) for item in items)))
        elif kind == "row":
            found.append(TextBlock(rows=tuple(_cells(line) for line in lines if not _TABLE_RULE.fullmatch(line))))
        else:
            found += (TextBlock(line) for line in lines if line.strip())
    return found
