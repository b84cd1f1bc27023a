"""Give a file of another release the fields of this one, so that no reader has to know of any others."""

from collections.abc import Set
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from pydantic import BaseModel

from warsheet.model.base import SINCE, Json
from warsheet.model.files import type_of
from warsheet.model.roles import parts_of

FieldOf: TypeAlias = tuple[type[BaseModel], str]


class _Shape(NamedTuple):
    known: frozenset[str]
    added: frozenset[str]  # which the first release did not write
    parts: tuple[tuple[str, type[BaseModel]], ...]


@cache
def _shape(model: type[BaseModel]) -> _Shape:
    extras = {name: field.json_schema_extra for name, field in model.model_fields.items()}
    added = frozenset(name for name, extra in extras.items() if isinstance(extra, dict) and SINCE in extra)
    return _Shape(frozenset(extras), added, tuple(parts_of(model).items()))


def conform(model: type[BaseModel], value: Any, lacking: set[FieldOf]) -> None:
    """In a part or a list of parts, at any depth: drop unknown fields, and make those added since null.

    The latter are noted in `lacking`. What has not the shape of a part is left for the schemas to object to.
    """
    known, added, parts = _shape(model)
    for part in value if isinstance(value, list) else (value,):
        if not isinstance(part, dict):
            continue
        if not added <= part.keys() <= known:
            lacking.update((model, name) for name in added - part.keys())
            in_order = {name: part.get(name) for name in model.model_fields if name in part or name in added}
            part.clear()
            part.update(in_order)
        for name, inner in parts:
            if part.get(name):
                conform(inner, part[name], lacking)


def conform_history(history: Json) -> None:
    """A record's provenance names its fields, and holds other values of them."""
    model = type_of(history["id"])
    known = _shape(model).known
    for origin in history["origins"]:
        origin["fields"] = [name for name in origin["fields"] if name in known]
    history["others"] = [other for other in history["others"] if other["field"] in known]
    for other in history["others"]:
        if inner := parts_of(model).get(other["field"]):
            conform(inner, other["value"], set())


def blanked(model: type[BaseModel], value: Any, fields: Set[FieldOf]) -> Any:
    """A copy of a part or a list of parts, with these fields null at any depth."""
    if isinstance(value, list):
        return [blanked(model, entry, fields) for entry in value]
    if value is None:
        return None
    inner = {name: blanked(part, value.get(name), fields) for name, part in _shape(model).parts if name in value}
    return value | inner | {name: None for name in _shape(model).added if (model, name) in fields}
