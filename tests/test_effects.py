"""What a rule does, as data. The texts are invented, in the shapes that real ones have."""

import pytest
from benchmarks import effects as benchmark

import warsheet
from tests.test_keyword_tests import spelt
from warsheet.derive import derive_alone
from warsheet.diff.fields import field_changes
from warsheet.model.aos import AosEffect, AosRule, Warscroll
from warsheet.model.drafts import AbilityDraft
from warsheet.model.wh40k import Datasheet, Effect, Enhancement, Rule, Stratagem
from warsheet.normalise.datasheet import datasheet_ability
from warsheet.show.effects import effect_in_words
from warsheet.write.textless import without_text

PASSIVE = {"text": "Passive", "status": "parsed", "kind": "passive", "trigger": None}
ACTIVATED = PASSIVE | {"text": "Any Combat Phase", "kind": "activated"}


def derived(model, game, kind, **fields):
    record = dict.fromkeys(model.model_fields) | {"id": f"{game}/orks/{kind[:-1]}/lamp", "lossy": False} | fields
    derive_alone(record, game, kind, "Orks")
    return record


def ability(text, kind="unit", name="Glow", others=(), **fields):
    abilities = [datasheet_ability(AbilityDraft(kind, name, text)).model_dump(), *others]
    weapons = [{"name": "Wick knife", "kind": "melee", "profiles": []}]
    return derived(Datasheet, "wh40k-10e", "units", name="Lamp", abilities=abilities, weapons=weapons, **fields)[
        "abilities"
    ][0]


def stratagem(effect, when="Fight phase.", target="One ORKS unit from your army.", **fields):
    return derived(Stratagem, "wh40k-10e", "stratagems", when=when, target=target, effect=effect, **fields)


def box(effect, timing=PASSIVE, declare=None):
    printed = {"name": "GLOW", "timing": timing, "used_by": None, "declare": declare, "effect": effect}
    return derived(Warscroll, "aos-4e", "units", abilities=[printed], weapons=[{"name": "Reed Spear"}])["abilities"][0]


def read(part):
    return [effect_in_words(effect) for effect in part["effects"]]


def kept_words(effect):
    return " ".join(condition["text"] or "" for condition in effect["conditions"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This model has a 3+ invulnerable save against melee attacks, and a 6+ invulnerable save against ranged attacks.",
         ["3+ invulnerable save, for melee attacks on this model",
          "6+ invulnerable save, for ranged attacks on this model"]),
        ("While this model is leading a unit, each time a model in that unit makes a ranged attack that targets a SWARM "
         "or BEAST unit, re-roll a Wound roll of 1 and add 2 to the Hit roll.",
         ["Re-roll wound rolls of 1, for ranged attacks by this unit, when leading, against (SWARM or BEAST)",
          "+2 to hit rolls, for ranged attacks by this unit, when leading, against (SWARM or BEAST)"]),
        ('While a friendly ORKS SWARM unit is within 7" of this model, models in that unit have the Scouts 4" ability.',
         ['Scouts 4", for friendly units [ORKS and SWARM], up to 7" from this model']),
        ('While this model is within 2" of one or more friendly SWARM units, it has the Feel No Pain 2+ ability.',
         ['Ignore damage on 2+, for this model, while this model is up to 2" from a friendly unit [SWARM]']),
        ("Each time this model makes a melee attack, if it made a Charge move this turn, improve the Strength and Damage "
         "characteristics of that attack by 4.",
         ["Improve Strength by 4, for melee attacks by this model, if it charged this turn",
          "Improve Damage by 4, for melee attacks by this model, if it charged this turn"]),
        ("Each time a melee attack targets this unit, subtract 2 from the Wound roll, and each time a model in this unit "
         "makes an attack, an unmodified Hit roll of 3+ scores a Critical Hit.",
         ["-2 to wound rolls, for melee attacks on this unit", "Critical hits on 3+, for attacks by this unit"]),
        ("This model’s wick knife has an Attacks characteristic of 2D6.",
         ["Attacks becomes 2D6, for attacks by this model with Wick knife"]),
        ("While a PSYKER model is leading this unit, that model has the Stealth ability.",
         ["Stealth, for this unit [PSYKER], while led by PSYKER"]),
        ("This unit has 2+ Sv.", ["Save becomes 2+, for this unit"]),
        ("Add 3 to the Armour Penetration characteristic of the bearer’s melee weapons.",
         ["Improve Armour Penetration by 3, for melee attacks by the bearer"]),
        ("This unit’s melee attacks that target a SWARM unit have:\n\n- +3 S and AP.\n- [ANTI-FLY 2+].",
         ["+3 Strength, for melee attacks by this unit, against SWARM",
          "Improve Armour Penetration by 3, for melee attacks by this unit, against SWARM",
          "Anti-Fly 2+, for melee attacks by this unit, against SWARM"]),
        ("While this model is leading a unit:\n\n- That unit can re-roll advance rolls.\n- That unit has 2+ InSv.",
         ["Re-roll advance rolls, for this unit, when leading",
          "2+ invulnerable save, for this unit, when leading"]),
    ],
)  # fmt: skip
def test_an_ability_that_is_wholly_understood(text, expected):
    part = ability(text)
    assert read(part) == expected
    assert part["effects_cover_text"]
    assert all(Effect.model_validate(effect).status == "parsed" for effect in part["effects"])


