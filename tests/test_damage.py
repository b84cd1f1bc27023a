"""Damage a sample as scrapers do. That must never crash, and never yield a value that the sample lacks."""

import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz import TARGETS
from tests.support import RAW, codes, convert_all, convert_text, sample
from warsheet.names import fold

DUMPS = sorted(f"dumps/{path.name}" for path in (RAW / "dumps").iterdir())
PAGES = sorted(f"pages/{path.name}" for path in (RAW / "pages").iterdir())


def printed(part):
    return tuple(
        value["text"] for key, value in part.items() if _is_value(value) and key not in ("invulnerable_save", "ward")
    )


def _is_value(value):
    return isinstance(value, dict) and value.keys() <= {"text", "number", "dice"}


def values_of_units(units):
    for unit in units:
        for model in unit["models"] or ():
            yield "model", printed(model)
            yield from ((key, model[key]["text"]) for key in ("invulnerable_save", "ward") if model.get(key))
        for weapon in unit["weapons"] or ():
            for profile in weapon["profiles"]:
                yield "weapon", fold(weapon["name"]), weapon["kind"], printed(profile)
                yield from (("ability", fold(weapon["name"]), ability["text"]) for ability in profile["abilities"])
        yield from (("price", price["models"], price["cost"]) for price in unit["points"] or ())
        yield from (("keyword", keyword) for key in ("keywords", "faction_keywords") for keyword in unit[key] or ())


def values(document, with_rules=False):
    """Each number with what it belongs to, so that one that moved to another weapon or size counts as new."""
    yield from values_of_units(document["units"])
    for kind in ("stratagems", "enhancements"):
        for record in document.get(kind, ()):
            # The lists under a card give a name and its cost a line each. With lines gone or repeated between the two,
            # what is left is a well-formed list, so only a record with its text can be held to the pairing.
            if record["cost"] is not None and (record.get("effect") or record.get("text")):
                yield kind, fold(record["name"]), record["cost"]
            yield from (("cost", cost) for cost in [record["cost"]] if cost is not None)
            yield "name", fold(record["name"])
    yield from (("name", fold(rule["name"])) for rule in document["rules"] if with_rules)


@cache
def true_values(name):
    return set(values(convert_text(sample(name)), with_rules=True))


@st.composite
def damaged(draw, names):
    name = draw(st.sampled_from(names))
    lines = [line for line in sample(name).split("\n") if line.strip()]
    at = draw(st.integers(0, len(lines) - 2))
    size = draw(st.integers(1, 4))
    match draw(st.sampled_from(["repeat", "glue", "drop", "truncate"])):
        case "repeat":
            lines[at:at] = lines[at : at + size]
        case "glue":
            lines[at : at + 2] = [lines[at] + lines[at + 1]]
        case "drop":
            del lines[at : at + size]
        case "truncate":
            return name, "\n".join([*lines[:at], lines[at][: draw(st.integers(0, len(lines[at])))]])
    return name, "\n".join(lines) + "\n"


@settings(max_examples=1500)
@given(damaged(DUMPS + PAGES))
def test_damage_invents_nothing(case):
    name, text = case
    for document in convert_all(text.encode(), "input.txt"):  # a repeated head starts another page
        assert "internal-error" not in codes(document), document["diagnostics"]
        assert set(values(document)) <= true_values(name)


FINDS = json.loads((Path(__file__).parent / "fuzz-finds.json").read_bytes())


@pytest.mark.parametrize("find", FINDS, ids=[find["cause"] for find in FINDS])
def test_what_fuzzing_found(find):
    TARGETS[find["target"]](find["input"].encode())  # raises if it fails again
