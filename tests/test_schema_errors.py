"""The quick check of a file finds what a stock validator finds."""

import copy
import json

import pytest
from jsonschema import Draft202012Validator

from warsheet.dataset.schema_errors import errors_in
from warsheet.dataset.schemas import check_file

WEAPON = {
    "type": "object",
    "required": ["id"],
    "additionalProperties": False,
    "properties": {
        "id": {"type": "string", "pattern": "^w"},
        "kind": {"enum": ["ranged", "melee"]},
        "cost": {"anyOf": [{"type": "integer", "minimum": 0}, {"type": "null"}]},
        "mates": {"anyOf": [{"type": "array", "items": {"type": "string", "pattern": "^a"}}, {"type": "null"}]},
        "tags": {"type": "array", "items": {"type": "string"}, "maxItems": 2},
        "rolls": {"type": "array", "uniqueItems": True},
        "counts": {"type": "object", "additionalProperties": {"type": "integer"}},
    },
}
SCHEMA = {"type": "array", "items": WEAPON}
GOOD = {"id": "w1", "kind": "melee", "cost": 1, "mates": ["a"], "tags": ["a"], "rolls": [1, 2], "counts": {"a": 1}}
OTHERS = [
    None,
    True,
    0,
    -1,
    1.0,
    1.5,
    "",
    "w",
    "melee",
    [],
    [1],
    [1, 1],
    ["a", 1],
    ["a", "b", "c"],
    {},
    {"a": "1"},
    {"a": 2},
]


@pytest.mark.parametrize("field", [*GOOD, "unknown"])
def test_a_good_value_vouches_for_no_other_of_its_shape(field):
    weapons = [GOOD, *(GOOD | {field: other} for other in OTHERS), {key: GOOD[key] for key in GOOD.keys() - {field}}]
    stock = Draft202012Validator(WEAPON)
    unfit = {number for number, weapon in enumerate(weapons) if not stock.is_valid(weapon)}
    assert unfit and {error.absolute_path[0] for error in errors_in(weapons, SCHEMA)} == unfit


def test_an_error_deep_in_a_file_is_named(samples):
    path = "wh40k-10e/lantern-wardens.json"
    content = json.loads((samples / path).read_bytes())
    content["units"].append(copy.deepcopy(content["units"][0]))
    content["units"][-1]["weapons"][0]["name"] = 7
    (problem,) = check_file((path, json.dumps(content).encode()))
    assert f"$.units[{len(content['units']) - 1}].weapons[0].name" in problem
