"""`warsheet roster`: invented lists against the samples, and real ones against the exports."""

import json
import re

import pytest
from benchmarks.rosters import check_lists, planted_in_armies, planted_in_units, shares
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import warsheet
from tests.fenland import fenland
from tests.support import ROOT, read_json, run
from warsheet.builder.opening import open_records
from warsheet.roster.checker import RosterChecker

EXAMPLES = ROOT / "examples"
APP, FAULTY, CHORUS = (
    (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8")
    for name in ("night-watch", "night-watch-faulty", "midnight-chorus")
)
ELEVENTH = (
    """Wet Feet (1,000 Points)
Lantern Wardens
Squall Line and Bilge Patrol (3 Detachment Points)
Force Dispositions: Take and Hold
Strike Force (2,000 Points)
OTHER DATASHEETS
Storm Keepers (75 Points)
• 2x Storm Keeper
◦ 2x Prism Gun
◦ 1x Gaff
◦ 1x Anchor
"""
    + 2 * "Storm Keepers (70 Points)\n• 2x Storm Keeper\n◦ 2x Prism Gun\n◦ 2x Gaff\n"
)


@pytest.fixture(scope="module")
def data(samples):
    return warsheet.load(samples)


@pytest.fixture(scope="module")
def fen(tmp_path_factory):
    return warsheet.load(fenland(tmp_path_factory.mktemp("fenland")))


def check(data, text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return warsheet.check_roster(text, data)


def faults(roster):
    return [(unit.name, unit.verdict, "; ".join(unit.problems)) for unit in roster.units if unit.verdict != "legal"]


def gist(roster):
    units = [unit.model_dump(exclude={"line", "name", "group"}) for unit in roster.units]
    return roster.verdict, roster.faction, roster.choices, roster.points, roster.stated_points, units


def test_an_app_list_is_resolved_and_priced(data):
    roster = check(data, APP)
    assert (roster.game, roster.faction, roster.verdict) == ("wh40k-10e", "lantern-wardens", "legal")
    assert (roster.points, roster.stated_points, roster.problems) == (390, 390, [])
    assert roster.choices == ["wh40k-10e/lantern-wardens/detachment/night-watch"]
    lamplighter, guard = roster.units[:2]
    assert (lamplighter.points, lamplighter.enhancements) == (
        70,
        ["wh40k-10e/lantern-wardens/enhancement/night-watch/everburning-wick"],
    )
    assert [
        (models.name, models.count, {item.name: item.count for item in models.wargear}) for models in guard.models
    ] == [
        ("Wick Sergeant", 1, {"Ember pistol": 1, "Lamp hook": 1}),
        ("Lantern Guard", 4, {"Glim rifle": 3, "Lamp hook": 4, "Oil thrower": 1}),
    ]


SAVED = {
    "crlf and a byte order mark": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no indentation": lambda text: re.sub(r"(?m)^ +", "", text),
    "no blank lines": lambda text: re.sub(r"\n+", "\n", text),
    "double spacing": lambda text: text.replace("\n", " \n\n"),
    "no bullets": lambda text: re.sub(r"(?m)^[ •]+", "", text),
    "other bullets": lambda text: text.replace("•", "·"),
    "asterisks": lambda text: text.replace("•", "*"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "capitals": str.upper,
    "quoted in a reply": lambda text: re.sub(r"(?m)^", "> ", text),
    "bold names": lambda text: re.sub(r"(?m)^(\w.*\))$", r"**\1**", text),
    "in a chat": lambda text: f"Here is my list, be kind\n```\n{text}```\nWhat would you change?\n",
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("text", [APP, CHORUS], ids=["40k", "aos"])
def test_a_list_reads_the_same_however_it_was_saved(data, text, save):
    assert gist(check(data, save(text))) == gist(check(data, text))


@pytest.mark.parametrize(
    ("change", "name", "verdict", "reason"),
    [
        (("1x Flare rack", "2x Flare rack"), "Beacon Crawler", "illegal", "lare rack"),
        (("1x Flare rack", "1x Dusk lance"), "Beacon Crawler", "illegal", "usk lance"),
        (("1x Flare rack", "1x Tea urn"), "Beacon Crawler", "unknown", "Tea urn"),
        (("2x Moth Rider", "9x Moth Rider"), "Moth Riders", "illegal", "10 models"),
        (("1x Iron feet", "1x Iron feet\n• Enhancement: Everburning Wick"), "Beacon Crawler", "illegal", "cannot bear"),
        (("Everburning Wick", "Everburning Wick\n• Enhancement: Owl Lenses"), "Lamplighter", "illegal", "only one"),
        (("Everburning Wick", "Lucky Penny"), "Lamplighter", "unknown", "no enhancement “Lucky Penny”"),
        (("Night Watch", "Harbour Patrol"), "Lamplighter", "illegal", "another detachment"),
        (("Beacon Crawler", "Beacon Walker"), "Beacon Walker", "unknown", "the nearest is Beacon Crawler"),
        (("1x Iron feet", "1x Iron feet\n• Everburning Wick (+15 pts)"), "Beacon Crawler", "illegal", "cannot bear"),
        (("2x Moth Rider", "2x Night Flyer"), "Moth Riders", "unknown", "Night Flyer"),
        (
            ("  • 1x Moth Marshal\n    • 1x Candle lance\n      1x Spark pistol\n  • 2x Moth Rider\n", ""),
            "Moth Riders",
            "unknown",
            "which models",
        ),
    ],
)
def test_a_fault_in_a_40k_unit(data, change, name, verdict, reason):
    roster = check(data, APP, change)
    ((found, given, problems),) = faults(roster)
    assert (found, given, roster.verdict) == (name, verdict, verdict) and reason in problems


def test_a_price_that_differs_and_a_slip_are_shown_and_decide_nothing(data):
    roster = check(data, APP, ("(150 points)", "(140 points)"), ("Beacon Crawler", "Beacon Crawlar"))
    assert roster.verdict == "legal"
    assert roster.units[2].problems == [
        "“Beacon Crawlar” is read as Beacon Crawler",
        "costs 150 points; the list says 140",
    ]


def test_no_total_is_given_with_a_unit_missing(data):
    assert check(data, APP, ("Beacon Crawler", "Tin Giant")).points is None


@pytest.mark.parametrize(
    "change",
    [("Night Watch", "Day Watch"), ("1x Iron feet", "Mood: Gloomy"), ("Beacon Crawler (150 points)", "Beacon Crawler")],
)
def test_what_is_not_understood_leaves_the_list_unknown(data, change):
    roster = check(data, APP, change)
    assert roster.verdict == "unknown" and change[1] in roster.problems[0]


def test_a_unit_that_a_stray_line_cuts_short_is_not_called_illegal(data):
    roster = check(data, APP, ("  • 4x Lantern Guard", "the lads\n  • 4x Lantern Guard"))
    assert [verdict for _, verdict, _ in faults(roster)] == ["unknown"] and roster.points is None


def test_the_tournament_form(data):
    roster = check(data, FAULTY)
    assert [(unit.points, unit.verdict) for unit in roster.units] == [(55, "legal"), (90, "illegal"), (165, "illegal")]
    mended = check(data, FAULTY, ("2 with Glim", "3 with Glim"), ("2 with Oil", "1 with Oil"), ("Enhancement: Everburning Wick (+15 pts)", ""),
                   ("+ TOTAL", "+ ENHANCEMENT: Everburning Wick (on Char1: Lamplighter)\n+ TOTAL"))  # fmt: skip
    assert (mended.verdict, mended.units[0].points) == ("legal", 70)


def test_a_model_can_be_labelled_by_its_gear(data):
    change = (
        "2x Moth Rider\n    • 2x Candle lance\n      2x Dusk lance",
        "2x Candle lance and dusk lance\n• 2x Candle lance\n• 2x Dusk lance",
    )
    riders = check(data, APP, change).units[-1]
    assert (riders.verdict, [(models.name, models.count) for models in riders.models]) == (
        "legal",
        [("Moth Marshal", 1), (None, 2)],
    )


def test_eleventh_edition_prices_copies_and_wargear(data):
    roster = check(data, ELEVENTH)
    assert (roster.game, faults(roster), len(roster.choices), roster.stated_points) == ("wh40k-11e", [], 2, 1000)
    assert [unit.points for unit in roster.units] == [75, 70, 90]


@pytest.mark.parametrize(
    ("bodyguard", "verdict"), [("Lantern Guard", "legal"), ("Moth Riders", "illegal"), ("Tin Giant", "unknown")]
)
def test_attachments(data, bodyguard, verdict):
    text = f"Lantern Wardens\nNight Watch\nAttached unit 1\nLamplighter (55 points)\n• Attached as: Leader (Character)\n• 1x Snuffer pole\n{bodyguard} (90 points)\n• Attached as: Bodyguard ()\n"
    assert warsheet.check_roster(text, data, game="wh40k-10e").units[0].verdict == verdict


def fen_army(data, body):
    """`body` has a semicolon for each line break."""
    return check(data, "0/3000 pts\nMirefolk | Midnight Chorus\nGeneral's Regiment\n" + body.replace("; ", "\n"))


def test_an_age_of_sigmar_list_is_resolved_and_priced(fen):
    roster = fen_army(fen, (
        "Bog Witch (120); • General; • Jar of Midges; Punt Pilot (80); Great Newt (200); • 1 Tail Club; "
        "Reed Stalkers (220); • Reinforced; • 4x Hook and Line; • 2 Mud Maul; "
        "Regiment 1; Old Gurgle, the Drowned King (300); The Bailers; Heron Lord (140); "
        "Regiments of Renown; The Eel Catchers (900); Punt Pilot; Reed Stalkers; • 4 Hook and Line"
    ))  # fmt: skip
    assert (roster.game, roster.faction, roster.verdict, faults(roster)) == ("aos-4e", "mirefolk", "legal", [])
    assert [unit.points for unit in roster.units] == [120, 80, 200, 220, 300, 0, 140, 900, 0, 0]


@pytest.mark.parametrize(
    ("body", "verdict", "reason"),
    [
        ("Bog Witch (240); • Reinforced", "illegal", "cannot be reinforced"),
        ("Reed Stalkers (110)", "illegal", "only a HERO"),
        ("Bog Witch (120); Leech Swarm (60)", "illegal", "cannot join Bog Witch"),
        ("Bog Witch (120); Bog Witch (120)", "illegal", "cannot join Bog Witch"),
        ("Bog Witch (120); Great Newt (200); Great Newt (200)", "illegal", "one too many for Bog Witch: 0-1 Monster"),
        ("Bog Witch (120)" + 5 * "; Reed Stalkers (110)", "illegal", "room for 4"),
        (
            "Bog Witch (120); • General; Regiment 1; Bog Witch (120)" + 4 * "; Reed Stalkers (110)",
            "illegal",
            "room for 3",
        ),
        ("Old Gurgle, the Drowned King (300)", "illegal", "lacks The Bailers"),
        ("Bog Witch (120); The Bailers", "illegal", "only in the regiment of Old Gurgle"),
        ("Heron Lord (140); Leech Swarm (60)", "unknown", "Any SKY KIN"),
        ("Bog Witch (120); Reed Stalkers (110); • 3 Hook and Line", "illegal", "the most is 2"),
        ("Bog Witch (120); Great Newt (200); • 1 Tail Club; • 1 Sticky Tongue", "illegal", "the most is 1"),
        ("Bog Witch (120); • 1 Mud Maul", "illegal", "not among its weapons"),
        ("Bog Witch (120); • Lucky Penny", "unknown", "Lucky Penny"),
        ("Bog Witch (120); Reed Stalkers (110); • Jar of Midges", "illegal", "no HERO"),
        ("Old Gurgle, the Drowned King (300); • Jar of Midges; The Bailers", "illegal", "UNIQUE"),
        ("Bog Witch (120); • Jar of Midges; • Rusty Kettle", "illegal", "2 Artefacts of Power"),
        ("Bog Witch (120); Regiments of Renown; The Eel Catchers (900); Heron Lord", "illegal", "not part of"),
    ],
)
def test_a_fault_in_an_age_of_sigmar_unit(fen, body, verdict, reason):
    ((_, given, problems),) = faults(fen_army(fen, body))
    assert given == verdict and reason in problems


def test_a_game_that_the_dataset_lacks_is_unknown(fen):
    roster = check(fen, APP)
    assert (roster.verdict, len(roster.units)) == (
        "unknown",
        4,
    ) and "holds nothing of Warhammer 40,000" in roster.problems[0]


def test_several_lists_in_one_file(data, samples):
    texts = [APP, FAULTY, FAULTY, APP, CHORUS]
    rosters = RosterChecker(open_records(samples)).check_file("event.txt", "\n".join(texts).encode())
    assert [roster.source for roster in rosters] == [f"event.txt#{number}" for number in range(1, 6)]
    assert list(map(gist, rosters)) == [gist(check(data, text)) for text in texts]
    assert check(data, APP + CHORUS).problems == ["holds 2 lists; give one at a time"]


@pytest.mark.parametrize(
    "content",
    [b"", b"Milk (2 pints)\nEggs", b"\x00\x01\x02" * 99, b"x" * 3000, b"Regiment 1\n" * 3000, b"\n" * 3_000_000],
    ids=range(6),
)
def test_what_is_no_list_is_refused(data, content):
    roster = check(data, content)
    assert (roster.game, roster.verdict, len(roster.problems)) == (None, "unknown", 1)


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(
            [*(APP + FAULTY + CHORUS + ELEVENTH).splitlines(), "0x Lantern Guard", "9999x Glim rifle", "0 with ", "(5)"]
        ),
        max_size=25,
    )
)
def test_lines_in_any_order_give_a_reasoned_verdict(data, lines):
    roster = check(data, "\n".join(lines))
    assert all(unit.verdict == "legal" or unit.problems for unit in roster.units)
    assert roster.verdict == "legal" or roster.problems or faults(roster)


def test_the_command_prints_one_object_a_line_and_goes_on_after_a_bad_file(samples, tmp_path):
    paths = [tmp_path / "absent.txt", *sorted(EXAMPLES.glob("*.txt"))]
    done = run("roster", *paths, "-d", samples, "--format", "json", expect=1)
    rosters = [json.loads(line) for line in done.stdout.splitlines()]
    assert [roster["verdict"] for roster in rosters] == ["unknown", "legal", "illegal", "legal"]
    assert "absent.txt: cannot be read" in done.stderr
    validator = Draft202012Validator(read_json(ROOT / "schemas" / "roster.schema.json"))
    assert all(map(validator.is_valid, rosters))


def test_an_unknown_list_on_standard_input_exits_3_and_its_names_stay_text(samples):
    done = run("roster", "-", "-d", samples, input=APP.replace("Beacon Crawler", "[red]Tin\x1b]0;x Giant[/]"), expect=3)
    assert "-: unknown" in done.stdout and "[red]Tin" in done.stdout and "\x1b" not in done.stdout


def test_the_manual_shows_what_the_command_prints(samples):
    printed = run("roster", "examples/night-watch-faulty.txt", "-d", samples, cwd=ROOT, expect=1).stdout
    assert printed in (ROOT / "docs/roster.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("export", "game"), [("wh40k-10e-2026-06-13", "wh40k-10e"), ("aos-4e-2026-05-26", "aos-4e")])
def test_real_lists(corpus, export_dataset, export, game):
    dataset = warsheet.load(export_dataset(export))
    rosters = check_lists(dataset, corpus / "lists" / game)
    found = shares(rosters)
    assert found["units found"].percent >= 99.5 and found["legal units"].percent >= 98
    assert found["legal lists, of those whose units and prices are all known"].percent >= 90
    assert game == "aos-4e" or found["prices agree"].percent >= 99
    some = dict(list(rosters.items())[::6])
    assert {planted.verdict for planted in planted_in_armies(dataset, some, tries=1)} == {"illegal"}
    verdicts = [planted.verdict for planted in planted_in_units(dataset, rosters, every=8)]
    assert verdicts.count("illegal") >= 0.97 * len(verdicts) > 0


@pytest.mark.parametrize(
    ("chapter", "detachment", "verdict"),
    [("Space Wolves", "Saga of the Bold", "legal"), ("Blood Angels", "Saga of the Bold", "unknown"),
     ("Black Templars", "Gladius Task Force", "illegal")],
)  # fmt: skip
def test_the_chapter_in_a_real_header_counts(export_dataset, chapter, detachment, verdict):
    """The export does not say whose the Sagas are. Black Templars have no psykers."""
    header = f"Test (65 points)\nSpace Marines\n{chapter}\nStrike Force (2000 points)\n{detachment}\n"
    body = "CHARACTERS\nLibrarian (65 points)\n• Warlord\n• 1x Bolt pistol\n• 1x Force weapon\n• 1x Smite\n"
    assert check(warsheet.load(export_dataset("wh40k-10e-2026-06-13")), header + body).verdict == verdict
