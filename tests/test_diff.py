"""`warsheet diff`."""

import json
import shutil

import jsonschema
import pytest

from tests.support import ROOT, build, copy_of_raw, edit, read_json, records, run
from warsheet.diff import compare_records

EXPORT = "export-wh40k-10e"
UNITS = "wh40k-10e/lantern-wardens/unit"


@pytest.fixture
def changed(samples, tmp_path):
    def diff(edits, *options):
        raw = copy_of_raw(tmp_path)
        for name, old, new in edits:
            edit(raw / name, old, new)
        return run("diff", samples, build(tmp_path / "new", raw, "--allow-loss"), *options, expect=1).stdout

    return diff


def entries(text):
    report = json.loads(text)
    jsonschema.validate(report, read_json(ROOT / "schemas" / "diff.schema.json"))
    return {key: value for key, value in report.items() if value and key != "format"}


def test_equal_datasets(samples):
    assert run("diff", samples, samples).stdout == "No differences.\n"


def test_one_edited_price_is_one_entry(changed):
    report = entries(
        changed([(f"{EXPORT}/Datasheets_models_cost.csv", "6 models|160", "6 models|150")], "--format", "json")
    )
    riders = {"id": "wh40k-10e/lantern-wardens/unit/moth-riders", "name": "Moth Riders"}
    assert report == {"points": [{**riders, "label": "6 models", "old": 160, "new": 150}]}


def test_wording_is_told_from_punctuation_and_values(changed):
    edits = [
        (f"{EXPORT}/Datasheets_abilities.csv", "stays still, enemy", "stays still; Enemy"),
        (f"{EXPORT}/Stratagems.csv", "Throw that die again", "Throw that die twice"),
        (f"{EXPORT}/Datasheets_wargear.csv", "|10|-3|D6|", "|10|3|D6|"),
    ]
    assert {(change["field"], change["kind"]) for change in entries(changed(edits, "--format", "json"))["changed"]} == {
        ("abilities.Shuttered Lamps.text", "cosmetic"),
        ("effect", "wording"),
        ("weapons.Dusk lance.profiles.0.armour_penetration", "value"),
    }


@pytest.mark.parametrize(
    ("file", "old", "new", "by"),
    [
        ("export-aos-4e/Warscrolls.csv", "|Corpse Candle|", "|Fen Candle|", "reference"),
        ("dumps/lantern-guard.txt", "Tide Tables", "Tide Charts", "content"),
    ],
)
def test_a_rename_is_no_removal(changed, file, old, new, by):
    report = entries(changed([(file, old, new)], "--format", "json"))
    assert report.keys() == {"renamed", "changed"}
    assert [(rename["name"], rename["by"]) for rename in report["renamed"]] == [(new.strip("|"), by)]
    assert [change["field"] for change in report["changed"]] == ["name"]


def test_a_rule_that_takes_over_a_slot_in_the_export_is_no_rename(changed):
    old = "Unsleeping Vigil|The watch has not missed a dawn in nine hundred years.|Units from your army see"
    edits = [(f"{EXPORT}/Detachment_abilities.csv", old, "Long Shift|Nobody goes home.|Your units cannot see")]
    report = entries(changed(edits, "--format", "json"))
    assert "renamed" not in report and "Long Shift" in [record["name"] for record in report["added"]]


def units(samples, **rows):
    """The sample's Lamplighter under each of these ids, with this row of the export."""
    unit = records(samples)[f"{UNITS}/lamplighter"] | {"url": None}
    return {f"{UNITS}/{name}": unit | {"id": f"{UNITS}/{name}", "wahapedia_id": row} for name, row in rows.items()}


@pytest.mark.parametrize(
    ("old", "new", "renamed", "added", "removed"),
    [
        ({"a": "1"}, {"a": "2", "legendary": "1"}, [("a", "legendary", True)], ["a"], []),
        ({"a": "1", "b": "2"}, {"a": "2", "legendary": "1"}, [("a", "legendary", True), ("b", "a", False)], [], []),
        ({"a": "1", "b": "2"}, {"a": "2"}, [("b", "a", False)], [], ["a"]),
        ({"a": "1"}, {"a": "2"}, [], [], []),
    ],
    ids=["a successor", "a successor that was there", "no legendary one", "only another row"],
)
def test_a_unit_whose_id_another_takes(samples, old, new, renamed, added, removed):
    diff = compare_records(units(samples, **old), units(samples, **new))

    def short(id_):
        return id_.removeprefix(f"{UNITS}/")

    assert [(short(one.old_id), short(one.new_id), one.old_id_reused) for one in diff.renamed] == renamed
    assert [[short(one.id) for one in side] for side in (diff.added, diff.removed)] == [added, removed]


def test_a_new_reading_of_the_same_text_is_kept_apart_from_changes_to_the_rules(samples, tmp_path):
    earlier = shutil.copytree(samples, tmp_path / "earlier")
    edit(earlier / "wh40k-10e" / "lantern-wardens.json", '"EPIC HERO"', '"WALKER"')
    summary = run("diff", earlier, samples, expect=1).stdout.partition("\n\n")[0]
    assert summary == "Read anew from the same text: 1"


def test_markdown_starts_with_points_and_escapes_names(changed):
    edits = [
        (f"{EXPORT}/Datasheets_models_cost.csv", "|55|", "|60|"),
        (f"{EXPORT}/Stratagems.csv", "DOUSE THE LIGHTS", "DOUSE @LIGHTS 2"),
    ]
    text = changed(edits, "--format", "markdown")
    assert text.index("## Points") < text.index("## Added")
    assert "| Lamplighter | 55 | 60 | +5 | 1 model |" in text and "\\@LIGHTS" in text


def test_the_real_exports(export_dataset):
    text = run("diff", export_dataset("wh40k-10e-2025-11-14"), export_dataset("wh40k-10e-2026-06-13"), expect=1).stdout
    assert text.startswith("Points: ")
    assert ["drukhari", "Wracks", "65/105/130", "60/100/120"] in (line.split()[:4] for line in text.split("\n"))
    reused = [line for line in text.split("\n") if line.endswith("the old id is now another record’s")]
    assert [line.split("(Legendary)")[0].strip() for line in reused] == ["Prince Yriel", "Mutilators", "Wolf Scouts"]
