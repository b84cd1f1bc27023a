"""Rules text as structure: values, composition, options, timings and keyword tests."""

import pytest

from warsheet.drafts import OptionLine
from warsheet.model.wh40k import Weapon
from warsheet.normalise.armoury import Armoury
from warsheet.normalise.composition import composition, loadout
from warsheet.normalise.options.grammar import parse_option
from warsheet.normalise.options.nesting import group_options
from warsheet.normalise.targets import Keywords, bearer_test, target_test
from warsheet.normalise.timing import ability_timing, stratagem_timing
from warsheet.normalise.values import value
from warsheet.normalise.weapons import weapon_ability

NAMES = ("Glim rifle", "Laspistol", "Lamp hook", "Oil thrower", "Rope and grapnel", "Twin hooks", "Trimmer’s tools")
ARMOURY = Armoury("Watch", [Weapon.model_construct(name=name) for name in NAMES], [], ["Wick Sergeant", "Watchmen"])
KEYWORDS = Keywords(["LANTERN WARDENS", "MOTH RIDERS"])


@pytest.mark.parametrize(
    ("text", "meaning", "spread"),
    [
        ("3+", {"number": 3}, (3, 3, 3)),
        ("-1", {"number": -1}, (-1, -1, -1)),
        ("2D6+1", {"dice": {"count": 2, "sides": 6, "bonus": 1}}, (3, 8, 13)),
        ('20+"', {}, (None, None, None)),
        ("N/A", {}, (None, None, None)),
    ],
)
def test_values(text, meaning, spread):
    parsed = value(text)
    assert parsed.model_dump() == {"text": text, **meaning}
    assert (parsed.minimum, parsed.mean, parsed.maximum) == spread


@pytest.mark.parametrize(
    ("printed", "text", "name", "amount", "keywords"),
    [
        ("anti-epic hero 2+", "Anti-Epic Hero 2+", "Anti", "2+", ["EPIC HERO"]),
        ("SUSTAINED HITS D3", "Sustained Hits D3", "Sustained Hits", "D3", None),
        (
            "devastating wounds: monster/vehicle",
            "Devastating Wounds: MONSTER/VEHICLE",
            "Devastating Wounds",
            None,
            ["MONSTER", "VEHICLE"],
        ),
        ("twin-linked", "Twin-linked", "Twin-linked", None, None),
    ],
)
def test_weapon_abilities(printed, text, name, amount, keywords):
    ability = weapon_ability(printed)
    assert (ability.text, ability.name) == (text, name)
    assert (ability.value and ability.value.text, ability.condition and ability.condition.keywords) == (
        amount,
        keywords,
    )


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
        ("For every 5 models in the unit, 1 Watchman", None),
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


@pytest.mark.parametrize(
    ("when", "turn", "windows"),
    [
        ("Your Shooting phase or the Fight phase.", "either", ["your shooting during", "either fight during"]),
        (
            "Your opponent’s Movement or Charge phase, just after a foe stops.",
            "opponent",
            ["opponent movement during", "opponent charge during"],
        ),
        ("End of your Command phase.", "your", ["your command end"]),
        ("Start or end of any phase.", "either", ["either any start", "either any end"]),
        ("Start of your opponent’s Reinforcements step.", "opponent", ["opponent movement start"]),
    ],
)
def test_stratagem_timings(when, turn, windows):
    timing = stratagem_timing(when)
    assert (timing.status, timing.turn) == ("parsed", turn)
    assert [f"{window.turn} {window.phase} {window.moment}" for window in timing.windows] == windows


def test_ability_timings():
    timing = ability_timing("Once Per Turn (Army), End of Enemy Turn")
    assert (timing.kind, timing.turn, timing.phases) == ("activated", "opponent", ["end_of_turn"])
    assert timing.limit.model_dump() == {"count": 1, "per": "turn", "army": True}
    assert ability_timing("Reaction: Opponent declared a song").trigger == "Opponent declared a song"
    assert ability_timing("Any Comhat Phase").status == "unparsed"


def clauses(test):
    return [(clause.all_of, clause.any_of, clause.none_of) for clause in test.clauses]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("One Lantern Wardens Infantry or Lantern Wardens Mounted unit from your army (excluding FLY and TITANIC units).",
         [(["LANTERN WARDENS"], ["INFANTRY", "MOUNTED"], ["FLY", "TITANIC"])]),
        ('One unit from your army within 6" of one or more enemy VEHICLE units.', [([], [], [])]),
        ("Up to two MOTH RIDER units from your army, or one other INFANTRY unit from your army.",
         [(["MOTH RIDERS"], [], []), (["INFANTRY"], [], [])]),
        ("That unit.", [(["WALKER"], [], [])]),
    ],
)  # fmt: skip
def test_targets(target, expected):
    test = target_test("Any phase, just after a WALKER unit from your army trips.", target, None, False, KEYWORDS)
    assert (clauses(test), test.status) == (expected, "parsed")


def test_a_restriction_narrows_the_target():
    test = target_test(
        None, "One unit from your army.", "You cannot target a TITANIC unit with this ploy.", True, KEYWORDS
    )
    assert test.lossy and test.passes(["INFANTRY"]) and not test.passes(["Titanic"])


def test_bearers():
    assert clauses(bearer_test("INFANTRY model only (excluding PSYKER models). It glows.", False, KEYWORDS)) == [
        (["INFANTRY"], [], ["PSYKER"])
    ]
    assert bearer_test("Beacon Ace model only. It glows.", False, KEYWORDS).status == "partial"
