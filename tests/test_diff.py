"""`warsheet diff`."""

import json
import re
import shutil
from html import escape

import jsonschema
import pytest
from markdown_it import MarkdownIt

from tests.support import ROOT, build, copy_of_raw, edit, read_json, records, run
from warsheet.diff import Comparison, compare_records
from warsheet.diff.render import as_markdown, as_text
from warsheet.diff.wording import reworded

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
    summary = run("diff", earlier, samples, expect=1).stdout.split("\n\n")[1]
    assert summary == "Not listed: 1 in data read from the same text"


def test_markdown_starts_with_points_and_escapes_names(changed):
    edits = [
        (f"{EXPORT}/Datasheets_models_cost.csv", "|55|", "|60|"),
        (f"{EXPORT}/Stratagems.csv", "DOUSE THE LIGHTS", "DOUSE @LIGHTS 2"),
    ]
    text = changed(edits, "--format", "markdown")
    assert text.index("## Points") < text.index("## New")
    assert "- **Lamplighter**: 1 model 55 → 60 (+5)" in text and "\\@LIGHTS" in text


def test_a_changelog_speaks_as_a_player_does(changed):
    edits = [
        (f"{EXPORT}/Datasheets_models.csv", '|14"|', '|16"|'),
        (f"{EXPORT}/Datasheets_wargear.csv", "|10|-3|D6|", "|11|-2|D6|"),
        (f"{EXPORT}/Stratagems.csv", "Throw that die again", "throw that die twice"),
    ]
    text = changed(edits)
    assert text.startswith("Changes from 2026-04-01 to 2026-04-01\n")
    assert "\nLantern Wardens (Warhammer 40,000, 10th edition)\n  Changed profiles\n    Moth Riders\n" in text
    assert 'Move 14" → 16"' in text and "Strength 10 → 11, AP -3 → -2" in text
    assert "SECOND CHANCE (stratagem): Effect: throw that die [-again" in text


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("Add 1 to it.", "add -1 to it", "add [1] {-1} to it"),
        ("a b c d e f g h i j k one", "a b c d e f g h i j k two", "… f g h i j k [one] {two}"),
        ("one and two stay the same", "three and four stay the same", "[one and two] {three and four} stay the same"),
    ],
)
def test_only_changed_words_are_marked(old, new, marked):
    styles = {"plain": "{}", "gone": "[{}]", "new": "{{{}}}"}
    assert " ".join(styles[words.style].format(words.text) for words in reworded(old, new)) == marked


def test_input_text_stays_text_in_markdown(samples):
    old = records(samples)[f"{UNITS}/moth-riders"]
    name, text = "1. <b>Dive</b>", "![a](b) *c* ~~d~~ `e` @f"
    sides = [
        {old["id"]: old | {"abilities": [old["abilities"][-1] | {"name": name, "text": words}], "option_notes": words}}
        for words in ("Plain", text)
    ]
    markdown = as_markdown(Comparison(compare_records(*sides), *sides, factions={}))
    html = MarkdownIt().enable("strikethrough").render(markdown)
    assert f"<li>{escape(name)}: <s>Plain</s> <strong>{text}</strong></li>" in html


def test_another_question_with_the_same_answer_is_new_and_is_quoted(samples):
    faq = next(record for id_, record in records(samples).items() if "/faq/" in id_)
    other = faq | {"id": f"{faq['id']}0", "question": "Do moths sleep?"}
    old, new = {faq["id"]: faq}, {other["id"]: other}
    text = as_text(Comparison(compare_records(old, new), old, new, factions={}))
    assert "New: 1 faq\nRemoved: 1 faq\n" in text and f"Do moths sleep? – {faq['text']}" in text


def test_a_game_or_faction_narrows_every_format(samples, tmp_path):
    later = shutil.copytree(samples, tmp_path / "later")
    edit(later / "wh40k-10e/lantern-wardens.json", '"cost": 55', '"cost": 60')
    edit(later / "aos-4e/mirefolk.json", '"Corpse Candle"', '"Fen Candle"')
    report = entries(run("diff", samples, later, "--game", "wh40k-10e", "--format", "json", expect=1).stdout)
    assert report.keys() == {"points"}
    text = run("diff", samples, later, "--faction", "Mirefolk", expect=1).stdout
    assert "Corpse Candle → Fen Candle" in text and "Lamplighter" not in text
    assert run("diff", samples, later, "--faction", "core").stdout == "No differences.\n"


def test_the_real_exports(export_dataset):
    text = run("diff", export_dataset("wh40k-10e-2025-11-14"), export_dataset("wh40k-10e-2026-06-13"), expect=1).stdout
    assert text.startswith("Changes from 2025-11-14 to 2026-06-13\n")
    assert "    Wracks: 5 models 65 → 60 (-5); " in text and 'Move 8" → 12"' in text
    reused = [line for line in text.split("\n") if line.endswith("its old id is now another record’s")]
    assert [line.strip().partition(":")[0] for line in reused] == [
        "Prince Yriel",
        "Mutilators",
        "Wolf Scouts (Space Wolves)",
    ]
    assert not re.search(r"/(stratagem|rule|enhancement)/|Stratagems:|Detachment rules:|Led by:|[a-z]\.\d\.", text)
