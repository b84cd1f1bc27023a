"""What each kind of container yields, and the cheap test that passes over most of a crawl."""

from collections.abc import Iterable
from typing import NamedTuple

from warsheet.diagnostics import Refusal
from warsheet.read.address import own_path
from warsheet.read.dates import capture_date

# Every page of rules has one of these. The full test of a game costs many times as much.
_MARKS = ("KEYWORDS", "WEAPONS", "EFFECT:", "Effect:", "mortal wound")
_BYTE_MARKS = tuple(mark.encode() for mark in _MARKS)
_WIDE = (b"\xff\xfe", b"\xfe\xff")


class CrawlEntry(NamedTuple):
    """A document that may be Wahapedia's, or why it cannot be had."""

    content: Iterable[bytes] | Refusal
    address: str | None = None
    date: object = None  # as the container has it
    path: str | None = None  # of an archive's member; a crawl's record goes by its number
    lost_after: int = 0  # how many of the following records were lost with it
    warc_keys: tuple[str, ...] = ()  # by which a revisit can refer to it


class Revisit(NamedTuple):
    """A WARC's note that a page was fetched again, and had not changed."""

    address: str
    date: object
    warc_keys: tuple[str, ...]  # of the record that holds the page


def has_marks(content: str | bytes) -> bool:
    if isinstance(content, str):
        return any(map(content.__contains__, _MARKS))
    return any(map(content.__contains__, _BYTE_MARKS)) or content.startswith(_WIDE)


def record_of(content: str | bytes, address: str | None, date: object) -> CrawlEntry | None:
    """A document that was fetched at `date`, or None if neither its address nor its content is Wahapedia's."""
    address = None if own_path(address or "") is None else address
    if address is None and not has_marks(content):
        return None
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return CrawlEntry([data], address, capture_date(address, date))
