"""Many documents to a file: crawls, archives, and pages put one after another."""

import datetime
import gzip
import json
import pickle
import quopri
import random
import sys
import tarfile
import zipfile

import pytest

import warsheet
from tests.containers import CONTAINERS, Page, json_lines, parquet, tar, tar_of, warc, zstd
from tests.support import RAW, build, diagnostics, facts, parse, read_json, records, run, sample, snapshot, write
from warsheet.read import limits
from warsheet.read.address import is_foreign, spelt
from warsheet.read.dates import read_date

SITE = "https://wahapedia.ru"
WARDENS = f"{SITE}/wh40k10ed/factions/lantern-wardens"
CRAWLER = Page(sample("pages/Beacon-Crawler.html"), f"{WARDENS}/Beacon-Crawler")
GUARD = Page(sample("dumps/lantern-guard.txt"), f"{WARDENS}/Lantern-Guard")
RIDERS = Page(sample("dumps/Moth-Riders.txt"), f"{WARDENS}/Moth-Riders")
FERRY = Page(sample("dumps/ferry-crew-11e.md"), f"{SITE}/wh40k11ed/factions/lantern-wardens/Ferry-Crew")
MIREFOLK = Page(sample("pages/mirefolk.html"), f"{SITE}/aos4/factions/mirefolk/")
FOREIGN = Page("Boil the lentils for twenty minutes.\n", "https://example.org/soup")
OURS = [CRAWLER, GUARD, FERRY, MIREFOLK]
REAL = {
    "reference/002_f5b99da405416842.txt": None,
    "pages/wh40k-10e/tyranids-2025-10/Termagants.html": "wh40k10ed/factions/tyranids/Termagants",
    "dumps/resiliparse/wh40k-10e/astra-militarum-2026-01/Deathstrike.txt": "wh40k10ed/factions/astra-militarum/Deathstrike",
    "pages/aos-4e/skaven/Warp-Grinder.html": "aos4/factions/skaven/Warp-Grinder",
    "dumps/markdown/aos-4e/nighthaunt/Hexwraiths.md": "aos4/factions/nighthaunt/Hexwraiths",
}


def read(content, address=None):
    return [document.model_dump(mode="json") for document in warsheet.parse(content, address)]


def names(documents):
    return [unit["name"] for document in documents for unit in document["units"]]


def refusals(documents):
    return [document["diagnostics"][0] for document in documents if document["game"] is None]


def saved(folder, name, data):
    (folder / name).write_bytes(data)
    return folder / name


@pytest.fixture(scope="module")
def real_pages(corpus):
    """Each with what it gives as a loose file."""
    paths = [corpus / path for path in REAL]
    urls = [f"{SITE}/{address or 'wh40k10ed/'}" for address in REAL.values()]
    pages = [Page(path.read_text(encoding="utf-8"), url) for path, url in zip(paths, urls, strict=True)]
    return pages, [facts(document) for document in parse(*paths)]


@pytest.mark.parametrize("container", CONTAINERS)
def test_a_container_gives_the_records_of_its_documents(container):
    documents = read(CONTAINERS[container]([FOREIGN, *OURS, FOREIGN]))
    assert list(map(facts, documents)) == [facts(read(page.text)[0]) for page in OURS]


@pytest.mark.parametrize("container", CONTAINERS)
def test_a_container_gives_the_records_of_real_loose_files(real_pages, container, tmp_path):
    pages, loose = real_pages
    assert list(map(facts, parse(saved(tmp_path, container, CONTAINERS[container](pages)), "-j", 1))) == loose


def test_one_file_of_real_pages_and_dumps_gives_the_records_of_the_loose_files(real_pages, tmp_path):
    pages, loose = real_pages
    joined = saved(tmp_path, "all.txt", "".join(page.text for page in pages).encode())
    assert list(map(facts, parse(joined))) == loose


def test_the_reference_dumps_in_one_file_give_the_records_of_the_loose_files(corpus, tmp_path):
    paths = sorted((corpus / "reference").iterdir())
    joined = saved(tmp_path, "all.txt", b"".join(path.read_bytes() for path in paths))
    assert list(map(facts, parse(joined))) == list(map(facts, parse(*paths)))


