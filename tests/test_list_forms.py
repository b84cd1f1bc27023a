"""Army lists as each tool exports them. A line is read or reported, and a list that is misread is never illegal."""

import re
from pathlib import Path

import pytest

import warsheet
from tests.support import ROOT, build, run
from tests.test_roster import APP, CHORUS, check, faults, gist

LISTS = Path(__file__).parent / "lists"
NEW_RECRUIT = """Imperium - Lantern Wardens - The Long Night - [390 pts]

# ++ Army Roster ++ [390 pts]
## Configuration
Battle Size: Strike Force (2000 Point limit)
Detachment: Night Watch
Show/Hide Options: Legends are visible

## Character [70 pts]
Lamplighter [70 pts]: Warlord, Everburning Wick, Snuffer pole (Everburning Wick upgrade)

## Battleline [90 pts]
Lantern Guard [90 pts]:
• 1x Wick Sergeant: Ember pistol, Lamp hook
• 3x Lantern Guard: Glim rifle, Lamp hook
• 1x Lantern Guard w/ oil thrower: Lamp hook

## Vehicle [150 pts]
Beacon Crawler [150 pts]: Main guns (Focused beam, Flare rack), Iron feet

## Mounted [80 pts]
Moth Riders [80 pts]:
• 1x Moth Marshal: Candle lance, Spark pistol
• 2x Moth Rider (Candle lance & Dusk lance)
"""


