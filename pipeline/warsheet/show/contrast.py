"""Several values of one field, written out in full, with the words in which they differ picked out."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any, NamedTuple

from warsheet.dataset.describe import NOTHING_MORE, describe
from warsheet.model.fields import UNORDERED
from warsheet.show.card import Span

_WORD = re.compile(r"(?:[\w+-]+|\S)\s*")
_MOST_COMPARED_EXACTLY = 600  # words; the exact comparison takes the square of their number


class _Word(NamedTuple):
    text: str  # with the space after it
    title: str  # of its line: what stands before the colon

    @property
    def key(self) -> str:
        """Sources set the same words in other capitals, which is no difference."""
        return self.text.strip().casefold()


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
    words = [_words_of(lines) for lines in values]
    differing: list[set[int]] = [set() for _ in values]
    for number in range(1, len(values)):
        ours, theirs = _differing(words[0], words[number])
        differing[0] |= ours
        differing[number] = theirs
    return list(map(_spans, words, differing))


def _words_of(lines: list[str]) -> list[_Word]:
    titles = (line.partition(":")[0].casefold() for line in lines)
    return [
        _Word(word, title) for line, title in zip(lines, titles, strict=True) for word in _WORD.findall(f"{line}\n")
    ]


def _differing(one: list[_Word], other: list[_Word]) -> tuple[set[int], set[int]]:
    """The positions of the words that differ. A weapon or ability is held against its namesake, if it has one."""
    shared = {word.title for word in one} & {word.title for word in other}
    groups: dict[str | None, tuple[list[int], list[int]]] = {}
    for side, words in enumerate((one, other)):
        for position, word in enumerate(words):
            groups.setdefault(word.title if word.title in shared else None, ([], []))[side].append(position)
    found: tuple[set[int], set[int]] = (set(), set())
    for ours, theirs in groups.values():
        keys = [one[position].key for position in ours], [other[position].key for position in theirs]
        matcher = SequenceMatcher(None, *keys, autojunk=len(theirs) > _MOST_COMPARED_EXACTLY)
        for how, start, end, their_start, their_end in matcher.get_opcodes():
            if how != "equal":
                found[0].update(ours[start:end])
                found[1].update(theirs[their_start:their_end])
    return found


def _spans(words: list[_Word], differing: set[int]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for differs, run in groupby(range(len(words)), differing.__contains__):
        text = "".join(words[position].text for position in run)
        spans += (Span(text.rstrip(), differs), Span(text[len(text.rstrip()) :], False))
    return tuple(span for span in spans[:-1] if span.text)  # the last is the end of the last line
