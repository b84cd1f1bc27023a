"""Who a stratagem, an enhancement or a transport is for."""

import pytest

from warsheet.derive.context import Context
from warsheet.derive.gaps import dataset_gaps, gaps_of
from warsheet.derive.keywords.grants import Grants, gained_keywords, grants
from warsheet.derive.keywords.runs import Keywords
from warsheet.derive.keywords.targets import bearer_test, enhancement_test, target_test
from warsheet.derive.keywords.transport import transport

KEYWORDS = Keywords(["WARDENS", "MOTH RIDERS", "LAMPLIGHTER", "GLOW-CART", "OLD WICK", "BEACON ACE", "MUSICIAN"])
WHEN = "Any phase, just after a model in a WARDENS WALKER unit from your army (excluding FLY units) trips."


def spelt(test):
    """As "A B (C/D) -E | F", with a question mark in front unless it is parsed."""
    clauses = (
        " ".join([*one.all_of, *[f"({'/'.join(one.any_of)})"] * bool(one.any_of), *(f"-{k}" for k in one.none_of)])
        for one in test.clauses
    )
    return "?" * (test.status != "parsed") + " | ".join(clauses)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("One Wardens Infantry or Wardens Mounted unit from your army (excluding FLY and TITANIC units).",
         "WARDENS (INFANTRY/MOUNTED) -FLY -TITANIC"),
        ('One unit from your army within 6" of one or more enemy VEHICLE units (excluding WALKERS).', ""),
        ("Up to two MOTH RIDER units from your army, or one other INFANTRY unit from your army.",
         "MOTH RIDERS | INFANTRY"),
        ("One INFANTRY unit or MOUNTED unit from your army (excluding FLY units).", "INFANTRY -FLY | MOUNTED -FLY"),
        ("One Infantry (excluding Psyker units) or Mounted unit from your army.", "INFANTRY -PSYKER | MOUNTED"),
        ("One WALKER, MONSTER,\n\nBEAST or SWARM unit from your army.", "(WALKER/MONSTER/BEAST/SWARM)"),
        ("One Wardens unit (excluding Fly Vehicle units].", "WARDENS -FLY | WARDENS -VEHICLE"),
        ("That unit.", "WARDENS WALKER -FLY"),
        ("That WARDENS unit.", "WARDENS WALKER -FLY"),
        ("One friendly unengaged WARDENS INFANTRY/MOUNTED unit.", "WARDENS (INFANTRY/MOUNTED)"),
        ("One friendly Wardens Infantry/Wardens Mounted unit.", "WARDENS (INFANTRY/MOUNTED)"),
        ("One friendly Lamplighter/Moth Riders Psyker unit.", "PSYKER (LAMPLIGHTER/MOTH RIDERS)"),
        ("One friendly Wardens mounted unit.", "WARDENS MOUNTED"),
        ("One friendly unit that is asleep (excluding AIRCRAFT).", "-AIRCRAFT"),
        ("One friendly unit. You can only select a VEHICLE unit if it is a CHARACTER/WALKER unit.",
         "-VEHICLE | (CHARACTER/WALKER)"),
        ("One WARDENS […] unit from your army.", "?WARDENS"),
        ("One WARDENS unit from your army that disembarked this turn.", "?WARDENS"),
        ("One WARDENS unit from your army (excluding units that slept).", "?WARDENS"),
        ("One WARDENS INFANTRY unit from your army that disembarked this turn.", "WARDENS INFANTRY"),
        ("One WARDENS unit (excluding units that Slept this turn).", "WARDENS"),
        ("One WARDENS Attached unit that had some of its models destroyed.", "WARDENS"),
        ("One friendly hidden LAMPLIGHTR unit.", "LAMPLIGHTER"),
        ("WARDENS or WALKER unit from your army.", "(WARDENS/WALKER)"),
        ("One WARDENS INFANTRY or MOUNTED unit.", "WARDENS (INFANTRY/MOUNTED)"),
        ("Your WARDENS WARLORD.", "WARDENS CHARACTER"),
        ("One Dazzled unit from your army.", "?DAZZLED"),
    ],
)  # fmt: skip
def test_targets(target, expected):
    assert spelt(target_test(WHEN, target, None, False, KEYWORDS)) == expected


@pytest.mark.parametrize("target", ["Select one of those Night Light markers.", "That enemy unit."])
def test_a_target_that_is_no_unit_of_yours_lets_none_pass(target):
    test = target_test(None, target, None, False, KEYWORDS)
    assert (test.clauses, test.status) == ([], "parsed")


@pytest.mark.parametrize(
    ("target", "lacks"),
    [
        ("One WARDENS unit.", None),
        ("One Dazzled unit.", "no unit is known to have the keyword DAZZLED"),
        ("One WARDENS […] unit.", "its text lost words"),
        ("One WARDENS unit equipped with a lamp.", "keywords do not express “equipped with a lamp”"),
    ],
)
def test_a_partial_test_says_what_it_lacks(target, lacks):
    assert target_test(None, target, None, False, KEYWORDS).lacks == lacks


def test_keywords_gained_in_the_short_style():
    rules = (
        "- Friendly GLOW-CART/LAMPLIGHTER units have BEACON ACE.\n- Friendly WALKER units have:\n  - TALL.\n  - LOUD."
    )
    assert gained_keywords(rules) == {"BEACON ACE", "TALL", "LOUD"}
    test = target_test(None, "One BEACON ACE unit.", None, False, KEYWORDS, Grants(tuple(grants(rules, KEYWORDS))))
    assert spelt(test) == "BEACON ACE | (GLOW-CART/LAMPLIGHTER)"


