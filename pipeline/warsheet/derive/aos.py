"""The fields of Age of Sigmar records that follow from their sentences."""

from datetime import datetime

from warsheet.derive.context import Context
from warsheet.derive.keywords.targets import bearer_test
from warsheet.derive.regiments import heroes_named, joins_as, regiment_slot, regiment_unit
from warsheet.derive.wargear.warscrolls import weapon_options
from warsheet.games.aos.profiles import LEGENDS_DATE
from warsheet.model.base import Json, dumped


def warscroll_fields(unit: Json, context: Context) -> Json:
    """A warscroll's regiment and weapon options. They name other warscrolls, so a unit read alone gets none."""
    if not context.is_whole:
        return {}
    options, warscrolls = unit["regiment_options"], context.warscrolls
    slots = None if options is None else [regiment_slot(text, warscrolls).model_dump() for text in options]
    heroes = (hero for name in heroes_named(unit["notes"]) for hero in warscrolls.called(name))
    # A dump can lose a sentence unseen, so its silence does not mean "none".
    nothing: list[Json] | None = None if unit["lossy"] else []
    return {
        "legends_from": _legends_from(unit["notes"]),
        "regiment_slots": slots,
        "joins_as": joins_as(unit["notes"]) or nothing,
        "joins_heroes": sorted({hero["id"] for hero in heroes if hero["mode"] == unit["mode"]}) or nothing,
        "weapon_options": [option.model_dump() for option in weapon_options(unit)] or nothing,
    }


def _legends_from(notes: str | None) -> str | None:
    found = LEGENDS_DATE.search(notes or "")
    try:
        return datetime.strptime(found[1], "%d %B %Y").date().isoformat() if found else None
    except ValueError:
        return None


def regiment_fields(regiment: Json, context: Context) -> Json:
    if not (context.is_whole and regiment["units"]):
        return {}
    return {"units": [regiment_unit(line, regiment, context.warscrolls) for line in regiment["units"]]}


def enhancement_fields(enhancement: Json, context: Context) -> Json:
    return {"bearer_keywords": dumped(bearer_test(enhancement["bearer"], enhancement["lossy"], context.keywords))}
