"""Values that the 40k export states in a roundabout or misleading way."""

import pytest

import warsheet
from tests.support import build, diagnostics, records
from warsheet.army.eligibility import may_bear

COLUMNS = {
    "Factions": "id|name",
    "Last_update": "last_update",
    "Abilities": "id|name|faction_id|description",
    "Datasheets": "id|name|faction_id",
    "Datasheets_abilities": "datasheet_id|ability_id|name|description|type|parameter",
    "Datasheets_keywords": "datasheet_id|keyword|is_faction_keyword",
    "Datasheets_wargear": "datasheet_id|name|description|range|type|A|BS_WS|S|AP|D",
    "Detachments": "id|faction_id|name|dp|force_disposition",
    "Detachment_abilities": "id|faction_id|name|detachment|description",
    "Enhancements": "id|faction_id|name|detachment|description",
    "Enhancements_wargear": "enhancement_id|line|line_in_wargear|dice|name|description|range|type|A|BS_WS|S|AP|D",
    "Stratagems": "id|faction_id|name|type|cp_cost|detachment|description",
}
TABLES = {
    "Factions": ["GC|Genestealer Cults", "SM|Space Marines"],
    "Abilities": ["081|Union Dues|GC|Each cart pays into the pot.", "082|Damaged||It limps."],
    "Datasheets": ["001|Slate Hauler|GC", "002|Foreman|GC", "003|Hired Clerk|GC", "004|Lamp Knight|SM", "005|Pony|GC"],
    "Datasheets_abilities": [
        "001|081|||Faction|1",
        "001|082|||Core|5",
        "005||Stubborn|This model cannot be given Enhancements.|Datasheet|",
    ],
    "Datasheets_keywords": [
        *(f"00{number}|Genestealer Cults|true" for number in (1, 2, 3, 5)),
        *(f"00{number}|Character|false" for number in (2, 3, 5)),
        "001|Vehicle|false",
        "003|Astra Militarum|true",
        "004|Adeptus Astartes|true",
        "004|Salamanders|true",
    ],
    "Datasheets_wargear": ["001|Сhip cannon|sustained hits 1. twin-linked|24|Ranged|2|4|6|-1|2"],
    "Detachments": ["061|GC|Deep Pit|2|Take and Hold, Disruption", "062|SM|Lamp Watch|1|Disruption"],
    "Detachment_abilities": [
        "071|GC|Work Rota|Deep Pit|Dig. This detachment has the MINES tag and cannot be taken with another.",
        "072|SM|Wicks|Lamp Watch|Your army can include Salamanders units, but it cannot include any other Chapter.",
    ],
    "Enhancements": [
        "091|GC|Hard Hat (one per army)|Deep Pit|GENESTEALER CULTS model only. It is safe.",
        "092|GC|Old Pick|Deep Pit|This model has the following weapon:",
    ],
    "Stratagems": [
        "051|GC|DIG IN|Deep Pit Stratagem|1|Deep Pit|WHEN: Any phase. TARGET: One GENESTEALER CULTS unit. EFFECT: Dig.",
        "052|GC|SIDESTEP|||Army Rules|It steps aside.",
    ],
}
OWN = "wh40k-11e/genestealer-cults"


def write_export(folder, tables):
    folder.mkdir()
    for name, rows in tables.items():
        (folder / f"{name}.csv").write_text("".join(f"{row}|\n" for row in (COLUMNS[name], *rows)), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    return warsheet.load(build(folder / "output", write_export(folder / "export", TABLES)))


def test_an_ally_lacks_its_hosts_keyword(dataset):
    clerk, foreman = dataset.get("Hired Clerk"), dataset.get("Foreman")
    assert (clerk.ally, clerk.faction_keywords, foreman.ally) == (True, ["ASTRA MILITARUM"], False)
    assert [len(dataset.stratagems_for(unit, "Deep Pit")) for unit in (clerk, foreman)] == [0, 1]


def test_who_may_bear_an_enhancement(dataset):
    units = [dataset.get(name) for name in ("Foreman", "Slate Hauler", "Hired Clerk", "Pony")]
    assert [may_bear(dataset.get("Hard Hat"), unit) for unit in units] == [True, False, False, False]
    assert may_bear(dataset.get("Old Pick"), units[0]) is None


def test_chapters(dataset):
    chapters = [dataset.get(name).chapter for name in ("Lamp Knight", "Lamp Watch", "Foreman", "Deep Pit")]
    assert chapters == ["SALAMANDERS", "SALAMANDERS", None, None]


def test_misprints_in_a_weapon(dataset):
    (weapon,) = dataset.get("Slate Hauler").weapons
    assert weapon.name == "Chip cannon"
    assert [ability.text for ability in weapon.profiles[0].abilities] == ["Sustained Hits 1", "Twin-linked"]


def test_parameters_of_shared_abilities(dataset):
    hauler = dataset.get("Slate Hauler")
    dues = hauler.abilities[1]
    assert (dues.base_name, dues.value.number, dues.rule) == ("Union Dues", 1, f"{OWN}/rule/union-dues")
    assert (hauler.damaged.minimum, hauler.damaged.maximum) == (1, 5)


def test_dispositions_tags_and_limits(dataset):
    pit = dataset.get("Deep Pit")
    assert (pit.force_dispositions, pit.exclusive_tags) == (["Take and Hold", "Disruption"], ["MINES"])
    assert dataset[f"{OWN}/enhancement/deep-pit/hard-hat"].limit_per_army == 1


def test_the_heading_army_rules_is_no_detachment(dataset):
    assert dataset[f"{OWN}/rule/sidestep"].detachment is None
    assert {one.name for one in dataset.all(warsheet.Detachment)} == {"Deep Pit", "Lamp Watch"}


def test_an_enhancements_weapon_is_read_or_is_a_hole(dataset, tmp_path):
    assert dataset.get("Old Pick").text.endswith("weapon: […]") and dataset.get("Old Pick").weapons is None
    armed = TABLES | {"Enhancements_wargear": ["092|1|1||Old pick|lance|Melee|Melee|3|2|6|-2|D3"]}
    output = build(tmp_path / "output", write_export(tmp_path / "export", armed))
    pick = warsheet.load(output).get("Old Pick", warsheet.Enhancement)
    (weapon,) = pick.weapons
    assert (weapon.name, weapon.kind, weapon.profiles[0].skill.text) == ("Old pick", "melee", "2+")
    assert pick.bearer_keywords.status == "parsed" and diagnostics(output, "hole") == []


def test_a_renamed_unit_is_one_record_even_if_another_takes_its_name(tmp_path):
    def export(year, *units):
        tables = {"Factions": ["QF|Quarry Folk"], "Last_update": [f"{year}-06-01 10:00:00"], "Datasheets": units}
        return write_export(tmp_path / str(year), tables)

    old = export(2025, "001|Slate Hauler|QF", "002|Foreman|QF")
    new = export(2026, "001|Slate Haulers|QF", "002|Foreman (Legendary)|QF", "003|Foreman|QF")
    units = records(build(tmp_path / "output", old, new))
    rows = {id_.rpartition("/")[2]: unit["wahapedia_id"] for id_, unit in units.items()}
    assert rows == {"slate-haulers": "001", "foreman-legendary": "002", "foreman": "003"}
