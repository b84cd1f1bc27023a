"""Whether two values of a field say the same thing, or one is the other with something lost."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.games.wh40k.vocabulary import WEAPON_ABILITIES
from warsheet.model.base import Json
from warsheet.model.fields import COSMETIC, DERIVED, UNORDERED, roles_of
from warsheet.names import HOLE, words

_SIGNED = re.compile(r"(?<![\w+])([-+])(?=\d)")
_CAPITALS = re.compile(r"\b[A-Z’]{3,}\b")  # an unlisted faction's keyword is known by these
_NEVER_HIDDEN = frozenset(word for keyword in SHARED_KEYWORDS + WEAPON_ABILITIES for word in words(keyword))
_HIDDEN_WORDS = frozenset(word for keyword in FACTION_KEYWORDS for word in words(keyword))
_SHORTEST_TEXT = 10
_GAP = "\0"


def _words(text: str) -> list[str]:
    """A sign is a word, since AP -1 is not AP 1."""
    return words(_SIGNED.sub(lambda sign: " minus " if sign[1] == "-" else " plus ", text))


@lru_cache(maxsize=16384)
def _text_gist(text: str) -> str:
    return "" if text == "N/A" else "".join(_words(text))  # the export prints a dash for it


def gist(value: Any, field: str = "") -> Any:
    """A hashable form of a value without case, spacing, punctuation, or an order that means nothing."""
    if isinstance(value, str):
        return _text_gist(value)
    if isinstance(value, list):
        entries = [gist(entry) for entry in value]
        return tuple(sorted(entries, key=repr) if field in UNORDERED else entries)
    if isinstance(value, dict):
        roles = roles_of(value)
        if roles.is_printed:
            return gist(value["text"])
        return tuple((key, gist(value[key], key)) for key in roles.compared)
    return value


def differing_fields(one: Json, other: Json) -> list[str]:
    compared = (field for field in one if field not in DERIVED and field not in COSMETIC)
    return [
        field
        for field in compared
        if one[field] != other[field] and gist(one[field], field) != gist(other[field], field)
    ]


def is_part_of(lesser: Any, whole: Any, only_holes: bool = False) -> bool:
    """Whether `lesser` says nothing that `whole` does not.

    With `only_holes`, a text may lack only faction keywords and what it marks as lost, and a list may lack no entry:
    anything else that is missing could have been withdrawn.
    """
    if lesser is None or lesser == whole:
        return True
    if isinstance(lesser, str) and isinstance(whole, str):
        return gist(lesser) == gist(whole) or _text_is_part_of(lesser, whole, only_holes)
    if isinstance(lesser, list) and isinstance(whole, list):
        left = list(whole)
        for entry in lesser:
            match = next((n for n, other in enumerate(left) if is_part_of(entry, other, only_holes)), None)
            if match is None:
                return False
            del left[match]
        return not (only_holes and left)
    if isinstance(lesser, dict) and isinstance(whole, dict):
        roles = roles_of(lesser)
        keys = ("text",) if roles.is_printed else roles.compared
        nameless = lesser.get("name", "") is None
        return all(is_part_of(lesser[key], whole.get(key), only_holes and not nameless) for key in keys)
    return False


def _with_gaps(text: str) -> Iterator[str]:
    for number, piece in enumerate(text.split(HOLE)):
        yield from [_GAP] * bool(number) + _words(piece)


@lru_cache(maxsize=4096)
def _text_is_part_of(lesser: str, whole: str, only_holes: bool) -> bool:
    """A short value such as "D6" is never "D6+1" with a word lost."""
    if len(lesser) < _SHORTEST_TEXT:
        return False
    mine, theirs = list(_with_gaps(lesser)), _words(whole)
    hidden = _HIDDEN_WORDS | (set(words(" ".join(_CAPITALS.findall(whole)))) - _NEVER_HIDDEN)
    position, in_gap = 0, False
    for word in mine:
        if word == _GAP:
            in_gap = True
            continue
        while position < len(theirs) and theirs[position] != word:
            if only_holes and not in_gap and theirs[position] not in hidden:
                return False
            position += 1
        if position == len(theirs):
            return False
        position, in_gap = position + 1, False
    return not only_holes or in_gap or hidden.issuperset(theirs[position:])
