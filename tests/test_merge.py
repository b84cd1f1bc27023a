"""Precedence, repair, identity and provenance."""

import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import RAW, build, diagnostics, named, records, run, sample, snapshot, write
from warsheet.builder.run import Request, run_build
from warsheet.derive.links import link

WARDENS = "wh40k-10e/lantern-wardens"
GUARD, RIDERS = f"{WARDENS}/unit/lantern-guard", f"{WARDENS}/unit/moth-riders"
EXPORT = RAW / "export-wh40k-10e"


def dated(tmp_path, date, text, name="dump.txt"):
    """The sample export of 2026-03-01, and a dump of this date."""
    folder = write(
        tmp_path / "in",
        {name: text, "sources.toml": f'[[source]]\npath = "{name}"\ndate = {date}\ngame = "wh40k-10e"\n'},
    )
    return build(tmp_path / "output", folder, EXPORT)


def test_sources_complete_each_other(samples):
    found = records(samples)
    assert len(found[GUARD]["weapons"]) == 4 and not found[GUARD]["lossy"]
    assert {option["status"] for option in found[GUARD]["options"]} == {"parsed"}
    assert found[GUARD]["led_by"][0]["id"] == f"{WARDENS}/unit/lamplighter"
    assert named(found[GUARD]["abilities"], "Feel No Pain 6+")["rule"] == "wh40k-10e/core/rule/feel-no-pain"
    assert named(found[GUARD]["weapons"], "Oil thrower")["profiles"][0]["abilities"][1]["rule"].endswith("/torrent")
    assert any("Ignores Cover" in entry["message"] for entry in diagnostics(samples, "unlinked"))


def test_a_misspelt_type_line_is_overruled(samples):
    found = records(samples)
    assert found[f"{WARDENS}/unit/beacon-crawler"]["stratagems"] == [f"{WARDENS}/stratagem/night-watch/full-beam"]
    assert not any("nite-watch" in id_ for id_ in found)


def test_a_disagreement_is_reported_with_both_values(samples):
    (conflict,) = diagnostics(samples, "conflict")
    assert conflict["record"] == RIDERS and "80" in conflict["message"] and "85" in conflict["message"]
    told = run("explain", RIDERS, "points", "-d", samples).stdout
    assert "from export-wh40k-10e/Datasheets_models_cost.csv:4" in told and "Moth-Riders.txt:19" in told


@pytest.mark.parametrize(
    ("date", "cost", "weapons"), [("2026-02-01", 80, 3), ("2026-03-01", 80, 3), ("2026-04-01", 85, 2)]
)
def test_the_newer_source_wins_and_a_withdrawn_weapon_stays_out(tmp_path, date, cost, weapons):
    text = "\n".join(line for line in sample("dumps/Moth-Riders.txt").split("\n") if "Dusk lance" not in line)
    unit = records(dated(tmp_path, date, text))[RIDERS]
    assert (unit["points"][0]["cost"], len(unit["weapons"]), len(unit["models"])) == (cost, weapons, 1)
    assert named(unit["abilities"], "Drawn to the Light")["text"]


def test_a_newer_lossy_text_is_mended_but_a_changed_one_stands(tmp_path):
    text = sample("dumps/lantern-guard.txt").replace(
        "Your unit has the Stealth ability until", "Your unit has the Stealth ability after"
    )
    found = records(
        dated(tmp_path, "2026-04-01", text.replace("RESTRICTIONS: One die can be thrown again only once.\n", ""))
    )
    mended, changed = (
        found[f"{WARDENS}/stratagem/night-watch/{name}"] for name in ("trim-the-wick", "douse-the-lights")
    )
    assert "LANTERN WARDENS Infantry" in mended["target"] and not mended["lossy"]
    assert mended["target_keywords"]["clauses"][0]["all_of"] == ["LANTERN WARDENS", "INFANTRY"]
    assert "ability after" in changed["effect"] and changed["lossy"]
    assert found["wh40k-10e/core/stratagem/second-chance"]["restrictions"] is None


