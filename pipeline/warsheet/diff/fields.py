"""The differences between two versions of one record, field by field."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from warsheet.dataset.comparison import gist
from warsheet.model.base import Json, Value
from warsheet.model.fields import roles_of, roles_of_type
from warsheet.names import fold

Kind: TypeAlias = Literal["value", "wording", "cosmetic"]
Key: TypeAlias = tuple[str, str, int]  # an entry's label, its kind if it is a weapon, and which of its namesakes it is


class Step(NamedTuple):
    """One step from a record towards a field."""

    key: str | int
    name: str  # what `Change.field` calls it: an entry of a list goes by its name, if it has one


FieldPath: TypeAlias = tuple[Step, ...]
Found: TypeAlias = tuple[FieldPath, Kind, Any, Any]


def field_changes(old: Json, new: Json, elsewhere: Container[str], settled: Container[str]) -> Iterator[Found]:
    """`elsewhere` holds the ids of records that came or went, and `settled` the fields that are told as points."""
    return _parts((), old | {name: new[name] for name in old if name in settled}, new, elsewhere)


def _parts(path: FieldPath, old: Json, new: Json, elsewhere: Container[str]) -> Iterator[Found]:
    roles = roles_of(old)
    for name, value in old.items():
        if any(old[basis] != new[basis] for basis in roles.read_from.get(name, ())):  # the change is told there
            continue
        if path and (name in roles.links or name == "url") and _only_links(value, new[name], elsewhere):
            continue
        yield from _changes((*path, Step(name, name)), name in roles.worded, value, new[name], elsewhere)


def _changes(path: FieldPath, is_worded: bool, old: Any, new: Any, elsewhere: Container[str]) -> Iterator[Found]:
    if old == new:
        return
    if isinstance(old, list) and isinstance(new, list):
        yield from _lists(path, is_worded, old, new, elsewhere)
    elif isinstance(old, dict) and isinstance(new, dict) and not _is_told_whole(old, new):
        yield from _parts(path, old, new, elsewhere)
    elif old is None or new is None:
        yield path, "value", old, new
    else:
        yield path, "cosmetic" if gist(old) == gist(new) else "wording" if is_worded else "value", old, new


def _only_links(old: Any, new: Any, elsewhere: Container[str]) -> bool:
    return all(id_ is None or (isinstance(id_, str) and id_ in elsewhere) for id_ in (old, new))


def _is_told_whole(old: Json, new: Json) -> bool:
    """A characteristic, or a sentence with other words: the rest of it follows from its text."""
    roles = roles_of(old)
    is_sentence = roles.is_printed and "status" in roles.compared and old["text"] != new["text"]
    return is_sentence or roles is roles_of_type(Value)


def _label(entry: Any) -> str:
    """What pairs an entry of one list with its like in the other."""
    if not isinstance(entry, dict):
        return str(entry)
    if "text" in entry and not {"status", "condition", "characteristic"}.isdisjoint(roles_of(entry).compared):
        return entry["text"] or ""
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


def _lists(
    path: FieldPath, is_worded: bool, old: list[Any], new: list[Any], elsewhere: Container[str]
) -> Iterator[Found]:
    before, after = _keyed(old), _keyed(new)
    gone, come = _only_in(before, after, elsewhere), _only_in(after, before, elsewhere)
    for position, (key, entry) in enumerate(after.items()):
        if key in before:
            name = entry.get("name") if isinstance(entry, dict) else None
            yield from _changes(
                (*path, Step(position, name or str(position))), is_worded, before[key], entry, elsewhere
            )
    if gone or come:  # told as what went and what came
        is_reworded = gone and come and is_worded and "name" not in come[0]  # another name is another entry
        yield path, "wording" if is_reworded else "value", gone, come
    elif before.keys() == after.keys() and list(before) != list(after):
        yield path, "cosmetic", [_label(entry) for entry in old], [_label(entry) for entry in new]


def _only_in(one: dict[Key, Any], other: dict[Key, Any], elsewhere: Container[str]) -> list[Any]:
    return [entry for key, entry in one.items() if key not in other and not _is_told(entry, elsewhere)]


def _is_told(entry: Any, elsewhere: Container[str]) -> bool:
    return (entry.get("id") if isinstance(entry, dict) else entry) in elsewhere
