"""Resolve a datasheet's names again where its parts have different sources, and find its drones' rules."""

from pydantic_core import to_jsonable_python

from warsheet.games.wh40k.wargear import DRONE_RULE
from warsheet.merge.combine import Merged
from warsheet.model.base import Json
from warsheet.model.wargear import CompositionLine, Price
from warsheet.model.wh40k import Ability, Datasheet, Weapon
from warsheet.normalise.drones import drones
from warsheet.normalise.wargear import Card, resolve

_PARTS = ("models", "weapons", "abilities", "composition", "composition_notes", "loadouts", "options", "points")


def rearm(records: dict[str, Merged]) -> None:
    drone_rules = {
        _faction(id_): merged.record
        for id_, merged in records.items()
        if merged.kind == "rules" and merged.record["name"] == DRONE_RULE
    }
    for id_, merged in records.items():
        if merged.type is not Datasheet:
            continue
        sources = {id(merged.origins[name][0]) for name in _PARTS if name in merged.origins}
        if merged.corrected or len(sources) > 1:
            merged.record |= to_jsonable_python(resolve(_card(merged.record)))
        merged.record["drones"] = to_jsonable_python(drones(merged.record, drone_rules.get(_faction(id_))))


def _faction(id_: str) -> tuple[str, ...]:
    return tuple(id_.split("/")[:2])


def _card(unit: Json) -> Card:
    return Card(
        name=unit["name"],
        stat_lines=[model["name"] for model in unit["models"] or ()],
        weapons=[Weapon.model_validate(weapon) for weapon in unit["weapons"] or ()],
        abilities=[Ability.model_validate(ability) for ability in unit["abilities"] or ()],
        composition=unit["composition"] and [CompositionLine.model_validate(line) for line in unit["composition"]],
        composition_notes=unit["composition_notes"],
        loadouts=_texts(unit["loadouts"]),
        options=_texts(unit["options"]),
        points=unit["points"] and [Price.model_validate(price) for price in unit["points"]],
    )


def _texts(sentences: list[Json] | None) -> list[str] | None:
    return None if sentences is None else [sentence["text"] or "" for sentence in sentences]
