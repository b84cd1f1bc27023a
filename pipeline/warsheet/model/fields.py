"""The fields of each role, for code that meets records and their parts as plain JSON."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple, get_args

from pydantic import BaseModel

from warsheet.model.base import Id, Json, Value
from warsheet.model.files import FILE_TYPES, Faction
from warsheet.model.roles import ReadFrom, Role, fields_with, marks_of, parts_below, parts_of, terms_of

RECORD_TYPES = frozenset(part for file in FILE_TYPES.values() for part in parts_of(file).values()) - {Faction}
PART_TYPES = frozenset(parts_below(RECORD_TYPES))


def named(models: Iterable[type[BaseModel]], *roles: Role) -> frozenset[str]:
    """The names that have one of these roles in any of these types."""
    return frozenset(name for model in models for name in fields_with(model, *roles))


@cache
def id_fields(model: type[BaseModel]) -> tuple[str, ...]:
    """The fields of type `Id`, or of a list of them."""
    declared = get_args(Id)[1]  # pydantic unpacks this where `Id` is a field's whole type, and keeps it elsewhere
    signs = (declared, *declared.metadata)
    return tuple(
        name for name, terms in terms_of(model).items() if any(term is sign for term in terms for sign in signs)
    )


def _always(role: Role) -> frozenset[str]:
    """Of a record's own fields, those that have this role in every type that has them."""
    lacking = (model.model_fields.keys() - fields_with(model, role) for model in RECORD_TYPES)
    return named(RECORD_TYPES, role).difference(*lacking)


DERIVED = _always(Role.DERIVED)
COSMETIC = _always(Role.COSMETIC)
LISTED = _always(Role.LISTED)
UNORDERED = named(RECORD_TYPES | PART_TYPES, Role.UNORDERED)
READ_FROM = {name: mark.field for model in RECORD_TYPES for name, mark in marks_of(model, ReadFrom).items()}


class Roles(NamedTuple):
    """The roles of the fields of one type of part or record."""

    derived: frozenset[str]
    compared: tuple[str, ...]  # those in which two sources can disagree
    is_printed: bool  # a value, option, timing or the like, whose other fields are read from its `text`
    worded: frozenset[str]
    links: frozenset[str]
    read_from: dict[str, tuple[str, ...]]


@cache
def roles_of_type(model: type[BaseModel]) -> Roles:
    derived = fields_with(model, Role.DERIVED)
    stated = [name for name in model.model_fields if name not in derived]
    has_more_than_words = not {"cost", "kind", "minimum", "role"}.isdisjoint(stated)  # a price, an ability, a section
    return Roles(
        derived=derived,
        compared=tuple(name for name in stated if name not in fields_with(model, Role.COSMETIC)),
        is_printed=model in PART_TYPES and "text" in stated and ("status" in stated or not has_more_than_words),
        worded=fields_with(model, Role.RULES, Role.NOTE),
        links=frozenset(id_fields(model)),
        read_from={name: (mark.field, *mark.also) for name, mark in marks_of(model, ReadFrom).items()},
    )


_BY_FIELDS = {frozenset(model.model_fields): model for model in RECORD_TYPES | PART_TYPES}


def roles_of(part: Json) -> Roles:
    """Every field is written out, so the names of a part's fields tell its type."""
    return _roles_by_names(tuple(part))


@lru_cache(maxsize=1024)
def _roles_by_names(names: tuple[str, ...]) -> Roles:
    if "text" in names and Value.model_fields.keys() >= set(names):  # the one type that leaves out what it lacks
        return roles_of_type(Value)
    if model := _BY_FIELDS.get(frozenset(names)):
        return roles_of_type(model)
    return Roles(frozenset(), names, False, frozenset(), frozenset(), {})
