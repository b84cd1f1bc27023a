"""The differences between two versions of one record, field by field."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import Any, Literal, TypeAlias

from warsheet.dataset.comparison import gist
from warsheet.model.base import Json
from warsheet.model.fields import LINKS_IN_PARTS, READ_FROM, WORDED
from warsheet.names import fold

_LINKS = LINKS_IN_PARTS | {"url"}

Kind: TypeAlias = Literal["value", "wording", "cosmetic"]
Found: TypeAlias = tuple[str, Kind, Any, Any]
Key: TypeAlias = tuple[str, str, int]  # an entry's label, its kind if it is a weapon, and which of its namesakes it is


def field_changes(old: Json, new: Json, elsewhere: Container[str], settled: Container[str]) -> Iterator[Found]:
    """`elsewhere` holds the ids of records that came or went, and `settled` the fields that are told as points."""
    return _parts("", {k: v for k, v in old.items() if k not in settled}, new, elsewhere)


def _parts(path: str, old: Json, new: Json, elsewhere: Container[str]) -> Iterator[Found]:
    for key, value in old.items():
        basis = READ_FROM.get(key)  # it is told only if that one did not change
        if basis is None or old.get(basis) == new.get(basis):
            yield from _changes(f"{path}.{key}" if path else key, key, value, new.get(key), elsewhere)


def _changes(path: str, field: str, old: Any, new: Any, elsewhere: Container[str]) -> Iterator[Found]:
    if old == new or (field in _LINKS and "." in path and _only_links(old, new, elsewhere)):
        return
    if isinstance(old, list) and isinstance(new, list):
        yield from _lists(path, field, old, new, elsewhere)
    elif isinstance(old, dict) and isinstance(new, dict) and not _is_printed(old, new):
        yield from _parts(path, old, new, elsewhere)
    else:
        both = old is not None and new is not None
        kind: Kind = (
            "cosmetic" if both and gist(old) == gist(new) else "wording" if both and field in WORDED else "value"
        )
        yield path, kind, old, new


def _only_links(old: Any, new: Any, elsewhere: Container[str]) -> bool:
    return all(id_ is None or (isinstance(id_, str) and id_ in elsewhere) for id_ in (old, new))


def _is_printed(old: Json, new: Json) -> bool:
    """A value or sentence whose other fields follow from its text."""
    is_sentence = "status" in old and old.get("text") != new.get("text")
    return is_sentence or ("text" in old and old.keys() <= {"text", "number", "dice"})


def _label(entry: Any) -> str:
    if not isinstance(entry, dict):
        return str(entry)
    if "status" in entry or "condition" in entry or "characteristic" in entry:
        return entry.get("text") or ""
    return entry.get("name") or entry.get("model") or ""


def _keyed(entries: list[Any]) -> dict[Key, Any]:
    seen: Counter[tuple[str, str]] = Counter()
    keyed = {}
    for entry in entries:
        is_weapon = isinstance(entry, dict) and "profiles" in entry  # one name can both shoot and fight
        key = fold(_label(entry)), entry["kind"] if is_weapon else ""
        seen[key] += 1
        keyed[*key, seen[key]] = entry
    return keyed


def _lists(path: str, field: str, old: list[Any], new: list[Any], elsewhere: Container[str]) -> Iterator[Found]:
    before, after = _keyed(old), _keyed(new)
    gone, come = _only_in(before, after, elsewhere), _only_in(after, before, elsewhere)
    for position, (key, entry) in enumerate(after.items()):
        if key in before:
            name = entry.get("name") if isinstance(entry, dict) else None
            yield from _changes(f"{path}.{name or position}", field, before[key], entry, elsewhere)
    if gone or come:  # told as what went and what came
        is_reworded = gone and come and field in WORDED and "name" not in come[0]  # another name is another entry
        yield path, "wording" if is_reworded else "value", gone, come
    elif before.keys() == after.keys() and list(before) != list(after):
        yield path, "cosmetic", [_label(entry) for entry in old], [_label(entry) for entry in new]


def _only_in(one: dict[Key, Any], other: dict[Key, Any], elsewhere: Container[str]) -> list[Any]:
    return [entry for key, entry in one.items() if key not in other and not _is_told(entry, elsewhere)]


def _is_told(entry: Any, elsewhere: Container[str]) -> bool:
    return (entry.get("id") if isinstance(entry, dict) else entry) in elsewhere
