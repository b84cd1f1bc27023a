"""Crawls as their tools write them, and which capture is the newest."""

import gzip
import io
import json
import zipfile

import pyarrow
import pyarrow.parquet
import pytest

import warsheet
from tests.containers import Page, parquet, warc, zstd
from tests.support import RAW, ROOT, diagnostics, facts, read_json, records
from tests.test_crawls import CRAWLER, FOREIGN, GUARD, SITE, names, read, refusals
from warsheet.read.crawls import fields

JUNE = "2026-06-01T10:00:00Z"
CHEAPER = CRAWLER._replace(text=CRAWLER.text.replace(">150<", ">120<"))
# Each tool's row for a document, and whether it holds a date that ranks.
SHAPES = {
    "datatrove": (lambda text, url: {"text": text, "id": "<urn:uuid:1>", "metadata": {"url": url, "date": JUNE}}, True),
    "Dolma": (lambda text, url: {"id": url, "text": text, "source": "common-crawl", "added": "2027-01-01", "created": JUNE}, True),
    "RedPajama 1": (lambda text, url: {"text": text, "meta": json.dumps({"url": url, "timestamp": JUNE})}, True),
    "RedPajama 2": (lambda text, url: {"url": url, "raw_content": text, "date_download": JUNE}, True),
    "Firecrawl": (lambda text, url: {"markdown": "Menu", "rawHtml": text, "metadata": {"sourceURL": url}}, False),
    "crawl4ai": (lambda text, url: {"url": url, "html": "", "markdown": {"raw_markdown": text}}, False),
    "Scrapy": (lambda text, url: {"link": url, "body": text.split("\n")}, False),
    "LangChain": (lambda text, url: {"page_content": text, "metadata": {"source": url}}, False),
    "LangChain's dumps": (lambda text, url: {"id": ["Document"], "kwargs": {"page_content": text, "metadata": {"source": url}}}, False),
    "trafilatura": (lambda text, url: {"text": text, "source": url, "fingerprint": "a", "date": "2024-03-12", "filedate": JUNE}, True),
    "trafilatura, undated": (lambda text, url: {"text": text, "source": url, "fingerprint": "a", "date": "2024-03-12"}, False),
}  # fmt: skip


def as_parquet(rows):
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), stream)
    return stream.getvalue()