@pytest.mark.parametrize(
    "text",
    [
        "This model can ignore modifiers to the Hit roll.",
        "Enemy units cannot re-roll Charge rolls.",
        "If this model has the Feel No Pain 5+ ability, it glows.",
        "Select one unit that has the Stealth ability.",
        "Each time this unit suffers 1 mortal wound, it glows.",
        "This unit cannot be led by a model that has a Wounds characteristic of 9 or more.",
        "This unit has [BLAST] weapons.",
        "Roll one D6, adding 1 to the result if it is dark.",
        "It glows.\n\nDesigner’s Note: So this unit has the Stealth ability.",
    ],
)
def test_a_mention_gives_no_effect(text):
    part = ability(text)
    assert (part["effects"], part["effects_cover_text"]) == ([], False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("While it is dark, this model has the Stealth ability.", "While it is dark"),
        ("This model has the Stealth ability unless its lamp is lit.", "unless its lamp is lit"),
        ("Once per battle, this model can blink. Until the end of the phase, it has the Stealth ability.", "can blink"),
        ("This model has a 2+ invulnerable save. The first time it trips, it loses that save.", "loses that save"),
        ("Select one of the following:\n\n- This model has Stealth.\n- This model has +1 T.", "Select one of"),
        ("This unit’s attacks have:\n\n- [LANCE].\n- Or: [BLAST].", "Or: [BLAST]"),
        ("This model’s weapons have the [LANCE] or [BLAST] ability.", "[LANCE] or [BLAST]"),
        ("Select either the [LANCE] or [BLAST] ability. This model’s weapons have that ability.", "Select either"),
        ("Add 1 to Charge rolls made for this unit. If it is dark, add 2 to Charge rolls made for it instead.", "instead"),
        ("Each time this model makes an attack that targets a SWARM unit or a sleeping unit, add 1 to the Hit roll.", "sleep"),
        ("Each time this model makes an attack that targets a Battle-shocked unit, add 1 to the Hit roll.", "shocked"),
        ("This model has the Stealth ability and a 4+ invulnerable save while its lamp is lit.", "while its lamp"),
        ('While an enemy unit is within 6" of this model, this model has the Stealth ability.', "an enemy unit"),
        ("This unit can re-roll Charge rolls If it is dark, add 1 to Advance rolls made for this unit.", "it is dark"),
        ("This model’s tallow hook has the [LANCE] ability.", "tallow hook"),
        ("This model has the Stealth ability. […]", "lost"),
    ],
)  # fmt: skip
def test_a_condition_that_is_not_data_is_kept_as_words(text, words):
    part = ability(text)
    assert part["effects"] and not part["effects_cover_text"]
    for effect in part["effects"]:
        assert effect["status"] == "partial" and words in kept_words(effect)