def listed(name):
    return (LISTS / f"{name}.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def datasets(samples, tmp_path_factory):
    built = {name: build(tmp_path_factory.mktemp(name) / "output", LISTS / f"data-{name}") for name in ("11e", "aos")}
    return {name: warsheet.load(folder) for name, folder in {"sample": samples, **built}.items()}


@pytest.mark.parametrize(
    ("name", "dataset", "verdict", "points", "units", "words"),
    [
        ("army-limits", "sample", "illegal", 3450, 26, "4 Warlords"),
        ("two-detachments", "sample", "illegal", 390, 4, "2 detachments"),
        ("two-regiments-of-renown", "sample", "illegal", 890, 7, "2 Regiments of Renown"),
        ("auxiliary-surcharge", "sample", "legal", 730, 5, ""),
        ("count-before-name", "sample", "legal", 710, 5, ""),
        ("unknown-heading", "sample", "unknown", 270, 3, "“REGIMENTS”"),
        ("sigdex-footer", "sample", "legal", 490, 3, ""),
        ("other-season", "aos", "unknown", None, 1, "no unit “Omen of Ashes"),
        ("french-headings", "11e", "unknown", None, 0, "is in French"),
        ("model-without-count", "11e", "unknown", None, 0, "is a ListForge list"),
        ("starred-price", "11e", "legal", 295, 3, ""),
        ("comma-before-and", "11e", "illegal", 295, 3, "4 detachment points"),
        ("leading", "11e", "legal", 295, 3, ""),
        ("items-on-one-bullet", "11e", "legal", 295, 3, ""),
        ("new-recruit-footer", "11e", "legal", 295, 3, ""),
        ("attached-transport", "11e", "legal", 295, 3, ""),
        ("two-suffixes", "11e", "legal", 305, 3, ""),
        ("low-tide", "11e", "legal", 295, 3, ""),
    ],
)
def test_a_list(datasets, name, dataset, verdict, points, units, words):
    roster = check(datasets[dataset], listed(name))
    assert (roster.verdict, roster.points, len(roster.units)) == (verdict, points, units)
    assert words in str((roster.problems, faults(roster)))


def test_the_detachments_tell_the_edition(datasets):
    roster = check(datasets["sample"], listed("two-detachments-is-11th"))
    assert (roster.game, len(roster.choices)) == ("wh40k-11e", 2)


def test_two_items_on_one_bullet_are_two(datasets):
    (models,) = check(datasets["11e"], listed("items-on-one-bullet")).units[-1].models
    assert {"Flare rack", "Net thrower"} <= {item.name for item in models.wargear}


def test_new_recruit_names_an_attachment_below_its_leader(datasets):
    roster = check(datasets["11e"], listed("leading"), ("Leading Brine Crew[1]", "Leading Reef Crawler"))
    assert faults(roster) == [("Tide Captain", "illegal", "cannot be attached to Reef Crawler")]


def test_new_recruits_own_form_with_wargear_in_labels(datasets):
    roster = check(datasets["sample"], NEW_RECRUIT)
    assert gist(roster)[:5] == gist(check(datasets["sample"], APP))[:5]
    assert (roster.points_limit, roster.warlord, roster.problems) == (2000, "Lamplighter", [])
    assert gist(check(datasets["sample"], NEW_RECRUIT.replace(" ", "\xa0"))) == gist(roster)


def test_a_unit_above_the_first_heading_is_read_and_its_price_is_no_total(datasets):
    roster = check(datasets["sample"], APP, ("Night Watch\n", "Night Watch\nBeacon Crawler (150 points)\n"))
    assert (len(roster.units), roster.stated_points, roster.verdict) == (5, 390, "unknown")


def test_a_tournament_header_above_the_apps_own_repeats_it(datasets):
    header = "+++++\n+ PLAYER: Sam\n+ FACTION KEYWORD: Lantern Wardens\n+ DETACHMENT: Night Watch\n+++++\n"
    assert gist(check(datasets["sample"], header + APP)) == gist(check(datasets["sample"], APP))


@pytest.mark.parametrize(("heading", "verdict"), [("BATTLELINE", "unknown"), ("OTHER DATASHEETS", "illegal")])
def test_a_keyword_that_only_the_list_gives_leaves_a_limit_in_doubt(datasets, heading, verdict):
    crawlers = f"{heading}\n" + 3 * "Beacon Crawler (150 points)\n• Flare rack, Focused beam, Iron feet\n"
    assert check(datasets["sample"], APP, ("Exported", f"{crawlers}Exported")).verdict == verdict


def test_units_after_the_footer_are_not_passed_over(datasets):
    assert check(datasets["sample"], APP + "Beacon Crawler (150 points)\n").verdict == "unknown"


@pytest.mark.parametrize(
    ("text", "change", "words"),
    [
        (APP, ("Beacon Crawler (", "• Beacon Crawler ("), "is not understood: “Beacon Crawler"),
        (NEW_RECRUIT, ("Beacon Crawler [150 pts]", "1x Beacon Crawler"), "is not understood: “1x Beacon Crawler"),
        (APP, ("(390 points)", "(1,390 points)"), "a part may be lost"),
        (APP, ("Strike Force", "Incursion (1000 points)\nStrike Force"), "several battle sizes"),
        (CHORUS, ("Reed Stalkers (110)", "Faction Terrain\nReed Stalkers (110)"), "stands among the faction's terrain"),
        (CHORUS, ("Spell Lore", "Prayer Lore"), "gives it as the prayer lore"),
    ],
    ids=["a bullet", "a lost price", "cut off", "two sizes", "no terrain", "another kind of lore"],
)
def test_a_list_that_is_damaged_or_contradicts_itself_is_unknown(datasets, text, change, words):
    roster = check(datasets["sample"], text, change)
    assert roster.verdict == "unknown" and words in " ".join(roster.problems)


@pytest.mark.parametrize(("text", "title"), [(APP, "Incursion"), (APP, "Force de Frappe"), (CHORUS, "Go 100/200 pts")])
def test_a_lists_title_says_nothing(datasets, text, title):
    renamed = re.sub(r"^[A-Za-z ]+(?= [(\d])", title, text, count=1)
    assert renamed.startswith(title) and gist(check(datasets["sample"], renamed)) == gist(
        check(datasets["sample"], text)
    )


@pytest.mark.parametrize("text", [APP, CHORUS, NEW_RECRUIT], ids=["app", "aos", "new recruit"])
def test_a_garbled_line_loses_no_unit_and_makes_nothing_illegal(datasets, text):
    lines, whole = text.split("\n"), check(datasets["sample"], text)
    for at, line in enumerate(lines):
        roster = check(datasets["sample"], "\n".join([*lines[:at], line[::-1], *lines[at + 1 :]]))
        assert roster.verdict == "unknown" or (roster.verdict, roster.points) == ("legal", whole.points), line


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b'<?xml version="1.0"?>\n<roster name="x"/>', ".ros roster"),
        (b"PK\x03\x04\x14\x00\x00\x00", ".rosz"),
        (b'{"roster": {}}', "JSON"),
        (b"Reef Crawler [150 points]\nCreated with WarOrgan (https://warorgan.com)", "War Organ"),
        (APP.replace(" points)", " Punkte)"), "German"),
    ],
)
def test_another_form_is_refused_by_name(datasets, content, name):
    roster = check(datasets["sample"], content)
    assert roster.game is None and name in roster.problems[0] and "export it" in roster.problems[0]


def test_the_exit_status_is_0_only_for_legal_lists(samples):
    legal, unknown = ROOT / "examples" / "night-watch.txt", LISTS / "unknown-heading.txt"
    run("roster", legal, "-d", samples, expect=0)
    run("roster", legal, unknown, "-d", samples, expect=3)
    run("roster", unknown, LISTS / "french-headings.txt", "-d", samples, expect=1)
