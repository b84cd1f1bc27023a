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
from warsheet.read.address import is_foreign, own_path
from warsheet.read.crawls.record import CrawlEntry, Revisit, record_of
from warsheet.read.dates import capture_date
from warsheet.read.packing import CHUNK, Stream

_START = re.compile(rb"WARC/\d\.\d+\r?\n")
_DOCUMENTS = ("response", "resource", "conversion")
# The headers that identify a record, and those by which a revisit refers to it.
_KEYS = (("WARC-Record-ID",), ("WARC-Payload-Digest",), ("WARC-Target-URI", "WARC-Date"))
_REFERENCES = (("WARC-Refers-To",), ("WARC-Payload-Digest",), ("WARC-Refers-To-Target-URI", "WARC-Refers-To-Date"))
_NOT_MODIFIED = "304"
_READABLE_ENCODINGS = ("identity", "gzip", "x-gzip", "deflate", "zstd")
_LOADER = ArcWarcRecordLoader(verify_http=False)
logging.getLogger("warcio").addHandler(logging.NullHandler())  # or it prints a line for each odd foreign address


def read_warc(stream: Stream) -> Iterator[CrawlEntry | Revisit | None]:
    """One item for each response, resource or conversion, each revisit of Wahapedia, and each damaged stretch."""
    is_lost = False  # between a damaged record and the next one
    while line := stream.readline(CHUNK):
        if _START.match(line):
            entry, is_lost = _entry(stream, line), False
            if entry is None:
                is_lost = True
                yield CrawlEntry(Refusal("unreadable", "has a damaged header"))
            elif entry.rec_type in _DOCUMENTS:
                record = _document(stream, entry)
                is_lost = not _ends_well(stream, entry)
                yield _broken(entry) if is_lost else record
            else:
                if entry.rec_type == "revisit":
                    yield from _revisit(stream, entry)
                if is_lost := not _ends_well(stream, entry):
                    yield _broken(entry)
        elif line.isspace() or is_lost:
            stream.raw.count_record()
        else:
            is_lost = True
            yield CrawlEntry(Refusal("unreadable", "has a damaged header"))


@contextmanager
def _reading_headers(stream: Stream) -> Iterator[None]:
    """Hold the stream to the limit for headers, since warcio keeps each of their lines at many times its size."""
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


def _broken(entry: Any) -> CrawlEntry:
    return CrawlEntry(Refusal("unreadable", "is cut off, or not of its stated length"), _address(entry) or None)


def _ends_well(stream: Stream, entry: Any) -> bool:
    """Read what is left of a record, and tell whether it ends where its header says."""
    limits.check(entry.length, limits.ARCHIVE_BYTES, "bytes in one record")
    stream.raw.allow(limits.ARCHIVE_BYTES)
    while entry.raw_stream.read(CHUNK):
        pass
    stream.raw.allow(limits.FILE_BYTES)
    return entry.raw_stream.tell() == entry.length and not stream.readline(CHUNK).strip()


def _document(stream: Stream, entry: Any) -> CrawlEntry | None:
    address = _address(entry)
    if is_foreign(address):
        return None
    if entry.length > limits.FILE_BYTES:
        return CrawlEntry(limits.exceeded(limits.FILE_BYTES, "bytes"), address)
    if entry.rec_headers.get_header("WARC-Segment-Number"):
        return CrawlEntry(
            Refusal("unreadable", "is split into segments, which are not joined; crawl without them"), address
        )
    http = entry.http_headers = _http_headers(stream, entry) if entry.rec_type == "response" else None
    if refusal := _objection(http):
        return CrawlEntry(refusal, address)
    if http and "chunked" in http.get_header("Transfer-Encoding", "").lower():
        http.replace_header("Transfer-Encoding", "chunked")  # the only spelling that warcio knows
    body, content = entry.content_stream(), io.BytesIO()
    while content.tell() <= limits.FILE_BYTES and (chunk := body.read(CHUNK)):
        content.write(chunk)
    record = record_of(content.getvalue(), address, None)
    return record and record._replace(date=_date(entry, http), warc_keys=_keys(entry, _KEYS))


def _revisit(stream: Stream, entry: Any) -> Iterator[Revisit]:
    """The revisit, unless it is of another site's page, a redirect or an error page."""
    address = _address(entry)
    if own_path(address) is not None and not is_foreign(address):
        http = _http_headers(stream, entry)
        if http is None or http.get_statuscode().startswith(("2", _NOT_MODIFIED)):
            yield Revisit(address, _date(entry, http), _keys(entry, _REFERENCES))


def _http_headers(stream: Stream, entry: Any) -> Any:
    if not stream.peek(5).startswith(b"HTTP/"):
        return None
    with _reading_headers(stream):
        return _LOADER.load_http_headers("response", "http:", entry.raw_stream, entry.length)


def _date(entry: Any, http: Any) -> object:
    """When the site served the page. A web archive can have captured it years before the crawler fetched it."""
    captured = http.get_header("Memento-Datetime") if http else None
    return captured or capture_date(_address(entry), entry.rec_headers.get_header("WARC-Date"))


def _keys(entry: Any, headers: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
    values = ([entry.rec_headers.get_header(name, "").strip("<>") for name in names] for names in headers)
    return tuple(" ".join(parts) for parts in values if all(parts))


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
