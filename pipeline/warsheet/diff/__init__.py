"""What changed between two datasets."""

import math
from collections.abc import Iterator, Set
from typing import Any, NamedTuple

from warsheet.dataset.conform import FieldOf, blanked
from warsheet.dataset.describe import price_label
from warsheet.dataset.references import references
from warsheet.dataset.selection import faction_names, newest_date, select_files
from warsheet.dataset.store import Store
from warsheet.diff.fields import field_changes
from warsheet.diff.renames import find_renames
from warsheet.model.base import Json
from warsheet.model.changes import Change, Diff, Mentioned, PointsChange
from warsheet.model.files import type_of
from warsheet.names import id_game, id_kind
from warsheet.show.library import file_of
from warsheet.version import FORMAT

_PRICED_KINDS = ("enhancement", "formation", "lore", "regiment")


class Comparison(NamedTuple):
    """The differences, and what it takes to tell them to a person."""

    diff: Diff
    old: dict[str, Json]  # the records of each side, by id
    new: dict[str, Json]
    factions: dict[str, str]  # their names, by the paths of their files
    dates: tuple[str | None, str | None] = (None, None)


def compare_datasets(old: Store, new: Store, game: str | None = None, faction: str | None = None) -> Comparison:
    factions = faction_names(old) | faction_names(new)
    paths = set(select_files(factions, game, faction))
    before, after = old.records(), new.records()
    whole = compare_records(before, after, old.lacking ^ new.lacking)  # links lead out of a faction
    chosen: dict[str, Any] = {
        name: [entry for entry in getattr(whole, name) if file_of(entry.id) in paths]
        for name in ("points", "added", "removed", "changed")
    }
    chosen["renamed"] = [rename for rename in whole.renamed if file_of(rename.new_id) in paths]
    games = set(map(id_game, paths))
    dates = newest_date(old.manifest, games), newest_date(new.manifest, games)
    return Comparison(whole.model_copy(update=chosen), before, after, factions, dates)


def compare_records(old: dict[str, Json], new: dict[str, Json], uncompared: Set[FieldOf] = frozenset()) -> Diff:
    """`uncompared` holds the fields that the release of one side did not have. Their coming is no change of rules."""
    if uncompared:
        old, new = _without(old, uncompared), _without(new, uncompared)
    renamed = find_renames(old, new)
    moved = {rename.old_id: rename.new_id for rename in renamed}
    # A renamed record can take the id of one that went.
    displaced = (old.keys() & moved.values()) - moved.keys()
    before = {moved.get(id_, id_): record for id_, record in old.items() if id_ not in displaced}
    # A unit's list of stratagems gains every new one; the record's own entry says that once.
    elsewhere = before.keys() ^ new.keys()
    points: list[PointsChange] = []
    changed: list[Change] = []
    for id_ in sorted(before.keys() & new.keys()):
        was, now = _under_new_ids(before[id_], moved), new[id_]
        if was != now:
            prices = list(_points(was, now))
            settled = ("points", "cost") if prices else ()
            points += prices
            for steps, kind, one, other in field_changes(was, now, elsewhere, settled):
                field, path = ".".join(step.name for step in steps), [step.key for step in steps]
                changed.append(Change(id=id_, name=now["name"], field=field, kind=kind, old=one, new=other, path=path))
    removed = (before.keys() - new.keys()) | displaced
    return Diff(
        format=FORMAT,
        points=points,
        added=[Mentioned(id=id_, name=new[id_].get("name")) for id_ in sorted(new.keys() - before.keys())],
        removed=[Mentioned(id=id_, name=old[id_].get("name")) for id_ in sorted(removed)],
        renamed=renamed,
        changed=changed,
        uncompared=sorted(f"{model.__name__}.{name}" for model, name in uncompared),
    )


def _without(records: dict[str, Json], fields: Set[FieldOf]) -> dict[str, Json]:
    return {id_: blanked(type_of(id_), record, fields) for id_, record in records.items()}


def _under_new_ids(record: Json, moved: dict[str, str]) -> Json:
    """A record with its own id and its links as they are after the renames, so that each rename is told once."""
    links = (id_ for _, id_ in references(type_of(record["id"]), record))
    is_affected = moved and (record["id"] in moved or not moved.keys().isdisjoint(links))
    return _followed(record, moved) if is_affected else record


def _followed(value: Any, moved: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _followed(entry, moved) for key, entry in value.items()}
    if isinstance(value, list):
        return [_followed(entry, moved) for entry in value]
    return moved.get(value, value) if isinstance(value, str) else value


def prices_of(record: Json) -> dict[str | None, int | None]:
    """A unit's points by what each price is for, or the one cost of another record under None."""
    if id_kind(record["id"]) in _PRICED_KINDS:
        return {None: record["cost"]}
    return {price_label(price): price["cost"] for price in record.get("points") or ()}


def _by_size(label: str | None) -> float:
    """Five models come before ten, and a label without a number comes last."""
    count = (label or "").partition(" ")[0]
    return int(count) if count.isdecimal() else math.inf


def _points(was: Json, now: Json) -> Iterator[PointsChange]:
    old, new = prices_of(was), prices_of(now)
    for label in sorted(new | old, key=_by_size):
        if old.get(label) != new.get(label):
            yield PointsChange(id=now["id"], name=now["name"], label=label, old=old.get(label), new=new.get(label))
