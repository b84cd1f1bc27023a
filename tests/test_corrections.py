"""`corrections.toml`."""

import pytest

from tests.support import RAW, build, copy_of_raw, diagnostics, edit, named, read_json, records, run, sample, write
from warsheet.builder.run import Request, run_build

WARDENS = "wh40k-10e/lantern-wardens"
RIDERS = f"{WARDENS}/unit/moth-riders"
EXPORT = RAW / "export-wh40k-10e"


@pytest.fixture
def correct(tmp_path):
    """Builds the sample export and a dump that disputes one price, with corrections given as (id, lines)."""

    def built(*corrections, strict=False):
        text = "\n".join(f'[[correction]]\nid = "{id_}"\n{lines}\nreason = "Why."\n' for id_, lines in corrections)
        folder = write(tmp_path / "in", {"corrections.toml": text, "Moth-Riders.txt": sample("dumps/Moth-Riders.txt")})
        return run_build(Request((str(folder), str(EXPORT)), tmp_path / "output", strict=strict))

    return built


@pytest.fixture
def corrected(correct, tmp_path):
    def built(*corrections):
        outcome = correct(*corrections)
        assert not outcome.failed, (outcome.errors, outcome.stopped)
        return tmp_path / "output"

    return built


def test_a_correction_is_applied_and_explained(samples):
    crawler = records(samples)[f"{WARDENS}/unit/beacon-crawler"]
    assert named(crawler["weapons"], "Iron feet")["profiles"][0]["strength"] == {"text": "8", "number": 8}
    assert "corrected in corrections.toml:4" in run("explain", "Beacon Crawler", "-d", samples).stdout


def test_corrections_below_the_input_folder_apply_too(tmp_path):
    copy_of_raw(tmp_path / "project")
    assert len(diagnostics(build(tmp_path / "output", tmp_path / "project"), "corrected")) == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('old = "7"', 'old = "6"', "the value is now “7”"),
        ("beacon-crawler", "beacon-walker", "no such record"),
        ("Iron feet", "Iron hands", "Iron hands"),
        ('new = "8"', "new = [1]", "does not fit"),
        ("reason =", "why =", "corrections.toml: correction 1"),
        ('new = "8"', 'add = "8"', "`add` does not go with"),
        ('new = "8"', 'new = "8"\nremove = true', "`remove` does not go with"),
        ("field =", "# field =", "give a `field`"),
    ],
)
def test_a_correction_that_no_longer_applies_stops_the_build(tmp_path, old, new, cause):
    raw = copy_of_raw(tmp_path)
    edit(raw / "corrections.toml", old, new)
    assert cause in run("build", raw, "-o", tmp_path / "output", expect=1).stderr
    assert not (tmp_path / "output").exists()


PROFILE = """{ range = '12"', attacks = "D6", skill = "3+", strength = 4, armour_penetration = 0, damage = 1, abilities = ["rapid fire 1"] }"""


def test_entries_are_added_as_printed(corrected):
    output = corrected(
        (RIDERS, 'field = "keywords"\nadd = "GRENADES"'),
        (RIDERS, 'field = "led_by"\nadd = "Lamplighter"'),
        (RIDERS, 'field = "points"\nadd = { text = "9 models", kind = "unit", models = 9, cost = 240 }'),
        (RIDERS, 'field = "abilities"\nadd = { name = "Scouts 6\\"", kind = "core" }'),
        (RIDERS, 'field = "options"\nadd = "The Moth Marshal can be equipped with 1 flare."'),
        (RIDERS, 'field = "weapons"\nadd = { name = "Flare", kind = "ranged", profiles = [' + PROFILE + "] }"),
    )
    unit = records(output)[RIDERS]
    (profile,) = named(unit["weapons"], "Flare")["profiles"]
    assert profile["attacks"]["dice"]["sides"] == 6 and profile["abilities"][0]["text"] == "Rapid Fire 1"
    assert unit["keywords"][-1] == "GRENADES" and unit["points"][-1]["cost"] == 240
    assert unit["led_by"][-1]["id"] == f"{WARDENS}/unit/lamplighter"
    scouts = named(unit["abilities"], 'Scouts 6"')
    assert (scouts["rule"], scouts["value"]["number"]) == ("wh40k-10e/core/rule/scouts", 6)
    assert (
        unit["options"][-1]["status"] == "parsed" and unit["options"][-1]["choices"][0]["items"][0]["name"] == "Flare"
    )


