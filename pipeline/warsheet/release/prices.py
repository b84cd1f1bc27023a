"""Every price through time, as one CSV file."""

import csv
import io
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from warsheet.diff import Comparison, prices_of
from warsheet.export.datapackage import as_csv
from warsheet.model.releases import IdChanges, Release
from warsheet.release.ids import followed


class PriceEvent(NamedTuple):
    """A price as a release set it. It holds until a later row for the same record and label."""

    release: str
    date: str
    event: str  # what happened to the record: added, changed or gone
    id: str  # in that release; for a record that is gone, in the one before
    current_id: str | None
    name: str | None
    label: str | None
    cost: int | None  # None once the price is withdrawn


def prices_with(earlier: bytes, release: Release, comparison: Comparison, history: list[IdChanges]) -> bytes:
    """The file with a new release's rows, and today's ids in all rows. `history` ends with that release."""
    positions = {changes.release: position for position, changes in enumerate(history)}

    def first_to_apply(row: PriceEvent) -> int:
        return positions[row.release] + (row.event != "gone")

    updated: list[PriceEvent] = []
    for start, group in groupby([*_read(earlier), *_rows_of(release, comparison)], first_to_apply):
        rows = list(group)
        current = followed((row.id for row in rows), history[start:])
        updated += (row._replace(current_id=current[row.id]) for row in rows)
    return as_csv(PriceEvent._fields, updated, line_end="\n")  # as git keeps it


def _read(data: bytes) -> Iterator[PriceEvent]:
    for cells in list(csv.reader(io.StringIO(data.decode())))[1:]:
        release, date, event, id_, _, name, label, cost = (cell.removeprefix("'") for cell in cells)
        yield PriceEvent(release, date, event, id_, None, name or None, label or None, int(cost) if cost else None)


def _rows_of(release: Release, comparison: Comparison) -> Iterator[PriceEvent]:
    diff = comparison.diff
    for event, entries, records in (("gone", diff.removed, comparison.old), ("added", diff.added, comparison.new)):
        for entry in entries:
            for label, cost in prices_of(records[entry.id]).items():
                if cost is not None:
                    now = None if event == "gone" else cost
                    yield PriceEvent(release.name, release.date, event, entry.id, None, entry.name, label, now)
    for change in diff.points:
        yield PriceEvent(release.name, release.date, "changed", change.id, None, change.name, change.label, change.new)