@pytest.mark.parametrize("form", ["trafilatura", "resiliparse", "markdown", "get-text", "get-text-plain", "one-line"])
@pytest.mark.parametrize("between", ["", "\n"])
def test_real_dumps_of_both_games_in_one_file_give_the_records_of_each(corpus, form, between):
    paths = random.Random(form).sample(sorted(corpus.glob(f"dumps/{form}/*/*/*")), 12)
    texts = [path.read_text(encoding="utf-8") for path in paths]
    assert list(map(facts, read(between.join(texts)))) == [facts(read(text)[0]) for text in texts]


def test_dumps_in_one_file_are_split_at_their_titles():
    other = GUARD.text.replace("Lantern Wardens", "Salt Reavers").replace("LANTERN WARDENS", "SALT REAVERS")
    documents = read(GUARD.text + other + FERRY.text)
    assert [unit["id"] for document in documents for unit in document["units"]] == [
        "wh40k-10e/lantern-wardens/unit/lantern-guard",
        "wh40k-10e/salt-reavers/unit/lantern-guard",
        "wh40k-11e/lantern-wardens/unit/ferry-crew",
    ]


def test_pasted_cards_go_by_their_own_keywords():
    pasted = sample("dumps/pasted-from-browser.txt")
    documents = read(pasted.replace("LANTERN WARDENS", "ORKS") + pasted.replace("LANTERN WARDENS", "NECRONS"))
    assert [(document["faction"]["id"], len(document["units"])) for document in documents] == [
        ("orks", 2),
        ("necrons", 2),
    ]


def test_the_documents_of_a_file_keep_its_line_numbers(tmp_path):
    folder = write(tmp_path / "in", {"all.txt": CRAWLER.text + GUARD.text + MIREFOLK.text})
    first = build(tmp_path / "first", folder)
    inputs = read_json(first / "manifest.json")["inputs"]
    assert [(entry["source"], entry["form"]) for entry in inputs] == [
        ("all.txt#1", "page"),
        ("all.txt#2", "dump"),
        ("all.txt#3", "page"),
    ]
    lines = (folder / "all.txt").read_text(encoding="utf-8").split("\n")
    account = [row.split("\t", 3) for row in (first / inputs[1]["lines"]).read_text(encoding="utf-8").splitlines()[1:]]
    assert account and all(lines[int(number) - 1] == text for number, _, _, text in account)
    history = read_json(first / "provenance/wh40k-10e/lantern-wardens.json")["records"]
    guard = next(record for record in history if record["id"].endswith("/lantern-guard"))
    assert all(origin["line"] > CRAWLER.text.count("\n") for origin in guard["origins"])
    assert snapshot(build(tmp_path / "from the cache", folder)) == snapshot(first)


def test_a_page_that_quotes_another_is_one_and_a_cut_page_ends_at_the_next():
    quoting = CRAWLER.text.replace(
        "</head>", "<script>frame('<!doctype html><html><body></body></html>')</script></head>"
    )
    assert names(read(quoting)) == ["Beacon Crawler"]
    cut = MIREFOLK.text[: MIREFOLK.text.rindex("</body>")]
    assert [document["game"] for document in read(cut + CRAWLER.text)] == ["aos-4e", "wh40k-10e"]


def test_a_crawl_is_counted_and_its_records_are_named(tmp_path):
    pages = [
        FOREIGN,
        GUARD,
        CRAWLER._replace(url="https://wahapedia.ru.example.org/wh40k10ed/factions/lantern-wardens/Beacon-Crawler"),
        Page("p {}", f"{SITE}/wh40k10ed/site.css"),
        Page(GUARD.text, f"{SITE}/wh40k9ed/factions/lantern-wardens/Old-Guard"),
        Page("Gone", f"{WARDENS}/Lamplighter", status="404 Not Found"),
    ]
    done = run("build", saved(tmp_path, "crawl.warc", warc(pages)), "-o", tmp_path / "out")
    assert "Skipped   3 foreign documents, 2 other records\n" in done.stdout
    (entry,) = read_json(tmp_path / "out/manifest.json")["inputs"]
    assert (entry["source"], entry["address"]) == (f"crawl.warc#2 ({GUARD.url})", GUARD.url)
    (lost,) = diagnostics(tmp_path / "out", "bad-record")
    assert lost["source"] == f"crawl.warc#6 ({WARDENS}/Lamplighter)" and "404" in lost["message"]
    assert any("9th edition" in entry["message"] for entry in diagnostics(tmp_path / "out", "skipped"))


