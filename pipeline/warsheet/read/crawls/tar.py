"""A tar archive, read from front to back. It can hold a user's folder as well as a mirror of many sites.

tarfile decodes each header. Its own iterator is not used: that passes over a damaged header or a missing end without a
word, and keeps every member in memory.
"""

import io
import tarfile
from collections.abc import Iterator
from itertools import chain

from warsheet.diagnostics import Refusal
from warsheet.read import limits
from warsheet.read.clutter import INDEXES, is_clutter
from warsheet.read.crawls.record import CrawlEntry, has_marks
from warsheet.read.files import member_path
from warsheet.read.kinds import HEAD, Kind, kind_of
from warsheet.read.packing import CHUNK, CUT_OFF, Stream

_ALWAYS_KEPT = (".csv", ".toml", ".mht", ".mhtml", *INDEXES)
_BLOCK = 512
_END = bytes(_BLOCK)
_EXTENSIONS = (b"x", b"X", b"g", b"L", b"K")  # types of header that only describe the next one: pax's and GNU's
_ENCODING = ("utf-8", "surrogateescape")


def read_tar(stream: Stream) -> Iterator[CrawlEntry | None]:
    has_ended = is_damaged = False
    extensions = b""
    while len(block := stream.read(_BLOCK)) == _BLOCK:
        has_ended = block == _END
        if has_ended:  # another archive may follow, as after `cat`
            continue
        member = _header(block)
        if member is None:
            is_damaged, extensions = True, b""
        elif member.type in _EXTENSIONS:
            limits.check(len(extensions) + member.size, limits.HEADER_BYTES, "bytes in one member's headers")
            extensions += block + stream.read(member.size + _padding(member.size))
        else:
            name = _full_name(extensions + block) if extensions else member.name
            if is_damaged or name is None:
                yield CrawlEntry(Refusal("unreadable", f"has a damaged header before {member.name}"), path="")
            is_damaged, extensions = False, b""
            yield from _member(stream, member, member_path(name or member.name))
    if (is_damaged or not has_ended) and not stream.raw.damage:
        raise Refusal("unreadable", f"is damaged, or {CUT_OFF}")


def _header(block: bytes) -> tarfile.TarInfo | None:
    try:
        member = tarfile.TarInfo.frombuf(block, *_ENCODING)
    except tarfile.HeaderError:
        return None
    return member if member.size >= 0 else None


def _full_name(headers: bytes) -> str | None:
    """The name in a member's extended headers, which hold what is too long for the plain one. None if damaged."""
    try:
        with tarfile.open(fileobj=io.BytesIO(headers), mode="r:", encoding=_ENCODING[0]) as archive:
            member = archive.next()
    except (tarfile.TarError, ValueError, RecursionError):
        return None
    return member.name if member else None


def _padding(size: int) -> int:
    return -size % _BLOCK


def _member(stream: Stream, member: tarfile.TarInfo, path: str) -> Iterator[CrawlEntry | None]:
    """The member's record, if it is a file that may be input. The stream is left at the next header."""
    size = 0 if member.isdir() or member.issym() or member.islnk() else member.size
    limits.check(size, limits.ARCHIVE_BYTES, "bytes in one member")
    stream.raw.count_record()
    stream.raw.allow(limits.FILE_BYTES, unread=size)
    chunks = _chunks(stream, size)
    if member.isfile() and path and not any(map(is_clutter, path.split("/"))):
        yield from _record(path, chunks, size)
        stream.raw.allow(limits.FILE_BYTES, unread=size)
    for _ in chunks:
        pass
    stream.read(_padding(size))


def _record(path: str, chunks: Iterator[bytes], size: int) -> Iterator[CrawlEntry | None]:
    """A file's record. A document that is cut off gives none, as the archive's missing end is reported."""
    first = next(chunks, b"")
    if kind_of(first[:HEAD], path) is not Kind.DOCUMENT:
        yield CrawlEntry(chain([first], chunks), path=path)
    elif size > limits.FILE_BYTES:
        yield CrawlEntry(limits.exceeded(limits.FILE_BYTES, "bytes"), path=path)
    elif len(data := b"".join([first, *chunks])) == size:
        yield CrawlEntry([data], path=path) if path.lower().endswith(_ALWAYS_KEPT) or has_marks(data) else None


def _chunks(stream: Stream, size: int) -> Iterator[bytes]:
    while size and (chunk := stream.read(min(size, CHUNK))):
        size -= len(chunk)
        yield chunk
