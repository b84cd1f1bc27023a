"""The fields of each role by name, for code that meets records and their parts as plain JSON."""

from collections.abc import Iterable

from pydantic import BaseModel

from warsheet.model.files import FILE_TYPES, Faction
from warsheet.model.roles import ReadFrom, Role, fields_with, marks_of, parts_below, parts_of

RECORD_TYPES = frozenset(part for file in FILE_TYPES.values() for part in parts_of(file).values()) - {Faction}
PART_TYPES = frozenset(parts_below(RECORD_TYPES))


def named(models: Iterable[type[BaseModel]], *roles: Role) -> frozenset[str]:
    """The names that have one of these roles in any of these types."""
    return frozenset(name for model in models for name in fields_with(model, *roles))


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
READ_FROM = {
    name: mark.field for model in RECORD_TYPES | PART_TYPES for name, mark in marks_of(model, ReadFrom).items()
}
