"""Put paragraphs back on one line where a converter wrapped them."""

import re
from collections.abc import Iterator
from itertools import count, pairwise, repeat

from warsheet.clean.shreds import is_shredded, reassemble

_NARROWEST, _WIDEST = 60, 130
_LONGEST_WORD = 15
_NEW_BLOCK = re.compile(r"\s*(?:[-+*•#o] |\||$)|\W*(?:WHEN|TARGET|EFFECT|RESTRICTIONS|Declare|Effect|Used By):")
_TABLE = re.compile(r"│|─|---|===|WEAPONS|[^\s.*+-]   ?\S")
_OWN_START = re.compile(r"\W*(?:[A-Z][^.,:]{1,50}:|The .{0,60}keywords? )")
_BROKEN_WORD = re.compile(r"\w-$|^\s*[A-Z’]{60,130}$")  # the second: copies of a keyword, too long for a line
_UNFINISHED = re.compile(r"\b(?:a|the|with|of|to|is|can|this|that)\b.{0,130}[\w,;*-]$")
_GOES_ON = re.compile(r"\s*(?!Melee\s*$)\**[A-Za-z\[(]")


def _can_wrap(line: str) -> bool:
    """Converters leave links, tables and Markdown lists long."""
    return "](" not in line and "|" not in line and not line.startswith(("  * ", "    * "))


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the text is wrapped: many lines stop short of it in the middle of a sentence."""
    lengths = [len(line) for line in lines if len(line) > _NARROWEST and _can_wrap(line)]
    if sum(length > _WIDEST for length in lengths) * 5 > len(lengths):
        return None
    breaks = [
        (line, following)
        for line, following in pairwise(lines)
        if _NARROWEST < len(line) <= _WIDEST
        and _UNFINISHED.search(line)
        and _GOES_ON.match(following)
        and line != following
    ]
    # A heading glued to a paragraph also ends a line without a full stop, but the next one starts with a capital.
    if len(breaks) < 2 or not any(following.lstrip(" *")[:1].islower() for _, following in breaks):
        return None
    widths = sorted(len(line.rstrip()) for line, _ in breaks)
    width = widths[-1 - len(widths) // 10]
    near = sum(width - _LONGEST_WORD < length for length in widths)
    beyond = sum(length > width + _LONGEST_WORD for length in lengths)
    return (
        max(length for length in widths if length < width + 6) if near > max(1, 5 * beyond, len(widths) / 2) else None
    )


def unwrap(lines: list[str]) -> Iterator[tuple[int, tuple[int, ...], str]]:
    """Each paragraph's first line number, its other line numbers, and its text."""
    if is_shredded(lines):
        return reassemble(lines)
    width = _wrap_width(lines)
    if width is None:
        return zip(count(1), repeat(()), lines)
    return _paragraphs(lines, width)


def _paragraphs(lines: list[str], width: int) -> Iterator[tuple[int, tuple[int, ...], str]]:
    start = 0
    for end, line in enumerate(lines, 1):
        if end == len(lines) or not _continues(line, lines[end], width):
            parts = [lines[start].rstrip(), *(part.strip() for part in lines[start + 1 : end])]
            text = "".join(part if _BROKEN_WORD.search(part) else part + " " for part in parts)
            yield start + 1, tuple(range(start + 2, end + 1)), text
            start = end


def _runs_on(line: str, width: int) -> bool:
    return line.endswith(".") or len(line) > width - _LONGEST_WORD


def _continues(line: str, following: str, width: int) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    if following.strip() and (line.count("[") > line.count("]") or line.count("(") > line.count(")")):
        return True
    if not line.strip() or line.endswith("  ") or _NEW_BLOCK.match(following):
        return False
    if _TABLE.search(line) or _TABLE.search(following):
        return False
    # After a full stop the next line may be a heading or another ability; a paragraph break there does less harm.
    if line.endswith((".", ":")) and (_OWN_START.match(following) or not _runs_on(following, width)):
        return False
    return len(line) + 1 + len(following.split()[0]) > width and (" " in line.strip() or len(line) > _NARROWEST)
