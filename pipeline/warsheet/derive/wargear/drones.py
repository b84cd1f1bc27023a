"""A unit's drones, with the weapons that they bring. An ability defines a drone, or else a rule of its faction."""

import re
from collections.abc import Iterator
from itertools import pairwise

from warsheet.games.wh40k.wargear import ARMY_DRONES, DRONE
from warsheet.model.base import Json
from warsheet.model.drafts import DatasheetDraft, WeaponRow
from warsheet.model.wh40k import Drone, Weapon
from warsheet.names import stem
from warsheet.normalise.weapons import weapons

_ARMS_BEARER = re.compile(r"\bis equipped with\b", re.IGNORECASE)
_HEADING = re.compile(rf"^\W{{0,8}}({'|'.join(ARMY_DRONES)})\W{{0,4}}$", re.IGNORECASE | re.MULTILINE)
_BRACKETED = re.compile(r"(.{1,100}?) ?\[([^\[\]]{1,200})\]")
_CHARACTERISTICS = 6


def drones(unit: Json, rule: Json | None) -> list[Drone] | None:
    """The drones that a unit has or may take. `rule` is its faction's rule for drones, if the dataset has it."""
    if unit["loadouts"] is None and unit["options"] is None:
        return None
    choices = (choice for option in unit["options"] or () for choice in option["choices"])
    items = (item for giver in (*(unit["loadouts"] or ()), *choices) for item in giver["items"])
    kinds = {item["name"]: item["kind"] for item in items if item["name"].lower().endswith(f" {DRONE}")}
    return [
        _from_rule(name, rule) if kind == "army" else _from_ability(name, unit)
        for name, kind in kinds.items()
        if kind in ("army", "wargear")
    ]


def _from_ability(name: str, unit: Json) -> Drone:
    text = next((ability["text"] for ability in unit["abilities"] if ability["base_name"] == name), None)
    named = [
        Weapon.model_validate(weapon) for weapon in unit["weapons"] or () if stem(weapon["name"]) in stem(text or "")
    ]
    return _drone(name, None, text, named)


def _from_rule(name: str, rule: Json | None) -> Drone:
    _, *parts = _HEADING.split((rule and rule["text"]) or "")
    text = next((body for heading, body in list(pairwise(parts))[::2] if stem(heading) == stem(name)), None)
    if rule is None or text is None:
        return _drone(name, None, None, [])
    return _drone(name, rule["id"], text, weapons(DatasheetDraft(weapons=tuple(_weapon_rows(text)))) or [])


def _drone(name: str, rule: str | None, text: str | None, found: list[Weapon]) -> Drone:
    arms_bearer = bool(_ARMS_BEARER.search(text or ""))
    if not text or (arms_bearer and not found):
        return Drone(name=name, status="partial", rule=rule, weapons=None)
    return Drone(name=name, status="parsed", rule=rule, weapons=found if arms_bearer else [])


def _weapon_rows(text: str) -> Iterator[WeaponRow]:
    """The rows of a Markdown table that start with a name and a range."""
    for line in text.splitlines():
        name, *values = (cell.strip() for cell in line.strip().strip("|").split("|"))
        if len(values) == _CHARACTERISTICS and values[0].endswith('"'):
            found = _BRACKETED.fullmatch(name)
            abilities = tuple(ability.strip() for ability in found[2].split(",")) if found else None
            yield WeaponRow("ranged", found[1] if found else name, abilities, tuple(values))
