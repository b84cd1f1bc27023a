"""Complete a value as someone types it in `corrections.toml`: `"D6+1"` for a roll, and nothing for what is null."""

from collections.abc import Callable
from types import NoneType
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from warsheet.model.base import Json, Link, Value
from warsheet.model.drafts import AbilityDraft
from warsheet.model.roles import parts_of, terms_of
from warsheet.model.wargear import Loadout, Option
from warsheet.model.wh40k import Ability, AbilityKind, WeaponAbility
from warsheet.normalise.datasheet import datasheet_ability
from warsheet.normalise.values import value
from warsheet.normalise.wargear import unread_loadout, unread_option
from warsheet.normalise.weapons import weapon_ability

# The parts that can be given by their printed words alone. Sentences are parsed once all corrections are made.
_FROM_WORDS: dict[type[BaseModel], Callable[[str], Json]] = {
    Value: lambda text: value(text).model_dump(),
    WeaponAbility: lambda text: weapon_ability(text).model_dump(),
    Link: lambda name: {"name": name},
    Option: lambda text: unread_option(text).model_dump(),
    Loadout: lambda text: unread_loadout(text).model_dump(),
}


def completed(model: type[BaseModel] | None, given: Any) -> Any:
    """A part of this type, or a list of them. What cannot be one is left for validation to object to."""
    if model is None:
        return given
    if isinstance(given, list):
        return [completed(model, entry) for entry in given]
    if model in _FROM_WORDS and type(given) in (str, int) and str(given).strip():
        given = _FROM_WORDS[model](str(given))
    if not isinstance(given, dict):
        return given
    parts = {name: completed(parts_of(model).get(name), entry) for name, entry in given.items()}
    return _left_out(model) | _read_from_name(model, given) | parts


def _read_from_name(model: type[BaseModel], given: Json) -> Json:
    """An ability's name holds its parameter and tags."""
    if model is Ability and isinstance(given.get("name"), str) and given.get("kind") in get_args(AbilityKind):
        return datasheet_ability(AbilityDraft(given["kind"], given["name"])).model_dump()
    return {}


def _left_out(model: type[BaseModel]) -> Json:
    """What a field without a default is if it is not given: null where it can be, or else an empty list."""
    empty: Json = {}
    for name, terms in terms_of(model).items():
        if model.model_fields[name].is_required():
            if NoneType in terms:
                empty[name] = None
            elif any(get_origin(term) is list for term in terms):
                empty[name] = []
    return empty
