"""What a unit's models carry by default."""

import re
from typing import Any

from warsheet.derive.wargear.options.conditions import PER_MODELS, UNIT_SIZE, unit_size
from warsheet.derive.wargear.own_names import OwnNames
from warsheet.model.wargear import Loadout
from warsheet.normalise.values import COUNT, count
from warsheet.normalise.wargear import unread_loadout

_ARMED = re.compile(
    r"(?P<subject>.{1,160}?) (?:is|are)(?: both| each| all|(?P<additional> additionally| also))?"
    r" equipped with:? ?(?P<items>.{1,1000}?)\.?\*{0,3}"
)
_BEARER = re.compile(
    rf"(?:(?:the )?(?P<count>{COUNT})|(?P<every>this|every|each|all|the)|(?P<one>an?))?"
    r"(?: ?\b(?P<other>other))? ?\b(?P<who>.*?)(?P<in_battle> added to this unit using the .{1,40} ability)?",
    re.IGNORECASE,
)


def loadout(text: str, own_names: OwnNames) -> Loadout:
    armed = _ARMED.fullmatch(text)
    subject, scope = _without_opening_clause(armed["subject"]) if armed else ("", {})
    bearer = _BEARER.fullmatch(subject)
    if not armed or not bearer:
        return unread_loadout(text)
    models, how_many = _bearers(bearer, own_names)
    if "per_models" in scope and how_many is None:
        models = None
    items = [] if armed["items"].lower() == "nothing" else own_names.gained(armed["items"])
    return Loadout(
        text=text,
        status="parsed" if models is not None and all(item.kind for item in items) else "partial",
        models=models,
        count=how_many,
        others=bool(bearer["other"]),
        items=items,
        additional=bool(armed["additional"]),
        in_battle=bool(bearer["in_battle"]),
        **scope,
    )


def _without_opening_clause(subject: str) -> tuple[str, dict[str, Any]]:
    """The subject without its opening clause, and the fields that this sets."""
    if (found := PER_MODELS.fullmatch(subject)) and not found["who"]:
        return found["rest"], {"per_models": count(found["count"])}
    if found := UNIT_SIZE.fullmatch(subject):
        size = unit_size(found)
        return found["rest"], {"unit_minimum": size.minimum, "unit_maximum": size.maximum}
    return subject, {}


def _bearers(bearer: re.Match[str], own_names: OwnNames) -> tuple[list[str] | None, int | None]:
    """Which models are armed, and how many of them."""
    how_many = count(bearer["count"]) if bearer["count"] else 1 if bearer["one"] else None
    if bearer["in_battle"]:
        return [bearer["who"]], how_many
    models = [] if bearer["who"] == "unit" else own_names.models_meant(bearer["who"])
    if models is not None or bearer["every"] or how_many:
        return models, how_many
    if model := own_names.model_called(bearer[0]):
        return [model], 1
    return own_names.models_meant(bearer[0]), None
