"""A tar archive, read from front to back. It can hold a user's folder as well as a mirror of many sites."""

import tarfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, Self

from warsheet.diagnostics import Refusal
from warsheet.read import limits
from warsheet.read.clutter import INDEXES, is_clutter
from warsheet.read.crawls.record import Record, has_marks
from warsheet.read.files import member_path
from warsheet.read.kinds import HEAD, Kind, kind_of
from warsheet.read.packing import CHUNK, CUT_OFF, Stream

_ALWAYS_KEPT = (".csv", ".toml", ".mht", ".mhtml", *INDEXES)


def read_tar(stream: Stream) -> Iterator[Record | None]:
    # tarfile passes over a damaged header, and a missing end, without a word.
    headers: list[str] = []

    class Header(tarfile.TarInfo):
        @classmethod
        def frombuf(cls, buf: Any, encoding: str, errors: str) -> Self:
            try:
                return super().frombuf(buf, encoding, errors)
            except tarfile.HeaderError:
                state = "short" if len(buf) < tarfile.BLOCKSIZE else "damaged" if any(buf) else "end"
                if state not in headers:
                    headers.append(state)
                raise

    try:
        with tarfile.open(fileobj=stream, mode="r|", ignore_zeros=True, tarinfo=Header) as archive:
            while member := archive.next():
                if "damaged" in headers:
                    yield Record(Refusal("unreadable", f"has a damaged member before {member.name}"), path="")
                headers.clear()
                archive.members.clear()  # type: ignore[attr-defined]  # or memory would grow with their number
                yield from _member(stream, archive, member)
    except tarfile.TarError:
        headers.clear()
    if ("end" not in headers or "damaged" in headers) and not stream.raw.damage:
        raise Refusal("unreadable", f"is damaged, or {CUT_OFF}")


def _member(stream: Stream, archive: tarfile.TarFile, member: tarfile.TarInfo) -> Iterator[Record | None]:
    limits.check(member.size, limits.ARCHIVE_BYTES, "bytes in one member")
    stream.raw.count_record()
    path = member_path(member.name)
    if member.isfile() and path and not any(map(is_clutter, path.split("/"))):
        content = archive.extractfile(member)
        assert content
        stream.raw.allow(limits.ARCHIVE_BYTES)
        yield _record(path, content, member.size)
    stream.raw.allow(limits.FILE_BYTES, unread=member.size)


def _record(path: str, content: IO[bytes], size: int) -> Record | None:
    head = content.read(HEAD)
    if kind_of(head, path) is not Kind.DOCUMENT:
        return Record(_chunks(head, content), path=path)
    if size > limits.FILE_BYTES:
        return Record(limits.exceeded(limits.FILE_BYTES, "bytes"), path=path)
    data = head + content.read()
    return Record([data], path=path) if path.lower().endswith(_ALWAYS_KEPT) or has_marks(data) else None


def _chunks(head: bytes, rest: IO[bytes]) -> Iterator[bytes]:
    yield head
    with suppress(tarfile.ReadError):  # the archive is cut off here, which the next header will tell
        yield from iter(lambda: rest.read(CHUNK), b"")
