"""Converted documents, kept by their content and by the program that converted them. Safe to delete."""

import hashlib
import marshal
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree
from pydantic_core import __version__ as pydantic_version

from warsheet.diagnostics import Finding, WarsheetError
from warsheet.model.claims import Claim, Document, Source

_UNUSED_SECONDS = 30 * 24 * 3600
_ROOM_BYTES = 200_000_000


class CachedDocument(NamedTuple):
    """What a build keeps in memory of one document. Its records stay on disk until they are merged."""

    key: str
    source: Source
    lines_sha256: str | None  # of the account of a dump's lines
    unnamed: int  # how many of its records have no name
    total: int  # of the documents in its input
    mark: str  # what its name adds to its input's, such as #2


class BuildReceipt(NamedTuple):
    """What came of merging a build's documents."""

    files: dict[str, str]  # each one's hash, by its path
    records: dict[str, int]  # how many there are of each kind
    findings: list[Finding]  # as in diagnostics.json
    errors: list[Finding]  # those of merging alone
    undated: list[str]  # the inputs in conflicts that a date would settle
    without_core_rules: dict[str, int]  # for each game that lacks them, how many weapon abilities have no rule


class Cache(NamedTuple):
    folder: Path

    def key(self, *parts: object) -> str:
        return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:32]

    def lines(self, key: str) -> Path:
        return self.folder / f"{key}.tsv"

    def store(
        self, input_key: str, place: tuple[int, int, str], document: Document, lines: str | None
    ) -> CachedDocument:
        """Keep a document, whose `place` in its input is its number, their total and its mark."""
        number, total, mark = place
        key, lines_sha256 = f"{input_key}-{number}", None
        if lines:
            table = lines.encode(errors="replace")
            _write(self.lines(key), table)
            lines_sha256 = hashlib.sha256(table).hexdigest()
        unnamed = sum(claim.id is None for claim in document.claims)
        records = marshal.dumps(([tuple(claim) for claim in document.claims], [tuple(f) for f in document.findings]))
        self._store_payload(key, (tuple(document.source), lines_sha256, unnamed, total, mark, records))
        return CachedDocument(key, document.source, lines_sha256, unnamed, total, mark)

    def store_receipt(self, key: str, receipt: BuildReceipt) -> None:
        files, records, findings, errors, *advice = receipt
        self._store_payload(key, (files, records, list(map(tuple, findings)), list(map(tuple, errors)), *advice))

    def find_receipt(self, key: str) -> BuildReceipt | None:
        payload = self._payload(key)
        if payload is None:
            return None
        files, records, findings, errors, *advice = payload
        return BuildReceipt(
            files, records, list(map(Finding._make, findings)), list(map(Finding._make, errors)), *advice
        )

    def _store_payload(self, key: str, payload: Any) -> None:
        data = marshal.dumps(payload)
        _write(self.folder / key, _checksum(data), data)

    def _payload(self, key: str) -> Any:
        try:
            data = (self.folder / key).read_bytes()
            payload = memoryview(data)[4:]
            return marshal.loads(payload) if data[:4] == _checksum(payload) else None
        except (OSError, ValueError, EOFError, TypeError):
            return None

    def find(self, input_key: str) -> list[CachedDocument] | None:
        """All of an input's documents. None if any is absent or damaged."""
        documents: list[CachedDocument] = []
        while not documents or len(documents) < documents[0].total:
            cached = self._find(f"{input_key}-{len(documents) + 1}")
            if cached is None:
                return None
            documents.append(cached)
        return documents

    def _find(self, key: str) -> CachedDocument | None:
        payload = self._payload(key)
        if payload is None:
            return None
        source, lines_sha256, unnamed, total, mark, _ = payload
        with suppress(OSError):
            if lines_sha256 is None or hashlib.sha256(self.lines(key).read_bytes()).hexdigest() == lines_sha256:
                os.utime(self.folder / key)
                return CachedDocument(key, Source(*source), lines_sha256, unnamed, total, mark)
        return None

    def load(self, cached: CachedDocument) -> Document:
        payload = self._payload(cached.key)
        if payload is None:
            raise WarsheetError(f"{self.folder}: the cache was changed during the build; run it again")
        claims, findings = marshal.loads(payload[-1])
        return Document(cached.source, list(map(Claim._make, claims)), list(map(Finding._make, findings)))

    def is_valid(self, sha256: str) -> bool:
        """Whether a file with this hash has passed this program's schemas before."""
        return (self.folder / f"{sha256}.valid").exists()

    def mark_valid(self, sha256: str) -> None:
        (self.folder / f"{sha256}.valid").touch()


def _checksum(payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(4)


def _write(path: Path, *data: bytes) -> None:
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            file.writelines(data)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise WarsheetError(f"{path.parent}: cannot write to the cache: {error.strerror}") from error


def _program_version() -> str:
    """A hash of the code itself, so that a checkout between two releases never reads another's results."""
    digest = hashlib.sha256(f"{marshal.version} {etree.__version__} {pydantic_version}".encode())
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _root() -> Path:
    if chosen := os.environ.get("WARSHEET_CACHE"):
        return Path(chosen) / "documents"
    shared = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(shared) / "warsheet" / "documents"


def _prune(root: Path) -> None:
    """Once a day, drop what no build has used for a month."""
    stamp, now = root / "pruned", time.time()
    if stamp.exists() and now - stamp.stat().st_mtime < 24 * 3600:
        return
    stamp.touch()
    for path in root.glob("*/*"):
        document = path.with_suffix("")
        if now - (document if document.exists() else path).stat().st_mtime > _UNUSED_SECONDS:
            path.unlink()


@contextmanager
def open_cache(keep: bool) -> Iterator[Cache]:
    """The user's cache; or, if that is not wanted, not writable or on a full disk, one that lasts for this build."""
    folder = None
    with suppress(OSError, RuntimeError):
        if keep:
            wanted = _root() / _program_version()
            wanted.mkdir(parents=True, exist_ok=True, mode=0o700)
            if os.access(wanted, os.W_OK) and shutil.disk_usage(wanted).free > _ROOM_BYTES:
                folder = wanted
                _prune(wanted.parent)
    if folder:
        yield Cache(folder)
    else:
        with tempfile.TemporaryDirectory(prefix="warsheet-") as temporary:
            yield Cache(Path(temporary))
