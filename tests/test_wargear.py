"""Compositions, loadouts and options as data."""

import pytest

from warsheet.model.drafts import OptionLine
from warsheet.model.wh40k import Weapon
from warsheet.normalise.armoury import Armoury
from warsheet.normalise.composition import composition
from warsheet.normalise.loadouts import loadout
from warsheet.normalise.options.grammar import parse_option
from warsheet.normalise.options.nesting import group_options

NAMES = ("Glim rifle", "Laspistol", "Lamp hook", "Oil thrower", "Rope and grapnel", "Twin hooks", "Trimmer’s tools")
MODELS = composition(("1 Wick Sergeant and 4-9 Watchmen",))[0].models
ARMOURY = Armoury("Watch", [Weapon.model_construct(name=name) for name in NAMES], [], MODELS)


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
    parsed = loadout("Every other Watchman is equipped with: las pistol; 2 lamp hooks; rope and grapnel.", ARMOURY)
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
    parsed = loadout(f"{subject} is equipped with: laspistol.", ARMOURY)
    assert (parsed.models, parsed.status) == (models, "parsed" if models else "partial")


def test_a_model_has_one_name_in_all_alternatives():
    lines = composition(("1 Wick Sergeant and 4 Watchmen", "OR", "2 Wick Sergeants and 8 Watchmen"))
    assert [line.models[0].name for line in lines] == ["Wick Sergeant", "Wick Sergeant"]


def option(*lines):
    (text,) = group_options(tuple(map(OptionLine, lines))).options
    return parse_option(text, ARMOURY)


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
