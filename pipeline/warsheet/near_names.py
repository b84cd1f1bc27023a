"""The one policy for names that nearly match. There are three degrees, from the strictest to the loosest.

`is_slip` is enough to take one name for another. `fits` needs other evidence as well. `suggestions` are only ever
shown to a person.
"""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

from warsheet.names import SMALL_WORDS, fold, singular, words

_SHORTEST_MISSPELT = 7
_LONGEST_NAME = 80
_ALIKE = 0.66  # "rockets" and "rokkits" reach it; "lascannon" and "autocannon" do not


def only(candidates: Iterable[str]) -> str | None:
    """The candidate, if there is just one."""
    found = set(candidates)
    return found.pop() if len(found) == 1 else None


def roots(name: str) -> set[str]:
    """A name's words, whatever their number."""
    return {singular(word) for word in words(name)}


def is_slip(one: str, other: str) -> bool:
    """Whether two folded names differ in one letter, wrong, missing, added or swapped: "heliforged", "hellforged"."""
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


def suggestions(written: str, names: Iterable[str]) -> list[str]:
    """The names that someone may have meant, the likeliest first: slips, names that hold it, and look-alikes."""
    key = fold(written)
    by_key = {fold(name): name for name in names}
    slips = (other for other in by_key if is_slip(key, other))
    holding = sorted((other for other in by_key if len(key) > 2 and key in other), key=len)
    alike = get_close_matches(key, by_key, n=3, cutoff=_ALIKE)
    return [by_key[other] for other in dict.fromkeys([*slips, *holding, *alike])]


def _telling_words(name: str) -> list[str]:
    return [word for word in words(name) if word not in SMALL_WORDS]


def _is_respelt(mine: list[str], theirs: list[str]) -> bool:
    differing = [(a, b) for a, b in zip(mine, theirs, strict=True) if singular(a) != singular(b)]
    return len(differing) <= 1 and all(
        (a + b).isalpha() and SequenceMatcher(None, a, b).ratio() >= _ALIKE for a, b in differing
    )