def bare_tables():
    return "\n".join(line for line in sample("dumps/Moth-Riders.txt").split("\n") if "|" in line)


def test_a_dump_with_no_name_or_faction_is_matched_by_its_facts(tmp_path):
    output = dated(tmp_path, "2026-04-01", bare_tables())
    assert records(output)[RIDERS]["points"][0]["cost"] == 85
    assert not diagnostics(output, "unidentified")


def test_a_dump_that_fits_no_unit_is_left_out_until_it_is_named(tmp_path):
    folder = write(tmp_path / "in", {"a.txt": bare_tables().replace('| 36" |', '| 48" |')})
    output = build(tmp_path / "output", folder, EXPORT, "--game", "wh40k-10e")
    (warning,) = diagnostics(output, "unidentified")
    assert 'path = "a.txt"' in warning["message"] and "sources.toml" in warning["message"]
    write(folder, {"sources.toml": '[[source]]\npath = "a.txt"\nname = "Moth Lancers"\nfaction = "Lantern Wardens"'})
    build(output, folder, EXPORT, "--game", "wh40k-10e")
    assert records(output)[f"{WARDENS}/unit/moth-lancers"]["points"][0]["cost"] == 85


def test_namesakes_keep_their_address_and_a_dump_goes_to_the_one_it_fits(tmp_path):
    page = sample("pages/Beacon-Crawler.html")
    twin = page.replace("/Beacon-Crawler", "/Beacon-Crawler-1").replace("Iron feet", "Iron claws")
    dump = "Lantern Wardens – Beacon Crawler\nUNIT COMPOSITION\n- 1 Beacon Crawler\n| 1 model | 150 |\nFACTION KEYWORDS:\nLANTERN WARDENS\n"
    alone = records(build(tmp_path / "alone", write(tmp_path / "one", {"twin.html": twin})))
    assert f"{WARDENS}/unit/beacon-crawler-1" in alone
    output = build(tmp_path / "both", write(tmp_path / "two", {"a.html": page, "b.html": twin, "c.txt": dump}))
    assert sum("/unit/" in id_ for id_ in records(output)) == 2
    assert "could be" in diagnostics(output, "unidentified")[0]["message"]


def test_a_listed_record_that_the_dataset_lacks_is_reported():
    lost = f"{WARDENS}/stratagem/night-watch/lost"
    unit = {"id": RIDERS, "name": "Moth Riders", "url": None, "abilities": None, "weapons": None, "stratagems": [lost]}
    findings = list(link({RIDERS: unit}))
    assert unit["stratagems"] == [] and [finding.code for finding in findings] == ["unlinked"]
    assert f"the stratagem {lost}, named by Moth Riders" in findings[0].message


LISTED_COPIES = re.compile(rb'"copies": \[[^\]]*\]')
SOURCES = sorted([*RAW.glob("dumps/*"), *RAW.glob("pages/*"), *RAW.glob("export-*")])


def built(folder, paths):
    assert not run_build(Request(tuple(map(str, paths)), folder / "output")).failed
    files = snapshot(folder / "output")
    return files | {"manifest.json": LISTED_COPIES.sub(b"", files["manifest.json"])}


@settings(max_examples=15)
@given(st.permutations(SOURCES), st.lists(st.sampled_from(SOURCES), max_size=4, unique=True), st.randoms())
def test_order_and_copies_change_no_byte_but_the_list_of_copies(tmp_path_factory, order, doubled, random):
    folder = tmp_path_factory.mktemp("shuffled")
    copies = [
        (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / f"copy of {path.name}") for path in doubled
    ]
    paths = [*order, *doubled, *copies]
    random.shuffle(paths)
    assert built(folder, paths) == built(tmp_path_factory.mktemp("sorted"), SOURCES)