def test_a_crawl_of_other_sites_is_no_error(tmp_path):
    spell = Page("Passive\nFIREBALL: It is hot.\nEffect: An enemy unit loses 3 health.\n")
    foreign = saved(tmp_path, "other.jsonl", json_lines([FOREIGN, spell]))
    done = run("parse", foreign)
    assert (done.stdout, done.stderr) == ("", "Skipped 2 foreign documents\n")
    ours = saved(tmp_path, "ours.jsonl", json_lines([GUARD]))
    assert "2 foreign documents" in run("build", foreign, ours, "-j", 2, "-o", tmp_path / "out").stdout


def test_an_address_settles_game_faction_and_name():
    (document,) = read(
        RIDERS.text, f"https://web.archive.org/web/2026/{SITE}/wh40k11ed/factions/salt-reavers/Foam-Riders-1?a=b"
    )
    (unit,) = document["units"]
    assert (unit["id"], unit["name"]) == ("wh40k-11e/salt-reavers/unit/foam-riders-1", "Foam Riders")
    assert refusals(read(RIDERS.text, f"{SITE}/aos4/factions/mirefolk/Moth-Riders"))[0]["code"] == "wrong-game"


def test_the_newest_record_wins(tmp_path):
    old, new = GUARD._replace(date="2026-02-01"), Page(GUARD.text.replace("| 90 |", "| 95 |"), GUARD.url, 1772366400000)
    assert old.text != new.text
    for number, (pages, cost) in enumerate([([new, old], 95), ([old, new, old._replace(date="2026-05-01")], 90)]):
        output = build(tmp_path / f"out{number}", saved(tmp_path, "crawl.jsonl", json_lines(pages)))
        assert records(output)["wh40k-10e/lantern-wardens/unit/lantern-guard"]["points"][0]["cost"] == cost


@pytest.mark.parametrize(
    ("value", "date"),
    [
        ("2026-03-01T13:00:00+01:00", "2026-03-01 12:00:00"),
        ("Sun, 01 Mar 2026 12:00:00 GMT", "2026-03-01 12:00:00"),
        ("20260301120000", "2026-03-01 12:00:00"),
        (1772366400, "2026-03-01 12:00:00"),
        ("2026/03/01", "2026-03-01"),
        ("01/03/2026", None),
    ],
)
def test_dates(value, date):
    assert read_date(value) == date


def test_parquets_own_dates():
    for date, expected in ((datetime.datetime(2026, 3, 1, 12), "2026-03-01 12:00:00"), (datetime.date(2026, 3, 1), "2026-03-01")):  # fmt: skip
        assert read(parquet([GUARD._replace(date=date)]))[0]["date"] == expected


def test_addresses():
    assert spelt("Hargax-s-Pit-beasts") == "Hargax’s Pit-beasts" and spelt("Lord-of-the-Mire-1") == "Lord of the Mire"
    assert not any(map(is_foreign, ("http://www.wahapedia.ru/aos4/", "/aos4/factions/mirefolk", "page-17")))
    assert all(map(is_foreign, ("https://example.org/?from=wahapedia.ru", "https://notwahapedia.ru/aos4/")))


def spoil(data, mark, by):
    """Overwrite the bytes at the last `mark`."""
    at = data.rindex(mark)
    return data[:at] + by + data[at + len(by) :]


