"""Recognise a record that has a new id."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Set
from typing import Literal

from warsheet.dataset.comparison import gist
from warsheet.model.base import Json
from warsheet.model.changes import Renamed
from warsheet.names import fold, id_kind

_CONTENT = ("models", "weapons", "abilities", "when", "target", "effect", "question", "text")
# Their id in the export is a slot in a detachment, which Wahapedia gives to whatever rule stands there next.
_IN_SLOTS = ("stratagem", "enhancement", "rule")

Clue = Callable[[Json], Hashable]  # what a record shares with its renamed self; None if it shows nothing


def _if_all_known(*parts: Hashable) -> Hashable:
    return parts if all(parts) else None


def _name(record: Json) -> str:
    return fold(record.get("name") or "")


def _row(record: Json) -> Hashable:
    row: str | None = record.get("wahapedia_id")
    return _if_all_known(row, _name(record)) if id_kind(record["id"]) in _IN_SLOTS else row


def _address(record: Json) -> Hashable:
    address: str | None = record.get("url")
    return _if_all_known(address, _name(record)) if id_kind(record["id"]) in _IN_SLOTS else address


def _content(record: Json) -> Hashable:
    """Stock rules recur across detachments, so the clues below also ask for the same name or the same owner."""
    parts = tuple(gist(record.get(field), field) for field in _CONTENT)
    return parts if any(parts) else None


_CLUES: tuple[tuple[Literal["reference", "content"], Clue], ...] = (
    ("reference", _row),
    ("reference", _address),
    ("content", lambda record: _if_all_known(_content(record), record["id"].rpartition("/")[0])),
    ("content", lambda record: _if_all_known(_content(record), _name(record))),
    ("content", lambda record: _if_all_known(record.get("wahapedia_id"), gist(record["flavour"]))),
)


def find_renames(old: dict[str, Json], new: dict[str, Json]) -> list[Renamed]:
    """Pairs a record that went with one that came, where they alone share a clue within one faction and kind."""
    gone, come = old.keys() - new.keys(), new.keys() - old.keys()
    taken_over = {id_ for id_ in old.keys() & new.keys() if is_another_unit(old[id_], new[id_])}
    renamed = []
    for by, clue in _CLUES:
        # Only its row tells a unit from the successor that took its name and address.
        doubtful = taken_over if clue is _row else set()
        for old_id, new_id in _pairs(clue, old, gone | doubtful, new, come | doubtful):
            name = new[new_id].get("name")
            renamed.append(Renamed(old_id=old_id, new_id=new_id, name=name, by=by, old_id_reused=old_id in new))
            gone.discard(old_id)
            come.discard(new_id)
    return sorted(renamed, key=lambda rename: rename.old_id)


def is_another_unit(old: Json, new: Json) -> bool:
    """When a unit gets a new datasheet, the old one lives on in its own row as "Name (Legendary)"."""
    rows = old.get("wahapedia_id"), new.get("wahapedia_id")
    return id_kind(old["id"]) == "unit" and all(rows) and rows[0] != rows[1]


def _pairs(
    clue: Clue, old: dict[str, Json], gone: Set[str], new: dict[str, Json], come: Set[str]
) -> Iterator[tuple[str, str]]:
    before, after = _by_clue(clue, old, gone), _by_clue(clue, new, come)
    return ((ids[0], after[key][0]) for key, ids in before.items() if len(ids) == len(after[key]) == 1)


def _by_clue(clue: Clue, records: dict[str, Json], ids: Set[str]) -> dict[Hashable, list[str]]:
    groups: dict[Hashable, list[str]] = defaultdict(list)
    for id_ in ids:
        if key := clue(records[id_]):
            groups[*id_.split("/")[:3], key].append(id_)
    return groups
