"""WARC and WET. warcio reads each record; its own iterator is not used, as that gives up at the first damaged one."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecordLoader

from warsheet.diagnostics import Refusal
from warsheet.read import limits
from warsheet.read.address import is_foreign
from warsheet.read.crawls.record import Record, record_of
from warsheet.read.packing import CHUNK, Stream

_START = re.compile(rb"WARC/\d\.\d+\r?\n")
_DOCUMENTS = ("response", "resource", "conversion")
_READABLE_ENCODINGS = ("identity", "gzip", "x-gzip", "deflate", "zstd")
_LOADER = ArcWarcRecordLoader(verify_http=False)
logging.getLogger("warcio").addHandler(logging.NullHandler())  # or it prints a line for each odd foreign address


def read_warc(stream: Stream) -> Iterator[Record | None]:
    """One item for each response, resource or conversion, and for each damaged stretch."""
    is_lost = False  # between a damaged record and the next one
    while line := stream.readline(CHUNK):
        if _START.match(line):
            entry, is_lost = _entry(stream, line), False
            if entry is None:
                is_lost = True
                yield Record(Refusal("unreadable", "has a damaged header"))
            elif entry.rec_type in _DOCUMENTS:
                record = _document(stream, entry)
                is_lost = not _ends_well(stream, entry)
                yield _broken(entry) if is_lost else record
            elif is_lost := not _ends_well(stream, entry):
                yield _broken(entry)
        elif line.isspace() or is_lost:
            stream.raw.count_record()
        else:
            is_lost = True
            yield Record(Refusal("unreadable", "has a damaged header"))


@contextmanager
def _reading_headers(stream: Stream) -> Iterator[None]:
    """warcio keeps each line, at many times its size."""
    stream.raw.allow(limits.HEADER_BYTES, what="bytes in one record's headers")
    try:
        yield
    finally:
        stream.raw.allow(limits.FILE_BYTES)


def _entry(stream: Stream, first_line: bytes) -> Any:
    try:
        with _reading_headers(stream):
            entry = _LOADER.parse_record_stream(stream, first_line, known_format="warc", no_record_parse=True)
    except (ArchiveLoadFailed, EOFError):
        return None
    return None if entry.length is None else entry


def _address(entry: Any) -> str:
    return str(entry.rec_headers.get_header("WARC-Target-URI") or "")


def _broken(entry: Any) -> Record:
    return Record(Refusal("unreadable", "is cut off, or not of its stated length"), _address(entry) or None)


def _ends_well(stream: Stream, entry: Any) -> bool:
    """Reads what is left of a record."""
    limits.check(entry.length, limits.ARCHIVE_BYTES, "bytes in one record")
    stream.raw.allow(limits.ARCHIVE_BYTES)
    while entry.raw_stream.read(CHUNK):
        pass
    stream.raw.allow(limits.FILE_BYTES)
    return entry.raw_stream.tell() == entry.length and not stream.readline(CHUNK).strip()


def _document(stream: Stream, entry: Any) -> Record | None:
    address = _address(entry)
    if is_foreign(address):
        return None
    if entry.length > limits.FILE_BYTES:
        return Record(limits.exceeded(limits.FILE_BYTES, "bytes"), address)
    date = entry.rec_headers.get_header("WARC-Date")
    if entry.rec_type == "response" and stream.peek(5).startswith(b"HTTP/"):
        with _reading_headers(stream):
            entry.http_headers = _LOADER.load_http_headers("response", "http:", entry.raw_stream, entry.length)
    if refusal := _objection(entry.http_headers):
        return Record(refusal, address)
    body, content = entry.content_stream(), io.BytesIO()
    while content.tell() <= limits.FILE_BYTES and (chunk := body.read(CHUNK)):
        content.write(chunk)
    return record_of(content.getvalue(), address, date)


def _objection(http: Any) -> Refusal | None:
    if http is None:
        return None
    status, encoding = http.get_statuscode(), http.get_header("Content-Encoding", "identity").lower()
    if status.startswith("3"):
        return Refusal("skipped", f"is a redirect (HTTP {status})")
    if not status.startswith("2"):
        return Refusal("unsupported-page", f"is an error page (HTTP {status})")
    if encoding not in _READABLE_ENCODINGS:
        return Refusal("unreadable", f"was sent packed as “{encoding}”; crawl with Accept-Encoding: gzip")
    return None
