"""Default loadouts, prices and verdicts for one 40k unit."""

import pytest

import warsheet
from tests.cards import card
from warsheet import Datasheet, ModelGroup, check_unit, default_loadout, unit_price, wargear_names

PER_FIVE = "For every 5 models in this unit, 1 Watchman’s glim rifle can be replaced with 1 oil thrower."
ONE_OF = "Up to 2 Watchmen can each have their glim rifle replaced with one of the following"
GUNS = ("1 oil thrower", "1 flare gun")
MIRROR = "1 Watchman equipped with a glim rifle can be equipped with 1 signal mirror"
ALL = "All models in this unit can each have their lamp hook replaced with 1 snuffer pole."
SAME = "cannot select the same option more than"
CAPPED = f"* You {SAME} once per unit unless it contains 10 models, in which case you {SAME} twice per unit."
PICKS = "Any number of models can each be equipped with up to two of the following"


def pooled(size, **changes):
    """A unit as one total: its default wargear, with these counts in place of the default ones."""
    wargear = {"glim_rifle": size, "lamp_hook": size} | changes
    return [ModelGroup(None, size, {name.replace("_", " "): count for name, count in wargear.items()})]


@pytest.mark.parametrize(
    ("options", "legal", "illegal"),
    [
        ([PER_FIVE], pooled(10, glim_rifle=8, oil_thrower=2), pooled(9, glim_rifle=7, oil_thrower=2)),
        ([PER_FIVE], pooled(5, glim_rifle=4, oil_thrower=1), pooled(5, oil_thrower=1)),
        ([(f"{ONE_OF} (duplicates are not allowed):", *GUNS)],
         pooled(5, glim_rifle=3, oil_thrower=1, flare_gun=1), pooled(5, glim_rifle=3, flare_gun=2)),
        ([(f"{ONE_OF}:*", *GUNS, CAPPED)], pooled(10, glim_rifle=8, flare_gun=2), pooled(5, glim_rifle=3, flare_gun=2)),
        ([ALL], pooled(5, lamp_hook=0, snuffer_pole=5), pooled(5, lamp_hook=1, snuffer_pole=4)),
        ([ALL, "The Sergeant’s lamp hook can be replaced with 1 rattle."],
         pooled(5, lamp_hook=0, snuffer_pole=4, rattle=1), pooled(5, lamp_hook=1, snuffer_pole=3, rattle=1)),
        ([ALL, "1 model’s snuffer pole can be replaced with 1 rattle."],
         pooled(5, lamp_hook=0, snuffer_pole=4, rattle=1), pooled(5, lamp_hook=4, rattle=1)),
        ([f"{MIRROR} (that model’s glim rifle cannot be replaced).", "Any number of models can each have their glim "
          "rifle replaced with 1 flare gun."],
         pooled(5, glim_rifle=1, flare_gun=4, signal_mirror=1), pooled(5, glim_rifle=0, flare_gun=5, signal_mirror=1)),
        (["If this unit contains 10 models, 1 Watchman can be equipped with 1 rattle."],
         pooled(10, rattle=1), pooled(9, rattle=1)),
        ([(f"{PICKS}, but cannot take duplicates:", *GUNS)], pooled(5, flare_gun=5, oil_thrower=5), pooled(5, flare_gun=6)),
        ([(f"{PICKS}:", *GUNS)], pooled(5, flare_gun=10), pooled(5, flare_gun=10, oil_thrower=1)),
        ([(f"{PICKS}:*", *GUNS, "* Each model cannot be equipped with more than 2 ranged weapons.")],
         pooled(5, flare_gun=5), pooled(5, flare_gun=5, oil_thrower=1)),
        (["The Sergeant can be equipped with up to 2 flare guns."], pooled(5, flare_gun=1), pooled(5, flare_gun=3)),
        (["For every 5 models in this unit, it can have 1 rattle."], pooled(10, rattle=2), pooled(5, rattle=2)),
        (["The Sergeant must be equipped with 1 rattle."], pooled(5, rattle=1), pooled(5)),
        (["The Sergeant can be equipped with 1 flare gun or can replace 1 glim rifle with 1 flare gun."],
         pooled(5, glim_rifle=4, flare_gun=1), pooled(5, glim_rifle=4, flare_gun=2)),
    ],
)  # fmt: skip
def test_an_option_allows_so_much_and_no_more(options, legal, illegal):
    unit = card(*options)
    assert (check_unit(unit, legal).verdict, check_unit(unit, illegal).verdict) == ("legal", "illegal")


