"""`warsheet export --format 40kdc`, judged by the community's own package."""

from importlib.resources import files

import pytest
from wh40kdc.validator import create_validator

from tests.support import RAW, build, read_json, records, run
from warsheet.export.kdc.units import convert_unit
from warsheet.export.kdc.values import DoesNotFit
from warsheet.export.kdc.weapons import convert_weapon
from warsheet.games.wh40k.kdc import CATALOGUE, FACTION_IDS, NEED_TARGET, NEED_THRESHOLD, NEED_VALUE

UNIT = "wh40k-10e/lantern-wardens/unit/lantern-guard"


def check_export(dataset, folder):
    """The ids of the units that the validator accepts with all their weapons, and the report's gaps."""
    run("export", dataset, "--format", "40kdc", "-o", folder)
    validator, gaps = create_validator(), read_json(folder / "report.json")["gaps"]
    accepted = set()
    for path in folder.glob("*/*/units.json"):
        weapons = read_json(path.with_name("weapons.json"))
        units = read_json(path)
        for kind, entries in (("unit", units), ("weapon", weapons)):
            assert len({entry["id"] for entry in entries}) == len(entries)
            assert [(e["id"], errors) for e in entries if (errors := validator.validate_target(kind, e))] == []
        assert {id_ for unit in units for id_ in unit.get("weapon_ids", ())} == {weapon["id"] for weapon in weapons}
        accepted |= {unit["external_refs"][0]["id"] for unit in units}
    left_out = {gap["record"] for gap in gaps if gap["what"] == "unit"}
    assert accepted ^ left_out == {id_ for id_ in records(dataset) if id_.split("/")[2] == "unit"}
    return accepted - {gap["record"] for gap in gaps if gap["what"] == "weapon"}, gaps


@pytest.fixture
def unit(samples):
    return records(samples)[UNIT]


def number(text):
    return {"text": text, "number": int(text.rstrip("+"))}


def price(models, cost, **others):
    empty = dict.fromkeys(("models_maximum", "copies", "wargear", "condition"))
    return empty | {"text": f"{models} models", "kind": "unit", "models": models, "cost": cost} | others


def test_the_validator_accepts_98_percent_of_real_units_with_their_weapons(export_dataset, tmp_path):
    dataset = export_dataset("wh40k-10e-2026-06-13")
    whole, _ = check_export(dataset, tmp_path / "kdc")
    units = sum(id_.split("/")[2] == "unit" for id_ in records(dataset))
    print(f"{len(whole)} of {units} units are accepted with all their weapons")
    assert len(whole) >= 0.98 * units > 0


def test_both_editions_are_written_and_warscrolls_reported(samples, tmp_path):
    whole, gaps = check_export(samples, tmp_path / "kdc")
    assert {id_.split("/")[0] for id_ in whole} == {"wh40k-10e", "wh40k-11e"}
    assert {gap["record"].split("/")[0] for gap in gaps if gap["what"] == "unit"} == {"aos-4e"}


def test_a_dataset_without_text_gives_the_same_units(samples, tmp_path):
    check_export(samples, tmp_path / "whole")
    check_export(build(tmp_path / "output", RAW, "--no-text"), tmp_path / "bare")
    units = "wh40k-10e/lantern-wardens/units.json"
    assert read_json(tmp_path / "bare" / units) == read_json(tmp_path / "whole" / units)


def test_age_of_sigmar_alone_is_refused(tmp_path):
    dataset = build(tmp_path / "output", RAW / "export-aos-4e")
    assert "no Warhammer 40,000" in run("export", dataset, "--format", "40kdc", "-o", tmp_path / "kdc", expect=1).stderr


def test_our_vocabulary_is_the_packages():
    bundle = read_json(files("wh40kdc") / "_bundle.json")
    parameters = {keyword["id"]: keyword["required_parameters"] for keyword in bundle["weapon_keywords"]}
    needed = {"value": NEED_VALUE, "target_keyword": NEED_TARGET, "threshold": NEED_THRESHOLD}
    for keyword in CATALOGUE:
        assert set(parameters[keyword]) == {name for name, keywords in needed.items() if keyword in keywords}, keyword
    assert set(FACTION_IDS.values()) <= {faction["id"] for faction in bundle["factions"]}


def against(status="parsed", **saves):
    return {kind: saves.get(kind) and number(saves[kind]) for kind in ("ranged", "melee", "psychic")} | {
        "status": status
    }


