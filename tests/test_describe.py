"""Values and disagreements in the players' words."""

from copy import deepcopy

import pytest

from tests.support import diagnostics, named, records
from warsheet.dataset.describe import contrast, describe, disagreement


@pytest.fixture
def guard(samples):
    return records(samples)["wh40k-10e/lantern-wardens/unit/lantern-guard"]


def told(field, kept, lost):
    return disagreement(field, kept, "the export", lost)


def test_every_value_has_its_label(guard):
    assert describe(guard["points"]) == "5 models: 90 pts; 10 models: 180 pts"
    assert describe(named(guard["weapons"], "Glim rifle")) == (
        'Glim rifle: Range 24", Attacks 2, BS/WS 3+, Strength 4, AP 0, Damage 1, [Rapid Fire 1]'
    )
    assert [describe(value) for value in (None, [], False, ["A", "B"])] == ["nothing", "none", "no", "A, B"]


def test_only_the_characteristic_that_differs_is_told(guard):
    models = deepcopy(guard["models"])
    models[1]["move"] = {"text": '8"', "number": 8}
    assert told("models", guard["models"], models) == (
        'differs in stat lines: “WICK SERGEANT: Move 6"” in the export, but “WICK SERGEANT: Move 8"” here'
    )


def test_what_one_side_lacks_is_not_quoted_as_a_value():
    assert told("keywords", ["A", "B"], ["A"]) == "differs in keywords: “B” in the export, but not here"
    assert told("notes", None, "Wet.") == "differs in notes: “Wet.” here, but not in the export"
    assert contrast(["A", "B"], ["A"]) == ("B", "nothing more")


def test_an_ability_with_no_name_is_called_so(guard):
    nameless = guard["abilities"][0] | {"name": None, "base_name": None, "value": None}
    assert describe([nameless]) == "a nameless core ability"


def test_a_conflict_names_its_game(samples):
    (conflict,) = diagnostics(samples, "conflict")
    assert conflict["message"].startswith("Moth Riders (Warhammer 40,000, 10th edition) differs in points: “3 models")
