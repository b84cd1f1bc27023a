"""Which of two sources is the newer, and what follows where nothing shows it."""

import json
import shutil

import pytest

from tests.cards import card
from tests.support import RAW, build, diagnostics, edit, read_json, records, run, sample, write
from warsheet import unit_price

WARDENS = "wh40k-10e/lantern-wardens"
CRAWLER, RIDERS = f"{WARDENS}/unit/beacon-crawler", f"{WARDENS}/unit/moth-riders"
EXPORT = RAW / "export-wh40k-10e"  # of 2026-03-01, with version 1.1 of the Faction Pack
ADDRESS = "https://wahapedia.ru/wh40k10ed/factions/lantern-wardens/Beacon-Crawler"


def page(version, cost=150, kind="Faction Pack"):
    text = sample("pages/Beacon-Crawler.html").replace("version 1.1", f"version {version}")
    return text.replace(">150<", f">{cost}<").replace("Faction Pack.", f"{kind}.")


def crawl(html, date):
    return json.dumps({"url": ADDRESS, "date": date, "html": html}) + "\n"


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"today.html": page("1.2"), "old.jsonl": crawl(page("1.1", 120), "2023-07-15")}, "superseded"),
        ({"today.html": page("1.10"), "old.html": page("1.9", 120)}, "superseded"),
        ({"today.html": page("1.0"), "old.html": page("1.4", 120, "Codex")}, "superseded"),
        ({"new.jsonl": crawl(page("1.2"), "2026-01-01"), "old.html": page("1.1", 120)}, "superseded"),
        ({"new.jsonl": crawl(page("1.1"), "2026-01-01"), "old.jsonl": crawl(page("1.2", 120), "2025-01-01")}, "superseded"),
        ({"new.jsonl": crawl(page("1.1"), "2026-01-01"), "other.html": page("1.1", 120)}, "conflict"),
    ],
    ids=["undated and later", "both undated", "a later kind of book", "undated and earlier", "dates overrule", "no order"],
)  # fmt: skip
def test_a_version_orders_sources_where_a_date_is_lacking(tmp_path, files, code):
    said = run("build", write(tmp_path / "in", files), "-o", tmp_path / "output").stdout
    assert records(tmp_path / "output")[CRAWLER]["points"][0]["cost"] == 150
    found = {entry["code"] for entry in diagnostics(tmp_path / "output")}
    assert found & {"superseded", "conflict"} == {code}
    assert ('path = "other.html" and date =' in said) == (code == "conflict")


def test_the_export_tells_from_which_day_a_version_can_be(tmp_path):
    files = {"today.html": page("1.1"), "old.jsonl": crawl(page("", 120), "2026-02-01")}
    output = build(tmp_path / "output", write(tmp_path / "in", files), EXPORT)
    assert records(output)[CRAWLER]["points"][0]["cost"] == 150 and not diagnostics(output, "conflict")


@pytest.mark.parametrize(
    ("files", "unlisted"),
    [
        ({"a.html": page("1.1")}, False),
        ({"a.html": page("1.2")}, False),
        ({"a.html": page("1.0")}, True),
        ({"a.jsonl": crawl(page("1.1"), "2026-02-01")}, True),
        ({"a.jsonl": crawl(page("1.1"), "2026-03-01")}, False),
        ({"a.jsonl": crawl(page("1.1"), "2026-02-01"), "b.html": page("1.1") + "\n"}, False),
    ],
)
def test_unlisted_needs_evidence_that_the_export_is_newer(tmp_path, files, unlisted):
    output = build(tmp_path / "output", write(tmp_path / "in", files), EXPORT)
    assert records(output)[CRAWLER]["unlisted"] is unlisted


def prices(*rows):
    unit = card(points=rows)
    return [(price.models, price.copies and price.copies.first, price.cost, price.disputed) for price in unit.points]


def test_repeated_price_blocks_keep_what_agrees_and_mark_the_rest():
    head, five = ("YOUR UNIT COSTS", None), ("5 models", 60)
    rows = (head, head, five, five, ("10 models", 130), ("10 models", 120), head, five, ("10 models", 120))
    assert prices(*rows) == [(5, None, 60, None), (10, None, 120, True), (10, None, 130, True)]
    assert (unit_price(card(points=rows), 5), unit_price(card(points=rows), 10)) == (60, None)


def test_a_disputed_price_stays_in_its_tier_when_the_blocks_are_shuffled():
    first, later = ("YOUR 1ST TO 2ND UNITS COST", None), ("YOUR 3RD+ UNIT COSTS", None)
    rows = (first, first, ("5 models", 60), later, ("5 models", 65), ("5 models", 70), later, ("5 models", 70))
    assert prices(*rows) == [(5, 1, 60, True), (5, 1, 65, True), (5, 3, 70, None)]


def test_abilities_that_an_export_cannot_name_are_named_by_an_older_source(tmp_path):
    folder = tmp_path / "in"
    shutil.copytree(EXPORT, folder / "old")
    shutil.copytree(EXPORT, folder / "new", ignore=shutil.ignore_patterns("Abilities.csv"))
    edit(folder / "new" / "Last_update.csv", "2026-03-01", "2026-04-01")
    edit(folder / "new" / "Datasheets_abilities.csv", "Drawn to the Light", "Drawn to the Dark")
    names = [ability["name"] for ability in records(build(tmp_path / "output", folder))[RIDERS]["abilities"]]
    whole = [ability["name"] for ability in records(build(tmp_path / "whole", EXPORT))[RIDERS]["abilities"]]
    assert not diagnostics(tmp_path / "output", "conflict")
    assert len(names) > 1 and names == [name.replace("Light", "Dark") for name in whole]


@pytest.mark.parametrize(("export", "winner"), [("wh40k-10e-2025-01-01", ".html"), ("wh40k-10e-2026-06-13", ".csv")])
def test_real_undated_pages_go_by_their_versions(corpus, export_dataset, tmp_path, export, winner):
    """Faction Packs came after every book of the first export."""
    pages = corpus / "pages" / "wh40k-10e"
    exported, saved = records(export_dataset(export)), records(build(tmp_path / "pages", pages))
    books = (unit["book"] for unit in exported.values() if unit.get("book") and unit["book"]["version"])
    versions = {book["name"]: book["version"] for book in books if book["kind"] == "Faction Pack"}
    ordered = {
        id_
        for id_, unit in saved.items()
        if id_ in exported and (book := unit.get("book")) and book["kind"] == "Faction Pack" and book["version"]
        if not versions or book["version"] < versions.get(book["name"].partition(" (")[0], "")
    }
    output = build(tmp_path / "output", pages, corpus / "exports" / export)
    histories = (one for path in output.glob("provenance/wh40k-10e/*") for one in read_json(path)["records"])
    sources = [
        o["source"] for one in histories if one["id"] in ordered for o in one["origins"] if "name" in o["fields"]
    ]
    assert len(sources) == len(ordered) > 50 and all(source.endswith(winner) for source in sources)
