"""Stream a container, and put the few documents that may be Wahapedia's in a temporary folder.

From there on they are files like any other. Each reader is imported when it is needed, as some are slow to import.
"""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import IO

from warsheet.diagnostics import Finding, Refusal, WarsheetError
from warsheet.names import excerpt, shorten
from warsheet.read import limits
from warsheet.read.address import read_address
from warsheet.read.crawls.record import CrawlEntry, Revisit
from warsheet.read.dates import read_date
from warsheet.read.files import File, printable
from warsheet.read.kinds import Kind
from warsheet.read.packing import Stream

# The module and function that read each streamed kind. Their libraries are slow to import, so that waits for a crawl.
_READERS = {Kind.WARC: (".warc", "read_warc"), Kind.TAR: (".tar", "read_tar"), Kind.JSON: (".objects", "read_objects")}
_RECORDS_PER_TICK = 2000
_NO_FAULT_IN_A_CRAWL = ("unsupported-page", "wrong-game", "binary", "empty")

Tick = Callable[[int], None]  # told how many of the container's bytes are done


@dataclass
class Sifted:
    """What has been found in one container so far."""

    container: File
    folder: Path
    files: list[File] = field(default_factory=list)
    problems: list[tuple[File, Finding]] = field(default_factory=list)
    revisits: list[File] = field(default_factory=list)
    foreign: int = 0
    records: int = 0
    damaged: int = 0
    size: int = 0  # of the files


def in_a_crawl(finding: Finding, address: str | None) -> Finding:
    """The finding as it counts in a crawl: a page of no use is skipped, or a warning if it should have held cards."""
    if finding.code not in _NO_FAULT_IN_A_CRAWL:
        return finding
    place = read_address(address)
    is_lost = place.faction and place.is_supported and finding.code != "wrong-game"
    return finding._replace(code="bad-record" if is_lost else "skipped")


def sift_stream(sifted: Sifted, kind: Kind, stream: Stream, tick: Tick) -> None:
    while True:
        for record in _reader(kind)(stream):
            _take(sifted, record)
            stream.raw.count_record()
            stream.raw.allow(limits.FILE_BYTES)
            if record or not sifted.records % _RECORDS_PER_TICK:
                tick(stream.raw.taken)
        if not stream.raw.damage:
            return
        where = f"after record {sifted.records}" if sifted.records else "from its start"
        message = f"{stream.raw.damage}, {where}; whatever else can be read is kept"
        _note(sifted, sifted.container, Refusal("unreadable", message))
        if not stream.raw.resume():
            return


def sift_parquet(sifted: Sifted, source: IO[bytes], tick: Tick) -> None:
    from warsheet.read.crawls.parquet import read_parquet

    for record in read_parquet(source, source.seek(0, os.SEEK_END)):
        _take(sifted, record)
        if not sifted.records % _RECORDS_PER_TICK:
            tick(source.tell())


def _reader(kind: Kind) -> Callable[[Stream], Iterator[CrawlEntry | Revisit | None]]:
    module, function = _READERS[kind]
    reader: Callable[[Stream], Iterator[CrawlEntry | Revisit | None]] = getattr(
        import_module(module, __name__), function
    )
    return reader


def _take(sifted: Sifted, record: CrawlEntry | Revisit | None) -> None:
    if isinstance(record, Revisit):  # which is no document, and takes no number
        sifted.revisits.append(_file_for(sifted.container, "", record))
        return
    sifted.records += 1
    if record is None:
        sifted.foreign += 1
        return
    file = _file_for(sifted.container, f"#{sifted.records}" if record.path is None else record.path, record)
    if isinstance(record.content, Refusal):
        _note(sifted, file, record.content)
        sifted.records += record.lost_after
        return
    sifted.files.append(file._replace(path=_keep(sifted, record.content)))


def _file_for(container: File, suffix: str, record: CrawlEntry | Revisit) -> File:
    date = read_date(record.date)
    return File(
        container.name + suffix,
        container.shown + suffix,
        path="",
        crawl=container.crawl or container.name,
        address=shorten(printable(record.address), 500) if record.address else None,
        date=date,
        odd_date=excerpt(str(record.date)) if record.date and not date else None,
        warc_keys=record.warc_keys,
    )


def _note(sifted: Sifted, file: File, refusal: Refusal) -> None:
    finding = in_a_crawl(Finding(refusal.code, str(refusal)), file.address)
    sifted.problems.append((file, finding))
    sifted.damaged += finding.severity == "error"
    limits.check(sifted.damaged, limits.DAMAGED_RECORDS, "damaged records")


def _keep(sifted: Sifted, chunks: Iterable[bytes]) -> str:
    try:
        handle, path = tempfile.mkstemp(dir=sifted.folder)
        with os.fdopen(handle, "wb") as kept:
            kept.writelines(chunks)
            sifted.size += kept.tell()
    except OSError as error:
        message = f"cannot hold the pages of {sifted.container.shown}: {error.strerror}; set TMPDIR to another folder"
        raise WarsheetError(f"{sifted.folder.parent}: {message}") from error
    limits.check(sifted.size, limits.KEPT_BYTES, "bytes of Wahapedia's pages")
    return path
