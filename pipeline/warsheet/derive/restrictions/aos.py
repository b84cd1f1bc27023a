"""The wordings about mustering in an Age of Sigmar battle profile's notes, and above a table of enhancements."""

import re

from warsheet.derive.keywords.clauses import Units, having
from warsheet.derive.restrictions.reading import Fields, Grammar, RestrictionReading, wording
from warsheet.normalise.values import COUNT, count

_SIGN = re.compile(r"\bYou (?:can|cannot|must)(?: only)? include\b|\bcan only be taken\b|\bbe your general\b")
# The export runs a profile's notes together, without stops.
_NOTE_START = re.compile(r"(?<=[^.]) (?=(?:This unit|This HERO|This Hero|You can|You cannot|Legends Warscroll)\b)")


def with_stops(notes: str) -> str:
    return _NOTE_START.sub(". ", notes)


def _named(name: str) -> Units:
    """A warscroll's name can hold commas and "and", so it is never cut into keywords."""
    return having([[name.removeprefix("the ").upper()]])


def _regiment_limit(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    units, hero = reading.units(found["who"]), reading.units(found["hero"])
    return [{"kind": "regiment_limit", "units": units, "count": count(found["most"]), "if_any": hero}]


GRAMMAR = Grammar(
    _SIGN,
    (
        wording(
            rf"you can include up to (?P<most>{COUNT}) [^.]{{1,60}} enhancements in your army",
            lambda found, _: [{"kind": "table_limit", "count": count(found["most"])}],
        ),
        wording(
            rf"you can include (?P<most>{COUNT}) units? of this type for each (?P<per>.+) in your army",
            lambda found, _: [{"kind": "limit", "count": count(found["most"]), "per": _named(found["per"])}],
        ),
        wording(
            r"you cannot include this unit and (?P<who>.+) in the same army",
            lambda found, _: [{"kind": "excluded", "units": _named(found["who"])}],
        ),
        wording(
            r"this unit can only be taken in (?P<who>.+)’s regiment",
            lambda found, _: [{"kind": "regiment_of", "units": _named(found["who"])}],
        ),
        wording(
            rf"you cannot include more than (?P<most>{COUNT}) (?P<who>.+) in a regiment led by (?P<hero>.+)",
            _regiment_limit,
        ),
    ),
)
