"""Leave out rules and flavour text, for those who publish numbers only."""

import re
from typing import Any

from warsheet.diagnostics import Finding
from warsheet.model.base import Json
from warsheet.names import HOLE

_TEXT_FIELDS = frozenset({"flavour", "when", "target", "effect", "restrictions", "declare", "used_by", "trigger",
                          "description", "notes", "composition_notes", "option_notes", "attachment",
                          "bearer"})  # fmt: skip
# Null here would make a conditional save look unconditional, so a mark stays.
_QUALIFIERS = frozenset({"invulnerable_save_condition", "base_size_note"})
# The `text` in these is a value or a label: 3+, 5 models, Anti-Infantry 4+.
_LABELS = frozenset({"points", "composition", "profiles", "units"})
_VALUE_KEYS = frozenset({"text", "number", "dice"})
_QUOTED = re.compile(r"“[^”]*”")


def without_text(value: Any) -> Any:
    if isinstance(value, list):
        return [without_text(entry) for entry in value]
    if not isinstance(value, dict) or value.keys() <= _VALUE_KEYS:
        return value
    is_label = value.get("kind") in ("passive", "activated")  # a timing bar, unless it spells out a reaction
    return {key: _field(key, entry, is_label) for key, entry in value.items()}


def _field(key: str, value: Any, is_label: bool = False) -> Any:
    if key in _TEXT_FIELDS or (key == "text" and not is_label):
        return None
    if key in _QUALIFIERS:
        return value and HOLE
    return value if key in _LABELS else without_text(value)


def provenance_without_text(provenance: Json) -> Json:
    return provenance | {
        "others": [other | {"value": _field(other["field"], other["value"])} for other in provenance["others"]]
    }


def diagnostic_without_text(finding: Finding) -> Finding:
    """Messages put whatever they quote from a source between these marks."""
    return finding._replace(message=_QUOTED.sub("“…”", finding.message))
