"""Leave out rules and flavour text, for those who publish numbers only."""

import re
from typing import Any

from pydantic import BaseModel

from warsheet.diagnostics import Finding
from warsheet.model.base import Json
from warsheet.model.files import type_of
from warsheet.model.roles import WITHHELD, LabelIf, Role, fields_with, marks_of, parts_of
from warsheet.names import HOLE

_QUOTED = re.compile(r"“[^”]*”")


def without_text(record: Json) -> Json:
    return _part(type_of(record["id"]), record)


def _part(model: type[BaseModel], part: Json) -> Json:
    labels = [name for name, mark in marks_of(model, LabelIf).items() if part.get(mark.field) in mark.values]
    return {name: value if name in labels else _field(model, name, value) for name, value in part.items()}


def _field(model: type[BaseModel], name: str, value: Any) -> Any:
    if value is None:
        return None
    if inner := parts_of(model).get(name):
        return [_part(inner, entry) for entry in value] if isinstance(value, list) else _part(inner, value)
    if name in fields_with(model, Role.QUALIFIER):  # null would make a conditional save look unconditional
        return HOLE
    return None if name in fields_with(model, *WITHHELD) else value


def provenance_without_text(provenance: Json) -> Json:
    model = type_of(provenance["id"])
    others = [other | {"value": _field(model, other["field"], other["value"])} for other in provenance["others"]]
    return provenance | {"others": others}


def diagnostic_without_text(finding: Finding) -> Finding:
    """Messages put whatever they quote from a source between these marks."""
    return finding._replace(message=_QUOTED.sub("“…”", finding.message))
