"""Mark the places where a sentence visibly lost a word, as it does when a converter skips hidden keywords."""

import re

from warsheet.names import HOLE

# Each alternative is the text before a hole.
_BEFORE_HOLE = re.compile(
    r"\b(?:(?:is|are|an?|or|and|have|has|friendly|excluding|from|be) (?=[,.;)]|’s )"  # "Army Faction is ,"
    r"|(?:[Aa]n?|[Oo]ne|friendly|more|[Tt]hat|[Ee]ach|other|excluding) (?=(?:or|and) [A-Z]{3})"  # "a or HARLEQUINS"
    r"|[A-Z]{3,20},? (?:or|and) (?=(?:unit|model)s? (?:from your army|only))"  # "INFANTRY or unit from your army"
    r"|excluding (?=(?:unit|model)s\))"
    r"|[Aa]n (?=(?:unit|model)\b|[BCDGJKPQTVWZ][A-Z]{3})"  # "an unit", "an VEHICLE"
    r"|a (?=[AEIO][A-Z]{3})"  # "a INFANTRY unit"
    r"|the (?=(?:Faction )?keyword[.,]))"
)


# A quick look for what every one of those needs, since most paragraphs have no hole.
_SUSPECT = re.compile(
    r" (?:[,.;)’]|(?:or|and) [A-Zum]|models\)|units\)|keyword|Faction k|(?<=[Aa]n )[A-Zum]|(?<=a )[AEIO])"
)


def mark_holes(text: str) -> str:
    if not _SUSPECT.search(text):
        return text
    marked = _BEFORE_HOLE.sub(rf"\g<0>{HOLE} ", text)
    return marked if marked is text else re.sub(r"(?<=\[…\]) (?=[,.;)’])", "", marked)
