"""Put documents into each kind of container, with the libraries that crawlers use."""

import bz2
import gzip
import io
import json
import lzma
import sys
import tarfile
from functools import partial
from typing import NamedTuple

import pyarrow
import pyarrow.parquet
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


class Page(NamedTuple):
    text: str
    url: str | None = None
    date: object = None
    status: str = "200 OK"


def warc(pages, kind="response", packed=False):
    stream = io.BytesIO()
    writer = WARCWriter(stream, gzip=packed)
    writer.write_record(writer.create_warcinfo_record("crawl.warc", {"software": "a test"}))
    for page in pages:
        http = (
            StatusAndHeaders(page.status, [("Content-Type", "text/html")], "HTTP/1.1") if kind == "response" else None
        )
        dated = {"WARC-Date": page.date or "2026-01-01T00:00:00Z"}
        body = io.BytesIO(page.text.encode())
        writer.write_record(writer.create_warc_record(page.url, kind, body, http_headers=http, warc_headers_dict=dated))
    return stream.getvalue()


def rows(pages, field="text"):
    return [{"url": page.url, field: page.text, "date": page.date} for page in pages]


def json_lines(pages, field="text"):
    return "".join(json.dumps(row) + "\n" for row in rows(pages, field)).encode()


def parquet(pages, **options):
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows(pages)), stream, **options)
    return stream.getvalue()


def tar_of(files, packing="", dialect=tarfile.PAX_FORMAT):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{packing}", format=dialect) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def tar(pages, packing=""):
    names = (f"{number}/{page.url.rstrip('/').rpartition('/')[2]}.txt" for number, page in enumerate(pages))
    return tar_of({name: page.text.encode() for name, page in zip(names, pages, strict=True)}, packing)


CONTAINERS = {
    "crawl.warc": warc,
    "crawl.warc.gz": partial(warc, packed=True),
    "whole.warc.gz": lambda pages: gzip.compress(warc(pages), 1),
    "crawl.wet.gz": partial(warc, kind="conversion", packed=True),
    "crawl.jsonl": json_lines,
    "crawl.jsonl.gz": lambda pages: gzip.compress(json_lines(pages, "html"), 1),
    "crawl.jsonl.zst": lambda pages: zstd.compress(json_lines(pages, "content")),
    "array.json": lambda pages: json.dumps(rows(pages, "markdown"), ensure_ascii=False).encode(),
    "indented.json": lambda pages: json.dumps(rows(pages), indent=2).encode("utf-16"),
    "crawl.parquet": partial(parquet, row_group_size=3),
    "crawl.tar": tar,
    "crawl.tgz": partial(tar, packing="gz"),
    "crawl.tar.bz2": lambda pages: bz2.compress(tar(pages), 1),
    "crawl.tar.xz": lambda pages: lzma.compress(tar(pages), preset=0),
    "crawl.tar.zst": lambda pages: zstd.compress(tar(pages)),
    "shards.tar": lambda pages: tar_of({"a.warc.gz": warc(pages[:2], packed=True), "b.parquet": parquet(pages[2:])}),
}
