"""What became of an id, from one release to the next."""

import datetime
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from warsheet.dataset.lookup import NotFoundError
from warsheet.model.releases import IdChanges, Release
from warsheet.release.folder import INDEX, read_ids, read_index
from warsheet.system.replace import read_undisturbed


def follow_id(releases: str | os.PathLike[str], id: str, *, since: str | datetime.date) -> str | None:
    """The id in the newest release of the record that had this id in an earlier one; None if the record is gone.

    `since` is that release's name, or a day on which it was the newest. There is no default, as one id can mean two
    units in turn. Raises `NotFoundError` if there was no such release, or it had no such id.
    """
    folder = Path(releases)

    def read() -> tuple[list[Release], list[IdChanges]]:
        index = read_index(folder)
        return index.releases, read_ids(folder, index).releases

    listed, history = read_undisturbed(folder, INDEX, read)
    count = _position(listed, str(since)) + 1
    if not _existed(id, history[:count]):
        raise NotFoundError(f"no record had the id {id} in the release {listed[count - 1].name}")
    return followed([id], history[count:])[id]


def _position(releases: list[Release], since: str) -> int:
    names = [release.name for release in releases]
    if since in names:
        return names.index(since)
    try:
        day = datetime.datetime.fromisoformat(since).date().isoformat()
    except ValueError as error:
        raise NotFoundError(f"“{since}” is neither a day nor a release; the newest is {names[-1]}") from error
    earlier = [position for position, release in enumerate(releases) if release.date <= day]
    if not earlier:
        raise NotFoundError(f"there was no release on {day}; the first is {names[0]}")
    return earlier[-1]


def _existed(id_: str, history: Sequence[IdChanges]) -> bool:
    """Whether a record had the id after the last of these releases."""
    for changes in reversed(history):
        if id_ in changes.added or id_ in changes.moved.values():
            return True
        if id_ in changes.gone or id_ in changes.moved:
            return False
    return False


def followed(ids: Iterable[str], later: Sequence[IdChanges]) -> dict[str, str | None]:
    """For each id, its record's id after these releases; None if the record is gone."""
    first_by_current = {id_: id_ for id_ in ids}
    result: dict[str, str | None] = dict.fromkeys(first_by_current)
    absent: dict[tuple[str, str], str] = {}  # the first id, by the last id and the release in which the record went
    for changes in later:
        for id_ in first_by_current.keys() & changes.gone:
            absent[id_, changes.release] = first_by_current.pop(id_)
        movers = first_by_current.keys() & changes.moved.keys()
        first_by_current |= {changes.moved[id_]: first_by_current.pop(id_) for id_ in movers}
        for id_, went_in in changes.returned.items():
            if (id_, went_in) in absent:
                first_by_current[id_] = absent.pop((id_, went_in))
    return result | {first: current for current, first in first_by_current.items()}
