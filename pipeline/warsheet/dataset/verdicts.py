"""A value's errors against a schema, with jsonschema asked only once about each shape.

A dataset has millions of values, but few sets of keys, and most of its texts need only be texts.
"""

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

from warsheet.model.base import Json

# What these say of an object follows from its keys, and of an array from its length, once its parts are checked.
_BY_SHAPE = frozenset({"type", "properties", "required", "additionalProperties", "items", "minItems", "maxItems"})
_PLAIN_VALUES = ("", 0, False, None)  # not a float, since 1.0 counts as an integer and 1.5 does not


class _Verdicts:
    """For one place in a schema that has no references."""

    def __init__(self, schema: Json) -> None:
        self.schema = schema  # which keeps its id from being used again
        self.branches = [_verdicts(branch) for branch in schema.get("anyOf", ())]
        own = {keyword: value for keyword, value in schema.items() if keyword != "anyOf"}
        self.by_shape = own.keys() <= _BY_SHAPE and isinstance(own.get("additionalProperties", True), bool)
        self.fields = {name: _verdicts(field) for name, field in own.get("properties", {}).items()}
        self.entries = _verdicts(own["items"]) if "items" in own else None
        shell = own | {"properties": dict.fromkeys(self.fields, True), "items": True}
        self.validator = Draft202012Validator(shell if self.by_shape else own)
        self.known: dict[object, bool] = {}
        # The types of which any value fits.
        self.free: set[type] = {
            type(value)
            for value in _PLAIN_VALUES
            if self.by_shape
            and self.validator.is_valid(value)
            and (not self.branches or any(type(value) in branch.free for branch in self.branches))
        }

    def fits(self, value: Any) -> bool:
        kind = type(value)
        if kind is dict or kind is list:
            if not self.by_shape:
                return self.validator.is_valid(value) and self._fits_a_branch(value)
            shape: object = tuple(value) if kind is dict else len(value)
        else:
            shape = kind, value
        verdict = self.known.get(shape)
        if verdict is None:
            verdict = self.known[shape] = self.validator.is_valid(value)
        if not verdict or (self.branches and not self._fits_a_branch(value)):
            return False
        return self._fields_fit(value) if kind is dict else kind is not list or self._entries_fit(value)

    def _fits_a_branch(self, value: Any) -> bool:
        return not self.branches or any(branch.fits(value) for branch in self.branches)

    def _fields_fit(self, value: Json) -> bool:
        for name, field in self.fields.items():
            if name in value and type(part := value[name]) not in field.free and not field.fits(part):
                return False
        return True

    def _entries_fit(self, value: list[Any]) -> bool:
        entries = self.entries
        return entries is None or all(type(entry) in entries.free or entries.fits(entry) for entry in value)


_BY_SCHEMA: dict[int, _Verdicts] = {}


def _verdicts(schema: Json) -> _Verdicts:
    if id(schema) not in _BY_SCHEMA:
        _BY_SCHEMA[id(schema)] = _Verdicts(schema)
    return _BY_SCHEMA[id(schema)]


def _unfit_items(validator: Any, schema: Json, instance: Any, _: Json) -> Iterator[ValidationError]:
    """jsonschema's `items`, which leaves out the entries that fit."""
    for index, entry in enumerate(instance if isinstance(instance, list) else ()):
        if not _verdicts(schema).fits(entry):
            yield from validator.descend(entry, schema, path=index)


_Validator = validators.extend(Draft202012Validator, {"items": _unfit_items})  # type: ignore[no-untyped-call]


def errors_in(instance: Any, schema: Json) -> Iterator[ValidationError]:
    return (best_match([error]) or error for error in _Validator(schema).iter_errors(instance))
