"""Check files against the published JSON Schemas."""

import json
import marshal
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from warsheet.describe import shorten
from warsheet.model.base import Json

_PACKAGE = Path(__file__).parents[1]
# The wheel has them inside the package; a checkout, beside it.
SCHEMAS = next((path for path in (_PACKAGE / "schemas", _PACKAGE.parents[1] / "schemas") if path.is_dir()), _PACKAGE)
_MOST_PROBLEMS = 20
_LONGEST_REMEMBERED = 4000


def schema_name(path: str) -> tuple[str, str | None]:
    """The schema for a dataset's file, and which of its definitions."""
    folder, _, name = path.partition("/")
    if not name:
        return folder.removesuffix(".json"), None
    return (
        ("provenance", None) if folder == "provenance" else ("dataset", "AosFile" if "aos" in folder else "Wh40kFile")
    )


def _inlined(schema: Json, definition: str | None) -> Json:
    """The schema with each reference replaced by its target, as looking one up costs more than most checks."""
    done: dict[str, Any] = {}

    def resolve(node: Any) -> Any:
        if isinstance(node, list):
            return [resolve(entry) for entry in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:  # its only siblings are annotations
            name = node["$ref"].rpartition("/")[2]
            return done[name] if name in done else done.setdefault(name, resolve(schema["$defs"][name]))
        # Without "$schema", or jsonschema would hand the parts to its stock validator.
        return {key: resolve(entry) for key, entry in node.items() if key not in ("$defs", "$schema")}

    inlined: Json = resolve({"$ref": definition} if definition else schema)
    return inlined


@cache
def _validator(name: str, definition: str | None) -> Any:
    """A validator that checks each distinct value once for each place in the schema. Most values recur."""
    import jsonschema  # slow to import, and an unchanged file is not checked again

    passed: set[tuple[int, bytes]] = set()

    def descend(validator: Any, instance: Any, schema: Any, step: str | int) -> Iterator[Any]:
        key = id(schema), marshal.dumps(instance, 2)
        if key not in passed:
            errors = list(validator.descend(instance, schema, path=step))
            if not errors and len(key[1]) < _LONGEST_REMEMBERED:
                passed.add(key)
            yield from errors

    def properties(validator: Any, schemas: Json, instance: Any, _: Json) -> Iterator[Any]:
        for step in instance if isinstance(instance, dict) else ():
            if step in schemas:
                yield from descend(validator, instance[step], schemas[step], step)

    def items(validator: Any, schema: Json, instance: Any, _: Json) -> Iterator[Any]:
        for step, entry in enumerate(instance) if isinstance(instance, list) else ():
            yield from descend(validator, entry, schema, step)

    extend: Any = jsonschema.validators.extend
    schema = json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())
    return extend(jsonschema.Draft202012Validator, {"properties": properties, "items": items})(
        _inlined(schema, definition)
    )


def check_file(file: tuple[str, bytes]) -> list[str]:
    """The first problems in a file, given its path in the dataset and its content."""
    from jsonschema.exceptions import best_match

    path, data = file
    name, definition = schema_name(path)
    try:
        instance = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        return [f"{path}: is not JSON: {error}"]
    if not (SCHEMAS / f"{name}.schema.json").is_file():
        return [f"{path}: has no schema"]
    errors = (
        best_match([error])
        for error, _ in zip(_validator(name, definition).iter_errors(instance), range(_MOST_PROBLEMS), strict=False)
    )
    return [f"{path}: {error.json_path}: {shorten(error.message)}" for error in errors]
