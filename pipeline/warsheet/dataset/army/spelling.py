"""Whether two names that differ can be one name."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from warsheet.names import SMALL_WORDS, singular, words

_SHORTEST_MISSPELT = 7
_LONGEST_NAME = 80
_ALIKE = 0.66  # "rockets" and "rokkits" reach it; "lascannon" and "autocannon" do not


def only(candidates: Iterable[str]) -> str | None:
    found = set(candidates)
    return found.pop() if len(found) == 1 else None


def roots(name: str) -> set[str]:
    """A name's words, whatever their number."""
    return {singular(word) for word in words(name)}


def is_slip(one: str, other: str) -> bool:
    """One letter wrong, missing, added or swapped: "heliforged" for "hellforged"."""
    if abs(len(one) - len(other)) > 1 or len(one) < _SHORTEST_MISSPELT:
        return False
    same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    a, b = one[same:], other[same:]
    if (a[:1] + b[:1]).strip("abcdefghijklmnopqrstuvwxyz"):  # a number is never a slip
        return False
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def fits(written: str, name: str) -> bool:
    """Whether a name was respelt in a word, shortened, or given one more word before its last.

    That is too loose to go by alone: a plasma cannon is no Executioner plasma cannon. It needs other evidence.
    """
    if len(written) > _LONGEST_NAME:
        return False
    mine, theirs = _telling_words(written), _telling_words(name)
    if len(mine) < len(theirs):
        return bool(mine) and {singular(word) for word in mine} <= {singular(word) for word in theirs}
    if len(mine) == len(theirs) + 1:
        return any(_is_respelt(mine[:n] + mine[n + 1 :], theirs) for n in range(len(theirs)))
    return len(mine) == len(theirs) and _is_respelt(mine, theirs)


def _telling_words(name: str) -> list[str]:
    return [word for word in words(name) if word not in SMALL_WORDS]


def _is_respelt(mine: list[str], theirs: list[str]) -> bool:
    differing = [(a, b) for a, b in zip(mine, theirs, strict=True) if singular(a) != singular(b)]
    return len(differing) <= 1 and all(
        (a + b).isalpha() and SequenceMatcher(None, a, b).ratio() >= _ALIKE for a, b in differing
    )
