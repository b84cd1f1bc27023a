"""Fields and their values in the players' words, for messages, `diff`, `explain` and the marks on a card."""

from typing import Any

from warsheet.dataset.comparison import gist
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.fields import roles_of
from warsheet.names import fold, id_game, shorten

NOTHING_MORE = "nothing more"
_LONGEST = 160
_CONTEXT = 30
# The fields that players know by another name than the model's.
_LABELS = {
    "armour_penetration": "AP",
    "composition": "unit composition",
    "invulnerable_save_condition": "note on the invulnerable save",
    "leader.units": "units that it can join",
    "model_keywords": "keywords by model",
    "models": "stat lines",
    "objective_control": "OC",
    "options": "wargear options",
    "reinforceable": "“can be reinforced”",
    "skill": "BS/WS",
    "when": "WHEN",
}
# How a part's field is written, where its label and its value side by side would not do.
_WORDINGS = {
    **dict.fromkeys(("text", "profiles", "timing", "value", "size", "role"), "{}"),
    "abilities": "[{}]",
    "declare": "Declare: {}",
    "effect": "Effect: {}",
    "used_by": "Used by: {}",
    "minimum": "from {} wounds",
    "maximum": "to {} wounds",
    "units": "can join {}",
}
_TITLE_FIELDS = ("name", "model", "keyword")
_EVIDENT_KINDS = (None, "unit", "ranged", "melee")


def field_label(field: str) -> str:
    return _LABELS.get(field) or field.replace("_", " ")


def describe(value: Any) -> str:
    """A value on one line: `Ember pistol: Range 12", Attacks 1`."""
    return _words(value, None) or ("nothing" if value is None else "none")


def price_label(price: Json) -> str:
    """What a price is for, with its conditions: `5 models, from copy 3`."""
    copies = price["copies"]
    notes = [note for note in (price["composition"], price["condition"]) if note and note not in price["text"]]
    if copies:
        first, last = copies["first"], copies["last"]
        notes.append(f"copy {first}" if first == last else f"copies {first}-{last}" if last else f"from copy {first}")
    return ", ".join(filter(None, [price["text"], *notes]))


def contrast(one: Any, other: Any) -> tuple[str, str]:
    """Two values without what they share, so that the difference is within the first words of each."""
    ours, theirs = _differences(one, other)
    return ours or (NOTHING_MORE if one else describe(one)), theirs or (NOTHING_MORE if other else describe(other))


def name_with_game(name: str | None, id_: str | None) -> str:
    """A record as a message calls it. Units of two editions share their names."""
    return f"{name or 'the unit'} ({GAMES[id_game(id_)].title})" if id_ else name or "the unit"


def disagreement(field: str, kept: Any, source: str, lost: Any) -> str:
    """What a message says after a record's name. `kept` is from `source`, and `lost` from the message's own place."""
    there, here = _differences(kept, lost)
    if there and here:
        return f"differs in {field_label(field)}: “{there}” in {source}, but “{here}” here"
    if here:
        return f"differs in {field_label(field)}: “{here}” here, but not in {source}"
    return f"differs in {field_label(field)}: “{there or describe(kept)}” in {source}, but not here"


def _differences(one: Any, other: Any) -> tuple[str, str]:
    """What each value says that the other does not, from shortly before the first word that differs."""
    texts = _words(one, other), _words(other, one)
    if max(map(len, texts)) > _LONGEST:
        pairs = enumerate(zip(texts[0].lower(), texts[1].lower(), strict=False))
        shared = next((n for n, (ours, theirs) in pairs if ours != theirs), min(map(len, texts)))
        start = texts[0].rfind(" ", 0, max(0, shared - _CONTEXT)) + 1
        texts = "…" * bool(start) + texts[0][start:], "…" * bool(start) + texts[1][start:]
    return shorten(texts[0]), shorten(texts[1])


def _words(value: Any, other: Any) -> str:
    """A value without the entries and fields that it shares with `other`. It is empty if nothing is left."""
    if isinstance(value, list):
        return _list_words(value, other if isinstance(other, list) else [])
    if isinstance(value, dict):
        return _part_words(value, other if isinstance(other, dict) else None)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else " ".join(str(value).split())


def _list_words(entries: list[Any], others: list[Any]) -> str:
    separator = "; " if any(isinstance(entry, dict) for entry in entries) else ", "
    ours, theirs = (set(map(gist, each)) if others else set() for each in (entries, others))
    if ours == theirs:  # only their order or number can differ, which shows in the whole lists
        return separator.join(_words(entry, None) for entry in entries)
    unmatched = [other for other in others if gist(other) not in ours]
    own = (entry for entry in entries if gist(entry) not in theirs)
    return separator.join(_words(entry, _namesake(entry, unmatched)) for entry in own)


def _namesake(entry: Any, others: list[Any]) -> Json | None:
    """The other source's version of a weapon, stat line or ability."""
    if not isinstance(entry, dict):
        return None
    found = [other for other in others if isinstance(other, dict) and fold(_title(other)) == fold(_title(entry))]
    return found[0] if len(found) == 1 else None


def _title(part: Json) -> str:
    name = next((part[field] for field in _TITLE_FIELDS if part.get(field)), "")
    if part.get("kind") in _EVIDENT_KINDS:
        return str(name)
    if "name" not in part:
        return str(part["kind"])
    return f"{name} ({part['kind']})" if name else f"a nameless {part['kind']} ability"


def _part_words(part: Json, other: Json | None) -> str:
    if "cost" in part and "copies" in part:
        return f"{price_label(part)}: {'+' * (part['kind'] != 'unit')}{part['cost']} pts"
    roles = roles_of(part)
    if roles.is_printed and part["text"]:
        return _words(part["text"], None)
    fields = [name for name in roles.compared if name not in (*_TITLE_FIELDS, "kind", "status", *roles.read_from)]
    if other is not None:
        fields = [name for name in fields if gist(part[name], name) != gist(other.get(name), name)]
    facts = filter(None, (_fact(name, part[name], other and other.get(name)) for name in fields))
    return ": ".join(filter(None, [_title(part), ", ".join(facts)]))


def _fact(field: str, value: Any, other: Any) -> str:
    label = field_label(field)
    if words := _words(value, other):
        return _WORDINGS.get(field, f"{label[0].upper()}{label[1:]} {{}}").format(words)
    return f"no {'other ' * bool(value)}{label}" if other else ""