def test_each_result_of_a_roll_keeps_its_own_condition():
    text = "Select one enemy SWARM unit and roll one D6: on a 2-4, that unit suffers 2 mortal wounds; on a 5+, it suffers D6 mortal wounds."
    first, second = map(Effect.model_validate, ability(text)["effects"])
    assert (first.who, spelt(first.keywords), first.value.number, second.value.mean) == ("enemy", "SWARM", 2, 3.5)
    assert "2-4" in kept_words(first.model_dump()) and "2-4" not in kept_words(second.model_dump())


@pytest.mark.parametrize("words", [" while it is dark", ", if the moon is out,", " oddly"])
def test_no_word_is_passed_over(words):
    text = (
        'While a friendly ORKS unit is within 7" of this model, each time a model in that unit makes a melee attack '
        "that targets a SWARM unit, add 2 to the Hit roll and that attack has the [RAPID FIRE 4] ability."
    )
    assert ability(text)["effects_cover_text"]
    places = [place for place, character in enumerate(text) if character in " ."]
    assert [n for n in places if ability(text[:n] + words + text[n:])["effects_cover_text"]] == []


def test_a_second_attack_keeps_the_condition_before_it():
    each = "each time this model makes an attack"
    first, second = ability(
        f"When lit, {each}, add 1 to the Hit roll. If it rains, {each}, add 1 to the Wound roll as well."
    )["effects"]
    assert "rains" in kept_words(second) and "rains" not in kept_words(first)


@pytest.mark.parametrize(
    ("text", "who", "kinds"),
    [
        ("While the bearer is leading a SWARM unit, models in that unit have the Stealth ability.", "unit", ["other"]),
        ("This model glows. Once a day, change the Damage characteristic of that attack to 1.", None, ["other"]),
        ("Select one enemy unit. Those WALKER units have the Stealth ability.", None, ["choice"]),
        ('If this unit is within 2" of a friendly SWARM unit, or asleep, it has Stealth.', "unit", ["other"]),
    ],
)
def test_a_field_says_no_more_than_is_certain(text, who, kinds):
    (effect,) = ability(text)["effects"]
    assert (effect["who"], [condition["kind"] for condition in effect["conditions"]]) == (who, kinds)


def test_an_effect_tells_where_it_stands_and_other_sentences_leave_the_text_uncovered():
    text = "This model can hop over walls. This model has the Stealth ability."
    part = ability(text)
    (effect,) = part["effects"]
    assert text[effect["start"] : effect["end"]] == "This model has the Stealth ability."
    assert (effect["status"], part["effects_cover_text"]) == ("parsed", False)


def test_what_governs_an_ability_from_outside_its_text():
    text = "The bearer has the Stealth ability."
    picker = datasheet_ability(AbilityDraft("unit", "Moods", "At dusk, select Glow or Gloom.")).model_dump()
    parts = ability(text, "wargear"), ability(text, "selectable"), ability(text, others=[picker])
    assert [part["effects"][0]["conditions"][0]["kind"] for part in parts] == ["equipped", "choice", "choice"]
    assert ability(None, "core", "Stealth")["effects"] is None


def test_a_lossy_text_may_have_lost_keywords():
    text = "Friendly SWARM units have the Stealth ability."
    assert ability(text)["effects"][0]["status"] == "parsed"
    assert [condition["kind"] for condition in ability(text, lossy=True)["effects"][0]["conditions"]] == ["lost"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, ""),
        ({"when": "Fight phase, just after a lamp goes out."}, "a lamp goes out"),
        ({"target": "One ORKS unit from your army that is asleep."}, "that is asleep"),
        ({"restrictions": "You cannot use this by day."}, "by day"),
    ],
)
def test_a_stratagem_is_governed_by_its_other_parts(fields, words):
    (effect,) = stratagem("Until the end of the turn, your unit has the Stealth ability.", **fields)["effects"]
    assert (effect["who"], effect["duration"], effect["conditions"][0]["kind"]) == ("target", "turn", "used")
    assert words in kept_words(effect) and effect["status"] == ("partial" if words else "parsed")


