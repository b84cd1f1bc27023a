"""The ids that a record points to. They are found by the model, so a new field needs no entry here."""

from collections.abc import Iterator
from functools import cache
from itertools import repeat

from pydantic import BaseModel

from warsheet.model.base import Json
from warsheet.model.fields import id_fields
from warsheet.model.roles import parts_of


def references(model: type[BaseModel], record: Json) -> Iterator[tuple[str, str]]:
    """Each id but the record's own, after the name of the field that holds it."""
    return _within(model, record | {"id": None})


@cache
def _parts_with_ids(model: type[BaseModel]) -> dict[str, type[BaseModel]]:
    return {name: part for name, part in parts_of(model).items() if id_fields(part) or _parts_with_ids(part)}


def _within(model: type[BaseModel], part: Json) -> Iterator[tuple[str, str]]:
    for name in id_fields(model):
        if ids := part.get(name):
            yield from zip(repeat(name), ids if isinstance(ids, list) else [ids])
    for name, inner in _parts_with_ids(model).items():
        if parts := part.get(name):
            for entry in parts if isinstance(parts, list) else [parts]:
                yield from _within(inner, entry)
