"""Compositions, loadouts and options as data."""

import pytest

from tests.cards import RANGED, card
from tests.support import build, diagnostics, write
from warsheet.derive.wargear.drones import drones
from warsheet.derive.wargear.loadouts import loadout
from warsheet.derive.wargear.options.grammar import parse_option
from warsheet.derive.wargear.own_names import OwnNames
from warsheet.model.drafts import OptionLine
from warsheet.normalise.composition import composition
from warsheet.normalise.option_lines import group_options

NAMES = ("Glim rifle", "Laspistol", "Lamp hook", "Oil thrower", "Rope and grapnel", "Twin hooks", "Trimmer’s tools")
MODELS = composition(("1 Wick Sergeant and 4-9 Watchmen",))[0].model_dump()["models"]
OWN_NAMES = OwnNames("Watch", [{"name": name} for name in NAMES], [], MODELS)


def test_composition():
    lines = composition(
        ("1 Wick Sergeant and 4-9 Watchmen", "OR", "1 Old Tam – EPIC HERO", "10 MODELS MAXIMUM", "Some more")
    )
    assert [(line.alternative, [(m.name, m.minimum, m.maximum) for m in line.models]) for line in lines[:2]] == [
        (1, [("Wick Sergeant", 1, 1), ("Watchmen", 4, 9)]),
        (2, [("Old Tam", 1, 1)]),
    ]
    assert (lines[1].models[0].keywords, lines[2].unit_maximum, lines[3].status) == (["EPIC HERO"], 10, "unparsed")


def items(listed):
    return [(item.count, item.name) for item in listed]


def test_loadouts():
    parsed = loadout("Every other Watchman is equipped with: las pistol; 2 lamp hooks; rope and grapnel.", OWN_NAMES)
    assert (parsed.status, parsed.models, parsed.count, parsed.others) == ("parsed", ["Watchmen"], None, True)
    assert items(parsed.items) == [(1, "Laspistol"), (2, "Lamp hook"), (1, "Rope and grapnel")]


@pytest.mark.parametrize(
    ("subject", "models"),
    [
        ("The Wick Sergeant and every Watchman", ["Wick Sergeant", "Watchmen"]),
        ("Every Watchman and Sergeant", ["Watchmen", "Wick Sergeant"]),
        ("Every Lantern Watchman", ["Watchmen"]),
        ("The Stranger and every Watchman", None),
        ("On a feast day, 1 Watchman", None),
        ("Every mounted Watchman", None),
    ],
)
def test_no_word_before_a_models_name_is_passed_over(subject, models):
    parsed = loadout(f"{subject} is equipped with: laspistol.", OWN_NAMES)
    assert (parsed.models, parsed.status) == (models, "parsed" if models else "partial")


def test_a_model_has_one_name_in_all_alternatives():
    lines = composition(("1 Wick Sergeant and 4 Watchmen", "OR", "2 Wick Sergeants and 8 Watchmen"))
    assert [line.models[0].name for line in lines] == ["Wick Sergeant", "Wick Sergeant"]


def option(*lines):
    (text,) = group_options(tuple(map(OptionLine, lines))).options
    return parse_option(text, OWN_NAMES)


@pytest.mark.parametrize(
    ("sentence", "models", "limit", "replaces", "gains"),
    [
        ("The Sergeant’s glim rifle and lamp hook can be replaced with 1 twin hooks.", ["Wick Sergeant"], ("one", 1, None),
         [(None, "Glim rifle"), (None, "Lamp hook")], [(1, "Twin hooks")]),
        ("For every 5 models in this unit, up to two Watchmen can each replace their glim rifle with 1 oil thrower.",
         ["Watchmen"], ("up_to", 2, 5), [(None, "Glim rifle")], [(1, "Oil thrower")]),
        ("Any number of models can each be equipped with 1 rope and grapnel and 1 trimmer’s tool.", [], ("any", None, None),
         [], [(1, "Rope and grapnel"), (1, "Trimmer’s tools")]),
        ("All of the models in this unit can each have their lamp hook replaced with 2 laspistols.", [], ("all", None, None),
         [(None, "Lamp hook")], [(2, "Laspistol")]),
        ("2 of this model’s glim rifles can be replaced with 1 oil thrower.", [], ("one", 1, None), [(2, "Glim rifle")],
         [(1, "Oil thrower")]),
    ],
)  # fmt: skip
def test_options(sentence, models, limit, replaces, gains):
    parsed = option(sentence)
    assert (parsed.status, parsed.models, tuple(parsed.limit.model_dump().values())) == ("parsed", models, (*limit, []))
    assert (items(parsed.replaces), [items(choice.items) for choice in parsed.choices]) == (replaces, [gains])


