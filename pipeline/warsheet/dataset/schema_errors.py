"""A value's errors against a schema, with jsonschema asked only once about each shape.

A dataset has millions of values, but few sets of keys, and most of its texts need only be texts.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

from warsheet.model.base import Json

# What these say of an object follows from its keys, and of an array from its length, once its parts are checked.
_BY_SHAPE = frozenset({"type", "properties", "required", "additionalProperties", "items", "minItems", "maxItems"})
_CONTAINERS: dict[type, str] = {dict: "object", list: "array"}
_PLAIN_VALUES = ("", 0, False, None)  # not a float, since 1.0 counts as an integer and 1.5 does not
# Each is for one field, or with None for the whole value.
_Checks: TypeAlias = list[tuple[str | None, Callable[[Any], bool]]]


class _Checker:
    """For one place in a schema that has no references."""

    def __init__(self, schema: Json) -> None:
        self.schema = schema  # which keeps its id from being used again
        self.branches = [_checker(branch) for branch in schema.get("anyOf", ())]
        own = {keyword: value for keyword, value in schema.items() if keyword != "anyOf"}
        self.by_shape = own.keys() <= _BY_SHAPE and isinstance(own.get("additionalProperties", True), bool)
        self.fields = {name: _checker(field) for name, field in own.get("properties", {}).items()}
        self.entries = _checker(own["items"]) if "items" in own else None
        shell = own | {"properties": dict.fromkeys(self.fields, True), "items": True}
        self.validator = Draft202012Validator(shell if self.by_shape else own)
        self.rests: dict[object, _Checks] = {}  # by an object's keys and types, an array's length, or a plain value
        self.texts: set[str] = set()  # that fit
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
        if not self.by_shape and (kind is dict or kind is list):
            return self.validator.is_valid(value) and self._fits_a_branch(value)
        if kind is dict:
            shape: object = (*value, *map(type, value.values()))
        else:
            shape = len(value) if kind is list else (kind, value)
        if (rest := self.rests.get(shape)) is None:
            rest = self.rests[shape] = self._rest(value)
        for name, check in rest:  # noqa: SIM110, as a generator for each value is slow
            if not check(value if name is None else value[name]):
                return False
        return True

    def _rest(self, value: Any) -> _Checks:
        """What its shape leaves to be checked."""
        if not self.validator.is_valid(value):
            return [(None, lambda _: False)]
        if not isinstance(value, dict | list):
            return [] if self._fits_a_branch(value) else [(None, lambda _: False)]
        checks: _Checks = [(None, self._fits_a_branch)] if self.branches else []
        if isinstance(value, list):
            return [*checks, (None, self.entries.all_fit)] if self.entries else checks
        kinds = ((name, field, type(value[name])) for name, field in self.fields.items() if name in value)
        return checks + [(name, field.check_for(kind)) for name, field, kind in kinds if kind not in field.free]

    def check_for(self, kind: type) -> Callable[[Any], bool]:
        """`fits` for values of one type, less the steps that the type settles."""
        if kind in _CONTAINERS and self.schema.keys() == {"anyOf"}:
            able = [
                branch for branch in self.branches if _CONTAINERS[kind] in branch.schema.get("type", _CONTAINERS[kind])
            ]
            if len(able) == 1:
                return able[0].check_for(kind)
        if kind is list and self.entries and self.schema == {"type": "array", "items": self.entries.schema}:
            return self.entries.all_fit
        return self.fits

    def _fits_a_branch(self, value: Any) -> bool:
        for branch in self.branches:
            if branch.fits(value):
                return True
        return not self.branches

    def all_fit(self, entries: list[Any]) -> bool:
        if not entries:
            return True
        kinds = set(map(type, entries))
        if kinds <= self.free:
            return True
        if kinds != {str}:
            return all(map(self.fits, entries))
        # A unit lists a hundred ids, and the next unit the same.
        self.texts.update(filter(self.fits, set(entries) - self.texts))
        return self.texts.issuperset(entries)


_BY_SCHEMA: dict[int, _Checker] = {}


def _checker(schema: Json) -> _Checker:
    if id(schema) not in _BY_SCHEMA:
        _BY_SCHEMA[id(schema)] = _Checker(schema)
    return _BY_SCHEMA[id(schema)]


def _unfit_items(validator: Any, schema: Json, instance: Any, _: Json) -> Iterator[ValidationError]:
    """jsonschema's `items`, which leaves out the entries that fit."""
    for index, entry in enumerate(instance if isinstance(instance, list) else ()):
        if not _checker(schema).fits(entry):
            yield from validator.descend(entry, schema, path=index)


_Validator = validators.extend(Draft202012Validator, {"items": _unfit_items})  # type: ignore[no-untyped-call]


def errors_in(instance: Any, schema: Json) -> Iterator[ValidationError]:
    return (best_match([error]) or error for error in _Validator(schema).iter_errors(instance))
