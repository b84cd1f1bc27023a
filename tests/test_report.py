"""The site as files. `test_report_browser` opens it."""

import json
import shutil
from urllib.parse import urlsplit

import pytest
from lxml import html

from tests.support import RAW, build, diagnostics, read_json, records, run, snapshot
from warsheet.diagnostics import CAUSES, SEVERITIES
from warsheet.report.folder import INVENTORY

WARDENS = "wh40k-10e/lantern-wardens"


def report(dataset, folder):
    run("report", dataset, "-o", folder)
    return folder


@pytest.fixture(scope="module")
def site(samples, tmp_path_factory):
    return report(samples, tmp_path_factory.mktemp("report") / "site")


@pytest.fixture
def dataset(samples, tmp_path):
    return shutil.copytree(samples, tmp_path / "dataset")


def page(path):
    return html.fromstring(path.read_text(encoding="utf-8"))


def card(site, id_):
    game, faction, anchor = id_.split("/", 2)
    return page(site / game / f"{faction}.html").get_element_by_id(anchor)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def assert_whole(site, dataset):
    """Every record has one card, and every link leads to a file and a place in it."""
    pages = {path: page(path) for path in site.rglob("*.html")}
    anchors = {path: set(tree.xpath("//@id")) for path, tree in pages.items()}
    shown = [
        f"{path.parent.name}/{path.stem}/{id_}" for path, tree in pages.items() for id_ in tree.xpath("//article/@id")
    ]
    assert sorted(shown) == sorted(records(dataset))
    for path, tree in pages.items():
        for address in map(urlsplit, set(tree.xpath("//@href | //@src"))):
            if not address.scheme:
                target = (path.parent / address.path).resolve() if address.path else path
                assert target.is_file(), (path, address)
                assert not address.fragment or address.fragment in anchors[target], (path, address)


def test_every_record_has_a_card_and_every_link_works(site, samples):
    assert_whole(site, samples)


@pytest.mark.parametrize("name", ["aos-4e-2026-05-26", "wh40k-10e-2026-06-13"])
def test_a_whole_export(export_dataset, name, tmp_path):
    assert_whole(report(export_dataset(name), tmp_path / "site"), export_dataset(name))


def test_a_dataset_without_text(site, tmp_path):
    dataset = build(tmp_path / "bare", RAW, "--no-text")
    bare = report(dataset, tmp_path / "site")
    assert_whole(bare, dataset)
    for id_ in records(dataset):
        assert card(bare, id_).get("data-state") == card(site, id_).get("data-state"), id_
    guard = words(card(bare, f"{WARDENS}/unit/lantern-guard"))
    assert "Instead of Glim rifle, take: Ember pistol or Oil thrower" in guard
    assert "snipers" not in guard


@pytest.mark.parametrize(
    ("record", "state", "section", "mark"),
    [
        ("unit/moth-riders", "doubtful", "Points", "conflict: points"),
        ("unit/tallow-hound", "incomplete", "Weapons", "missing: weapons"),
        ("unit/tallow-hound", "incomplete", "Unit composition", "partly parsed"),
        ("unit/lantern-guard", "complete", "Melee weapons", "filled: weapons"),
        ("unit/beacon-crawler", "complete", "Melee weapons", "corrected: weapons"),
    ],
)
def test_marks_stand_in_the_section_concerned(site, record, state, section, mark):
    article = card(site, f"{WARDENS}/{record}")
    assert article.get("data-state") == state
    (found,) = article.xpath(".//section[.//p/b = $mark]", mark=mark)
    assert words(found).startswith(section)


def test_holes_are_marked_and_keywords_bold(site):
    article = card(site, f"{WARDENS}/rule/harbour-patrol/tide-tables")
    (hole,) = article.iter("mark")
    assert (hole.text, hole.getnext().tag, hole.getnext().text) == ("[…]", "b", "INFANTRY")