def test_an_option_says_which_models_count_and_that_it_is_for_others():
    parsed = option("For every 4 Watchmen in this unit, up to 2 other Watchmen can each be equipped with 1 laspistol.")
    assert (parsed.status, parsed.models, parsed.others) == ("parsed", ["Watchmen"], True)
    assert parsed.limit.model_dump() == {"kind": "up_to", "count": 2, "per_models": 4, "counted": ["Watchmen"]}
    assert option("On a feast day, 1 Watchman can be equipped with 1 laspistol.").status == "unparsed"


def test_a_list_with_a_footnote_and_no_duplicates():
    parsed = option(
        "This model’s lamp hook can be replaced with 1 twin hooks, or two different weapons from the following list:",
        "1 laspistol",
        "1 oil thrower*",
        "* Maximum one per model.",
    )
    assert (parsed.status, parsed.picks_minimum, parsed.picks_maximum, parsed.no_duplicates) == ("parsed", 2, 2, True)
    assert [(choice.picks, [c.kind for c in choice.conditions]) for choice in parsed.choices] == [
        (2, []),
        (1, []),
        (1, ["max_per_model"]),
    ]


def test_conditions():
    parsed = option("If this unit contains 10 or more models, 1 Watchman equipped with a glim rifle can be equipped with "
                    "1 laspistol (that model’s glim rifle cannot be replaced).")  # fmt: skip
    assert {condition.kind: condition.minimum for condition in parsed.conditions} == {
        "unit_size": 10,
        "equipped": None,
        "cannot_replace": None,
    }


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (["This model can be equipped with 1 twin glim rifle."], "partial"),
        (["This model can be equipped with 1 laspistol on Tuesdays."], "partial"),
        (["The Captain can be equipped with 1 laspistol."], "partial"),
        (["This model can be equipped with 1 laspistol.*"], "partial"),
        (["This model can be equipped with 1 laspistol.*", "* Only if it rains."], "partial"),
        (["This model can be equipped with one of the following:"], "unparsed"),
        (["Two Watchmen can form a ladder team."], "unparsed"),
    ],
)
def test_a_word_that_is_not_accounted_for_is_not_parsed(lines, status):
    assert option(*lines).status == status


def test_none_is_no_option():
    assert group_options((OptionLine("None"),)) == ([], [], [])


def deeds(parsed):
    return [(items(choice.replaces or ()), items(choice.items)) for choice in parsed.choices]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["This model can be equipped with 1 oil thrower or can replace 1 glim rifle with 1 oil thrower."],
         [([], [(1, "Oil thrower")]), ([(1, "Glim rifle")], [(1, "Oil thrower")])]),
        (["Up to 2 Watchmen can each have their lamp hook replaced with 1 twin hooks, or can be equipped with one of "
          "the following:", "1 laspistol", "1 oil thrower"],
         [([(None, "Lamp hook")], [(1, "Twin hooks")]), ([], [(1, "Laspistol")]), ([], [(1, "Oil thrower")])]),
        (["The Sergeant can do one of the following:", "Replace its lamp hook with 1 twin hooks.",
          "Be equipped with 1 laspistol."],
         [([(None, "Lamp hook")], [(1, "Twin hooks")]), ([], [(1, "Laspistol")])]),
        (["1 Watchman can have its laspistol and lamp hook or its glim rifle replaced with 1 oil thrower."],
         [([(None, "Laspistol"), (None, "Lamp hook")], [(1, "Oil thrower")]),
          ([(None, "Glim rifle")], [(1, "Oil thrower")])]),
        (["This model’s glim rifle can be replaced with equipped with 1 oil thrower."], [([], [(1, "Oil thrower")])]),
        (["This model’s glim rifle can be replaced with one 1 oil thrower."], [([], [(1, "Oil thrower")])]),
        (["2 models can each have their glim rifle can be replaced with 1 oil thrower."], [([], [(1, "Oil thrower")])]),
        (["This model can be equipped with one of", "the following:", "1 laspistol"], [([], [(1, "Laspistol")])]),
        (["This model’s glim rifle can be replaced with:", "1 laspistol and 1 lamp hook", "1 oil thrower"],
         [([], [(1, "Laspistol"), (1, "Lamp hook")]), ([], [(1, "Oil thrower")])]),
    ],
)  # fmt: skip
def test_each_choice_with_what_it_alone_gives_up(lines, expected):
    parsed = option(*lines)
    assert (parsed.status, deeds(parsed)) == ("parsed", expected)


