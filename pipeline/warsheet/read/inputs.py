"""Find the documents among the given files, folders and archives, and fetch their bytes."""

import gzip
import io
import os
import sys
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from warsheet.diagnostics import Finding, Refusal
from warsheet.read import limits

STDIN = "-"
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_NOT_INPUT = frozenset({"sources.toml", "corrections.toml", "readme.md", "thumbs.db", "desktop.ini", "__macosx"})
_ASSETS = (".css", ".js", ".download")
_BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class File(NamedTuple):
    name: str  # below the input folder: what the dataset calls it
    shown: str  # as the user would find it
    path: str
    member: str | None = None  # in the zip archive at `path`
    data: bytes | None = None  # what came through a pipe, and cannot be read twice

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name.removesuffix(".gz")).stem


class Input(NamedTuple):
    """One document: a file, or the tables of an export."""

    name: str
    shown: str
    files: tuple[File, ...]
    is_export: bool = False


def discover(paths: Iterable[str], ignore: Path | None = None) -> tuple[list[Input], list[Finding]]:
    """The documents in the order given, and an error for each path that yields none."""
    files: list[File] = []
    findings: list[Finding] = []
    for path in dict.fromkeys(paths):
        before = len(files), len(findings)
        for file in _without_assets(list(_walk(path, ignore, findings))):
            try:
                files.extend(_members(file))
            except Refusal as refusal:
                findings.append(Finding(refusal.code, str(refusal), source=file.shown))
        if before == (len(files), len(findings)):
            findings.append(Finding("empty", "holds no files to read", source=path))
    return _group(files), findings


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _NOT_INPUT


def _without_assets(files: list[File]) -> list[File]:
    """A browser puts a page's images and scripts in "<title>_files". Someone's own "html_files" is input."""
    if not any("_files/" in file.name for file in files):
        return files
    beside_pages = {f"{file.name.rpartition('.')[0]}_files" for file in files}
    with_scripts = {file.name.rpartition("/")[0] for file in files if file.name.endswith(_ASSETS)}
    assets = beside_pages | {folder for folder in with_scripts if folder.endswith("_files")}
    return [file for file in files if assets.isdisjoint(map(str, PurePosixPath(file.name).parents))]


def _printable(name: str) -> str:
    return name if name.isprintable() else "".join(sign if sign.isprintable() else "\ufffd" for sign in name)


def _walk(given: str, ignore: Path | None, findings: list[Finding]) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        findings.append(Finding("unreadable", f"cannot be read: {error.strerror}", source=_printable(error.filename)))

    root = Path(given)
    if given == STDIN:
        yield File("stdin", STDIN, STDIN, data=sys.stdin.buffer.read(limits.FILE_BYTES + 1))
    elif root.is_dir():
        for folder, folders, names in os.walk(given, onerror=refuse, followlinks=True):
            here = Path(folder)
            below = here.relative_to(root)
            barred = {ignore, *((root / above).resolve() for above in (below, *below.parents))}  # a link can loop
            folders[:] = sorted(n for n in folders if not _is_clutter(n) and (here / n).resolve() not in barred)
            inside = "".join(f"{part}/" for part in below.parts)
            for path in (here / name for name in sorted(names) if not _is_clutter(name)):
                if path.is_file() or not path.exists():  # a dangling link is reported; a socket is not opened
                    yield File(_printable(inside + path.name), _printable(str(path)), str(path))
    elif root.is_file():
        yield File(_printable(root.name), _printable(given), given)
    else:
        try:
            with root.open("rb") as pipe:
                yield File(_printable(root.name), _printable(given), given, data=pipe.read(limits.FILE_BYTES + 1))
        except OSError as error:
            refuse(error)


def _open(path: str, data: bytes | None) -> IO[bytes]:
    return Path(path).open("rb") if data is None else io.BytesIO(data)


def _members(file: File) -> list[File]:
    """The files in a zip archive; any other file is its own only member."""
    try:
        with _open(file.path, file.data) as stream:
            if stream.read(len(_ZIP)) != _ZIP:
                return [file]
            with zipfile.ZipFile(stream) as archive:
                entries = archive.infolist()
    except OSError as error:
        raise Refusal("unreadable", f"cannot be read: {error.strerror or error}") from error
    except _BROKEN_ARCHIVE as error:
        raise Refusal("unreadable", f"is a damaged zip archive: {error}") from error
    if any(entry.filename == "[Content_Types].xml" for entry in entries):
        raise Refusal("binary", "is an office document, not a saved page or a CSV export")
    limits.check(len(entries), limits.ARCHIVE_MEMBERS, "members")
    limits.check(sum(entry.file_size for entry in entries), limits.ARCHIVE_BYTES, "bytes when unpacked")
    members = []
    for member in sorted({entry.filename for entry in entries if not entry.is_dir()}):
        parts = [part for part in _printable(member).replace("\\", "/").split("/") if part not in ("", ".", "..")]
        if parts and not any(map(_is_clutter, parts)):
            inner = "/".join(parts)
            members.append(File(f"{file.name}/{inner}", f"{file.shown}/{inner}", file.path, member, file.data))
    return _without_assets(members)


def _group(files: list[File]) -> list[Input]:
    """The CSV files of one folder are one export."""
    groups: dict[tuple[str, bool], list[File]] = defaultdict(list)
    for file in files:
        is_table = file.name.lower().endswith((".csv", ".csv.gz"))
        groups[str(Path(file.shown).parent) if is_table else file.shown, is_table].append(file)
    inputs = []
    for (shown, is_export), members in groups.items():
        if not is_export:
            inputs.append(Input(members[0].name, shown, (members[0],)))
            continue
        name = members[0].name.rpartition("/")[0] or Path(shown).resolve().name
        tables = {PurePosixPath(file.name).name: file for file in members}
        named = (file._replace(name=f"{name}/{table}") for table, file in sorted(tables.items()))
        inputs.append(Input(name, shown, tuple(named), is_export=True))
    return inputs


@lru_cache(maxsize=1)
def _archive(path: str, data: bytes | None, _version: tuple[int, ...]) -> zipfile.ZipFile:
    """Kept open, as listing an archive again for each member would take quadratic time."""
    return zipfile.ZipFile(path if data is None else io.BytesIO(data))


def _read_limited(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(8 * limits.MEGABYTE):
        size += len(chunk)
        limits.check(size, limits.FILE_BYTES, "bytes")
        chunks.append(chunk)
    return b"".join(chunks)


def read_bytes(file: File) -> bytes:
    """A file's content, unpacked."""
    try:
        if file.member is None:
            with _open(file.path, file.data) as stream:
                data = _read_limited(stream)
        else:
            changed = Path(file.path).stat().st_mtime_ns if file.data is None else 0
            with _archive(file.path, file.data, (os.getpid(), changed)).open(file.member) as stream:
                data = _read_limited(stream)
        if data.startswith(_GZIP):
            data = _read_limited(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except (gzip.BadGzipFile, *_BROKEN_ARCHIVE) as error:
        raise Refusal("unreadable", f"cannot be unpacked: {error}") from error
    except OSError as error:
        raise Refusal("unreadable", f"cannot be read: {error.strerror or error}") from error
    if data.startswith((_ZIP, _GZIP)):
        raise Refusal("over-limit", "is an archive inside an archive; unpack the outer one first")
    return data
