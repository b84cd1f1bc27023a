"""One changed field in a player's words: `Move 8" → 10"`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from warsheet.dataset.describe import describe, field_label
from warsheet.diff.wording import WordRun, reworded
from warsheet.model.base import Json, Value
from warsheet.model.changes import Change
from warsheet.model.fields import roles_of, roles_of_type
from warsheet.names import id_kind

# Where a changelog's line needs another label than the field's own. An empty one leaves it to the part's name.
_LABELS = {
    "text": "",
    "ability": "",
    "base_sizes.size": "Base size",
    "cost.value": "Cost",
    "model_keywords.keywords": "Keywords",
    "reinforceable": "Can be reinforced",
    "leader.units": "Can join",
    "loadouts": "Default wargear",
    "damaged.minimum": "Damaged from wounds remaining",
    "damaged.maximum": "Damaged at wounds remaining",
}
_MOST_WORDS_OF_VALUES = 3  # one on each side of the arrow
# Lists whose entries have names that speak for themselves, with the word for one entry.
_OF_NAMED_PARTS = {"models": "Model", "weapons": "Weapon", "profiles": "Profile", "abilities": "Ability"}


def steps_of(change: Change, record: Json) -> Iterator[tuple[Any, Any]]:
    """Each part or list on the way from the new record to a changed field, with the key that is taken in it."""
    holder: Any = record
    for key in change.path or ():
        yield holder, key
        holder = holder[key]


def lines_of(changes: list[Change], record: Json) -> list[list[WordRun]]:
    """The changes to one record. The characteristics of one model or weapon share a line."""
    lines: list[list[WordRun]] = []
    for _, together in groupby(changes, _stat_line_of):
        first, *others = together
        subject, label = _subject_and_label(first, record)
        if first.kind == "wording":
            heading = " – ".join(filter(None, [subject, label]))
            marked = reworded(_sentences(first.old), _sentences(first.new))
            lines.append([WordRun(f"{heading}:"), *marked] if heading else marked)
            continue
        phrases = _phrases(first, label)
        for other in others:
            phrases[-1] += f", {_phrases(other, _subject_and_label(other, record)[1])[0]}"
        lines += ([WordRun(f"{subject}: {phrase}" if subject else phrase)] for phrase in phrases)
    return lines


def _stat_line_of(change: Change) -> object:
    """The path of the model or profile whose characteristic changed; for any other change, the change itself."""
    value = change.old or change.new
    is_characteristic = isinstance(value, dict) and roles_of(value) is roles_of_type(Value)
    return change.path[:-1] if change.path and is_characteristic else change


def _subject_and_label(change: Change, record: Json) -> tuple[str, str]:
    """The name of the model, weapon or ability that changed, if any, and what its card calls the field."""
    names, fields, skill = [], [], "Skill"
    for holder, key in steps_of(change, record):
        if isinstance(key, str):
            fields.append(key)
        elif isinstance(entry := holder[key], dict):
            names.append(entry.get("name") or entry.get("model"))
            skill = _skill(entry) if "profiles" in entry else skill
            if fields[-1] in _OF_NAMED_PARTS:
                fields.pop()
    labels = _LABELS | {"skill": skill} | ({"cost": "CP"} if id_kind(change.id) == "stratagem" else {})
    label = labels.get(".".join(fields), " ".join(filter(None, map(_field_label, fields))))
    return " – ".join(filter(None, names)), label


def _skill(weapon: Json) -> str:
    return "BS" if weapon["kind"] == "ranged" else "WS"


def _field_label(field: str) -> str:
    label = field_label(field)
    return _LABELS.get(field, label[0].upper() + label[1:])


def _phrases(change: Change, label: str) -> list[str]:
    """One for a value or a list of names; one for each model, weapon or ability that came or went."""
    if not (isinstance(change.old, list) and isinstance(change.new, list)):
        told = f"{describe(change.old)} → {describe(change.new)}"
        is_prose = len(told.split()) > _MOST_WORDS_OF_VALUES
        return [f"{label}{':' * is_prose} {told}" if label else told]
    sides = (("removed", change.old), ("added", change.new))
    if change.field in _OF_NAMED_PARTS:
        return [f"{_OF_NAMED_PARTS[change.field]} {verb}: {describe(part)}" for verb, parts in sides for part in parts]
    return [f"{label}: " + "; ".join(f"{verb} {describe(entries)}" for verb, entries in sides if entries)]


def _sentences(value: Any) -> str:
    return " • ".join(map(describe, value)) if isinstance(value, list) else describe(value)
