"""What changed between two datasets."""

import math
from collections.abc import Iterator, Set
from typing import Any

from warsheet.dataset.conform import FieldOf, blanked
from warsheet.dataset.describe import price_label
from warsheet.dataset.store import Store
from warsheet.diff.fields import field_changes
from warsheet.diff.renames import find_renames
from warsheet.model.base import Json
from warsheet.model.changes import Change, Diff, Mentioned, PointsChange
from warsheet.model.files import type_of
from warsheet.version import FORMAT

_PRICED_KINDS = ("enhancement", "formation", "lore", "regiment")


def compare_datasets(old: Store, new: Store) -> Diff:
    before, after = old.records(), new.records()
    return compare_records(before, after, old.lacking ^ new.lacking)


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
        was, now = _followed(before[id_], moved) if moved else before[id_], new[id_]
        if was != now:
            prices = list(_points(was, now))
            settled = ("points", "cost") if prices else ()
            points += prices
            changed += (
                Change(id=id_, name=now.get("name"), field=field, kind=kind, old=one, new=other)
                for field, kind, one, other in field_changes(was, now, elsewhere, settled)
            )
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


def _followed(value: Any, moved: dict[str, str]) -> Any:
    """A value with its references under their new ids, so that a rename is told once."""
    if isinstance(value, dict):
        return {key: _followed(entry, moved) for key, entry in value.items()}
    if isinstance(value, list):
        return [_followed(entry, moved) for entry in value]
    return moved.get(value, value) if isinstance(value, str) else value


def _costs(record: Json) -> dict[str | None, int | None]:
    if record["id"].split("/")[2] in _PRICED_KINDS:
        return {None: record["cost"]}
    return {price_label(price): price["cost"] for price in record.get("points") or ()}


def _by_size(label: str | None) -> float:
    """Five models come before ten, and a label without a number comes last."""
    count = (label or "").partition(" ")[0]
    return int(count) if count.isdecimal() else math.inf


def _points(was: Json, now: Json) -> Iterator[PointsChange]:
    old, new = _costs(was), _costs(now)
    for label in sorted(new | old, key=_by_size):
        if old.get(label) != new.get(label):
            yield PointsChange(id=now["id"], name=now["name"], label=label, old=old.get(label), new=new.get(label))
