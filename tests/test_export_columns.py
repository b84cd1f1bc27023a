"""Every field of the model reaches the tables, or `tables.py` says why not."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from warsheet.export.rows import tabulate
from warsheet.export.tables import WITHOUT_COLUMN
from warsheet.model.fields import RECORD_TYPES
from warsheet.model.files import FILE_TYPES
from warsheet.model.roles import parts_of

TWO_VALUES = {str: ("a", "b"), int: (1, 2), float: (1.5, 2.5), bool: (True, False)}


def examples(annotation):
    """A value with nothing null or empty in it, and a copy for each leaf, changed there, by the fields on its way."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, Union, UnionType):
        return examples(next(argument for argument in arguments if argument is not NoneType))
    if origin is list:
        full, changed = examples(arguments[0])
        return [full], {way: [value] for way, value in changed.items()}
    if origin is Literal:
        return arguments[0], {(): "another"}
    if issubclass(annotation, BaseModel):
        fields = {name: examples(field.annotation) for name, field in annotation.model_fields.items()}
        full = {name: value for name, (value, _) in fields.items()}
        return full, {
            (f"{annotation.__name__}.{name}", *way): full | {name: value}
            for name, (_, changed) in fields.items()
            for way, value in changed.items()
        }
    first, second = TWO_VALUES[annotation]
    return first, {(): second}


def rows_of_one(game, kind, record):
    lists = {name: [] for name in parts_of(FILE_TYPES[game])}
    return tabulate([lists | {"game": game, "faction": None, kind: [record]}], {})


@cache
def lost_leaves():
    """The way to each leaf whose change leaves every row as it was."""
    lost = set()
    for game, file in FILE_TYPES.items():
        for kind, model in parts_of(file).items():
            if model in RECORD_TYPES:
                full, changed = examples(model)
                rows = rows_of_one(game, kind, full)
                lost |= {way for way, record in changed.items() if rows_of_one(game, kind, record) == rows}
    return lost


def is_meant(name, way):
    """`Value.dice` stands for that field wherever it occurs; `A.b C.d` only for the `d` of a `b`."""
    return f" {name} " in f" {' '.join(way)} "


def test_every_field_has_a_column_or_a_reason():
    unexplained = [way for way in lost_leaves() if not any(is_meant(name, way) for name in WITHOUT_COLUMN)]
    assert sorted(unexplained) == [], "give it a column in export/tables.py, or a reason in WITHOUT_COLUMN"


def test_every_reason_is_still_needed():
    assert [name for name in WITHOUT_COLUMN if not any(is_meant(name, way) for way in lost_leaves())] == []
