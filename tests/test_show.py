import json
import os
import shutil
import subprocess
from contextlib import suppress

import pytest
from benchmarks.corpus import WARSHEET

from tests.support import RAW, build, named, read_json, records, run
from warsheet.dataset.store import Store
from warsheet.model.blocks import Block, markdown
from warsheet.show import aos, wh40k
from warsheet.show.faqs import faq_card
from warsheet.show.library import Library
from warsheet.show.prose import TextBlock, text_blocks
from warsheet.show.terminal import print_card

WARDENS = "wh40k-10e/lantern-wardens"


def lines_of(*arguments):
    return [" ".join(line.split()) for line in run("show", *arguments).stdout.splitlines()]


def on_terminal(*arguments, **environment):
    pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
    reader, writer = pty.openpty()
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    command = [*WARSHEET, "show", *map(str, arguments)]
    with subprocess.Popen(command, stdout=writer, env=inherited | {"TERM": "xterm-256color"} | environment) as process:
        os.close(writer)
        output = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(reader, 65536):
                output += chunk
    os.close(reader)
    assert process.returncode == 0
    return output.decode()


def test_a_datasheet(samples):
    lines = lines_of("lantern  GUARD", "-d", samples)
    assert lines[0] == "LANTERN GUARD from 90 pts"
    assert lines[lines.index("M T SV W LD OC") + 2] == '6" 4 3+ 3 6+ 2 WICK SERGEANT Base: 40mm'
    assert 'Oil thrower [Ignores Cover, Torrent] 12" D6+1 N/A 4 0 1' in lines
    assert {"10 models 180", 'Core: Feel No Pain 6+, Scouts 6"', "Faction keywords: LANTERN WARDENS"} <= set(lines)


def test_a_warscroll_by_id_with_a_trailing_folder(samples):
    lines = lines_of("aos-4e/mirefolk/unit/bog-witch-on-giant-newt", samples)
    assert lines[lines.index("Move Health Save Control Ward") + 1] == '8" 7 4+ 2 5+'
    assert {"[Your Hero Phase · Casting value 6]", "Newt’s Bite [Companion] 3 4+ 3+ 1 D3"} <= set(lines)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Full Beam", "When: Your Shooting phase."),
        ("Night Watch", "Stratagems: DOUSE THE LIGHTS, FULL BEAM, TRIM THE WICK"),
        ("Tide Tables", "Once per battle, a […] INFANTRY unit"),
        ("Tallow Hound", "WEAPONS ! missing: weapons."),
        ("Tallow Hound", "waxen fangs. ! partly parsed."),
        ("Moth Riders", "6 models 160 ! conflict: points. Sources disagree. Used (export-wh40k-10e/"),
        ("Beacon Crawler", "! corrected: weapons."),
    ],
)
def test_what_a_card_says(samples, name, expected):
    assert expected in " ".join(lines_of(name, samples))


def changed_card(samples, capsys, id_, change):
    library = Library(Store(samples))
    change(library[id_])
    print_card(library, id_)
    return " ".join(capsys.readouterr().out.split())


def test_a_datasheet_shows_what_army_building_needs(samples, capsys):
    def change(unit):
        drone = {"name": "Moth Drone", "status": "partial", "rule": None, "weapons": unit["weapons"][:1]}
        unit.update(drones=[drone], ally=True, chapter="DUSK WATCH", enhanceable=False, optional_keywords=["TALLOW"])
        unit["transport"]["bulky"] = [{"keywords": ["BRAZIER", "MOUNTED"], "space": 2}]
        unit["loadouts"][0]["items"][0]["inferred_from"] = "focussed bean"

    card = changed_card(samples, capsys, f"{WARDENS}/unit/beacon-crawler", change)
    for expected in (
        "· Ally ·",
        "· No enhancements ·",
        "Chapter: DUSK WATCH",
        "One of these, by choice: TALLOW",
        "DRONES’ RANGED WEAPONS",
        "Moth Drone, with",
        "Read as: LANTERN WARDENS and INFANTRY; BRAZIER or MOUNTED counts as 2",
        "inferred. Read “focussed bean” as Focused beam.",
    ):
        assert expected in card


def test_a_warscroll_shows_its_regiment_and_weapon_options(samples, capsys):
    def change(unit):
        option = {"text": "", "status": "parsed", "required": False, "models": 2, "per_models": 10, "champion": False}
        unit["weapon_options"] = [option | {"replaces": ["Spear"], "choices": [{"items": ["Net", "Club"]}]}]
        unit["regiment_slots"] = [{"text": "0-1 Eel", "status": "partial"}]
        unit.update(joins_as=["FEN ELDER"], joins_heroes=["aos-4e/mirefolk/unit/reed-stalkers"])

    card = changed_card(samples, capsys, "aos-4e/mirefolk/unit/bog-witch-on-giant-newt", change)
    assert "2 in 10 of the models (not the champion) can take, instead of Spear: Net plus Club" in card
    assert "REGIMENT • 0-1 Eel ! partly parsed." in card
    assert "Joins another as: FEN ELDER Can join: Reed Stalkers" in card


def test_an_enhancement_shows_its_weapon_and_limit(samples, capsys):
    weapons = records(samples)[f"{WARDENS}/unit/lantern-guard"]["weapons"][-1:]
    wick = f"{WARDENS}/enhancement/night-watch/everburning-wick"
    card = changed_card(samples, capsys, wick, lambda record: record.update(weapons=weapons, limit_per_army=1))
    assert "· 1 per army ·" in card and "Lamp hook Melee 3 3+ 4 -1 1" in card


