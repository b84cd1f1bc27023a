"""What an Age of Sigmar army is built from, as data."""

import pytest
from benchmarks.rosters import regiment_options

import warsheet
from tests.fenland import fenland
from tests.support import diagnostics, read_json


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return fenland(tmp_path_factory.mktemp("fenland"))


@pytest.fixture(scope="module")
def dataset(folder):
    return warsheet.load(folder)


def slots(unit):
    return [
        (slot.minimum, slot.maximum, [(clause.all_of, clause.none_of) for clause in slot.keywords.clauses])
        for slot in unit.regiment_slots
    ]


def test_regiment_options_have_a_count_and_a_test(dataset):
    assert slots(dataset.get("Bog Witch")) == [
        (0, 1, [(["FEN GUIDE"], []), (["OLD GURGLE, THE DROWNED KING"], [])]),
        (0, 1, [(["MONSTER"], ["HERO"])]),
        (0, None, [(["MIREFOLK", "INFANTRY"], ["HERO"])]),
    ]
    assert slots(dataset.get("Old Gurgle, the Drowned King")) == [
        (1, 1, [(["THE BAILERS"], [])]),
        (0, None, [(["MIREFOLK"], ["MONSTER", "HERO"])]),
    ]


def test_an_unknown_word_in_an_option_is_reported(folder, dataset):
    assert [slot.status for slot in dataset.get("Heron Lord").regiment_slots] == ["partial", "unparsed"]
    assert sum("Heron Lord" in entry["message"] for entry in diagnostics(folder, "unparsed")) == 2


def test_only_heroes_have_regiment_options(dataset):
    assert dataset.get("Reed Stalkers").regiment_options is None
    assert dataset.get("Punt Pilot").regiment_options == dataset.get("Punt Pilot").regiment_slots == []


def test_notes_say_whom_a_hero_can_join(dataset):
    assert dataset.get("Punt Pilot").joins_as == ["FEN GUIDE"]
    assert dataset.get("Heron Lord").joins_heroes == ["aos-4e/mirefolk/unit/old-gurgle-the-drowned-king"]
    assert dataset.get("Bog Witch").joins_as == dataset.get("Bog Witch").joins_heroes == []


def test_legends_are_marked_by_their_note_and_not_before_their_day(dataset):
    assert [unit.name for unit in dataset.all(warsheet.Warscroll) if unit.legends is not False] == ["Leech Swarm"]
    assert dataset.get("Punt Pilot").legends_from == "2031-06-01"


def test_a_note_or_the_core_rules_overrule_reinforcement(folder, dataset):
    assert [unit.name for unit in dataset.all(warsheet.Warscroll) if unit.reinforceable] == ["Reed Stalkers"]
    assert any("Leech Swarm cannot be reinforced" in entry["message"] for entry in diagnostics(folder, "inferred"))


def test_weapon_options(dataset):
    def shape(option):
        choices = [choice.items for choice in option.choices]
        return option.required, option.models, option.per_models, option.champion, option.replaces, choices

    assert list(map(shape, dataset.get("Reed Stalkers").weapon_options)) == [
        (False, 2, 5, False, ["Eel Spear"], [["Hook and Line"]]),
        (False, 1, 5, False, ["Blowpipe", "Eel Spear"], [["Mud Maul"]]),
    ]
    assert list(map(shape, dataset.get("Great Newt").weapon_options)) == [
        (True, None, None, None, [], [["Sticky Tongue"], ["Tail Club"]])
    ]
    assert dataset.get("Bog Witch").weapon_options == []


def test_a_regiment_of_renown_names_its_units_by_id(dataset):
    regiment = dataset.get("The Eel Catchers")
    assert [(line.id.rpartition("/")[2], line.copies, line.unit_size) for line in regiment.units] == [
        ("punt-pilot", 1, 1),
        ("reed-stalkers", 2, 10),
        ("great-newt", 2, 1),
        ("leech-swarm", 1, 3),
    ]
    assert regiment.notes.startswith("Every unit in this")


def test_the_real_export(export_dataset):
    folder = export_dataset("aos-4e-2026-05-26")
    dataset = warsheet.load(folder)
    units = dataset.all(warsheet.Warscroll)
    assert regiment_options(dataset).percent >= 97
    assert all("HERO" in unit.keywords for unit in units if unit.regiment_options is not None)
    assert all(unit.legends is not None for unit in units) and dataset.get("Athol Khul").legends
    assert dataset.get("Zikkit’s Tunnelpack").reinforceable is False
    assert all(line.id for regiment in dataset.all(warsheet.Regiment) for line in regiment.units)
    armies = {
        name: read_json(folder / "aos-4e" / f"{name}.json")["faction"]["army"] for name in ("endless-spells", "skaven")
    }
    assert armies == {"endless-spells": False, "skaven": True}
