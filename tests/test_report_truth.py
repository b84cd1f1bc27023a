"""The site agrees with the dataset: states with marks, marks with diagnostics, and links with lines."""

import json
import re
import shutil

import pytest

from tests.support import RAW, build, copy_of_raw, diagnostics, named, read_json, run, sample, write
from tests.test_report import WARDENS, card, page, report, words
from warsheet.dataset.store import Store
from warsheet.report.causes import unreported
from warsheet.show.contrast import contrasted
from warsheet.show.library import Library

CORRECTION = '[[correction]]\nid = "{}"\nfield = "{}"\nold = {}\nnew = {}\nreason = "{}"\n'
RIDERS = f"{WARDENS}/unit/moth-riders"


@pytest.fixture(scope="module")
def site(samples, tmp_path_factory):
    return report(samples, tmp_path_factory.mktemp("truth") / "site")


def marks(article, label):
    return article.xpath(".//div[contains(@class, 'mark')][p/b = $label]", label=label)


def readings(mark):
    """Each value's label, place, whole text and differing words."""
    return [
        (side.findtext("dt/b"), words(side.find("dt/span")), side.find("dd").text_content(), side.xpath("dd/em/text()"))
        for side in mark.iterfind("dl/div")
    ]


def site_of_edited(samples, tmp_path, file, change):
    dataset = shutil.copytree(samples, tmp_path / "dataset")
    content = read_json(dataset / file)
    change(content)
    (dataset / file).write_text(json.dumps(content))
    return report(dataset, tmp_path / "site")


@pytest.mark.parametrize("name", ["samples", "wh40k-10e-2026-06-13", "aos-4e-2026-05-26"])
def test_every_state_has_a_cause_and_every_cause_a_mark(request, samples, name):
    dataset = samples if name == "samples" else request.getfixturevalue("export_dataset")(name)
    library = Library(Store(dataset))
    warned = {finding["record"] for finding in diagnostics(dataset) if finding["severity"] == "warning"}
    for id_ in library:
        shown = library.reviewed_card(id_)
        is_marked = any(mark.level in ("gap", "doubt") for mark in shown.all_marks())
        assert is_marked == (shown.state != "complete") == (id_ in warned), id_
        told = {mark.code for mark in (*shown.all_marks(), *shown.flags)}
        assert told >= {finding["code"] for finding in library.findings_of(id_)}, id_
        assert list(unreported(shown, library.findings_of(id_))) == []


def test_a_partly_parsed_keyword_test_puts_a_card_in_doubt(samples, tmp_path):
    def change(content):
        named(content["stratagems"], "FULL BEAM")["target_keywords"]["status"] = "partial"

    site = site_of_edited(samples, tmp_path, f"{WARDENS}.json", change)
    assert card(site, f"{WARDENS}/stratagem/night-watch/full-beam").get("data-state") == "doubtful"


def test_a_conflict_shows_both_values_whole_each_with_its_place(site):
    (mark,) = marks(card(site, RIDERS), "conflict: points")
    used, lost = readings(mark)
    assert (used[0], used[3], lost[0], lost[3]) == ("Used", ["80", "160"], "Not used", ["85", "170"])
    assert used[2].splitlines() == ["3 models: 80 pts", "6 models: 160 pts"]
    assert re.fullmatch(r"export-wh40k-10e/Datasheets_models_cost\.csv:\d+", used[1])
    assert re.fullmatch(r"dumps/.+:\d+", lost[1])


def test_each_correction_of_a_field_shows_and_its_conflict_is_settled(tmp_path):
    raw = copy_of_raw(tmp_path)
    first = CORRECTION.format(RIDERS, "points.0.cost", 80, 85, "The errata.")
    write(raw, {"corrections.toml": first + CORRECTION.format(RIDERS, "points.1.cost", 160, 170, "Twice that.")})
    article = card(report(build(tmp_path / "dataset", raw), tmp_path / "site"), RIDERS)
    corrections = marks(article, "corrected: points")
    assert [[side[3] for side in readings(mark)] for mark in corrections] == [[["80"], ["85"]], [["160"], ["170"]]]
    assert "The errata." in words(corrections[0]) and "Twice that." in words(corrections[1])
    (settled,) = marks(article, "settled: points")
    assert [side[3] for side in readings(settled)] == [["80", "160"], ["85", "170"]]
    assert article.get("data-state") == "complete"


