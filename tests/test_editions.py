"""No 40k text counts as an edition without evidence."""

import html
import re
import shutil
from contextlib import suppress

import pytest

import warsheet
from tests.support import RAW, diagnostics, records, sample, write
from warsheet.diagnostics import Refusal
from warsheet.read.decode import decode
from warsheet.read.detect import dump_game

WICK = """TRIM THE WICK
{}CP
Night Watch – Battle Tactic Stratagem
A steady flame makes for a steady aim.
WHEN: Your Shooting phase or the Fight phase.
TARGET: One LANTERN WARDENS Infantry unit from your army that has yet to attack this phase.
EFFECT: For the rest of the phase, your unit’s {}.
"""
AS_EXPORTED = WICK.format(1, "weapons gain [SUSTAINED HITS 1]")
DEARER = WICK.format(2, "weapons gain [SUSTAINED HITS 1]")
ELEVENTH = WICK.format(2, "ranged attacks have [CLEAVE 1]")
SETTINGS = '[[source]]\npath = "wick.txt"\ndate = 2026-09-01\nfaction = "Lantern Wardens"\n'


def beside_the_export(folder, text, settings=SETTINGS):
    raw = write(folder / "raw", {"wick.txt": text, "sources.toml": settings})
    shutil.copytree(RAW / "export-wh40k-10e", raw / "export")
    errors = warsheet.build(raw, folder / "out").errors
    costs = {id_.partition("/")[0]: record["cost"] for id_, record in records(folder / "out").items() if id_.endswith("/trim-the-wick")}  # fmt: skip
    return costs, [error.code for error in errors]


def test_a_text_with_no_sign_of_its_edition_is_refused_and_told_what_to_do():
    (document,) = warsheet.parse(AS_EXPORTED)
    assert document.diagnostics[0].code == "unknown-edition" and "--game" in document.diagnostics[0].message


def test_the_user_or_the_address_tells_the_edition(tmp_path):
    assert warsheet.parse(DEARER, game="wh40k-11e")[0].game == "wh40k-11e"
    assert warsheet.parse(DEARER, "https://wahapedia.ru/wh40k10ed/factions/lantern-wardens/")[0].game == "wh40k-10e"
    assert warsheet.parse(DEARER, game="aos-4e")[0].diagnostics[0].code == "wrong-game"
    saved = write(tmp_path / "raw", {"wahapedia.ru_wh40k11ed_factions_lantern-wardens.txt": DEARER})
    assert not warsheet.build(saved, tmp_path / "out").errors and (tmp_path / "out/wh40k-11e").is_dir()


def test_the_wording_of_the_11th_edition_overwrites_nothing_of_the_10th(tmp_path):
    assert beside_the_export(tmp_path, ELEVENTH) == ({"wh40k-10e": 1, "wh40k-11e": 2}, [])


@pytest.mark.parametrize("settings", [SETTINGS, ""], ids=["with its faction", "without"])
def test_a_text_whose_records_one_edition_holds_is_of_that_edition(tmp_path, settings):
    assert beside_the_export(tmp_path, AS_EXPORTED, settings) == ({"wh40k-10e": 1}, [])
    assert any("shows no edition" in entry["message"] for entry in diagnostics(tmp_path / "out", "inferred"))


@pytest.mark.parametrize("text", [DEARER, AS_EXPORTED + AS_EXPORTED.replace("TRIM THE", "SNUFF THE")])
def test_a_text_that_changes_or_adds_a_record_matches_no_edition(tmp_path, text):
    assert beside_the_export(tmp_path, text) == ({"wh40k-10e": 1}, ["unknown-edition"])


@pytest.mark.parametrize(("cost", "errors"), [(80, []), (85, ["unknown-edition"])])
def test_a_nameless_card_matches_by_its_facts(tmp_path, cost, errors):
    rows = [line for line in sample("dumps/Moth-Riders.txt").split("\n") if "|" in line and "6 models" not in line]
    assert beside_the_export(tmp_path, "\n".join(rows).replace("| 85 |", f"| {cost} |") + "\n", "")[1] == errors


def test_a_text_that_both_editions_hold_is_refused(tmp_path):
    write(tmp_path / "raw", {"wh40k11ed/lantern-wardens.txt": AS_EXPORTED + "\n"})
    settings = SETTINGS + SETTINGS.replace("wick.txt", "wh40k11ed")
    assert beside_the_export(tmp_path, AS_EXPORTED, settings)[1] == ["unknown-edition"]


def test_every_real_dump_shows_its_game(corpus):
    paths = [*corpus.glob("dumps/*/*/*/*"), *corpus.glob("long/dumps/*/*/*")]
    assert len(paths) > 1000
    assert [path for path in paths if dump_game(decode(path.read_bytes())).id not in path.parts] == []


def test_no_real_text_of_the_11th_edition_passes_as_10th(corpus):
    folder = corpus / "wh40k-11e"
    texts = [path.read_text(encoding="utf-8") for path in folder.glob("*/*.html")]
    for table in ("Stratagems", "Enhancements", "Detachment_abilities", "Abilities"):
        rows = (folder / f"assembled-2026-07-23/{table}.csv").read_text(encoding="utf-8").split("\n")
        texts += ("\n".join(rows[start : start + 6]) for start in range(0, len(rows), 6))
    games = []
    for text in texts:
        with suppress(Refusal):
            games.append(getattr(dump_game(html.unescape(re.sub("<[^>]*>", " ", text))), "id", None))
    assert "wh40k-10e" not in games and games.count("wh40k-11e") > 50
