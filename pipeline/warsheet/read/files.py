"""A file, wherever it lies: on disk, in a zip archive, or in memory."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from warsheet.diagnostics import Refusal
from warsheet.read import limits
from warsheet.read.kinds import check_readable
from warsheet.read.packing import PACKED, SUFFIXES, Stream

_LARGE_CHUNK = 1 << 22
_NUMBERED = re.compile(r"#\d+$")
_BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class File(NamedTuple):
    name: str  # below the input folder: what the dataset calls it
    shown: str  # as the user would find it
    path: str
    member: int | None = None  # its position in the zip archive at `path`
    data: bytes | None = None  # what came through a pipe, and cannot be read twice
    crawl: str | None = None  # the name of the streamed container that it was taken from
    address: str | None = None
    date: str | None = None
    odd_date: str | None = None  # what its crawl has for a date, where that cannot be read as one
    warc_keys: tuple[str, ...] = ()  # by which a revisit can refer to it

    @property
    def base_name(self) -> str:
        """Its name without folders, as it would be once unpacked."""
        name = self.name.rpartition("/")[2]
        return name.rpartition(".")[0] if name.endswith(SUFFIXES) else name

    @property
    def stem(self) -> str:
        return PurePosixPath(self.base_name).stem

    @property
    def is_record(self) -> bool:
        """Whether it is a crawl's record, which has a number for a name."""
        return self.crawl is not None and bool(_NUMBERED.search(self.name))

    def inside(self, suffix: str) -> "File":
        """A member or record of this file, as yet without a place of its own."""
        return self._replace(name=self.name + suffix, shown=self.shown + suffix)


def printable(name: str) -> str:
    """Bytes that are not UTF-8, and control characters, as escapes: two such names must stay two."""
    if name.isprintable():
        return name
    return "".join(sign if sign.isprintable() else _escaped(sign) for sign in name)


def _escaped(sign: str) -> str:
    is_stray_byte = "\udc80" <= sign <= "\udcff"  # as Python holds one in a file's name
    return f"%{ord(sign) - 0xDC00:02X}" if is_stray_byte else f"%{ord(sign):02X}"


def member_path(name: str) -> str:
    """An archive's name for a member, as a path below the archive."""
    parts = printable(name).replace("\\", "/").split("/")
    return "".join(f"/{part}" for part in parts if part not in ("", ".", ".."))


@lru_cache(maxsize=1)
def _archive(path: str, data: bytes | None, _version: tuple[int, ...]) -> zipfile.ZipFile:
    """The open archive. It is kept, as listing it again for each member would take quadratic time."""
    return zipfile.ZipFile(path if data is None else io.BytesIO(data))


def _open(file: File) -> IO[bytes]:
    if file.member is None:
        return Path(file.path).open("rb") if file.data is None else io.BytesIO(file.data)
    changed = Path(file.path).stat().st_mtime_ns if file.data is None else 0
    archive = _archive(file.path, file.data, (os.getpid(), changed))
    return archive.open(archive.infolist()[file.member])


@contextmanager
def opened(file: File) -> Iterator[IO[bytes]]:
    """The file's bytes as they are stored. A failure to read them becomes a `Refusal`."""
    try:
        with _open(file) as source:
            yield source
    except _BROKEN_ARCHIVE as error:
        raise Refusal("unreadable", f"cannot be unpacked: {error}") from error
    except OSError as error:
        raise Refusal("unreadable", f"cannot be read: {error.strerror or error}") from error


def read_bytes(file: File) -> bytes:
    """One document's content, unpacked."""
    with opened(file) as source:
        # A plain file comes in one piece, where a `Stream` would copy each of its bytes three times.
        chunks = iter(lambda: source.read(_LARGE_CHUNK), b"")
        data = b"".join(islice(chunks, limits.FILE_BYTES // _LARGE_CHUNK + 1))
    limits.check(len(data), limits.FILE_BYTES, "bytes")
    if data.startswith(PACKED):
        data = Stream(io.BytesIO(data)).read_whole()
    check_readable(data)
    return data


def zip_members(file: File) -> list[File]:
    with opened(file) as source:
        try:
            entries = zipfile.ZipFile(source).infolist()
        except _BROKEN_ARCHIVE as error:
            raise Refusal("unreadable", f"is a damaged zip archive: {error}") from error
    if any(entry.filename in ("[Content_Types].xml", "META-INF/manifest.xml") for entry in entries):
        raise Refusal("binary", "is an office document; give the saved page, or the export's own CSV files")
    limits.check(len(entries), limits.ARCHIVE_MEMBERS, "members")
    limits.check(sum(entry.file_size for entry in entries), limits.ARCHIVE_BYTES, "bytes when unpacked")
    paths = sorted((member_path(entry.filename), number) for number, entry in enumerate(entries) if not entry.is_dir())
    return [file.inside(path)._replace(member=number) for path, number in paths if path]
