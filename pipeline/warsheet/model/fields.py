"""The fields of each role by name, for code that meets records and their parts as plain JSON."""

from collections.abc import Iterable
from functools import cache
from typing import get_args

from pydantic import BaseModel

from warsheet.model.base import Id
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
UNCOMPARED_IN_PARTS = named(PART_TYPES, Role.DERIVED, Role.COSMETIC)
UNORDERED = named(RECORD_TYPES | PART_TYPES, Role.UNORDERED)
WORDED = named(RECORD_TYPES | PART_TYPES, Role.RULES, Role.NOTE)
LINKS_IN_PARTS = frozenset(name for model in PART_TYPES for name in id_fields(model))
READ_FROM = {
    name: mark.field for model in RECORD_TYPES | PART_TYPES for name, mark in marks_of(model, ReadFrom).items()
}
