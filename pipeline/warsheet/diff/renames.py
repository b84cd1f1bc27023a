"""Recognise a record that has a new id."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Literal

from warsheet.dataset.comparison import gist
from warsheet.model.base import Json
from warsheet.model.changes import Renamed
from warsheet.names import fold

_CONTENT = ("models", "weapons", "abilities", "when", "target", "effect", "text")


def _content(record: Json) -> Hashable:
    """Stock rules recur across detachments, so the marks below also ask for the same name or the same owner."""
    parts = tuple(gist(record.get(field), field) for field in _CONTENT)
    return parts if any(parts) else None


_MARKS: tuple[tuple[Literal["reference", "content"], Callable[[Json], Hashable]], ...] = (
    ("reference", lambda record: record.get("wahapedia_id")),
    ("reference", lambda record: record.get("url")),
    ("content", lambda record: _content(record) and (_content(record), record["id"].rpartition("/")[0])),
    ("content", lambda record: _content(record) and (_content(record), fold(record.get("name") or ""))),
)


def find_renames(old: dict[str, Json], new: dict[str, Json]) -> list[Renamed]:
    """Pairs a record that went with one that came, where they alone share a mark within one faction and kind."""
    gone, come = old.keys() - new.keys(), new.keys() - old.keys()
    renamed = []
    for by, mark in _MARKS:
        groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, (ids, records) in enumerate(((gone, old), (come, new))):
            for id_ in ids:
                if key := mark(records[id_]):
                    groups[tuple(id_.split("/")[:3]), key][side].append(id_)
        for old_ids, new_ids in groups.values():
            if len(old_ids) == len(new_ids) == 1 and (by == "content" or _is_akin(old[old_ids[0]], new[new_ids[0]])):
                renamed.append(Renamed(old_id=old_ids[0], new_id=new_ids[0], name=new[new_ids[0]].get("name"), by=by))
                gone.remove(old_ids[0])
                come.remove(new_ids[0])
    return sorted(renamed, key=lambda rename: rename.old_id)


def _is_akin(one: Json, other: Json) -> bool:
    """A stratagem's or enhancement's id in the export is its slot in a detachment, which a new rule can take over."""
    if one["id"].split("/")[2] not in ("stratagem", "enhancement"):
        return True
    texts = ("name", "flavour", "effect", "text")
    return any(one.get(field) and gist(one[field]) == gist(other.get(field)) for field in texts)