def one(**wargear):
    return [ModelGroup(None, 1, {name.replace("_", " "): count for name, count in wargear.items()})]


@pytest.mark.parametrize(
    ("options", "legal", "illegal"),
    [
        (["Each of this model’s glim rifles can be replaced with 1 flare gun."],
         one(glim_rifle=1, flare_gun=1), one(glim_rifle=1, flare_gun=2)),
        (["This model’s glim rifles can be replaced with 1 flare gun."], one(flare_gun=1), one(glim_rifle=1, flare_gun=1)),
        (["For each glim rifle this model is equipped with, it can be equipped with 1 rattle."],
         one(glim_rifle=2, rattle=2), one(glim_rifle=2, rattle=3)),
        (["This model can be equipped with 1 rattle.*", "This model can be equipped with 1 flare gun.*",
          "* A model can only take one of these options."],
         one(glim_rifle=2, rattle=1), one(glim_rifle=2, rattle=1, flare_gun=1)),
        (["1 model can be equipped with 1 rattle.", "1 other model can be equipped with 1 flare gun."],
         one(glim_rifle=2, flare_gun=1), one(glim_rifle=2, rattle=1, flare_gun=1)),
        (["This model can be equipped with 1 flare gun.",
          "If this model is not equipped with a flare gun, it can be equipped with 1 rattle."],
         one(glim_rifle=2, rattle=1), one(glim_rifle=2, rattle=1, flare_gun=1)),
        ([("This model’s glim rifles can be replaced with two of the following:*", *GUNS, "1 ember pistol",
           "* This model can only be equipped with two ranged weapons if one of them is a Pistol (and it can only have "
           "one Pistol).")], one(flare_gun=1, ember_pistol=1), one(flare_gun=1, oil_thrower=1)),
    ],
)  # fmt: skip
def test_a_single_models_options(options, legal, illegal):
    unit = card(*options, models=("1 Crawler",), loadouts=("This model is equipped with: 2 glim rifles.",))
    assert (check_unit(unit, legal).verdict, check_unit(unit, illegal).verdict) == ("legal", "illegal")


def squad(sergeant=None, **watchmen):
    return [
        ModelGroup("Sergeant", 1, sergeant or {"Glim rifle": 1, "Lamp hook": 1}),
        ModelGroup("Watchman", 4, pooled(4, **watchmen)[0].wargear),
    ]


@pytest.mark.parametrize(
    ("models", "problem"),
    [
        (pooled(11), "it has 11 models, but must have 5 to 10"),
        ([ModelGroup("Wick Sergeant", 2), ModelGroup("Watchmen", 3)],
         "it has 2 Wick Sergeant and 3 Watchmen, but must have 1 Wick Sergeant and 4 to 9 Watchmen"),
        (squad({"Oil thrower": 1, "Lamp hook": 1}), "Wick Sergeant cannot take Oil thrower"),
        (squad(glim_rifle=2, oil_thrower=2),
         "option 1 (Oil thrower) is taken twice, but is allowed once in a unit of this size"),
        (squad(lamp_hook=0, snuffer_pole=4), "option 2 (Snuffer pole) must be taken by all of its models or by none"),
        (squad(oil_thrower=1), "Watchmen has one Glim rifle or Oil thrower too many"),
        (squad(lamp_hook=0), "Watchmen lacks 4 Lamp hook"),
        (squad(net_gun=1), "it cannot take net gun"),
    ],
)  # fmt: skip
def test_why_a_unit_is_illegal(models, problem):
    check = check_unit(card(PER_FIVE, ALL), models, elsewhere=wargear_names([card(ranged=("Net gun",))]))
    assert (check.verdict, check.problems) == ("illegal", (problem,))


