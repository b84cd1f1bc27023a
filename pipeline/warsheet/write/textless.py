"""Leave out rules and flavour text, for those who publish numbers only.

Nothing is looked for and taken out. Only what is known to be harmless gets through: a field that the model calls a
label, if it is as short as one, and a diagnostic in our own words.
"""

import hashlib
import re
from functools import cache, lru_cache
from typing import Any, Literal, get_origin

from pydantic import BaseModel

from warsheet.dataset.missing import missing_fields
from warsheet.diagnostics import CAUSES, Finding
from warsheet.merge.combine import Merged
from warsheet.model.base import Json
from warsheet.model.fields import id_fields
from warsheet.model.files import type_of
from warsheet.model.roles import WITHHELD, LabelIf, Role, fields_with, marks_of, parts_of, terms_of
from warsheet.names import HOLE, words

# In words. A source can put a sentence where a name belongs.
_LONGEST_LABEL = 9
_LONGEST_IN_DOUBT = 5
_LONGEST_WITH_FULL_STOP = 4
_WORDS_KEPT = 3
_WORDING = ("text", "name", "base_name")
_PLAIN_TYPES = (int, float, bool)
_STEP = re.compile(r"[^/#]+")  # of an id or an address
_ADDRESS = re.compile(r"https?://\S+")
_WORD = re.compile(r"[^\W_]+")


def without_text(record: Json) -> Json:
    return _part(type_of(record["id"]), record)


def provenance_without_text(provenance: Json) -> Json:
    model = type_of(provenance["id"])
    # The sources that lost are the worst read, and a misread rule can be cut into many short names.
    worded = fields_with(model, *WITHHELD)
    others = [
        other | {"value": None if other["field"] in worded else _field(model, other["field"], other["value"])}
        for other in provenance["others"]
    ]
    return provenance | {"id": _path(provenance["id"]), "others": others}


def diagnostic_without_text(finding: Finding, merged: Merged | None) -> Finding:
    """A message can quote its source anywhere, so another is made from the cause and the record."""
    name = merged and merged.record.get("name")
    fields = [finding.field] if finding.field else []
    if merged and finding.code == "missing-field":
        fields = missing_fields(merged.kind, merged.record)
    message = f"{label(name)}: " if name else ""
    message += CAUSES[finding.code].meaning
    message += f" It concerns {', '.join(map(label, fields))}." if fields else ""
    return finding._replace(message=message, record=finding.record and _path(finding.record))


@lru_cache(maxsize=32768)
def label(text: str, longest: int = _LONGEST_LABEL) -> str:
    """The text if it can be a name; else just enough of it to know it by."""
    if _ADDRESS.fullmatch(text):
        return _path(text)
    found = list(_WORD.finditer(text))
    if len(found) <= (_LONGEST_WITH_FULL_STOP if text.endswith(".") else longest):
        return text
    return text[: found[_WORDS_KEPT - 1].end()] + "…"


@lru_cache(maxsize=32768)
def _path(path: str) -> str:
    """An id or address spells a name out. The hash keeps two that start alike apart."""

    def shortened(step: re.Match[str]) -> str:
        spelt = words(step[0])
        if len(spelt) <= _LONGEST_LABEL:
            return step[0]
        return "-".join([*spelt[:_WORDS_KEPT], hashlib.sha256(step[0].encode()).hexdigest()[:8]])

    return _STEP.sub(shortened, path)


@cache
def _wordless(model: type[BaseModel]) -> frozenset[str]:
    """The fields that hold numbers, flags, or one of a few words of our own."""
    return frozenset(
        name
        for name, terms in terms_of(model).items()
        if str not in terms and any(term in _PLAIN_TYPES or get_origin(term) is Literal for term in terms)
    )


def _part(model: type[BaseModel], part: Json) -> Json:
    kept = {name: _field(model, name, value) for name, value in part.items()}
    for name, mark in marks_of(model, LabelIf).items():
        if part[name] and part[mark.field] in mark.values:
            kept[name] = label(part[name])
    if _is_in_doubt(part):
        kept |= {name: label(part[name], _LONGEST_IN_DOUBT) for name in _WORDING if kept.get(name)}
    return kept


def _is_in_doubt(part: Json) -> bool:
    """A line that was not understood, or a name that was not found or has no capital, may be any piece of a rule."""
    is_unknown = part.get("status") in ("partial", "unparsed") or ("kind" in part and part["kind"] is None)
    return is_unknown or (part.get("name") or "")[:1].islower()


def _field(model: type[BaseModel], name: str, value: Any) -> Any:
    if value is None or name in _wordless(model):
        return value
    if name not in parts_of(model) and name not in fields_with(model, Role.LABEL):
        # Null would make a conditional save look unconditional.
        return HOLE if name in fields_with(model, Role.QUALIFIER) else None
    if isinstance(value, list):
        return [_field(model, name, entry) for entry in value]
    if inner := parts_of(model).get(name):
        return _part(inner, value)
    return _path(value) if name in id_fields(model) else label(value)
