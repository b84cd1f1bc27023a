"""The rules of a whole army, on an invented faction with its allies."""

import pytest

import warsheet
from tests.fenland import fenland, table
from tests.support import build, write
from tests.test_roster import faults, fen_army

# By name: faction, keywords, and the text of its one ability.
UNITS = {
    "Captain": ("SR", "Character", ""),
    "Cook": ("SR", "Character", "This model cannot be your WARLORD."),
    "Pilot": ("SR", "Character", "You can attach this model to a raft, even if one Captain model has already been attached to it."),
    "Drummer": ("SR", "Character", ""),
    "Admiral": ("SR", "Character,Epic Hero", "If this model is in your army, it must be your Warlord."),
    "Crew": ("SR", "Battleline", ""),
    "Crawler": ("SR", "Vehicle", ""),
    "Diver": ("SR", "Beast", ""),
    "Ghost": ("SR", "Beast", "On foggy days you cannot include this unit."),
    "Gull": ("SK", "Fly", ""),
    "Gull King": ("SK", "Character,Fly", ""),
    "Whale": ("SK", "Monster", ""),
}  # fmt: skip
FACTIONS = {"SR": "Salt Reavers", "SK": "Sky Kin"}
# By name: detachment points, and its rule.
DETACHMENTS = {
    "Brine Host": (2, "It rains."),
    "Armada": (3, "Your army cannot include any Diver units."),
    "Reef Raiders": (1, "Crawler units from your army gain the Battleline keyword. This detachment has the REEF tag and cannot be taken with another REEF detachment."),
    "Reef Wardens": (1, "This detachment has the REEF tag and cannot be taken with another REEF detachment."),
    "Reef Dancers": (1, "It drizzles."),
    "Gull Friends": (1, "You can include Fly units in your army. The combined points cost of such units cannot exceed 200 points. No FLY models from your army can be your WARLORD."),
}  # fmt: skip
ENHANCEMENTS = {"Barnacle": "false", "Pearl": "false", "Shell": "false", "Coral": "false", "Oar": "true"}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    ids = {name: f"{number:09}" for number, name in enumerate([*UNITS, *DETACHMENTS], 1)}
    site = "https://wahapedia.ru/wh40k11ed/factions"
    loadout = "<b>This model is equipped with:</b> gaff."
    keywords = [f"{ids[name]}|{word}||false" for name, unit in UNITS.items() for word in unit[1].split(",")]
    tables = {
        "Factions": table("id|name|link", (f"{code}|{name}|{site}/{name.lower().replace(' ', '-')}" for code, name in FACTIONS.items())),
        "Datasheets": table("id|name|faction_id|loadout|virtual|is_support", (f"{ids[name]}|{name}|{unit[0]}|{loadout}|false|{str(name == 'Drummer').lower()}" for name, unit in UNITS.items())),
        "Datasheets_keywords": table("datasheet_id|keyword|model|is_faction_keyword", [*keywords, *(f"{ids[name]}|{FACTIONS[unit[0]]}||true" for name, unit in UNITS.items())]),
        "Abilities": table("id|name|faction_id|description", ["000000900|Float||It floats."]),
        "Datasheets_abilities": table("datasheet_id|line|ability_id|model|name|description|type|parameter", (f"{ids[name]}|1|||Way|{unit[2] or 'It floats.'}|Datasheet|" for name, unit in UNITS.items())),
        "Datasheets_unit_composition": table("datasheet_id|line|description", (f"{ids[name]}|1|1 {name}" for name in UNITS)),
        "Datasheets_models_cost": table("datasheet_id|line|description|cost", (f"{ids[name]}|1|1 model|100" for name in UNITS)),
        "Datasheets_wargear": table("datasheet_id|line|line_in_wargear|name|description|range|type|A|BS_WS|S|AP|D", (f"{ids[name]}|1|1|Gaff||Melee|Melee|1|4|3|0|1" for name in UNITS)),
        "Datasheets_options": table("datasheet_id|line|button|description", (f"{ids[name]}|1||None" for name in UNITS)),
        "Datasheets_leader": table("leader_id|attached_id", (f"{ids[name]}|{ids['Crew']}" for name in ("Captain", "Cook", "Pilot", "Drummer"))),
        "Detachments": table("id|faction_id|name|dp|force_disposition", (f"{ids[name]}|SR|{name}|{cost}|Hold the Ford" for name, (cost, _) in DETACHMENTS.items())),
        "Detachment_abilities": table("id|faction_id|name|description|detachment|detachment_id", (f"{ids[name]}|SR|Law of {name}|{text}|{name}|{ids[name]}" for name, (_, text) in DETACHMENTS.items())),
        "Enhancements": table("faction_id|name|id|cost|detachment|detachment_id|upgrade|description", (f"SR|{name}|{at + 1:012}|5|Brine Host|{ids['Brine Host']}|{upgrade}|Salt Reavers unit only. It shines." for at, (name, upgrade) in enumerate(ENHANCEMENTS.items()))),
    }  # fmt: skip
    folder = tmp_path_factory.mktemp("reavers")
    return warsheet.load(
        build(folder / "output", write(folder / "raw", {f"{name}.csv": text for name, text in tables.items()}))
    )


