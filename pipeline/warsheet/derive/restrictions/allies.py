"""The 40k wordings that let units of another faction join an army, and that limit them."""

import re

from warsheet.derive.keywords.clauses import having, lacking
from warsheet.derive.restrictions.reading import Fields, RestrictionReading, wording
from warsheet.games.wh40k.army import BATTLE_SIZE_NAMES, BATTLELINE
from warsheet.names import fold
from warsheet.normalise.values import COUNT, count

_SIZES = {fold(name): name for name in BATTLE_SIZE_NAMES}
_NUMBER = re.compile(r"(?:Up to )?(\d{1,4})(?: ?(?:pts|points|units?|models?))?", re.IGNORECASE)
_DESPITE = (
    r"(?:,? even (?:if|though) (?:they do|it does) not have the "
    r"(?:(?P<host>[^.]{1,40}) Faction keyword|Faction keyword you selected [^.]{1,60}))?"
)
_NO_TABLE = {"lacks": "its limit for each battle size is missing"}


def _allies(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    allies: Fields = {"kind": "allies", "units": reading.units(found["who"])}
    if found["host"]:
        allies["if_faction"] = found["host"].upper()
    if not found["most"]:
        return [allies]
    return [allies, {"kind": "limit", "units": allies["units"], "allied": True, "count": count(found["most"])}]


def _listed_allies(_: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    return [{"kind": "allies", "units": reading.listed()}]


def _exchange(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    return [{"kind": "excluded", "units": reading.units(found["who"])}, *_listed_allies(found, reading)]


def _either(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    one, other = reading.units(found["one"]), reading.units(found["other"])
    return [
        {"kind": "allies", "units": one | other},
        {"kind": "limit", "units": one, "allied": True, "count": count(found["ones"])},
        {"kind": "limit", "units": other, "allied": True, "count": count(found["others"])},
        {"kind": "excluded", "units": other, "allied": True, "if_any": one},
    ]


def _by_size(reading: RestrictionReading, column: int, field: str, limit: Fields) -> list[Fields]:
    """A limit for each row of the sentence's table."""
    rows = [row for row in reading.sentence.rows if fold(row[0]) in _SIZES and len(row) > column]
    cells = {_SIZES[fold(row[0])]: _NUMBER.fullmatch(row[column]) for row in rows}
    limits = [limit | {"battle_size": size, field: int(cell[1])} for size, cell in cells.items() if cell]
    return limits if limits and len(limits) == len(rows) else [limit | _NO_TABLE]


def _points(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    limit = {"kind": "limit", "units": reading.of_kind("allies"), "allied": True}
    return [limit | {"points": int(found["points"])}] if found["points"] else _by_size(reading, 1, "points", limit)


def _numbers(_: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    """A table with a column for each kind of unit."""
    limit = {"kind": "limit", "units": reading.of_kind("allies"), "allied": True}
    headings = reading.sentence.rows[0] if reading.sentence.rows else []
    limits = []
    for column, heading in enumerate(headings[1:], 1):
        limits += _by_size(reading, column, "count", limit | {"units": reading.units(heading)})
    return limits or [limit | _NO_TABLE]


def _not_warlord(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    kinds = ["not_warlord", "no_enhancements"] if found["enhancements"] else ["not_warlord"]
    units = reading.units(found["who"]) if found["who"] else reading.of_kind("allies")
    is_allied = any(fields.get("kind") == "allies" for fields in reading.found)
    return [{"kind": kind, "units": units, "allied": is_allied} for kind in kinds]


def _one_for_each_battleline(_: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    limit = {"kind": "limit", "allied": True, "count": 1}
    keywords = [item.upper() for item in reading.sentence.items]
    return [
        limit | {"units": having([[keyword]]) & lacking([[BATTLELINE]]), "per": having([[keyword, BATTLELINE]])}
        for keyword in keywords
    ] or [limit | {"lacks": "its list of keywords is missing"}]


def _exempt(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    return [{"kind": "exempt", "count": count(found["most"]), "per": reading.units(found["per"])}]


WORDINGS = (
    wording(
        rf"you can include either (?P<ones>{COUNT}) (?P<one>.+?) or up to (?P<others>{COUNT}) (?P<other>.+?) "
        rf"in your army{_DESPITE}",
        _either,
    ),
    wording(
        r"you can include (?:any of )?the following (?:[^.]{1,40} )?units in your army(?:, and when you do so .+)?",
        _listed_allies,
    ),
    wording(r"you cannot include (?P<who>any .+), but you can include the following [^.]{1,40} units", _exchange),
    wording(rf"you can include (?:(?P<most>{COUNT}) )?(?!up to)(?P<who>.+?) in your army{_DESPITE}", _allies),
    wording(
        r"the combined points (?:cost|value) of [^.]{1,120}? "
        r"(?:depends on (?:the|your) battle size(?:, as \w+(?: below)?)?|is|cannot exceed (?P<points>\d{1,4}) points)",
        _points,
    ),
    wording(r"the maximum number of [^.]{1,60} you can include in your army depends on the battle size.*", _numbers),
    wording(
        r"(?:none of these models|no (?P<who>.+?) models?(?: from your army| included in your army in this way)?) "
        r"can be your Warlord(?P<enhancements>, and they cannot be given Enhancements)?",
        _not_warlord,
    ),
    wording(
        r"you cannot include units with any of the following keywords in your army using this rule",
        lambda _, reading: [{"kind": "excluded", "units": reading.listed(), "allied": True}],
    ),
    wording(
        r"for each of the following keywords, the number of non-Battleline units [^.]{1,60} cannot be greater than "
        r"the number of Battleline units [^.]{1,60}",
        _one_for_each_battleline,
    ),
    wording(
        rf"for each (?P<per>.+?) you include in your army, you can include (?P<most>{COUNT}) [^.]{{1,60}} "
        r"that does not count towards the number of [^.]{1,60}",
        _exempt,
    ),
)