def test_an_enhancements_bearer_is_no_condition():
    record = derived(Enhancement, "wh40k-11e", "enhancements", text='ORKS model only. This model has +5" M.')
    assert (read(record), record["effects_cover_text"]) == (['+5" Move, for this model'], True)


def test_in_a_rule_this_unit_is_whichever_has_the_rule():
    (effect,) = derived(Rule, "wh40k-10e", "rules", name="Dusk", text="This unit has Stealth.")["effects"]
    assert (effect["who"], effect["status"]) == ("unit", "partial")


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        (("While this unit has 7 or more damage points, the Attacks characteristic of its Reed Spear is 9.",),
         "Attacks becomes 9, for attacks by this unit with Reed Spear, while it has 7+ damage"),
        (('Subtract 4 from hit rolls for shooting attacks that target friendly CAVALRY units while they are wholly within 5" '
          "of this unit.",),
         '-4 to hit rolls, for ranged attacks on friendly units [CAVALRY], all of it up to 5" from this unit'),
        (("Your general has WARD (2+) this phase.", ACTIVATED),
         "Ignore damage on 2+, for your general, once it is used, lasts the phase"),
        (("The target’s melee weapons have CRIT (MORTAL) for the rest of the turn.", ACTIVATED,
          'Pick a friendly WIZARD to cast this spell, pick an enemy HERO within 5" of this unit to be the target.'),
         'Crit (Mortal), for melee attacks by enemy units [HERO], once it is used, up to 5" from this unit, '
         "lasts the turn, subject to the text"),
    ],
)  # fmt: skip
def test_age_of_sigmar(part, expected):
    (effect,) = box(*part)["effects"]
    assert effect_in_words(AosEffect.model_validate(effect).model_dump()) == expected


def test_an_age_of_sigmar_rule_with_no_timing_is_not_applied_blindly():
    (effect,) = derived(AosRule, "aos-4e", "rules", text="Friendly HEROES have WARD (6+).")["effects"]
    assert effect["status"] == "partial"


def test_without_text_effects_stay_and_a_conditions_words_go():
    record = stratagem("If the moon is out, your unit has the Stealth ability.", name="Lamp")
    (effect,) = without_text(record)["effects"]
    assert (effect["core_ability"], effect["status"]) == ("Stealth", "partial")
    assert [(condition["kind"], condition["text"]) for condition in effect["conditions"]] == [
        ("used", None),
        ("other", None),
    ]


@pytest.mark.parametrize(
    ("field", "words"), [("effect", "Your unit has +2 T."), ("when", "Fight phase, just after a lamp goes out.")]
)
def test_diff_tells_a_changed_text_once(field, words):
    old, new = stratagem("Your unit has +1 T."), stratagem(**{"effect": "Your unit has +1 T.", field: words})
    assert old["effects"] != new["effects"]
    assert [path[0].key for path, *_ in field_changes(old, new, (), ())] == [field]


def test_a_very_long_text_keeps_few_conditions_on_each_effect():
    effects = ability("Roll one D6. If it is dark, that unit has the Stealth ability. " * 200)["effects"]
    assert len(effects) == 200 and max(len(effect["conditions"]) for effect in effects) < 40


@pytest.mark.parametrize("export", ["wh40k-10e-2026-06-13", "aos-4e-2026-05-26"])
def test_nine_in_ten_real_texts_have_their_effects_as_data(export_dataset, export):
    assert benchmark.coverage(benchmark.texts(warsheet.load(export_dataset(export)))).percent >= 90
