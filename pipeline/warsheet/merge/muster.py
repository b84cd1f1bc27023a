"""Work out what an Age of Sigmar army can be built from. It takes every warscroll's name and keywords."""

from datetime import datetime

from warsheet.diagnostics import Finding
from warsheet.games.aos.muster import LEGENDS_DATE
from warsheet.merge.combine import Merged
from warsheet.model.aos import Regiment, Warscroll
from warsheet.model.base import Json
from warsheet.names import excerpt
from warsheet.normalise.muster.regiments import Warscrolls, heroes_named, joins_as, regiment_slot, regiment_unit
from warsheet.normalise.muster.weapons import weapon_options


def muster(records: dict[str, Merged], findings: list[Finding]) -> None:
    units = [merged for merged in records.values() if merged.type is Warscroll]
    warscrolls = Warscrolls([merged.record for merged in units])
    for merged in units:
        merged.record |= _unit_fields(merged.record, warscrolls)
        findings += _gaps(merged, "regiment_slots") + _gaps(merged, "weapon_options")
        findings += (
            merged.finding("unlinked", f"the dataset lacks the unit {name}, named by {merged.record['name']}")
            for name in heroes_named(merged.record["notes"])
            if not warscrolls.called(name)
        )
    for merged in records.values():
        regiment = merged.record
        if merged.type is Regiment and regiment["units"]:
            regiment["units"] = [regiment_unit(line, regiment, warscrolls) for line in regiment["units"]]
            findings += _gaps(merged, "units")


def _unit_fields(unit: Json, warscrolls: Warscrolls) -> Json:
    options = unit["regiment_options"]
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


def _gaps(merged: Merged, field: str) -> list[Finding]:
    name = merged.record["name"]
    return [
        merged.finding("unparsed", f"{name}: {entry['status']} in {field}: {excerpt(entry['text'])}")
        for entry in merged.record[field] or ()
        if entry["status"] != "parsed"
    ]