@pytest.mark.parametrize(
    ("unit", "models", "problem"),
    [
        (card(PER_FIVE), squad(net_gun=1), "its datasheet has no item “net gun”"),
        (card(PER_FIVE), [ModelGroup("Stranger", 5)], "its datasheet has no model “Stranger”"),
        (card(PER_FIVE), [ModelGroup(None, 5)], "no wargear is given"),
        (card(PER_FIVE), squad(flare_gun=1), "its datasheet prints Flare gun, but does not say who may have so many"),
        (card("Two Watchmen can share 1 flare gun."), squad(flare_gun=1), "option 1 is not wholly understood"),
        (card(PER_FIVE, "Two Watchmen can share 1 oil thrower."), squad(oil_thrower=1), "option 2 is not wholly understood"),
        (card(loadouts=("The Sergeant is equipped with: glim rifle; lamp hook.",)), squad(),
         "its datasheet does not say what each model carries"),
        (card(points=[("12 models", 99)]), pooled(12), "its datasheet has a price for 12 models, but no such composition"),
    ],
)  # fmt: skip
def test_what_the_data_cannot_decide_is_unknown(unit, models, problem):
    check = check_unit(unit, models)
    assert (check.verdict, check.problems) == ("unknown", (problem,))


def test_an_unclear_choice_does_not_cast_doubt_on_the_others():
    unit = card(("The Sergeant can be equipped with one of the following:", "1 flare gun", "1 moon cannon"))
    verdicts = [
        check_unit(unit, pooled(5, **more)).verdict for more in ({"flare_gun": 1}, {"flare_gun": 2}, {"moon_cannon": 1})
    ]
    assert verdicts == ["legal", "illegal", "unknown"]


def test_wargear_can_be_given_by_model_or_for_the_unit_in_any_spelling():
    models = [
        ModelGroup("WATCHMAN w/ oil thrower", 1, {"Oil-thrower & the lamp hook": 1}),
        ModelGroup("Watchman", 3, {"glim rifels": 3, "Lamp hook": 3}),
        ModelGroup("Sergeant", 1, {"Lamp hook": 1}),
    ]
    unit = card(PER_FIVE)
    check = check_unit(unit, models, {"Glim rifle": 1})
    assert (check.verdict, check.models[0]) == ("legal", ModelGroup("Watchmen", 1, {"Oil thrower": 1, "Lamp hook": 1}))
    assert check_unit(unit, models, {"Glim rifle": 2}).verdict == "illegal"


def test_a_broken_limit_is_not_laid_on_another_model_with_the_same_wargear():
    unit = card(PER_FIVE, "The Sergeant’s glim rifle can be replaced with 1 oil thrower.")
    (problem,) = check_unit(unit, squad(glim_rifle=2, oil_thrower=2)).problems
    assert problem.startswith("option 1 (Oil thrower) is taken twice")


def test_fixed_wargear_that_is_no_weapon_may_go_unlisted():
    unit = card(PER_FIVE, loadouts=("Every model is equipped with: glim rifle; lamp hook; rattle.",))
    assert [check_unit(unit, pooled(5, rattle=count)).verdict for count in (0, 5, 6)] == ["legal", "legal", "illegal"]


def test_a_weapon_that_an_ability_brings_may_be_listed_once():
    unit = card(PER_FIVE, abilities=[("unit", "Beacon", "If it stands still, its Sergeant has a flare gun.")])
    assert [check_unit(unit, squad(), {"Flare gun": count}).verdict for count in (0, 1, 2)] == [
        "legal",
        "legal",
        "unknown",
    ]


def test_a_search_without_end_is_given_up():
    guns = [f"Gun {letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    unit = card(
        ("Any number of models can each be equipped with up to ten of the following:", *guns),
        ranged=("Glim rifle", *guns),
    )
    check = check_unit(unit, pooled(10, **dict.fromkeys(guns, 3)))
    assert (check.verdict, "too many ways" in check.problems[0]) == ("unknown", True)


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="negative"):
        ModelGroup("Watchmen", 4, {"Glim rifle": -1})
    with pytest.raises(ValueError, match="from 1"):
        unit_price(card(), 5, copy=0)


