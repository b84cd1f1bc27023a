"""Where crawlers and data pipelines put a document's content, address and date, in JSON and in Parquet."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from warsheet.diagnostics import Refusal
from warsheet.read.address import is_foreign, own_path
from warsheet.read.crawls.record import CrawlEntry, record_of

# Each is a field's path, with a dot before a nested one. The first that has a value counts.
CONTENT_FIELDS = (
    "rawHtml",  # Firecrawl; the fullest form comes first
    "html",
    "cleaned_html",  # crawl4ai
    "markdown.raw_markdown",  # crawl4ai
    "markdown",
    "text",
    "content",
    "raw_content",  # RedPajama 2
    "page_content",  # LangChain
    "kwargs.page_content",  # LangChain's `dumps`
    "body",  # Scrapy
    "raw_text",  # trafilatura
)
ADDRESS_FIELDS = (
    "url",
    "uri",
    "metadata.url",  # datatrove, Dolma, Firecrawl
    "metadata.sourceURL",  # Firecrawl
    "meta.url",  # RedPajama
    "metadata.source",  # LangChain
    "kwargs.metadata.source",  # LangChain's `dumps`
    "link",  # Scrapy
    "source",  # trafilatura
    "id",  # Dolma
)
DATE_FIELDS = (
    "filedate",  # trafilatura
    "date",
    "timestamp",
    "date_download",  # RedPajama 2
    "meta.date_download",  # RedPajama 2
    "meta.timestamp",  # RedPajama 1
    "metadata.date_download",  # Dolma
    "metadata.date",  # datatrove
    "created",  # Dolma
    "response_headers.date",  # crawl4ai
)
# Only trafilatura writes this field. Its `date` is a guess from the page's words, such as a line of errata.
_TRAFILATURA_FIELD = "fingerprint"
TOP_FIELDS = frozenset(
    path.partition(".")[0] for path in (*CONTENT_FIELDS, *ADDRESS_FIELDS, *DATE_FIELDS, _TRAFILATURA_FIELD)
)
_ENVELOPES = ("data", "results")  # in which Firecrawl's and crawl4ai's servers send documents
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)

Row = Mapping[str, Any]


def documents_in(row: Row) -> list[Row]:
    """The row itself, or the documents that it wraps."""
    for envelope in _ENVELOPES:
        inner = row.get(envelope)
        wrapped = inner if isinstance(inner, list) else [inner]
        if any(isinstance(one, dict) and has_content_field(one) for one in wrapped):
            return [one for one in wrapped if isinstance(one, dict)]
    return [row]


def has_content_field(row: Row) -> bool:
    return any(path in row or _value(row, path) is not None for path in CONTENT_FIELDS)


def no_content() -> Refusal:
    fields = ", ".join(path for path in CONTENT_FIELDS if "." not in path)
    return Refusal("unsupported-page", f"is no crawl: no record has one of the fields {fields}")


def record_in(row: Row) -> CrawlEntry | None:
    """The row's document, or None if it is not Wahapedia's."""
    address = next(filter(_is_address, _values(row, ADDRESS_FIELDS)), None)
    if address and is_foreign(address):
        return None
    content = next(filter(None, map(_as_content, _values(row, CONTENT_FIELDS))), "")
    dates = (path for path in DATE_FIELDS if path != "date" or _TRAFILATURA_FIELD not in row)
    return record_of(content, address, next(_values(row, tuple(dates)), None))


def _is_address(value: object) -> bool:
    """Fields such as `source` and `id` can also hold a file's path or a collection's name."""
    return isinstance(value, str) and bool(_WEB_ADDRESS.match(value) or own_path(value) is not None)


def _as_content(value: object) -> str | bytes | None:
    if isinstance(value, list):  # Scrapy's selectors give lists
        return "\n".join(part for part in value if isinstance(part, str))
    return value if isinstance(value, str | bytes) else None


def _values(row: Row, paths: tuple[str, ...]) -> Iterator[Any]:
    return filter(None, (_value(row, path) for path in paths))


def _value(row: Row, path: str) -> Any:
    outer, _, rest = path.partition(".")
    if path in row or not rest:
        return row.get(path)
    inner = row.get(outer)
    if isinstance(inner, str) and inner.startswith("{"):  # RedPajama keeps `meta` as JSON in a string
        with suppress(ValueError, RecursionError):
            inner = json.loads(inner)
    return _value(inner, rest) if isinstance(inner, dict) else None