def test_no_mark_says_only_that_legends_was_filled(samples, tmp_path):
    def change(content):
        history = next(entry for entry in content["records"] if entry["id"] == RIDERS)
        history["origins"].append(history["origins"][0] | {"fields": ["legends", "weapons"], "how": "filled"})

    article = card(site_of_edited(samples, tmp_path, f"provenance/{WARDENS}.json", change), RIDERS)
    assert marks(article, "filled: weapons") and not marks(article, "filled: legends")


def test_withheld_words_are_not_shown_as_lost(tmp_path):
    dataset = build(tmp_path / "dataset", RAW, "--no-text")
    content = read_json(dataset / f"{WARDENS}.json")
    named(content["units"], "Moth Riders")["models"][0]["invulnerable_save_condition"] = "[…]"
    (dataset / f"{WARDENS}.json").write_text(json.dumps(content))
    article = card(report(dataset, tmp_path / "site"), RIDERS)
    assert "Invulnerable save: (text withheld)" in words(article)
    assert article.find_class("hole") == []
    assert "[…]" not in run("show", RIDERS, dataset).stdout


@pytest.fixture(scope="module")
def dump_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dump")
    return report(build(folder / "dataset", RAW / "dumps/lantern-guard.txt"), folder / "site")


@pytest.mark.parametrize(
    ("title", "expected"), [("Ranged weapons", "Ember pistol"), ("Wargear options", "OPTIONS"), ("Points", "5 models")]
)
def test_each_part_of_a_card_links_to_its_own_line(dump_site, title, expected):
    article = card(dump_site, f"{WARDENS}/unit/lantern-guard")
    (address,) = article.xpath(".//section[(h4 | table//th)[. = $title]]/a[@class='origin']/@href", title=title)
    file, _, anchor = address.removeprefix("../").partition("#")
    row = page(dump_site / file).get_element_by_id(anchor)
    assert any(expected in words(each) for each in (row.getprevious(), row, row.getnext()))


def test_a_repeat_links_to_the_line_that_it_repeats(tmp_path):
    dataset = build(tmp_path / "dataset", RAW / "dumps/lantern-guard.txt")
    (lines,) = dataset.glob("provenance/lines/*")
    with lines.open("a", encoding="utf-8") as file:
        file.write("9999\trepeat\trepeated-paragraph:1\tAgain\n")
    (view,) = report(dataset, tmp_path / "site").glob("lines/*.html")
    row = page(view).get_element_by_id("L9999")
    assert (words(row[2]), row.xpath(".//a/@href")) == ("repeat repeated-paragraph of line 1", ["#L1"])


def test_inputs_lists_refused_files_and_duplicates(tmp_path):
    text = sample("dumps/lantern-guard.txt")
    raw = write(tmp_path / "raw", {"a.txt": text, "b.txt": text, "blank.txt": ""})
    run("build", raw, "-o", tmp_path / "dataset", expect=1)
    refused, read = map(
        words, page(report(tmp_path / "dataset", tmp_path / "site") / "inputs.html").find_class("panel")
    )
    assert refused.startswith("Refused 1 blank.txt") and "What to do" in refused
    assert words(page(tmp_path / "site/index.html").find_class("panel")[0]).startswith("1 input refused")
    assert "a.txt Duplicate, not read again: b.txt" in read


def remedies(site, code):
    return [words(remedy) for remedy in page(site / f"diagnostics/{code}.html").xpath("//section/header/p")]


