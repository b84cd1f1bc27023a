"""Cut text at the borders of the HTML pages that were put one after another in it."""

import re
from itertools import pairwise

from warsheet.read import limits

_LONGEST_PREAMBLE = 1000
# What stands before a page's `<html`: a byte order mark, its doctype, and a browser's note of the address.
_PREAMBLE = re.compile(r"\ufeff?<!doctype[^<>]*>\s*(?:<!--[^<>]*-->\s*)*\Z", re.IGNORECASE)
_OPENING = re.compile(r"<html\b[^<>]*>\s*(?:<!--[^<>]*-->\s*)*<(?:head|body|meta|title|link)\b")
_END = "</html>"


def cut_at_pages(text: str) -> list[tuple[str, bool]]:
    """Consecutive parts, each with whether it is a page. The others are what lies before, between and after."""
    starts = _starts(text)
    parts = [(text[: starts[0] if starts else None], False)]
    for start, following in pairwise([*starts, len(text)]):
        closing = text.rfind(_END, start, following)
        end = closing + len(_END) if closing >= 0 else following
        parts += [(text[start:end], True), (text[end:following], False)]
    return [part for part in parts if part[0]]


def _starts(text: str) -> list[int]:
    starts: list[int] = []
    is_open, last = False, 0
    for opening in _OPENING.finditer(text, 0, text.rfind("<html") + _LONGEST_PREAMBLE):
        preamble = _PREAMBLE.search(text, max(last, opening.start() - _LONGEST_PREAMBLE), opening.start())
        start = preamble.start() if preamble else opening.start()
        is_open = is_open and text.find(_END, last, start) < 0
        # Within a page, a script or a frame can quote another. After one that was cut off, a new one has its doctype.
        if text[start - 1 : start] not in ('"', "'", "`") and (preamble or not is_open):
            starts.append(start)
            limits.check(len(starts), limits.ARCHIVE_MEMBERS, "pages")
            is_open = True
        last = opening.end()
    return starts
