"""Check files against the published JSON Schemas."""

import json
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from warsheet.model.base import Json
from warsheet.model.files import FILE_TYPES
from warsheet.names import shorten

_PACKAGE = Path(__file__).parents[1]
# The wheel has them inside the package; a checkout, beside it.
SCHEMAS = next((path for path in (_PACKAGE / "schemas", _PACKAGE.parents[1] / "schemas") if path.is_dir()), _PACKAGE)
# With "$schema" left in, jsonschema would hand the parts to its stock validator.
_UNCHECKED = ("$defs", "$schema", "title", "description", "x-since")
_MOST_PROBLEMS = 20


def schema_name(path: str) -> tuple[str, str | None]:
    """The schema for a dataset's file, and which of its definitions."""
    folder, _, name = path.partition("/")
    if not name:
        return folder.removesuffix(".json"), None
    if folder == "provenance":
        return "provenance", None
    return "dataset", FILE_TYPES[folder].__name__ if folder in FILE_TYPES else None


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
        if "properties" in node:  # its keys are field names, not keywords
            fields = {name: resolve(entry) for name, entry in node["properties"].items()}
            return resolve({key: entry for key, entry in node.items() if key != "properties"}) | {"properties": fields}
        return {key: resolve(entry) for key, entry in node.items() if key not in _UNCHECKED}

    inlined: Json = resolve({"$ref": definition} if definition else schema)
    return inlined


@cache
def _schema(name: str, definition: str | None) -> Json:
    return _inlined(json.loads((SCHEMAS / f"{name}.schema.json").read_bytes()), definition)


def check_file(file: tuple[str, bytes]) -> list[str]:
    """The first problems in a file, given its path in the dataset and its content."""
    path, data = file
    try:
        instance = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        return [f"{path}: is not JSON: {error}"]
    return check_content(path, instance)


def check_content(path: str, instance: Any) -> list[str]:
    """The same, for a file that is already parsed."""
    from warsheet.dataset.schema_errors import (
        errors_in,  # jsonschema is slow to import, and most builds change few files
    )

    name, definition = schema_name(path)
    if not (SCHEMAS / f"{name}.schema.json").is_file():
        return [f"{path}: has no schema"]
    errors = islice(errors_in(instance, _schema(name, definition)), _MOST_PROBLEMS)
    return [f"{path}: {error.json_path}: {shorten(error.message)}" for error in errors]
