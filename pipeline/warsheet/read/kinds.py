"""Tell from a file's first bytes whether it holds other files, or is of a kind that cannot be read."""

import re
from enum import Enum, auto

from warsheet.diagnostics import Refusal
from warsheet.read.packing import PACKED

HEAD = 4096


class Kind(Enum):
    DOCUMENT = auto()
    PACKED = auto()
    ZIP = auto()
    TAR = auto()
    WARC = auto()
    JSON = auto()
    PARQUET = auto()
    OWN_OUTPUT = auto()  # a single file that warsheet wrote


CRAWLS = (Kind.WARC, Kind.JSON, Kind.PARQUET)  # whose records have addresses and dates, not the names of files
STREAMED = (Kind.TAR, Kind.WARC, Kind.JSON)  # read from front to back, so they can come through a pipe

_JSON_START = rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*"
_KINDS = {
    Kind.PACKED: re.compile(b"|".join(map(re.escape, PACKED))),
    Kind.ZIP: re.compile(rb"PK\x03\x04"),
    Kind.TAR: re.compile(rb".{257}ustar[ \0]", re.DOTALL),
    Kind.WARC: re.compile(rb"\s*WARC/\d\.\d"),
    Kind.PARQUET: re.compile(rb"PAR1"),
    # What `parse` prints, and the export of passages, whose `text` would pass for a crawl's.
    Kind.OWN_OUTPUT: re.compile(rb'\{\s*"format": ?\d+,\s*"game"|\{"id": "[^"]+", "record": "[^"]+", "game"'),
}
_NOTE_ABOVE = rb"(?:(?:#|//|```)[^\n]*\n\s*){0,20}+"  # comments, or a chat's fence: else it would pass for a dump
_JSON = re.compile(_JSON_START + _NOTE_ABOVE + rb'(?:\[\s*)?\{\s*"')
_BY_NAME = {
    Kind.JSON: re.compile(r"\.(?:jsonl|ndjson)(?:\.\w+)?$"),
    Kind.WARC: re.compile(r"\.(?:warc|wet)(?:\.\w+)?$"),
}

_SAVE_AGAIN = "save the page from the browser as HTML, or paste its text into a plain text file"
_UNREADABLE = (
    (re.compile(rb"%PDF"), f"is a PDF, which is not read; {_SAVE_AGAIN}"),
    (
        re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:heic|avif)|II\*\0|MM\0\*", re.DOTALL),
        f"is an image, whose text is not read; {_SAVE_AGAIN}",
    ),
    (re.compile(rb"bplist00"), f"is a Safari web archive; {_SAVE_AGAIN}"),
    (re.compile(rb"\{\\rtf|\xd0\xcf\x11\xe0"), f"is an office document; {_SAVE_AGAIN}"),
    (re.compile(rb"7z\xbc\xaf|Rar!\x1a"), "is a 7z or RAR archive; unpack it first"),
)


def kind_of(head: bytes, name: str = "") -> Kind:
    """A file's kind, by its unpacked start. Its name counts only for a crawl whose first record is damaged."""
    kind = next((kind for kind, start in _KINDS.items() if start.match(head)), None)
    if kind is None and _JSON.match(head[:HEAD].replace(b"\0", b"")):  # UTF-16 too
        return Kind.JSON
    return kind or next((kind for kind, end in _BY_NAME.items() if head and end.search(name)), Kind.DOCUMENT)


def check_readable(data: bytes) -> None:
    """Refuses, with what to do, the bytes of anything that is known not to be one document."""
    if kind_of(data[:HEAD]) in (Kind.PACKED, Kind.ZIP, Kind.TAR):
        raise Refusal("over-limit", "is an archive inside an archive; unpack the outer one first")
    for start, message in _UNREADABLE:
        if start.match(data):
            raise Refusal("binary", message)
