"""What each kind of container yields, and the cheap test that passes over most of a crawl."""

from collections.abc import Iterable
from typing import NamedTuple

from warsheet.diagnostics import Refusal
from warsheet.read.address import is_foreign, own_path

# Every page of rules has one of these. The full test of a game costs many times as much.
_MARKS = ("KEYWORDS", "WEAPONS", "EFFECT:", "Effect:", "mortal wound")
_BYTE_MARKS = tuple(mark.encode() for mark in _MARKS)
_WIDE = (b"\xff\xfe", b"\xfe\xff")

CONTENT_FIELDS = ("html", "markdown", "text", "content")  # the fullest form first
ADDRESS_FIELDS = ("url", "uri")
DATE_FIELDS = ("date", "timestamp")


class Record(NamedTuple):
    """A document that may be Wahapedia's, or why it cannot be had."""

    content: Iterable[bytes] | Refusal
    address: str | None = None
    date: object = None  # as the container has it
    path: str | None = None  # of an archive's member; a crawl's record goes by its number
    lost_after: int = 0  # how many of the following records were lost with it


def has_marks(content: str | bytes) -> bool:
    if isinstance(content, str):
        return any(map(content.__contains__, _MARKS))
    return any(map(content.__contains__, _BYTE_MARKS)) or content.startswith(_WIDE)


def record_of(content: str | bytes, url: object, date: object) -> Record | None:
    """None for a foreign document."""
    address = None
    if isinstance(url, str):
        if is_foreign(url):
            return None
        address = None if own_path(url) is None else url
    if address is None and not has_marks(content):
        return None
    return Record([content.encode(errors="replace") if isinstance(content, str) else content], address, date)


def no_content() -> Refusal:
    return Refusal("unsupported-page", f"is no crawl: no record has one of the fields {', '.join(CONTENT_FIELDS)}")