def test_a_default_loadout_follows_each_sentence():
    unit = card(
        models=("1 Wick Sergeant", "4-9 Watchmen", "0-1 Hound"),
        loadouts=(
            "Every model is equipped with: glim rifle.",
            "The Sergeant is additionally equipped with: rattle.",
            "For every 5 models in this unit, 1 Watchman is equipped with: 2 flare guns.",
        ),
    )
    assert default_loadout(unit, 10) == [
        ModelGroup("Wick Sergeant", 1, {"Glim rifle": 1, "Rattle": 1}),
        ModelGroup("Watchmen", 2, {"Flare gun": 4}),
        ModelGroup("Watchmen", 7, {"Glim rifle": 7}),
    ]
    assert [group.count for group in default_loadout(unit)] == [1, 1, 3]
    assert (default_loadout(unit, 11)[-1].name, default_loadout(unit, 12)) == ("Hound", None)


def test_a_footnote_limits_the_models():
    unit = card(
        models=("5-10 Watchmen", "1-2 Hounds*"),
        notes="*This unit can only contain 2 Hounds if it also contains 10 Watchmen.",
    )
    check = check_unit(unit, [ModelGroup("Watchmen", 5), ModelGroup("Hounds", 2)])
    assert (check.verdict, check.problems) == ("illegal", ("2 Hounds need 10 Watchmen beside them",))


def test_prices_by_size_copy_and_wargear():
    rows = [("YOUR 1ST UNIT COSTS", None), ("5 models", 50), ("10 models", 90), ("YOUR 2ND+ UNIT COSTS", None)]
    unit = card(PER_FIVE, points=[*rows, ("5 models", 60), ("10 models", 99), ("per Oil thrower", 5)])
    assert [unit_price(unit, size) for size in (4, 5, 6, 10, 11)] == [None, 50, 90, 90, None]
    assert unit_price(unit, pooled(10, glim_rifle=8, oil_thrower=2), copy=3) == 109


def test_prices_for_an_ally_and_an_extra_model():
    rows = [("5 models (AGENTS OF THE IMPERIUM Detachment)", 50), ("5 models (Assigned Agent)", 70), ("Hound", 15)]
    unit = card(models=("5 Watchmen", "0-1 Hound"), points=rows)
    assert (unit_price(unit, 5), unit_price(unit, 5, allied=True), unit_price(unit, 6)) == (50, 70, 65)


def test_a_price_for_too_few_models_leaves_the_sizes_between_unknown():
    unit = card(models=("0-1 Hound", "5-10 Watchmen"), points=[("1 model", 15), ("5 models", 50), ("10 models", 99)])
    assert [unit_price(unit, size) for size in (1, 5, 6)] == [None, 50, None]


def test_one_size_with_two_prices_needs_its_models():
    unit = card(models=("3-6 Watchmen", "0-3 Hounds"), points=[("3 Watchmen and 3 Hounds", 60), ("6 Watchmen", 90)])
    assert unit_price(unit, 6) is None
    assert unit_price(unit, [ModelGroup("Watchman", 3), ModelGroup("Hound", 3)]) == 60
    assert unit_price(unit, [ModelGroup("Watchman", 5)]) == 90


def test_the_real_datasheets_are_understood_and_their_defaults_legal(export_dataset):
    units = warsheet.load(export_dataset("wh40k-10e-2026-06-13")).all(Datasheet)
    statuses = [line.status for unit in units for line in (*unit.loadouts, *unit.options)]
    assert statuses.count("parsed") / len(statuses) >= 0.995
    sizes = [(unit, price.models) for unit in units for price in unit.points or () if price.models]
    defaults = [(unit, default_loadout(unit, size)) for unit, size in sizes]
    assert {check_unit(unit, models).verdict for unit, models in defaults if models} == {"legal"}
    # Their prices are for more models than their compositions, or a loadout is missing from the source.
    assert {unit.name for unit, models in defaults if not models} == {
        "Renegade Ogryn Beast Handler",
        "Scourges with Shardcarbines",
        "Tarantula Sentry Battery",
    }