def damaged_containers():
    three = [CRAWLER, GUARD, FERRY]
    first, second, third = (warc([page], packed=True) for page in three)
    lines = json_lines(three).splitlines(keepends=True)
    return {
        "a WARC's header": spoil(warc(three[:2]), b"WARC/1.0", b"WA#C") + warc(three[2:]),
        "a WARC's length": spoil(warc(three[:2]), b"Content-Length: ", b"Content-Length: 0") + warc(three[2:]),
        "a gzip member": first + second[:-300] + bytes(50) + second[-250:] + third,
        "a line": lines[0] + lines[1][:500] + b"\n" + lines[2],
        "an array's entry": b"[" + b",".join([lines[0], lines[1].replace(b'"text":', b'"text"'), lines[2]]) + b"]",
        "a tar's header": spoil(tar(three), b"1/Lantern-Guard", b"#"),
        "a row group": spoil(parquet(three, row_group_size=1, compression="none", write_statistics=False, use_dictionary=False), len(GUARD.text.encode()).to_bytes(4, "little"), b"\xff" * 4),
    }  # fmt: skip


@pytest.mark.parametrize("damage", damaged_containers())
def test_a_damaged_record_costs_only_itself(damage):
    documents = read(damaged_containers()[damage])
    assert names(documents) == ["Beacon Crawler", "Ferry Crew"]
    assert {refusal["code"] for refusal in refusals(documents)} == {"unreadable"}