def test_an_option_that_is_cut_off_has_no_item():
    parsed = option("This model can be equipped with one of")
    assert (parsed.status, parsed.choices) == ("unparsed", [])


def test_a_ranged_weapon_is_any_of_the_units():
    (parsed,) = card("1 model’s ranged weapon can be replaced with 1 flare gun.").options
    assert (parsed.status, parsed.replaces_one_of) == ("parsed", True)
    assert [item.name for item in parsed.replaces] == list(RANGED)


def test_a_choice_is_parsed_beside_one_that_is_not():
    parsed = option("This model can be equipped with one of the following:", "1 laspistol", "1 moon cannon")
    assert (parsed.status, [choice.status for choice in parsed.choices]) == ("partial", ["parsed", "partial"])
    unclear = option("This model can be equipped with:", "1 laspistol", "1 oil thrower")
    assert [choice.status for choice in unclear.choices] == ["partial", "partial"]


@pytest.mark.parametrize(
    ("written", "name", "inferred_from"),
    [
        ("Ember", "Ember pistol", "Ember"),
        ("oil thrauer", "Oil thrower", "oil thrauer"),
        ("brass flare gun", "Flare gun", "brass flare gun"),
        ("oilthrower", "Oil thrower", None),
        ("rattle", "Rattle", None),
        ("Rattle (Aura)", "Rattle", None),
    ],
)
def test_a_misprinted_name_is_inferred_and_marked(written, name, inferred_from):
    (line,) = card(loadouts=(f"Every model is equipped with: {written}; lamp hook.",)).loadouts
    assert (line.status, line.items[0].name, line.items[0].inferred_from) == ("parsed", name, inferred_from)


@pytest.mark.parametrize(
    "sentences",
    [
        ["This model can be equipped with 1 rifle."],  # the glim rifle is accounted for
        ["This model can be equipped with 1 gun."],  # two would fit
        ["This model can be equipped with 1 moon thrower."],
        ["This model can be equipped with 1 oil thrower at dusk."],
        ["This model’s thrower can be replaced with 1 flare gun."],  # no model has one to give up
        ["1 model equipped with a torch or lamp hook can be equipped with 1 flare gun."],
        ["This model can be equipped with 1 thrower.", "Two Watchmen can share 1 oil thrower."],
    ],
)
def test_a_name_is_not_inferred_without_evidence(sentences):
    assert card(*sentences, ranged=(*RANGED, "Net gun")).options[0].status == "partial"


def test_what_is_given_up_is_inferred_from_what_is_carried():
    (parsed,) = card("The Sergeant’s rifle can be replaced with 1 flare gun.").options
    assert (parsed.status, parsed.replaces[0].name) == ("parsed", "Glim rifle")


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("For every 5 models in the unit, 1 Watchman is", {"models": ["Watchmen"], "count": 1, "per_models": 5}),
        ("If the unit contains 10 models, 1 Watchman is", {"count": 1, "unit_minimum": 10, "unit_maximum": 10}),
        ("The Wick Sergeant is additionally", {"models": ["Wick Sergeant"], "additional": True}),
        ("Every Ember added to this unit using the Spark ability is", {"models": ["Ember"], "in_battle": True}),
        ("Young Wen is", {"models": ["Watchmen"], "count": 1}),
    ],
)
def test_a_loadouts_scope(subject, expected):
    unit = card(
        models=("1 Wick Sergeant", "2 Watchmen: Old Tam, Young Wen"), loadouts=(f"{subject} equipped with: rattle.",)
    )
    assert (unit.loadouts[0].status, unit.loadouts[0].model_dump(include=set(expected))) == ("parsed", expected)


def test_a_loadout_goes_on_after_a_line_break():
    unit = card(loadouts=("Every model is equipped with: glim rifle;",), notes="lamp hook.\n\nIt keeps watch.")
    assert (items(unit.loadouts[0].items), unit.composition_notes) == (
        [(1, "Glim rifle"), (1, "Lamp hook")],
        "It keeps watch.",
    )


def test_an_option_among_the_loadouts_is_an_option_once():
    offer = "This model can be equipped with 1 rattle"
    for unit in (card(loadouts=(offer,)), card(f"{offer}.", loadouts=(offer,))):
        assert (unit.loadouts, [option.status for option in unit.options]) == ([], ["parsed"])


