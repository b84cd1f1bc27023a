"""`warsheet fetch`, always against a server on the loopback interface."""

import datetime
import gzip
import hashlib
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise
from typing import NamedTuple

import pytest

from tests.support import RAW, build, diagnostics, read_json, records, run, snapshot
from warsheet.diagnostics import WarsheetError
from warsheet.fetch import fetch_game
from warsheet.fetch.checks import check_page, check_table
from warsheet.fetch.client import Failure, RequestLimits
from warsheet.games import GAMES
from warsheet.games.aos import AOS_4E
from warsheet.games.site import SITE
from warsheet.games.wh40k import WH40K_10E, WH40K_11E
from warsheet.version import __version__

PAGE = "/wh40k10ed/factions/lantern-wardens/Beacon-Crawler"
PAGE_FILE = "wh40k-10e/pages/factions/lantern-wardens/Beacon-Crawler.html"
HTML = (RAW / "pages/Beacon-Crawler.html").read_bytes()
TABLE = "/wh40k10ed/Stratagems.csv"
ROWS = (RAW / "export-wh40k-10e/Stratagems.csv").read_bytes()
FORBID_ALL = b"User-agent: *\nDisallow: /\n"
ERROR_PAGE = b"<!doctype html><html><head><title>Just a moment</title></head><body>Wait.</body></html>"


class Answer(NamedTuple):
    status: int = 200
    body: bytes = b""
    headers: dict = {}  # noqa: RUF012


class Request(NamedTuple):
    path: str
    headers: dict
    time: float
    status: int


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        answer = mirror.scripted[self.path].pop(0) if mirror.scripted.get(self.path) else self.usual()
        mirror.requests.append(Request(self.path, dict(self.headers), mirror.time, answer.status))
        self.send_response_only(answer.status)
        for name, value in ({"Content-Length": len(answer.body)} | answer.headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.body)

    def usual(self):
        body = self.server.files.get(self.path)
        if body is None:
            return Answer(404, ERROR_PAGE)
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        if self.headers["If-None-Match"] == tag:
            return Answer(304)
        return Answer(200, body, {"ETag": tag, "Last-Modified": "Tue, 05 May 2020 10:00:00 GMT"})


