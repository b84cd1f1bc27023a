"""Whether two texts are one rule's, although a converter dropped or moved words, or an erratum changed a few."""

from itertools import pairwise
from typing import TypeAlias

from warsheet.model.base import Json
from warsheet.names import words

Wording: TypeAlias = frozenset[tuple[str, str]]  # each two words that stand next to each other

SAME_TEXT = 0.8
REWORDED_TEXT = 0.5
_TEXT_FIELDS = ("text", "when", "target", "used_by", "declare", "effect", "restrictions")


def wording(record: Json, with_flavour: bool = False) -> Wording:
    """The pairs of adjacent words in the texts of a record or an ability."""
    texts = (record.get(name) or "" for name in (*_TEXT_FIELDS, *["flavour"] * with_flavour))
    return frozenset(pair for text in texts for pair in pairwise(words(text)))


def share_within(part: Wording, whole: Wording) -> float:
    """How much of `part` is also in `whole`, from 0 to 1."""
    return len(part & whole) / len(part) if part else 0