@pytest.mark.parametrize(
    ("stat_lines", "places"),
    [
        ([None], [0, 0, 0]),
        (["WATCH HOUND", "WATCHMAN", "WICK SERGEANT"], [2, 1, 0]),
        (["OTHER MODELS", "HOUND"], [0, 0, 1]),
        (["WATCH HOUNDS", "SERGEANT & WATCHMEN"], [1, 1, 0]),
        (["WICK SERGEANT", "WATCH HOUND", "RANK AND FILE"], [0, 2, 1]),
        (["WATCH HOUND"], [None, None, 0]),
        (["THE TALL", "THE SHORT"], [None, None, None]),
    ],
)
def test_each_models_stat_line(stat_lines, places):
    unit = card(models=("1 Wick Sergeant", "4 Watchmen", "1 Watch Hound"), stat_lines=stat_lines)
    assert [link.stat_line for link in unit.stat_line_links] == places


def counts(price):
    return [(model.name, model.minimum, model.maximum) for model in price.model_counts]


def test_a_price_names_its_models_and_condition():
    rows = [("1 Sergeant and 4 Watchmen", 50), ("10 models (Assigned Agent)", 99), ("7 models (Feast day)", 70)]
    named, allied, unclear = card(points=rows).points
    assert (named.composition, counts(named)) == (named.text, [("Wick Sergeant", 1, 1), ("Watchmen", 4, 4)])
    assert [(price.allied, price.status) for price in (named, allied, unclear)] == [
        (None, "parsed"),
        (True, "parsed"),
        (None, "partial"),
    ]


def test_a_later_tier_of_prices_has_the_models_of_the_first():
    first = [("3 Watchman", None), ("3 Hound", None), ("6 models", 60), ("6 Watchman", None), ("6 models", 90)]
    rows = [("YOUR 1ST UNIT COSTS", None), *first, ("YOUR 2ND+ UNIT COSTS", None), ("6 models", 70), ("6 models", 99)]
    later = card(models=("3-6 Watchmen", "0-3 Hounds"), points=rows).points[2:]
    assert [(price.cost, counts(price)) for price in later] == [
        (70, [("Watchmen", 3, 3), ("Hounds", 3, 3)]),
        (99, [("Watchmen", 6, 6)]),
    ]


DRONE_RULE = """They hover.

GUN DRONE

The bearer is equipped with this:

| RANGED WEAPONS | RANGE | A | BS | S | AP | D |
| --- | --- | --- | --- | --- | --- | --- |
| Spark carbine [ASSAULT] | 18" | 3 | 5+ | 4 | 0 | 1 |

SHIELD DRONE

It glows."""


def test_drones_have_the_weapons_that_their_rules_give():
    offer = ("This model can be equipped with one of the following:", "1 gun drone", "1 shield drone", "1 lamp drone")
    unit = card(offer, abilities=[("wargear", "Lamp Drone", "The bearer is equipped with 1 flare gun.")]).model_dump()
    rule = {"id": "wh40k-10e/lantern-wardens/rule/drones", "text": DRONE_RULE}
    gun, shield, lamp = drones(unit, rule)
    assert [[weapon.name for weapon in drone.weapons] for drone in (gun, shield, lamp)] == [
        ["Spark carbine"],
        [],
        ["Flare gun"],
    ]
    assert (gun.rule, gun.weapons[0].profiles[0].abilities[0].name, lamp.rule) == (rule["id"], "Assault", None)
    assert [(drone.status, drone.weapons) for drone in drones(unit, None)[:2]] == [("partial", None)] * 2


def test_a_build_reports_an_inferred_name(tmp_path):
    raw = write(
        tmp_path / "raw",
        {
            "Factions.csv": "id|name|link|\nQF|Quarry Folk|https://wahapedia.ru/wh40k10ed/factions/quarry-folk|\n",
            "Datasheets.csv": "id|name|faction_id|loadout|link|\n"
            "000000501|Hauler|QF|This model is equipped with: Gritter.|"
            "https://wahapedia.ru/wh40k10ed/factions/quarry-folk/Hauler|\n",
            "Datasheets_wargear.csv": "datasheet_id|line|line_in_wargear|dice|name|description|range|type|A|BS_WS|S|AP|D|\n"
            "000000501|1|1||Gritter cannon||24|Ranged|2|4|6|-1|2|\n",
        },
    )
    (found,) = diagnostics(build(tmp_path / "output", raw), "inferred")
    assert found["message"] == "Hauler: “Gritter” is taken to be its Gritter cannon"
