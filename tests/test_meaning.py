"""Rules text as structure: values, composition, options, timings and keyword tests."""

import pytest

from warsheet.normalise.targets import Keywords, bearer_test, target_test
from warsheet.normalise.timing import ability_timing, stratagem_timing
from warsheet.normalise.values import value
from warsheet.normalise.weapons import weapon_ability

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