@pytest.mark.parametrize("container", ["crawl.warc", "crawl.warc.gz", "crawl.jsonl", "crawl.jsonl.gz", "array.json", "crawl.tar", "crawl.tgz"])  # fmt: skip
def test_a_cut_off_archive_keeps_what_came_before(container):
    data = CONTAINERS[container]([GUARD, CRAWLER._replace(text=CRAWLER.text + MIREFOLK.text * 3)])
    documents = read(data[: len(data) * 7 // 10])
    assert names(documents) == ["Lantern Guard"]
    assert {refusal["code"] for refusal in refusals(documents)} == {"unreadable"}


@pytest.mark.parametrize("dialect", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_long_names_in_tar_archives_that_follow_one_another(dialect):
    name = f"{'saved pages/' * 30}café/Moth-Riders.txt"
    first, second = tar_of({name: RIDERS.text.encode()}, dialect=dialect), tar([GUARD])
    assert [document["source"] for document in read(first + second)] == [f"input/{name}", "input/0/Lantern-Guard.txt"]


def test_an_answer_as_it_came_over_the_wire():
    body = gzip.compress(CRAWLER.text.encode())
    http = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)  # fmt: skip
    head = f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: <{CRAWLER.url}>\r\nContent-Length: {len(http)}\r\n\r\n"
    assert names(read(head.encode() + http + b"\r\n\r\n")) == ["Beacon Crawler"]


def test_an_export_in_a_crawl_or_an_archive(tmp_path):
    folder = RAW / "export-wh40k-10e"
    tables = {path.name: path.read_bytes() for path in folder.iterdir()}
    crawl = warc([Page(data.decode(), f"{SITE}/wh40k10ed/{name}") for name, data in tables.items()])
    found = parse(saved(tmp_path, "crawl.warc", crawl), saved(tmp_path, "export.tgz", tar_of(tables, "gz")), folder)
    assert len(found) == 3 and facts(found[0]) == facts(found[1]) == facts(found[2])


def test_a_crawl_through_a_pipe_and_in_a_zip(tmp_path):
    with saved(tmp_path, "crawl.gz", warc([FOREIGN, GUARD], packed=True)).open("rb") as piped:
        assert names([json.loads(run("parse", "-", stdin=piped).stdout)]) == ["Lantern Guard"]
    with zipfile.ZipFile(tmp_path / "crawl.wacz", "w") as archive:
        archive.write(tmp_path / "crawl.gz", "archive/data.warc.gz")
    assert names(parse(tmp_path / "crawl.wacz")) == ["Lantern Guard"]


def test_a_single_file_save():
    head = (
        f"From: <Saved by Blink>\r\nSnapshot-Content-Location: {CRAWLER.url}\r\nDate: Sun, 1 Mar 2026 13:00:00 +0100\r\n"
        'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="cut"\r\n\r\n'
        "--cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    )
    style = b"\r\n--cut\r\nContent-Type: text/css\r\n\r\np {}\r\n--cut--\r\n"
    (document,) = read(head.encode() + quopri.encodestring(CRAWLER.text.encode()) + style)
    assert facts(document) == facts(read(CRAWLER.text)[0]) and document["date"] == "2026-03-01 12:00:00"


def test_json_that_is_no_crawl_says_which_fields_it_lacks():
    (refusal,) = refusals(read('{"name": "a list", "points": 2000}'))
    assert refusal["severity"] == "error" and "markdown, text, content" in refusal["message"]


def test_parquet_without_its_extra_says_what_to_install(monkeypatch):
    data = parquet([GUARD])
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "warsheet[parquet]" in refusals(read(data))[0]["message"]


def test_the_api_parses_and_builds(tmp_path, samples):
    (document,) = pickle.loads(pickle.dumps(warsheet.parse(GUARD.text)))
    assert isinstance(document, warsheet.Wh40kDocument) and document.units[0].name == "Lantern Guard"
    assert all(
        isinstance(warsheet.parse(*bad)[0], warsheet.RefusedDocument) for bad in ([b""], [GUARD.text, FOREIGN.url])
    )
    result = warsheet.build([RAW, tmp_path / "absent.txt"], tmp_path / "out")
    assert result.changed and [error.source for error in result.errors] == ["absent.txt"]
    assert records(tmp_path / "out") == records(samples)
    assert not warsheet.build(RAW, samples, check=True).changed
    with pytest.raises(warsheet.WarsheetError, match=r"absent\.txt: cannot be read"):
        warsheet.build(tmp_path / "absent.txt", tmp_path / "none")


def bombs():
    """Each starts with a good record. Frames follow one another, so they cost little to make."""
    line, record = json_lines([GUARD]), warc([GUARD])
    member = tar([GUARD])[: 512 + -(-len(GUARD.text.encode()) // 512) * 512]
    huge = b"WARC/1.0\r\nWARC-Type: resource\r\nWARC-Target-URI: https://example.org/\r\nContent-Length: %d\r\n\r\n"
    answer = huge.replace(b"resource", b"response").replace(b"https://example.org/", GUARD.url.encode()) % 10**8
    filler = b"a" * 10 * limits.MEGABYTE
    for name, start, repeated in (
        ("endless string.jsonl", line + b'{"text": "', filler),
        ("endless header.warc", record + b"WARC/1.0\r\nWARC-Type: ", filler),
        ("endless headers.warc", record + b"WARC/1.0\r\n", b"A: b\r\n" * 10**6),
        ("endless HTTP headers.warc", record + answer + b"HTTP/1.1 200 OK\r\n", b"A: b\r\n" * 10**6),
        ("endless body.warc", record + huge % 10**12, filler),
        ("endless padding.tar", member, bytes(len(filler))),
        ("tiny records.jsonl", line, b'{"text":"a"}\n' * 10**6),
        ("large records.warc", record, huge % len(filler) + filler + b"\r\n\r\n"),
    ):
        yield f"{name}.zst", zstd.compress(start) + zstd.compress(repeated) * 10_000


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory and time with setrlimit")
def test_a_bomb_and_an_endless_record_are_refused_under_caps(tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1_000_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    for name, data in bombs():
        done = run("parse", "--jsonl", saved(tmp_path, name, data), expect=1, preexec_fn=cap)
        assert names(map(json.loads, done.stdout.splitlines())) == ["Lantern Guard"], name
        errors = [line for line in done.stderr.splitlines() if line.startswith("error")]
        assert all(error.endswith("[over-limit]") and "memory" not in error for error in errors), name


@pytest.mark.parametrize("container", CONTAINERS)
def test_no_damage_to_a_container_raises(container):
    data, rng = CONTAINERS[container]([FOREIGN, RIDERS, FOREIGN, RIDERS]), random.Random(1)
    for _ in range(30):
        at = rng.randrange(len(data))
        damaged = data[:at] + rng.choice([b"", rng.randbytes(4) + data[at + 4 :], data[at + rng.randrange(900) :]])
        assert "internal-error" not in {refusal["code"] for refusal in refusals(read(damaged))}
