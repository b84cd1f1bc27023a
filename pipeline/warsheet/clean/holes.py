"""Mark the places where a sentence visibly lost a word, as it does when a converter skips hidden keywords."""

import re

from warsheet.names import HOLE

# "Army Faction is ,". After other words the space is only what a link leaves behind.
_STRANDED = re.compile(r"\b(?:is|are|an?|or|and|have|has|friendly|excluding|from|be) (?=[,.;)]|’s )")
# Each alternative is the words before a hole, and then what must follow it.
_BEFORE_HOLE = re.compile(
    r"\b(?:(?:[Aa]n?|[Oo]ne|friendly|more|[Tt]hat|[Ee]ach|other|excluding) (?=(?:or|and) [A-Z]{3})"  # "a or HARLEQUINS"
    r"|[A-Z]{3,20},? (?:or|and) (?=(?:unit|model)s? (?:from your army|only))"  # "INFANTRY or unit from your army"
    r"|excluding (?=(?:unit|model)s\))"
    r"|[Aa]n (?=unit\b|[bcdfgj-np-tvwz][a-z]|[BCDGJKPQTVWZ][A-Z]{3})"  # "an unit", "an VEHICLE"
    r"|a (?=[AEIO][A-Z]{3})"  # "a INFANTRY unit"
    r"|ha(?:ve|s) the (?=(?:Faction )?keyword[.,]))"
)


def mark_stranded_punctuation(text: str) -> str:
    is_suspect = " ," in text or " ." in text or " )" in text or " ;" in text or " ’s" in text
    return _STRANDED.sub(rf"\g<0>{HOLE}", text) if is_suspect else text


def mark_holes(text: str) -> str:
    return _BEFORE_HOLE.sub(rf"\g<0>{HOLE} ", text)