def test_a_build_tells_the_cause_of_each_partial_test_and_incomplete_detachment():
    detachment = {"id": "wh40k-11e/wardens/detachment/dusk", "name": "Dusk", "mode": None, "detachment_points": None}
    test = target_test(None, "One Dazzled unit.", None, False, KEYWORDS).model_dump()
    stratagem = {"id": "wh40k-11e/wardens/stratagem/dusk/blink", "name": "BLINK", "target_keywords": test}
    assert [*gaps_of("detachments", detachment, False), *dataset_gaps(detachment, Context([]))] == [
        ("missing-field", "Dusk lacks detachment_points"),
        ("missing-field", "Dusk lacks its detachment rule"),
    ]
    assert list(dataset_gaps(stratagem, Context([]))) == [
        ("unparsed", "BLINK: the test for its target is partial, as no unit is known to have the keyword DAZZLED")
    ]


def test_a_restriction_narrows_the_target():
    restriction = "You cannot target a TITANIC unit with this ploy."
    test = target_test(None, "One unit from your army.", restriction, True, KEYWORDS)
    assert test.lossy and test.passes(["INFANTRY"]) and not test.passes(["Titanic"])


@pytest.mark.parametrize(
    ("text", "upgrade", "expected"),
    [
        ("INFANTRY model only (excluding PSYKER models). It glows.", None, "INFANTRY CHARACTER -PSYKER -EPIC HERO"),
        ("WALKER,\n\nBEAST or SWARM model only.", None, "CHARACTER (WALKER/BEAST/SWARM) -EPIC HERO"),
        ("The bearer glows.", None, "CHARACTER -EPIC HERO"),
        ("glow-cart unit only. It glows.", None, "GLOW-CART"),
        ("WALKER model only. It glows.", True, "WALKER -EPIC HERO"),
        ("Old Wick model only. It glows.", None, "OLD WICK CHARACTER"),
        ("WARDENS model with the Stealth ability only. It glows.", None, "?WARDENS CHARACTER -EPIC HERO"),
        ("WARDENS model only. It has the following weapon: […]", None, "?WARDENS CHARACTER -EPIC HERO"),
    ],
)
def test_enhancements(text, upgrade, expected):
    assert spelt(enhancement_test(text, upgrade, False, KEYWORDS, Grants(heroes=frozenset({"oldwick"})))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(HERO only)", "HERO"),
        ("Non-WIZARD WARDENS HERO only", "WARDENS HERO -WIZARD"),
        ("Bright Names are gifts that can only be given to MONSTERS.", "MONSTER"),
        ("A Drum can be given to CAVALRY units with the MUSICIAN keyword.", "CAVALRY MUSICIAN"),
        ("Give your general a hat.", "?"),
    ],
)
def test_age_of_sigmar_bearers(text, expected):
    assert spelt(bearer_test(text, False, KEYWORDS)) == expected


def test_keywords_gained_at_mustering_build_on_each_other():
    rules = (
        "Wardens Vehicle units (excluding Walkers and units that can Fly) have the BEACON ACE keyword.\n\n"
        "In the Muster Armies step, select two BEACON ACE units to gain the CHARACTER keyword.\n\n"
        "WARDENS units gain the DAZZLED keyword while they stand in the light."
    )
    assert gained_keywords(rules) == {"BEACON ACE", "CHARACTER"}
    test = enhancement_test("VEHICLE model only.", None, False, KEYWORDS, Grants(tuple(grants(rules, KEYWORDS))))
    assert test.status == "parsed" and test.passes(["WARDENS", "VEHICLE"])
    assert not test.passes(["WARDENS", "VEHICLE", "FLY"]) and not test.passes(["VEHICLE"])


def test_a_keyword_picked_from_several_leaves_the_test_open():
    rules = (
        "At dusk, when you select a WARDENS unit for the march, if that unit is not an EPIC HERO and has no patron, "
        "you must select one for it: KHORNE, NURGLE."
    )
    test = target_test(None, "One Nurgle unit.", None, False, KEYWORDS, Grants(tuple(grants(rules, KEYWORDS))))
    assert spelt(test) == "?NURGLE | WARDENS -EPIC HERO -KHORNE -NURGLE"


@pytest.mark.parametrize(
    ("rest", "expected", "bulky"),
    [
        ("Wardens Infantry models. It cannot transport Jump Pack models or the Old Wick.",
         "WARDENS INFANTRY -JUMP PACK -OLD WICK", []),
        ("Infantry models. Each Psyker or Moth Rider model takes up the space of 2 models and each Lamplighter model "
         "takes up the space of 3 models.", "INFANTRY", [(["PSYKER", "MOTH RIDERS"], 2), (["LAMPLIGHTER"], 3)]),
        ("models. It can only transport Moth Rider and Lamplighter models.", "(MOTH RIDERS/LAMPLIGHTER)", []),
        ("Infantry models and 1 Walker model.", "?INFANTRY", []),
        ("Infantry models. On Sundays it has room for more.", "?INFANTRY", []),
    ],
)  # fmt: skip
def test_transports(rest, expected, bulky):
    read = transport(f"This cart has a transport capacity of 6 {rest}", False, KEYWORDS)
    assert (read.capacity, spelt(read.passengers)) == (6, expected)
    assert [(bulk.keywords, bulk.space) for bulk in read.bulky] == bulky
