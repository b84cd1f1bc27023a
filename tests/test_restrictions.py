"""Sentences about mustering as data. Each is invented, in the shape of a real one."""

import pytest

from warsheet.army.wording import in_words
from warsheet.derive.keywords.runs import Keywords
from warsheet.derive.restrictions import aos, wh40k
from warsheet.derive.restrictions.reading import RestrictionReading, read_restrictions
from warsheet.derive.restrictions.records import restriction_gaps

KEYWORDS = Keywords(["MOTHS", "NEWTS", "FERRYMEN", "BARGE", "PUNT", "OLD GURGLE", "LANTERN WARDENS"])


def read(text, grammar=wh40k.GRAMMAR):
    return read_restrictions(grammar, RestrictionReading(text, KEYWORDS, lossy=False, unit="Lamplighter"))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("It glows. If this model is in your army, it must be your Warlord.", ["this unit must be the Warlord"]),
        ("This model cannot be selected as your WARLORD", ["this unit cannot be the Warlord"]),
        ("You cannot include more than one Old Gurgle model in your army.", ["at most 1 of OLD GURGLE"]),
        (
            "* This model cannot be attached to a PUNT unless it is equipped with a pole, and cannot be attached to a BARGE unless equipped with an oar.",
            ["it joins PUNT only with its pole", "it joins BARGE only with its oar"],
        ),
        ("Your army must include two or more PUNT units.", ["at least 2 of PUNT"]),
        ("Newts and Moths units from your army gain the Battleline keyword.", ["any number of NEWTS/MOTHS can have BATTLELINE"]),
        (
            "In the Muster Armies step, you can select up to 2 BARGE models from your army. The selected units gain the CHARACTER keyword.",
            ["2 of BARGE can have CHARACTER"],
        ),
        (
            "You can include Moths units (excluding Fly, Beast units) in your army. The combined points cost of such units depends on your battle size:\n\n"
            "- Incursion: Up to 100 pts\n- Strike Force: Up to 200 pts\n\nNo MOTHS models from your army can be your WARLORD.",
            [
                "non-FLY non-BEAST MOTHS can join the army",
                "at most 100 points of allied non-FLY non-BEAST MOTHS, in Incursion",
                "at most 200 points of allied non-FLY non-BEAST MOTHS, in Strike Force",
                "allied MOTHS cannot be the Warlord",
            ],
        ),
        (
            "If every model in your army has the NEWTS keyword, you can include either one BARGE model or up to two PUNT models in your army.",
            [
                "BARGE or PUNT can join the army, if all other units are NEWTS",
                "at most 1 of allied BARGE, if all other units are NEWTS",
                "at most 2 of allied PUNT, if all other units are NEWTS",
                "the army cannot include allied PUNT, if all other units are NEWTS, if there is any BARGE",
            ],
        ),
        (
            "- If your army includes one or more NEWTS units:\n  - Your army cannot include any of the following units: Moth Riders; Tin Giant.",
            ["the army cannot include TIN GIANT/MOTH RIDERS, if there is any NEWTS"],
        ),
        (
            "If this unit has a Starting Strength of 12, you can attach up to two Leader units to it instead of one (but only if one of those is a Ferrymen unit).",
            ["its leaders can be at most 2 of any unit, if there is any FERRYMEN, if its size is 12"],
        ),
        (
            "You can attach this model to a raft, even if one Ferrymen model has already been attached to it.",
            ["it can lead a unit beside 1 of FERRYMEN"],
        ),
        (
            "- If a friendly OLD GURGLE model is your WARLORD, friendly NEWTS units have:\n  - BATTLELINE.\n  - +1 OC.",
            ["any number of NEWTS can have BATTLELINE, if the Warlord is OLD GURGLE"],
        ),
        ("If this model is your Warlord, it hums. Designer’s Note: It can be your WARLORD.", []),
    ],
)  # fmt: skip
def test_a_40k_restriction(text, meaning):
    restrictions = read(text)
    assert list(map(in_words, restrictions)) == meaning
    assert all(restriction.status == "parsed" for restriction in restrictions)


def test_the_notes_of_a_battle_profile():
    notes = aos.with_stops(
        "This unit cannot be reinforced You cannot include this unit and Mud, Son of Silt in the same army"
    )
    assert list(map(in_words, read(notes, aos.GRAMMAR))) == ["the army cannot include MUD, SON OF SILT"]


@pytest.mark.parametrize(
    ("text", "status", "lacking"),
    [
        ("On rainy days you cannot include NEWTS at all.", "unparsed", "its wording is not known"),
        ("Your army cannot include any Tin Giant units.", "partial", "TIN GIANT"),
        ("You can include Moths units in your army. The combined points cost of such units is:", "partial", "limit for each battle size"),
    ],
)  # fmt: skip
def test_what_is_not_parsed_says_what_it_lacks(text, status, lacking):
    last = read(text)[-1]
    ((code, message),) = restriction_gaps({"name": "Rain", "army_restrictions": [last.model_dump()]})
    assert (last.status, code) == (status, "unparsed") and lacking in message