def test_the_remedy_for_a_gap_in_an_export_fits_its_case(tmp_path):
    export = shutil.copytree(RAW / "export-wh40k-10e", tmp_path / "export")
    site = report(build(tmp_path / "dataset", export), tmp_path / "site")
    (remedy,) = remedies(site, "missing-field")
    assert "The export itself lacks it" in remedy
    (export / "Datasheets_models_cost.csv").unlink()
    (remedy,) = remedies(report(build(tmp_path / "partial", export), site), "missing-field")
    assert "Download it whole" in remedy


def test_a_page_of_another_game_is_not_to_be_saved_again(corpus, tmp_path):
    others = (corpus / "other/kill-team/Void-dancer-Troupe.txt", corpus / "other/not-found.html")
    run("build", RAW / "dumps/lantern-guard.txt", *others, "-o", tmp_path / "dataset", expect=1)
    other_game, error_page = remedies(report(tmp_path / "dataset", tmp_path / "site"), "unsupported-page")
    assert "does not read that game" in other_game and "save the page again" in error_page


def test_an_unknown_keyword_asks_for_the_units_that_have_it(corpus, tmp_path):
    dataset = build(tmp_path / "dataset", *corpus.glob("long/dumps/trafilatura/**/tyranids*"), "--game", "wh40k-10e")
    assert any("add their pages" in remedy for remedy in remedies(report(dataset, tmp_path / "site"), "unparsed"))


def test_our_reading_of_a_rule_is_set_apart_from_its_text(site):
    lines = card(site, f"{WARDENS}/stratagem/night-watch/full-beam").find_class("entry")
    assert [line.get("class") for line in lines if words(line).startswith("Read as")] == ["entry read-as"]


def test_a_card_does_not_say_that_no_source_gives_what_a_conflict_quotes(samples):
    library = Library(Store(samples))
    library[RIDERS]["points"] = None
    details = [mark.detail for mark in library.reviewed_card(RIDERS).all_marks() if mark.label == "missing: points"]
    assert details == ["The source that was used lacks it."]


def test_a_weapon_is_held_against_its_namesake():
    one, other = ["Axe: Attacks 3, Strength 5", "Bow: Attacks 1, Strength 4"], ["bow: Attacks 1, Strength 5"]
    used, lost = contrasted([one, other], whole=True)
    assert [span.text for span in used if span.differs] == ["Axe: Attacks 3, Strength 5", "4"]
    assert [span.text for span in lost if span.differs] == ["5"]
    assert "".join(span.text for span in used) == "\n".join(one)


def test_dates_are_the_remedy_only_for_a_conflict_that_they_can_settle(samples, site, tmp_path):
    (remedy,) = remedies(site, "conflict")
    assert "sources.toml" in remedy

    def date_all(manifest):
        for entry in manifest["inputs"]:
            entry["date"] = "2026-01-01"

    (remedy,) = remedies(site_of_edited(samples, tmp_path, "manifest.json", date_all), "conflict")
    assert "do not settle it" in remedy


def test_a_conflict_that_many_files_repeat_is_told_once(samples, tmp_path):
    guard = f"{WARDENS}/unit/lantern-guard"
    conflict = diagnostics(samples, "conflict")[0] | {"record": guard}
    repeats = [conflict | {"source": f"{n}.html", "message": f"It stands twice: see line {n}"} for n in range(1, 9)]
    site = site_of_edited(samples, tmp_path, "diagnostics.json", lambda findings: findings.extend(repeats))
    (mark,) = marks(card(site, guard), "conflict")
    assert "7 more places" in words(mark)
    (item,) = page(site / "diagnostics/conflict.html").xpath("//li[contains(span, 'stands twice')]")
    assert len(item.find_class("place")) == 8
    assert "no date can settle it" in remedies(site, "conflict")[1]


def test_a_note_about_a_record_shows_on_its_card(samples, tmp_path):
    guard = f"{WARDENS}/unit/lantern-guard"
    note = {"code": "inferred", "severity": "info", "message": "It is overruled", "source": None, "line": None}
    site = site_of_edited(samples, tmp_path, "diagnostics.json", lambda found: found.append(note | {"record": guard}))
    (mark,) = marks(card(site, guard), "inferred")
    assert "It is overruled" in words(mark) and card(site, guard).get("data-state") == "complete"
