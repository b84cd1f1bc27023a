"""Give a file of another release the fields of this one, so that no reader has to know of any others."""

from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel

from warsheet.model.base import SINCE
from warsheet.model.roles import parts_of


class _Shape(NamedTuple):
    known: frozenset[str]
    added: frozenset[str]  # which earlier releases do not write
    parts: tuple[tuple[str, type[BaseModel]], ...]


@cache
def added_fields(model: type[BaseModel]) -> frozenset[str]:
    """The fields that the first release did not have."""
    extras = {name: field.json_schema_extra for name, field in model.model_fields.items()}
    return frozenset(name for name, extra in extras.items() if isinstance(extra, dict) and SINCE in extra)


@cache
def _shape(model: type[BaseModel]) -> _Shape:
    return _Shape(frozenset(model.model_fields), added_fields(model), tuple(parts_of(model).items()))


def conform(model: type[BaseModel], value: Any) -> None:
    """In a part or a list of parts, at any depth: drop unknown fields, and make those added since null.

    What has not the shape of a part is left for the schemas to object to.
    """
    known, added, parts = _shape(model)
    for part in value if isinstance(value, list) else (value,):
        if not isinstance(part, dict):
            continue
        if not added <= part.keys() <= known:
            in_order = {name: part.get(name) for name in model.model_fields if name in part or name in added}
            part.clear()
            part.update(in_order)
        for name, inner in parts:
            if part.get(name):
                conform(inner, part[name])