def test_prices_in_dispute_are_marked(samples, capsys):
    def change(unit):
        unit["points"] = [unit["points"][0] | {"cost": cost, "disputed": True} for cost in (90, 95)]

    card = changed_card(samples, capsys, f"{WARDENS}/unit/lantern-guard", change)
    assert "5 models (in dispute) 90 5 models (in dispute) 95 ! in dispute." in card
    assert card.count("more than one cost") == 1


def test_a_fragment_shows_its_name_cost_and_ability(samples):
    ability = records(samples)["aos-4e/mirefolk/unit/bog-witch-on-giant-newt"]["abilities"][0]
    text = {"kind": "stratagem", "name": "SNUFF", "cost": 2, "detachment": None, "text": "It goes dark."}
    card = wh40k.fragment(text, {})
    assert (card.kind, card.cost, card.marks[0].label) == ("Unplaced stratagem", "2CP", "place lost")
    card = aos.fragment(text | {"kind": None, "name": None, "cost": None, "ability": ability}, {})
    assert (card.kind, card.sections[0].boxes[0].timing) == ("Nameless text", ability["timing"]["text"])


def test_a_question_shows_on_the_card_of_what_it_names(samples, capsys):
    library, guard = Library(Store(samples)), f"{WARDENS}/unit/lantern-guard"
    faq = {"kind": "question", "heading": None, "question": "Can they swim?", "text": "No.", "subjects": [guard]}
    library.file(f"{WARDENS}.json")["faqs"] = [faq | {"id": f"{WARDENS}/faq/0"}]
    print_card(library, guard)
    assert "QUESTIONS AND ERRATA Q: Can they swim? A: No. Keywords:" in " ".join(capsys.readouterr().out.split())
    assert faq_card(faq, library.names).labels == (("Lantern Guard", guard),)


def test_every_record_prints_with_and_without_text(samples, tmp_path, capsys):
    for dataset in (samples, build(tmp_path / "bare", RAW, "--no-text")):
        library = Library(Store(dataset))
        for id_ in records(dataset):
            print_card(library, id_)
            printed = capsys.readouterr().out
            assert printed.splitlines()[-1] == id_
            assert "None" not in printed.replace("None.", "")


def test_a_misspelt_name_gets_suggestions(samples):
    done = run("show", "Lantren Gaurd", samples, expect=1)
    assert f"{WARDENS}/unit/lantern-guard" in done.stderr
    assert not done.stdout


def test_an_ambiguous_name_lists_the_ids(samples):
    error = run("show", "Reed Stalkers", samples, expect=1).stderr
    assert "aos-4e/mirefolk/unit/reed-stalkers" in error
    assert "aos-4e/mirefolk/unit/spearhead/reed-stalkers" in error


def test_game_and_faction_narrow_the_search(samples):
    assert lines_of("Moth Riders", samples, "--game", "wh40k-10e", "--faction", "Lantern Wardens")
    assert lines_of("Melta", samples, "--faction", "core")[0] == "MELTA"
    run("show", "Moth Riders", samples, "--game", "wh40k-11e", expect=1)
    run("show", "Moth Riders", samples, "--faction", "mirefolk", expect=1)
    assert "mirefolk" in run("show", "Moth Riders", samples, "--faction", "mirefolc", expect=1).stderr


def test_a_folder_that_is_no_dataset(tmp_path):
    (error,) = run("show", "anything", tmp_path, expect=1).stderr.splitlines()
    assert str(tmp_path) in error


def test_colour_only_on_a_terminal_that_wants_it(samples):
    assert "\x1b[" in on_terminal("Full Beam", samples)
    assert "\x1b" not in on_terminal("Full Beam", samples, NO_COLOR="1")
    piped = run("show", "Full Beam", samples).stdout
    assert not any(mark in piped for mark in ("\x1b", "│", " \n"))


def test_a_narrow_terminal_loses_no_value(samples):
    card = on_terminal("Lantern Guard", samples, NO_COLOR="1", COLUMNS="50")
    assert max(map(len, card.splitlines())) == 50
    assert '12" D6+1 N/A 4 0 1' in " ".join(card.split())


def test_planted_markup_and_escapes_are_shown_as_text(samples, tmp_path):
    dataset = shutil.copytree(samples, tmp_path / "dataset")
    content = read_json(dataset / f"{WARDENS}.json")
    unit = named(content["units"], "Lantern Guard")
    unit["name"] = "Lantern Guard [/X] \x1b]0;title\x07"
    unit["flavour"] = unit["weapons"][0]["name"] = unit["options"][0]["text"] = "[red]x[/] :skull: \x1b[2J\x9b"
    (dataset / f"{WARDENS}.json").write_text(json.dumps(content))
    card = on_terminal(unit["id"], dataset)
    assert "LANTERN GUARD [/X]" in card
    assert card.count("[red]x[/] :skull:") >= 3
    suggestions = run("show", "Lantern Guard", dataset, expect=1).stderr
    assert not any(code in card + suggestions for code in ("\x1b]", "\x1b[2J", "\x07", "\x9b"))


def test_rules_text_is_read_back_as_it_was_written():
    rows = (("Roll", "A | B"), ("1", ""))
    blocks = [Block("prose", "Pick:"), Block("item", "one"), Block("item", "two", 1)]
    text = markdown([*blocks, *(Block("row", "", 0, row) for row in rows)])
    assert text_blocks(text) == [TextBlock("Pick:"), TextBlock(items=((0, "one"), (1, "two"))), TextBlock(rows=rows)]