def test_entries_are_removed_by_name_or_by_position_and_name(corrected):
    output = corrected(
        (RIDERS, 'field = "weapons.Dusk lance"\nremove = true'),
        (RIDERS, 'field = "options.0"\nold = "Up to 2 Moth Riders can each have their spark pistol replaced with 1 dusk lance."\nremove = true'),
    )  # fmt: skip
    unit = records(output)[RIDERS]
    assert [weapon["name"] for weapon in unit["weapons"]] == ["Spark pistol", "Candle lance"] and unit["options"] == []


def test_a_removed_record_leaves_no_trace_but_its_correction(corrected):
    stratagem = f"{WARDENS}/stratagem/night-watch/trim-the-wick"
    output = corrected((RIDERS, "remove = true"), (stratagem, "remove = true"))
    found = records(output)
    assert found.keys().isdisjoint({RIDERS, stratagem})
    assert stratagem not in found[f"{WARDENS}/unit/lantern-guard"]["stratagems"]
    mentions = [entry["code"] for entry in diagnostics(output) if RIDERS in str(entry) or stratagem in str(entry)]
    assert mentions == ["corrected"] * 2 and not diagnostics(output, "conflict")


@pytest.mark.parametrize(
    ("id_", "lines", "cause"),
    [
        (RIDERS, 'field = "keywords"\nadd = "Fly"', "has “Fly” already"),
        (RIDERS, 'field = "name"\nadd = "Fly"', "not a list"),
        (RIDERS, 'field = "weapons"\nadd = "Flare"', "does not fit weapons.3"),
        (RIDERS, 'field = "weapons"\nadd = { name = 3, profiles = [1] }', "does not fit weapons.3"),
        (RIDERS, 'field = "keywords.0"\nremove = true', "give its name as `old`"),
        (RIDERS, 'field = "keywords.0"\nold = "WALKER"\nremove = true', "not “WALKER”"),
        (RIDERS, 'field = "role"\nremove = true', "not an entry of a list"),
        (RIDERS, 'field = "options.0.choices.0"\nremove = true', "worked out from other fields"),
        (f"{WARDENS}/unit/moth-lancers", "remove = true", "no such record"),
        (f"{WARDENS}/detachment/night-watch", "remove = true", "belongs to it"),
    ],
)
def test_an_addition_or_removal_that_does_not_apply(correct, tmp_path, id_, lines, cause):
    error = correct((id_, lines)).errors[0]
    assert (error.code, error.line) == ("stale-correction", 1) and cause in error.message
    assert not (tmp_path / "output").exists()


def test_a_correction_settles_the_conflict_on_its_field_and_no_other(correct):
    def doubts(*corrections):
        outcome = correct(*corrections, strict=True)
        return outcome.stopped, [finding.code for finding in outcome.findings if finding.severity != "info"]

    stopped, before = doubts((RIDERS, 'field = "keywords"\nadd = "GRENADES"'))
    assert "conflict" in before and f"--strict met {len(before)} " in stopped[0]
    before.remove("conflict")
    assert doubts((RIDERS, 'field = "points.0.cost"\nold = 80\nnew = 80'))[1] == before


def test_provenance_keeps_every_correction_of_a_field(corrected):
    output = corrected(
        (RIDERS, 'field = "points.0.cost"\nold = 80\nnew = 85'),
        (RIDERS, 'field = "points.1.cost"\nold = 160\nnew = 170'),
        (RIDERS, 'field = "option_notes"\nnew = "Ask first."'),
    )
    (history,) = (
        entry for entry in read_json(output / f"provenance/{WARDENS}.json")["records"] if entry["id"] == RIDERS
    )
    first, second, third = (other["value"] for other in history["others"] if other["verdict"] == "corrected")
    assert [[price["cost"] for price in prices] for prices in (first, second)] == [[80, 160], [85, 160]] and not third
    assert [entry["line"] for entry in diagnostics(output, "corrected")] == [1, 8, 15]