class Mirror(HTTPServer):
    """Serves the samples. `scripted` answers come first, and time passes only when the client sleeps."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.folder, self.downloads = f"http://127.0.0.1:{self.server_port}", folder, folder / "raw/downloads"
        self.files, self.scripted, self.requests, self.time = {PAGE: HTML}, {}, [], 0.0
        for game in (WH40K_10E, AOS_4E):
            self.files |= {f"/{game.address}/{f.name}": f.read_bytes() for f in (RAW / f"export-{game.id}").iterdir()}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def sleep(self, seconds):
        self.time += seconds

    def fetch(self, *lines, game=WH40K_10E, prefix="", **limits):
        """The failures."""
        self.requests.clear()
        pages = self.folder / "pages.txt"
        pages.write_text("\n".join(lines), encoding="utf-8")
        limits = RequestLimits(now=lambda: self.time, sleep=self.sleep, **limits)
        results = fetch_game(game, self.folder / "raw", pages if lines else None, self.url + prefix, limits)
        return [f"{result.name}: {result.message}" for result in results if result.failed]

    def paths(self):
        return [request.path for request in self.requests]

    def gaps(self):
        return [later.time - earlier.time for earlier, later in pairwise(self.requests)]

    def sources(self):
        return tomllib.loads((self.downloads / "sources.toml").read_text(encoding="utf-8"))["source"]


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with Mirror(tmp_path) as server:
        yield server


@pytest.mark.parametrize("game", [WH40K_10E, AOS_4E], ids=lambda game: game.id)
def test_a_fetched_export_builds_as_the_original_does(mirror, tmp_path, game):
    assert mirror.fetch(game=game) == []
    assert snapshot(mirror.downloads / game.id / "export") == snapshot(RAW / f"export-{game.id}")
    dataset = build(tmp_path / "output", tmp_path / "raw")
    assert records(dataset) == records(build(tmp_path / "original", RAW / f"export-{game.id}"))
    assert diagnostics(dataset, "unused-setting") == []


CORE_RULES = "/wh40k10ed/the-rules/core-rules/"


def test_the_core_rules_come_with_the_export_and_define_weapon_abilities(mirror, corpus, tmp_path):
    def without_rule():
        done = run("build", tmp_path / "raw", "-o", tmp_path / "output")
        return [line for line in done.stdout.splitlines() if "weapon abilities" in line]

    assert mirror.fetch() == []
    assert f"{SITE}{CORE_RULES}" in without_rule()[0]
    mirror.files[CORE_RULES] = (corpus / "other/core-rules-10e.html").read_bytes()
    assert mirror.fetch() == []
    assert without_rule() == []


def test_an_error_page_for_the_core_rules_is_a_failure_that_keeps_the_export(mirror):
    mirror.files[CORE_RULES] = ERROR_PAGE
    (failure,) = mirror.fetch()
    assert "the core rules were not fetched" in failure
    assert snapshot(mirror.downloads / "wh40k-10e/export") == snapshot(RAW / "export-wh40k-10e")


def test_requests_name_us_and_are_a_second_apart(mirror):
    mirror.fetch()
    assert mirror.paths()[0] == "/robots.txt"
    assert {request.headers["User-Agent"].split()[0] for request in mirror.requests} == {f"warsheet/{__version__}"}
    assert set(mirror.gaps()) == {1}


def test_only_what_changed_is_sent_again(mirror):
    mirror.fetch()
    before = snapshot(mirror.downloads)
    assert mirror.fetch() == []
    assert {request.status for request in mirror.requests[1:-1]} == {304}  # between robots.txt and the core rules
    assert all("If-Modified-Since" in request.headers for request in mirror.requests[1:-1])
    assert snapshot(mirror.downloads) == before


@pytest.mark.parametrize("file", ["wh40k-10e/export/Stratagems.csv", ".receipts.json"])
def test_a_damaged_file_is_fetched_whole(mirror, file):
    mirror.fetch()
    before = snapshot(mirror.downloads)
    (mirror.downloads / file).write_text("damaged")
    assert mirror.fetch() == []
    assert snapshot(mirror.downloads) == before


BAD_TABLES = {
    "answered 404": [Answer(404, ERROR_PAGE)],
    "answered 500": [Answer(500)] * 4,
    "answered 206": [Answer(206, ROWS)],
    "is a web page": [Answer(200, ERROR_PAGE)],
    "column names": [Answer(200, b"Too many requests, sorry.")],
    "not the expected table": [Answer(200, b"error|\nbusy|\n")],
    "is empty": [Answer(200)],
    "has no rows": [Answer(200, ROWS.splitlines(keepends=True)[0])],
    "middle of a row": [Answer(200, ROWS[: ROWS.rindex(b"|", 0, -10) + 1])],
    "transfer failed": [Answer(200, ROWS[:200], {"Content-Length": len(ROWS)})] * 4,
    "without its length": [Answer(200, b"".join(ROWS.splitlines(keepends=True)[:2]), {"Content-Length": None})],
    "more than 100,000 bytes": [Answer(200, gzip.compress(ROWS * 500), {"Content-Encoding": "gzip"})],
    "more than 5 times": [Answer(302, headers={"Location": TABLE})] * 6,
    "pause of 86,400 seconds": [Answer(429, headers={"Retry-After": "86400"})],
}


@pytest.mark.parametrize("cause", BAD_TABLES)
def test_one_bad_table_leaves_the_whole_export_as_it_was(mirror, cause):
    mirror.fetch()
    before = snapshot(mirror.downloads)
    mirror.files["/wh40k10ed/Factions.csv"] += b"NEW|Newcomers||\r\n"
    mirror.scripted[TABLE] = list(BAD_TABLES[cause])
    (failure,) = mirror.fetch(most_bytes=100_000)
    assert failure.startswith(TABLE[1:]) and cause in failure
    assert snapshot(mirror.downloads) == before


def test_an_export_that_is_updated_during_the_download_is_not_kept(mirror):
    mirror.scripted["/wh40k10ed/Last_update.csv"] = [Answer(200, b"last_update|\n2020-01-01 00:00:00|\n")]
    (failure,) = mirror.fetch()
    assert "changed during the download" in failure
    assert not mirror.downloads.exists()


def test_a_later_table_may_be_absent_and_its_old_copy_goes(mirror):
    mirror.fetch()
    del mirror.files["/wh40k10ed/Detachments.csv"]
    assert mirror.fetch() == []
    assert set(snapshot(mirror.downloads / "wh40k-10e/export")) == {
        f"{name}.csv" for name in WH40K_10E.tables if name != "Detachments"
    }


@pytest.mark.parametrize("absence", [Answer(404), Answer(200, ERROR_PAGE)], ids=["404", "error page"])
def test_an_optional_table_is_fetched_while_it_is_there(mirror, absence):
    for name, layout in WH40K_11E.tables.items():
        head = "|".join(layout.replace(";", " ").replace("?", "").split())
        mirror.files[f"/wh40k11ed/{name}.csv"] = f"{head}|\r\n".encode()
    kept = mirror.downloads / "wh40k-11e/export/Enhancements_wargear.csv"
    assert mirror.fetch(game=WH40K_11E) == []
    assert kept.exists()
    mirror.scripted["/wh40k11ed/Enhancements_wargear.csv"] = [absence]
    assert mirror.fetch(game=WH40K_11E) == []
    assert not kept.exists()


@pytest.mark.parametrize(
    ("headers", "pause"),
    [
        ({"Retry-After": "17"}, 17),
        ({"Retry-After": "Tue, 05 May 2020 10:00:40 GMT", "Date": "Tue, 05 May 2020 10:00:00 GMT"}, 40),
        ({"Retry-After": "soon"}, 1),
    ],
)
def test_a_retry_waits_as_long_as_it_is_told_to(mirror, headers, pause):
    mirror.scripted[PAGE] = [Answer(429, headers=headers), Answer(503), Answer(503)]
    assert mirror.fetch(PAGE) == []
    assert mirror.gaps() == [1, pause, 2, 4]


def test_a_long_pause_ends_the_run(mirror):
    mirror.scripted[PAGE] = [Answer(503, headers={"Retry-After": "3600"})]
    assert len(mirror.fetch(PAGE, "factions/other")) == 1
    assert mirror.paths() == ["/robots.txt", PAGE]


def test_robots_txt_is_obeyed_also_after_a_redirect(mirror):
    mirror.files["/robots.txt"] = b"User-agent: warsheet\nDisallow: /*/private\nCrawl-delay: 5\n"
    mirror.scripted["/wh40k10ed/moved"] = [Answer(301, headers={"Location": "private/b"})]
    failures = mirror.fetch("private/a", "moved", PAGE)
    assert ["robots.txt forbids" in failure for failure in failures] == [True, True]
    assert mirror.paths() == ["/robots.txt", "/wh40k10ed/moved", PAGE]
    assert mirror.gaps() == [5, 5]


@pytest.mark.parametrize("lines", [(), (PAGE,)], ids=["export", "page"])
def test_the_refusal_of_10th_edition_says_what_to_fetch(mirror, lines):
    mirror.files["/robots.txt"] = b"User-agent: *\nDisallow: /wh40k10ed/\n"
    (failure,) = mirror.fetch(*lines)
    assert "robots.txt forbids /wh40k10ed/" in failure and "fetch wh40k-11e" in failure
    assert mirror.paths() == ["/robots.txt"]
    assert mirror.fetch(game=AOS_4E) == []


@pytest.mark.parametrize("status", [200, 202, 203, 206])
def test_robots_txt_counts_with_any_status_of_success(mirror, status):
    mirror.scripted["/robots.txt"] = [Answer(status, FORBID_ALL)]
    (failure,) = mirror.fetch(PAGE)
    assert "robots.txt forbids" in failure


@pytest.mark.parametrize("status", [204, 401, 403, 404, 410])
def test_an_empty_or_unavailable_robots_txt_allows_all(mirror, status):
    mirror.scripted["/robots.txt"] = [Answer(status, FORBID_ALL * (status != 204))]
    assert mirror.fetch(PAGE) == []


def test_robots_txt_is_followed_through_five_redirects_also_to_another_site(mirror, tmp_path):
    with Mirror(tmp_path) as other:
        mirror.scripted["/robots.txt"] = [Answer(301, headers={"Location": f"{other.url}/1"})]
        other.scripted = {f"/{n}": [Answer(302, headers={"Location": f"/{n + 1}"})] for n in range(1, 5)}
        other.files["/5"] = b"User-agent: *\nDisallow: /*/private\n"
        (failure,) = mirror.fetch("private", PAGE)
        assert other.paths() == ["/1", "/2", "/3", "/4", "/5"]
    assert "robots.txt forbids" in failure
    assert mirror.paths() == ["/robots.txt", PAGE]


@pytest.mark.parametrize(("status", "requests", "advice"), [(403, 1, "with a browser"), (429, 4, "wait an hour")])
def test_a_refusal_stops_the_run_and_says_what_to_do(mirror, status, requests, advice):
    pages = [f"/wh40k10ed/factions/page-{n}" for n in range(6)]
    mirror.scripted = {page: [Answer(status)] * 4 for page in pages}
    (failure,) = mirror.fetch(PAGE, *pages)
    assert advice in failure and "5 of the 7 pages were not asked for" in failure
    assert mirror.paths() == ["/robots.txt", PAGE, *[pages[0]] * requests]
    assert (mirror.downloads / PAGE_FILE).read_bytes() == HTML


def test_nothing_is_fetched_while_robots_txt_cannot_be_read(mirror):
    mirror.scripted["/robots.txt"] = [Answer(503)] * 4
    (failure,) = mirror.fetch(PAGE, "factions/other")
    assert "robots.txt cannot be read" in failure
    assert set(mirror.paths()) == {"/robots.txt"}


@pytest.mark.parametrize("form", [f"{SITE}{PAGE}#Weapons", PAGE, PAGE[1:], PAGE.removeprefix("/wh40k10ed/")])
def test_addresses_and_paths_go_to_the_mirror(mirror, form):
    mirror.files[f"/copy{PAGE}"] = HTML
    assert mirror.fetch("# my army", "", form, form, prefix="/copy") == []
    assert mirror.paths() == ["/robots.txt", f"/copy{PAGE}"]
    assert (mirror.downloads / PAGE_FILE).read_bytes() == HTML


def test_a_page_is_dated_and_the_users_keys_are_kept(mirror):
    mirror.fetch(PAGE)
    assert mirror.sources() == [{"path": PAGE_FILE, "date": datetime.date(2020, 5, 5), "game": "wh40k-10e"}]
    with (mirror.downloads / "sources.toml").open("a") as file:
        file.write('name = "Crawler"\n')
    mirror.scripted[PAGE] = [Answer(200, HTML + b"\n")]
    today = datetime.datetime.now(datetime.UTC).date()
    mirror.fetch(PAGE)
    (entry,) = mirror.sources()
    assert entry["name"] == "Crawler" and entry["date"] >= today


@pytest.mark.parametrize("body", [ERROR_PAGE, HTML[: len(HTML) // 2], b"Bad gateway"], ids=["error", "cut", "text"])
def test_a_bad_page_does_not_replace_a_good_one(mirror, body):
    mirror.fetch(PAGE)
    before = snapshot(mirror.downloads)
    mirror.scripted[PAGE] = [Answer(200, body)]
    assert len(mirror.fetch(PAGE)) == 1
    assert snapshot(mirror.downloads) == before


def test_another_site_is_refused_in_the_list_and_in_a_redirect(mirror, tmp_path):
    with Mirror(tmp_path) as other:
        mirror.scripted[PAGE] = [Answer(302, headers={"Location": other.url + PAGE})]
        listed, redirected = mirror.fetch(other.url + PAGE, PAGE)
        assert other.requests == []
    assert "pages.txt:1" in listed and "is not on" in listed
    assert "redirects to another site" in redirected


def test_a_redirect_within_the_site_is_followed(mirror):
    mirror.scripted["/wh40k10ed/old"] = [Answer(301, headers={"Location": PAGE})]
    assert mirror.fetch("old") == []
    assert (mirror.downloads / "wh40k-10e/pages/old.html").read_bytes() == HTML


@pytest.mark.parametrize(
    "line", ["../../x", "a/%2e%2e/%2e%2e/x", "a\\..\\x", "/wh40k10ed//x", "a/.x", "a%00", "/aos4/x", "a?b", "x" * 300]
)
def test_a_line_that_is_no_page_of_the_game_asks_and_writes_nothing(mirror, tmp_path, line):
    (failure,) = mirror.fetch(line)
    assert "pages.txt:1" in failure
    assert mirror.requests == []
    assert list(snapshot(tmp_path)) == ["pages.txt"]


def test_a_broken_sources_file_is_named_and_kept(mirror):
    mirror.fetch(PAGE)
    (mirror.downloads / "sources.toml").write_text("[[source")
    with pytest.raises(WarsheetError, match=r"sources\.toml"):
        mirror.fetch(PAGE)
    assert (mirror.downloads / "sources.toml").read_text() == "[[source"


def test_the_command_goes_on_after_a_failure_and_build_uses_the_date(mirror, tmp_path):
    pages = tmp_path / "pages.txt"
    pages.write_text(f"../nowhere\n{PAGE}\n")
    done = run("fetch", "wh40k-10e", "--pages", pages, "--base-url", mirror.url, cwd=tmp_path, expect=1)
    assert done.stderr.startswith(f"error: {pages}:1: ") and "downloaded" in done.stdout
    inputs = read_json(build(tmp_path / "output", tmp_path / "raw") / "manifest.json")["inputs"]
    assert [(entry["source"], entry["date"]) for entry in inputs] == [(f"downloads/{PAGE_FILE}", "2020-05-05")]


def test_the_command_refuses_bad_arguments_in_one_line(mirror, tmp_path):
    for arguments, named in (
        (("--base-url", mirror.url.replace("http", "ftp")), "--base-url"),
        (("--base-url", mirror.url, "--pages", "absent.txt"), "absent.txt"),
    ):
        (line,) = run("fetch", "aos-4e", *arguments, cwd=tmp_path, expect=1).stderr.splitlines()
        assert line.startswith(f"error: {named}: ")
    assert mirror.requests == []


def test_the_checks_pass_real_downloads_and_not_the_sites_error_page(corpus):
    for name in ("wh40k-10e-2026-06-13", "aos-4e-2026-05-26"):
        for table, layout in GAMES[name[:-11]].tables.items():
            check_table((corpus / "exports" / name / f"{table}.csv").read_bytes(), layout, None)
    for game in (WH40K_10E, AOS_4E):
        check_page(min((corpus / "pages" / game.id).rglob("*.html")).read_bytes(), game)
    with pytest.raises(Failure, match="not a supported page"):
        check_page((corpus / "other/not-found.html").read_bytes(), WH40K_10E)
