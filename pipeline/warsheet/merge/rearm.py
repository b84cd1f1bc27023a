"""Resolve a datasheet's options, loadouts and prices again, where they and its weapons have different sources."""

from warsheet.merge.combine import Merged
from warsheet.model.base import Json
from warsheet.model.wargear import CompositionLine
from warsheet.model.wh40k import Ability, Datasheet, Weapon
from warsheet.normalise.composition import loadout
from warsheet.normalise.datasheet import armoury_of
from warsheet.normalise.options.grammar import parse_option

_ARMOURY = ("weapons", "abilities", "composition", "loadouts", "options", "points")


def rearm(records: dict[str, Merged]) -> None:
    for merged in records.values():
        sources = {id(merged.origins[name][0]) for name in _ARMOURY if name in merged.origins}
        if merged.type is Datasheet and (merged.corrected or len(sources) > 1):
            _rearm(merged.record)


def _rearm(unit: Json) -> None:
    armoury = armoury_of(
        unit["name"],
        [Weapon.model_validate(weapon) for weapon in unit["weapons"] or ()],
        [Ability.model_validate(ability) for ability in unit["abilities"] or ()],
        [CompositionLine.model_validate(line) for line in unit["composition"] or ()],
    )
    if unit["options"]:
        unit["options"] = [parse_option(option["text"] or "", armoury).model_dump() for option in unit["options"]]
    if unit["loadouts"]:
        unit["loadouts"] = [loadout(line["text"] or "", armoury).model_dump() for line in unit["loadouts"]]
    for price in unit["points"] or ():
        if price["kind"] == "wargear":
            item = armoury.item(price["text"].removeprefix("per "), None)
            price["wargear"] = item.name if item.kind else None