def army(data, units, detachments="Brine Host", size="Strike Force (2000 points)"):
    """Commas part the units, and a slash starts each line below one. A `+` joins those of an attached unit."""
    lines = ["Salt Reavers", detachments, "Force Dispositions: Hold the Ford", size]
    for at, group in enumerate(units.split(", ")):
        members = group.split(" + ")
        lines.append(f"Attached unit {at}" if members[1:] else "OTHER DATASHEETS")
        for member in members:
            name, *marks = member.split("/")
            role = "Bodyguard" if name == "Crew" else "Leader"
            marks = [mark if mark == "Warlord" else f"Enhancement: {mark}" for mark in marks]
            marks += [f"Attached as: {role}"] if members[1:] else []
            lines += [f"{name} (100 points)", "• 1x Gaff", *(f"• {mark}" for mark in marks)]
    return warsheet.check_roster("\n".join(lines), data)


LED, INCURSION = "Captain/Warlord", "Incursion (1000 points)"


@pytest.mark.parametrize(
    ("arguments", "verdict", "words"),
    [
        ((LED + 3 * ", Crawler" + 6 * ", Crew",), "legal", ""),
        ((LED + 4 * ", Crawler",), "illegal", "4 of Crawler; the most is 3"),
        ((LED + 7 * ", Crew",), "illegal", "7 of Crew; the most is 6"),
        ((LED + 6 * ", Crawler", "Reef Raiders"), "legal", ""),
        ((LED + 3 * ", Crawler", "Brine Host", INCURSION), "illegal", "the most is 2"),
        ((LED + 3 * ", Crawler", "Brine Host", ""), "unknown", "names no battle size"),
        ((LED + 4 * ", Crawler", "Brine Host", ""), "illegal", "the most is 3"),
        ((LED + 4 * ", Crew" + 2 * ", Crawler, Diver, Pilot", "Brine Host", INCURSION), "illegal", "1,100 points"),
        ((LED, "Brine Host", "Onslaught (3000 points)"), "unknown", "limits of Onslaught"),
        ((LED, "Armada", INCURSION), "legal", ""),
        ((LED, "Brine Host and Reef Raiders", INCURSION), "illegal", "3 detachment points"),
        ((LED, "Reef Raiders and Reef Wardens"), "illegal", "the tag REEF"),
        ((LED, "Reef Raiders and Reef Dancers"), "unknown", "share a tag"),
        ((LED, "Gull Friends and Gull Friends"), "illegal", "taken twice"),
        ((f"{LED}, Diver", "Armada"), "illegal", "cannot include DIVER"),
        (("Captain",), "illegal", "no Warlord"),
        (("Captain, Tin Giant",), "unknown", "no Warlord"),
        ((f"{LED}, Pilot/Warlord",), "illegal", "2 Warlords"),
        (("Crew/Warlord",), "illegal", "only a CHARACTER"),
        (("Cook/Warlord",), "illegal", "Cook cannot be the Warlord"),
        ((f"{LED}, Admiral",), "illegal", "Admiral must be the Warlord"),
        (("Admiral/Warlord, Admiral",), "illegal", "the most is 1"),
        ((f"{LED}/Pearl, Pilot/Pearl",), "illegal", "only 1 of Pearl"),
        ((f"{LED}/Pearl, Pilot/Shell, Cook/Coral" + 3 * ", Crew/Oar",), "legal", ""),
        ((LED + 4 * ", Crew/Oar",), "illegal", "only 3 of Oar"),
        ((f"{LED}/Pearl, Pilot/Shell, Cook/Coral, Cook/Barnacle, Crew/Oar",), "illegal", "5 enhancements"),
        ((f"{LED}/Pearl + Crew/Oar",), "illegal", "an attached unit can have only one"),
        ((f"{LED}, Drummer",), "illegal", "must be attached"),
        ((f"{LED} + Drummer + Pilot + Crew",), "legal", ""),
        ((f"{LED} + Cook + Crew",), "illegal", "no room for another leader"),
        ((f"{LED}, Gull, Gull", "Gull Friends"), "legal", ""),
        ((f"{LED}, Gull, Gull, Gull", "Gull Friends"), "illegal", "at most 200 points of allied FLY"),
        (("Gull King/Warlord, Crew", "Gull Friends"), "illegal", "cannot be the Warlord"),
        ((f"{LED}, Gull",), "illegal", "needs Law of Gull Friends"),
        ((f"{LED}, Whale", "Gull Friends"), "illegal", "no rule lets it join"),
        ((f"{LED}, Ghost",), "unknown", "its wording is not known"),
    ],
)
def test_a_40k_army(data, arguments, verdict, words):
    roster = army(data, *arguments)
    said = str((roster.problems, faults(roster)))
    assert (roster.game, roster.verdict) == ("wh40k-11e", verdict) and words in said, said


@pytest.fixture(scope="module")
def fen(tmp_path_factory):
    return warsheet.load(fenland(tmp_path_factory.mktemp("fenland")))


WITCH = "Bog Witch (120); • General"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Bog Witch (120)", "no general"),
        (f"{WITCH}; Regiment 1; {WITCH}", "2 generals"),
        (f"Bog Witch (120); Auxiliary Units; {WITCH}", "must lead one"),
        (WITCH + 5 * "; Regiment 1; Punt Pilot (80)", "6 regiments"),
        (WITCH + 2 * "; Regiment 1; Old Gurgle, the Drowned King (300); The Bailers", "is UNIQUE"),
        (f"{WITCH}; • Jar of Midges; Punt Pilot (80); • Rusty Kettle", "only 1 from Things Dredged Up"),
        (f"{WITCH}; Auxiliary Units; 15x Great Newt (3000)", "3,120 points; the most is 3,000"),
    ],
)
def test_a_fault_in_an_age_of_sigmar_army(fen, body, words):
    roster = fen_army(fen, body)
    assert roster.verdict == "illegal" and words in str((roster.problems, faults(roster)))
