"""Several values of one field, written out in full, with the words in which they differ picked out."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any

from warsheet.dataset.describe import NOTHING_MORE, describe
from warsheet.model.fields import UNORDERED
from warsheet.show.card import Span

_WORD = re.compile(r"[\w+-]+|\s+|.")


def lines_of(field: str, value: Any) -> list[str]:
    """A line for each entry of a list of parts, and for each line of a text."""
    if isinstance(value, str):
        return [line for line in value.split("\n") if line.strip()]
    if not (value and isinstance(value, list)):
        return [describe(value)]
    lines = [describe(entry) for entry in value]
    if field in UNORDERED:  # or the order would stand out as a difference
        lines.sort(key=str.casefold)
    return lines if isinstance(value[0], dict) else [", ".join(lines)]


def contrasted(values: list[list[str]], *, whole: bool) -> list[tuple[Span, ...]]:
    """The words of each value, marked where the first and another differ. Unless `whole`, shared lines are left out."""
    shared = set(values[0]).intersection(*values[1:])
    if not whole and any(set(lines) != shared for lines in values):
        values = [[line for line in lines if line not in shared] or [NOTHING_MORE] for lines in values]
    words = [_WORD.findall("\n".join(lines)) for lines in values]
    # Sources set the same words in other capitals, which is no difference.
    folded = [[word.casefold() for word in own] for own in words]
    differing: list[set[int]] = [set() for _ in values]
    for number in range(1, len(values)):
        for how, *bounds in SequenceMatcher(None, folded[0], folded[number]).get_opcodes():
            if how != "equal":
                differing[0].update(range(*bounds[:2]))
                differing[number].update(range(*bounds[2:]))
    return list(map(_spans, words, differing))


def _spans(words: list[str], differing: set[int]) -> tuple[Span, ...]:
    runs = groupby(range(len(words)), differing.__contains__)
    return tuple(Span("".join(words[position] for position in run), differs) for differs, run in runs)
