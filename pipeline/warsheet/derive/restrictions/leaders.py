"""The 40k wordings that say how many leaders share a unit, and on what terms one joins it."""

import re

from warsheet.derive.keywords.clauses import EVERY_UNIT, having
from warsheet.derive.restrictions.reading import Fields, RestrictionReading, wording
from warsheet.games.wh40k.army import MARKS_OF_CHAOS
from warsheet.normalise.values import COUNT, count

_ANY_LEADER = re.compile(r"other (?:Leader|Character) (?:unit|model)|Character units", re.IGNORECASE)
_NEEDS_ITEM = re.compile(
    r"cannot be attached to (?P<units>[^,]{1,80}?) unless [^,]{0,20}equipped with an? (?P<item>[^,]+)",
    re.IGNORECASE,
)


def _needs_items(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    return [
        {"kind": "attaches_with", "units": reading.units(one["units"]), "name": one["item"]}
        for one in _NEEDS_ITEM.finditer(found[0])
    ]


def _leaders(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    room: Fields = {"kind": "leaders", "units": EVERY_UNIT, "count": count(found["most"])}
    if found["needed"]:
        return [room | {"if_any": reading.units(found["needed"])}]
    if found["limited"]:
        return [room, {"kind": "leaders", "units": reading.units(found["limited"]), "count": 1}]
    return [room, {"kind": "distinct_leaders"}] if found["distinct"] else [room]


def _shares_unit(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    others = EVERY_UNIT if _ANY_LEADER.fullmatch(found["others"]) else reading.units(found["others"])
    shares = {"kind": "shares_unit", "units": others, "count": None if found["many"] else 1}
    return [shares, {"kind": "distinct_leaders"}] if found["distinct"] else [shares]


_NEED = r"cannot be attached to [^,]{1,80}? unless [^,]{0,20}equipped with an? [^,]{1,60}"
WORDINGS = (
    wording(rf"\*? ?this model {_NEED}(?:, and {_NEED})*", _needs_items),
    wording(
        rf"(?:this unit can have|you can attach) up to (?P<most>{COUNT}) Leader units (?:attached )?to it"
        r"(?: instead of one)?(?: \(but only if one of those is (?P<needed>[^()]+)\)"
        r"|, provided no more than one of those units is (?P<limited>.+)"
        r"|(?P<distinct>, provided those Leaders are not duplicates))?",
        _leaders,
    ),
    wording(
        r"(?:you (?:can|must) attach this (?:model|unit)|this model can be attached) to [^.]{1,120}? even if "
        r"(?:(?P<many>one or more )|one |an? )?(?P<others>.+?) (?:has|have) (?:already )?been attached to "
        r"(?:it|that unit)(?P<distinct> \([^()]*\bcannot (?:have two|attach more than one)[^()]*\)"
        r"|, but a unit can never include more than one [^.]{1,40})?",
        _shares_unit,
    ),
    wording(
        r"a Character unit can only be attached to a unit if both units share the same keyword from the list above",
        lambda *_: [{"kind": "shared_keyword", "units": having([[mark] for mark in MARKS_OF_CHAOS])}],
    ),
)