def test_diagnostics_are_grouped_worst_first_with_their_remedies(site, samples):
    causes = {cause.findtext(".//code"): cause for cause in page(site / "index.html").find_class("cause")}
    assert causes.keys() == {finding["code"] for finding in diagnostics(samples)}
    ranks = [SEVERITIES.index(CAUSES[code].severity) for code in causes]
    assert ranks == sorted(ranks)
    for code, cause in causes.items():
        assert "What to do" in cause.text_content()
        listed = page(site / "diagnostics" / f"{code}.html").xpath("//ul[@class='findings']/li/span/text()")
        assert sorted(listed) == sorted(finding["message"] for finding in diagnostics(samples, code))


def test_a_dump_shows_each_line_with_its_fate(tmp_path):
    lines = (RAW / "dumps" / "lantern-guard.txt").read_text(encoding="utf-8").splitlines()
    lines[1:1] = ["odd\t<i>cells</i>\u2028here"]
    (tmp_path / "dump.txt").write_text("\n".join(lines), encoding="utf-8")
    (view,) = report(build(tmp_path / "dataset", tmp_path / "dump.txt"), tmp_path / "site").glob("lines/*.html")
    rows = page(view).xpath("//tbody/tr")
    assert {int(row[0].text): row[1].text for row in rows} == dict(enumerate(lines, 1))
    assert {row.get("class") for row in rows} == {"used", "repeat", "clutter", "not-understood"}


def test_the_same_dataset_gives_the_same_bytes(site, samples, tmp_path):
    assert snapshot(report(samples, tmp_path / "again")) == snapshot(site)


def test_a_second_run_removes_its_stale_pages_and_nothing_else(site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    foreign = {"notes.txt": b"mine", "lines/mine.html": b"mine", "wh40k-11e/lantern-wardens.html": b"edited"}
    for name, content in foreign.items():
        (folder / name).write_bytes(content)
    smaller = build(tmp_path / "smaller", RAW / "export-aos-4e")
    assert snapshot(report(smaller, folder)) == snapshot(report(smaller, tmp_path / "fresh")) | foreign


@pytest.mark.parametrize("name", ["index.html", "static", INVENTORY])
def test_a_foreign_file_in_the_way_stops_it(samples, tmp_path, name):
    (tmp_path / name).write_text("mine")
    (error,) = run("report", samples, "-o", tmp_path, expect=1).stderr.splitlines()
    assert str(tmp_path / name) in error
    assert snapshot(tmp_path) == {name: b"mine"}


def test_an_output_that_is_a_file(samples, tmp_path):
    (tmp_path / "site").write_text("mine")
    assert "is not a folder" in run("report", samples, "-o", tmp_path / "site", expect=1).stderr
    assert snapshot(tmp_path) == {"site": b"mine"}


def test_the_inventory_cannot_name_a_file_outside(site, samples, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    outside = shutil.copy(folder / "index.html", tmp_path / "outside.html")
    files = read_json(folder / INVENTORY)["files"]
    (folder / INVENTORY).write_text(json.dumps({"files": files | {"../outside.html": files["index.html"]}}))
    report(samples, folder)
    assert outside.exists()


def test_the_manifest_cannot_name_lines_outside(dataset, tmp_path):
    manifest = read_json(dataset / "manifest.json")
    shutil.copy(dataset / manifest["inputs"][0]["lines"], tmp_path / "outside.tsv")
    manifest["inputs"][0]["lines"] = "../outside.tsv"
    (dataset / "manifest.json").write_text(json.dumps(manifest))
    assert "manifest.json" in run("report", dataset, "-o", tmp_path / "site", expect=1).stderr


@pytest.mark.parametrize("pattern", ["provenance/lines/*", "provenance/aos-4e/*", "aos-4e/*", "diagnostics.json"])
def test_a_damaged_file_is_named_in_one_line(dataset, tmp_path, pattern):
    path = min(dataset.glob(pattern))
    path.write_text("[3]")
    (error,) = run("report", dataset, "-o", tmp_path / "site", expect=1).stderr.splitlines()
    assert path.name in error
    assert not (tmp_path / "site").exists()