def record(kind, url, date, http, **headers):
    """A WARC record with just these bytes in it."""
    headers = {"Type": kind, "Target_URI": url, "Date": date, **headers}
    lines = "".join(f"WARC-{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"WARC/1.1\r\n{lines}Content-Length: {len(http)}\r\n\r\n".encode() + http + b"\r\n\r\n"


def answer(text="", headers="", status="200 OK"):
    return f"HTTP/1.1 {status}\r\n{headers}\r\n{text}".encode()


def built(folder, files):
    (folder / "in").mkdir()
    for name, data in files.items():
        (folder / "in" / name).write_bytes(data)
    assert not warsheet.build(sorted((folder / "in").iterdir()), folder / "out").errors
    return folder / "out"


def cost(dataset, unit):
    return records(dataset)[f"wh40k-10e/lantern-wardens/unit/{unit}"]["points"][0]["cost"]


def tables(date, price=55):
    paths = sorted((RAW / "export-wh40k-10e").iterdir())
    texts = (path.read_text(encoding="utf-8").replace("|55|", f"|{price}|") for path in paths)
    return [Page(text, f"{SITE}/wh40k10ed/{path.name}", date) for path, text in zip(paths, texts, strict=True)]


@pytest.mark.parametrize("pack", [json.dumps, as_parquet])
@pytest.mark.parametrize("tool", SHAPES)
def test_content_address_and_date_are_found_where_each_tool_puts_them(tool, pack):
    row, is_dated = SHAPES[tool]
    (document,) = read(pack([row(GUARD.text, "https://homebrew.example/guard"), row(GUARD.text, GUARD.url)]))
    assert facts(document) == facts(read(GUARD.text, GUARD.url)[0])
    assert (document["address"], document["date"]) == (GUARD.url, "2026-06-01 10:00:00" if is_dated else None)


@pytest.mark.parametrize(
    "wrap", [lambda row: {"data": [row]}, lambda row: {"data": row}, lambda row: {"results": [row]}]
)
def test_documents_in_a_servers_answer(wrap):
    assert names(read(json.dumps(wrap({"url": CRAWLER.url, "html": CRAWLER.text})))) == ["Beacon Crawler"]


def test_a_date_with_two_readings_is_reported():
    (document,) = read(json.dumps({"url": CRAWLER.url, "html": CRAWLER.text, "date": "01/04/2026"}))
    assert document["date"] is None and "is not a date" in document["diagnostics"][0]["message"]


@pytest.mark.parametrize("note", ["# Crawled in June", "```json"])
def test_json_lines_below_a_note_are_no_dump(note):
    documents = read(f"{note}\n{json.dumps({'url': GUARD.url, 'text': GUARD.text})}\n")
    assert facts(documents[-1]) == facts(read(GUARD.text, GUARD.url)[0]) and len(refusals(documents)) == 1


def test_a_path_is_no_other_sites_address():
    row = {"page_content": GUARD.text, "metadata": {"source": "s3://saved/guard.txt"}}
    assert names(read(json.dumps(row))) == ["Lantern Guard"]


@pytest.mark.parametrize(
    ("stamp", "headers", "date"),
    [
        ("20230715000000id_", "", "2023-07-15 00:00:00"),
        ("2023", "Memento-Datetime: Sat, 15 Jul 2023 00:00:00 GMT\r\n", "2023-07-15 00:00:00"),
        ("2023", "", None),
    ],
)
def test_a_wayback_capture_has_its_own_date_and_not_its_downloads(stamp, headers, date):
    url = f"https://web.archive.org/web/{stamp}/{CRAWLER.url}"
    assert read(record("response", url, JUNE, answer(CRAWLER.text, headers)))[0]["date"] == date
    if not headers:
        assert read(json.dumps({"url": url, "html": CRAWLER.text, "date": JUNE}))[0]["date"] == date
        assert read(GUARD.text, url)[0]["date"] == date


@pytest.mark.parametrize(
    "reference",
    [
        {"Refers_To": "<urn:uuid:1>"},
        {"Payload_Digest": "sha1:A"},
        {"Refers_To_Target_URI": CRAWLER.url, "Refers_To_Date": "2026-01-01T00:00:00Z"},
    ],
)
def test_a_revisit_dates_the_record_that_it_repeats(tmp_path, reference):
    first = record("response", CRAWLER.url, "2026-01-01T00:00:00Z", answer(CRAWLER.text), Record_ID="<urn:uuid:1>", Payload_Digest="sha1:A")  # fmt: skip
    files = {"jan.warc": first, "feb.warc": warc([CHEAPER._replace(date="2026-02-01T00:00:00Z")])}
    output = built(tmp_path, files | {"jun.warc": record("revisit", CRAWLER.url, JUNE, answer(), **reference)})
    assert CHEAPER.text != CRAWLER.text and cost(output, "beacon-crawler") == 150


def test_a_revisit_of_a_page_that_no_input_holds_is_reported():
    lost, redirect = (record("revisit", CRAWLER.url, JUNE, answer(status=status), Payload_Digest="sha1:A") for status in ("200 OK", "302 Found"))  # fmt: skip
    (refusal,) = refusals(read(lost + redirect))
    assert refusal["code"] == "bad-record" and "add the earlier crawl" in refusal["message"]


def test_a_date_in_the_settings_overrules_a_records_own(tmp_path):
    files = {"old.warc": warc([CHEAPER._replace(date=JUNE)]), "new.warc": warc([CRAWLER])}
    output = built(tmp_path, files | {"sources.toml": b'[[source]]\npath = "old.warc"\ndate = 2023-07-15\n'})
    assert cost(output, "beacon-crawler") == 150


def test_of_two_captures_of_a_table_the_newer_is_read(tmp_path):
    output = built(tmp_path, {"crawl.warc": warc(tables(JUNE, 70) + tables("2026-04-01T00:00:00Z"))})
    assert cost(output, "lamplighter") == 70 and not diagnostics(output, "unused-copy")
    assert sum("older capture" in entry["message"] for entry in diagnostics(output, "skipped")) == len(tables(JUNE))


def test_captures_of_a_table_that_no_date_orders_are_reported(tmp_path):
    assert diagnostics(built(tmp_path, {"crawl.warc": warc(tables(JUNE, 70) + tables(JUNE))}), "unused-copy")


def test_an_export_in_several_files_is_one_and_no_newer_than_its_oldest_table(tmp_path):
    old, new = tables("2026-02-01T00:00:00Z")[:3], tables(JUNE)[3:]
    output = built(tmp_path, {"0.warc": warc(old), "1.warc": warc(new)})
    (entry,) = read_json(output / "manifest.json")["inputs"]
    assert (entry["source"], entry["date"]) == ("wahapedia.ru/wh40k10ed", "2026-02-01 00:00:00")
    assert cost(output, "lamplighter") == 55 and not diagnostics(output, "missing-table")


def test_side_files_are_no_input(tmp_path):
    wacz = io.BytesIO()
    with zipfile.ZipFile(wacz, "w") as archive:
        archive.writestr("archive/data.warc.gz", warc([CRAWLER], packed=True))
        archive.writestr("indexes/index.cdx.gz", gzip.compress(b"ru,wahapedia)/ 2026 {}"))
        archive.writestr("pages/pages.jsonl", json.dumps({"url": CRAWLER.url, "text": "Beacon Crawler"}))
        archive.writestr("datapackage.json", '{"profile": "data-package", "resources": []}')
    side = {"_SUCCESS": b"", "_metadata": b"PAR1", "a.cdx": b" CDX a b a m s k r M V g u\n"}
    output = built(tmp_path, side | {"part-0.parquet": parquet([GUARD]), "site.wacz": wacz.getvalue()})
    assert len(read_json(output / "manifest.json")["inputs"]) == 2
    assert not diagnostics(output, "bad-record") and not diagnostics(output, "skipped")
    assert not warsheet.build(tmp_path / "in", output, check=True).changed


def skippable(mark, data):
    return bytes([mark]) + b"\x2a\x4d\x18" + len(data).to_bytes(4, "little") + data


@pytest.mark.parametrize("pack", [bytes, zstd.compress])
def test_zstd_with_a_dictionary(pack):
    pieces = [CRAWLER.text[start : start + 600].encode() for start in range(0, 8000, 40)]
    dictionary = zstd.train_dict(pieces, 4000)
    frames = b"".join(zstd.compress(warc([page]), zstd_dict=dictionary) for page in (FOREIGN, CRAWLER))
    assert names(read(skippable(0x5D, pack(dictionary.dict_content)) + frames)) == ["Beacon Crawler"]
    assert "ictionary" in refusals(read(frames))[0]["message"]


def test_zstd_that_starts_with_a_skippable_frame():
    assert names(read(skippable(0x50, b"size") + zstd.compress(warc([CRAWLER])))) == ["Beacon Crawler"]


def test_chunked_in_capitals():
    pieces = [CRAWLER.text[start : start + 700] for start in range(0, len(CRAWLER.text), 700)]
    body = "".join(f"{len(piece.encode()):x}\r\n{piece}\r\n" for piece in [*pieces, ""])
    (document,) = read(record("response", CRAWLER.url, JUNE, answer(body, "Transfer-Encoding: Chunked\r\n")))
    assert facts(document) == facts(read(CRAWLER.text)[0])


def test_a_record_in_segments_is_refused_as_that():
    first = record("response", CRAWLER.url, JUNE, answer(CRAWLER.text[:5000]), Segment_Number=1)
    (document,) = read(
        first + record("continuation", CRAWLER.url, JUNE, CRAWLER.text[5000:].encode(), Segment_Number=2)
    )
    assert "segments" in refusals([document])[0]["message"]


def test_parse_takes_cells_as_spark_and_pandas_give_them():
    data = GUARD.text.encode()
    for content, address in ((bytearray(data), None), (memoryview(data), float("nan"))):
        assert read(content, address) == read(data)
    assert [refusals(read(null))[0]["code"] for null in (None, float("nan"))] == ["empty", "empty"]


def test_the_docs_list_the_fields_in_their_order():
    docs = (ROOT / "docs" / "inputs.md").read_text(encoding="utf-8")
    for paths in (fields.CONTENT_FIELDS, fields.ADDRESS_FIELDS, fields.DATE_FIELDS):
        assert f"| {', '.join(f'`{path}`' for path in paths)} |" in docs
