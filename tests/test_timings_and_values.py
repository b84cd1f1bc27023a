"""Rules text as structure: values, weapon abilities, timings and saves."""

import pytest

from warsheet.derive.saves import conditional_save
from warsheet.derive.timing import stratagem_timing
from warsheet.names import tidy
from warsheet.normalise.timing_bar import ability_timing
from warsheet.normalise.values import value
from warsheet.normalise.weapons import weapon_ability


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
        ("hunter: MONSTER/VEHICLE", "Hunter: MONSTER/VEHICLE", "Hunter", None, ["MONSTER", "VEHICLE"]),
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
        ("Your Movement/Charge phase, when a moth lands.", "your", ["your movement during", "your charge during"]),
        ("Start or end of any turn.", "either", ["either command start", "either fight end"]),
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


def test_the_end_of_a_turn_is_not_any_phase():
    timing = stratagem_timing("End of your opponent’s turn.")
    assert timing.status == "parsed" and [window.of_turn for window in timing.windows] == [True]
    assert timing.allows("opponent") and timing.allows("opponent", "fight")
    assert not timing.allows("opponent", "shooting") and not timing.allows("your")


@pytest.mark.parametrize(
    ("printed", "note", "expected"),
    [
        ("5+", "Against ranged attacks only", ("parsed", "5+", None, None)),
        ("4+", "This model has a 4+ invulnerable save against melee attacks.", ("parsed", None, "4+", None)),
        ("6+", "4+ against melee attacks only", ("parsed", "6+", "4+", None)),
        ("6+", "This invulnerable save is improved to 4+ against Psychic Attacks.", ("parsed", "6+", "6+", "4+")),
        ("5+", "Moth Rider models only.", ("parsed", "5+", "5+", None)),
        ("5+", "Lamplighter only.", ("unparsed", None, None, None)),
    ],
)
def test_conditional_saves(printed, note, expected):
    save = conditional_save(value(printed), note, "MOTH RIDERS")
    assert (save.status, *(roll and roll.text for roll in (save.ranged, save.melee, save.psychic))) == expected


@pytest.mark.parametrize(
    ("text", "spelt"), [("Сhip cannon", "Chip cannon"), ("10х Archers", "10x Archers"), ("с колонка", "с колонка")]
)
def test_a_cyrillic_letter_in_a_latin_word(text, spelt):
    assert tidy(text) == spelt
