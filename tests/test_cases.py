"""A case is a pair of files in cases/: an input, and the part of `parse`'s output that it must give.

In the expected JSON, an object needs only the keys that it names, a list must match entry for entry, and `codes`
lists diagnostics that must be among those given. To rule out others, expect `diagnostics` like any other list.
"""

from pathlib import Path

import pytest

from tests.support import codes, convert_bytes, read_json

CASES = sorted(path for path in (Path(__file__).parent / "cases").iterdir() if path.suffix != ".json")


def cut_to(actual, expected):
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: cut_to(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [cut_to(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_case(case):
    document, expected = convert_bytes(case.read_bytes()), read_json(case.with_suffix(".json"))
    assert set(expected.pop("codes", [])) <= set(codes(document))
    assert cut_to(document, expected) == expected