@pytest.mark.parametrize(
    ("condition", "read", "expected"),
    [
        (None, None, {"invuln_sv": 5}),
        ("Against ranged attacks only", against(ranged="5+"), {"invuln_sv_ranged": 5}),
        ("4+ against melee attacks", against(ranged="5+", melee="4+"), {"invuln_sv_ranged": 5, "invuln_sv_melee": 4}),
        ("Against Psychic attacks only", against(psychic="5+"), {}),
        ("Warden model only.", against("unparsed"), {}),
        ("[…]", None, {}),
    ],
)
def test_an_invulnerable_save_keeps_its_condition_or_is_reported(unit, condition, read, expected):
    save = {"invulnerable_save": number("5+"), "invulnerable_save_condition": condition, "invulnerable_against": read}
    unit["models"][0] |= save
    converted, gaps = convert_unit(unit, {})
    assert {key: value for key, value in converted["profiles"][0].items() if "invuln" in key} == expected
    assert any(gap.field == "invuln_sv" for gap in gaps) == (not expected)


def test_no_11th_edition_unit_is_lost_to_an_objective_control_of_none(export_dataset, tmp_path):
    _, gaps = check_export(export_dataset("wh40k-11e-2026-08-partial"), tmp_path / "kdc")
    assert [gap for gap in gaps if gap["what"] == "unit" and "objective_control" in gap["reason"]] == []
    assert any((gap["what"], gap["field"]) == ("convention", "OC") for gap in gaps)


def test_an_objective_control_of_none_is_zero(unit):
    unit["models"][0]["objective_control"] = {"text": "-"}
    converted, gaps = convert_unit(unit, {})
    assert converted["profiles"][0]["OC"] == 0
    assert ("convention", "OC") in {gap[:2] for gap in gaps}


@pytest.mark.parametrize(
    ("printed", "base"),
    [
        ("32mm", {"shape": "round", "diameter": 32}),
        ("32mm flying base", {"shape": "flying-base", "size": "small", "diameter": 32, "draft": True}),
        ("60mm flying base", {"shape": "flying-base", "size": "large", "diameter": 60, "draft": True}),
        ("120 x 92mm flying base", {"shape": "oval", "width": 120, "length": 92}),
    ],
)
def test_a_flying_base_has_its_size_or_is_an_oval(unit, printed, base):
    for model in unit["models"]:
        model |= {"base_size": printed, "base_size_note": None}
    assert convert_unit(unit, {})[0]["base_size_mm"] == base


def test_prices_go_where_they_apply(unit):
    unit["points"] = [
        price(5, 80, copies={"first": 3, "last": None}),
        price(5, 95, condition="Assigned Agent"),
        price(None, 10, kind="wargear", wargear="Pike"),
        price(None, 30, kind="extra"),
    ]
    converted, gaps = convert_unit(unit, {"Pike": ["pike-guard"]})
    assert converted["points"] == [{"models": 5, "cost": 80, "unit_count_min": 3, "unit_count_max": None}]
    assert converted["allied_points"] == [{"host_faction": "imperium", "models": 5, "cost": 95}]
    assert converted["wargear_costs"] == [{"item_id": "pike-guard", "cost": 10}]
    assert ["30 points" in gap.reason for gap in gaps if gap.field == "points"] == [True]


def test_two_prices_for_one_size_give_none(unit):
    unit["points"] = [price(5, 80), price(10, 135), price(10, 150)]
    converted, gaps = convert_unit(unit, {})
    assert "points" not in converted and "points" in {gap.field for gap in gaps}


def test_a_weapons_values_and_abilities_are_carried_over_or_reported():
    def ability(name, value=None, keywords=None, negated=False):
        condition = keywords and {"keywords": keywords, "negated": negated}
        return {"text": name, "name": name, "value": value and number(value), "condition": condition}

    profile = {
        "name": None,
        "roll": None,
        "range": number("12"),
        "attacks": {"text": "2D6+1", "dice": {"count": 2, "sides": 6, "bonus": 1}},
        "skill": {"text": "N/A"},
        "strength": number("4"),
        "armour_penetration": number("-1"),
        "damage": number("2"),
        "abilities": [
            ability("Anti", "4+", ["FLY"]),
            ability("Lethal Hits", keywords=["MONSTER"], negated=True),
            ability("Hunter", keywords=["MONSTER"]),
            ability("Dazzling"),
        ],
    }
    weapon = {"name": "Lamp", "kind": "ranged", "profiles": [profile]}
    converted, (gap,) = convert_weapon(weapon)
    assert converted["profiles"] == [
        {
            "name": "Lamp",
            "range": 12,
            "stats": {"A": "2D6+1", "BS": None, "S": 4, "AP": -1, "D": 2},
            "keywords": [
                {"keyword_id": "anti", "parameters": {"target_keyword": "Fly", "threshold": 4}},
                {"keyword_id": "lethal-hits", "parameters": {"excluded_target_keywords": ["Monster"]}},
                {"keyword_id": "hunter", "parameters": {"target_keyword": "Monster"}},
            ],
        }
    ]
    assert "Dazzling" in gap.reason
    profile["strength"] = {"text": "*"}
    with pytest.raises(DoesNotFit, match="strength"):
        convert_weapon(weapon)
