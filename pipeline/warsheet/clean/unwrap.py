"""Put paragraphs back on one line where a converter wrapped them."""

import re
from collections.abc import Iterator

_NARROWEST, _WIDEST = 60, 130
_NEW_BLOCK = re.compile(r"\s*(?:[-+*•#o] |\||$)|\W*(?:WHEN|TARGET|EFFECT|RESTRICTIONS|Declare|Effect|Used By):")
_MID_SENTENCE = re.compile(r"\s*[a-z]+ ")


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the text is wrapped: many lines stop short of it in the middle of a sentence."""
    widths = sorted(
        len(line.rstrip())
        for line, following in zip(lines, lines[1:], strict=False)  # noqa: RUF007
        if _NARROWEST - 15 < len(line) <= _WIDEST and _MID_SENTENCE.match(following)
    )
    longer = sum(len(line) > _WIDEST and "](" not in line and "|" not in line for line in lines)
    if len(widths) < 3 or longer > len(widths):
        return None
    return widths[len(widths) * 9 // 10]


def unwrap(lines: list[str]) -> Iterator[tuple[int, tuple[int, ...], str]]:
    """Each paragraph's first line number, its other line numbers, and its text."""
    width = _wrap_width(lines)
    if width is None:
        yield from ((number, (), line) for number, line in enumerate(lines, 1) if line)
        return
    start = 0
    for end, line in enumerate(lines, 1):
        if end == len(lines) or not _continues(line, lines[end], width):
            parts = [lines[start].rstrip(), *(part.strip() for part in lines[start + 1 : end])]
            text = "".join(part if part[-1:] == "-" and part[-2:-1].isalnum() else part + " " for part in parts)
            yield start + 1, tuple(range(start + 2, end + 1)), text
            start = end


def _continues(line: str, following: str, width: int) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    if not line.strip() or line.endswith("  ") or _NEW_BLOCK.match(following):
        return False
    if line.count("[") > line.count("]") or line.count("(") > line.count(")"):
        return True
    return len(line) + 1 + len(following.split()[0]) > width and (" " in line.strip() or "](" in line)
