"""Add a dataset to a folder of releases."""

import os
from collections import Counter, defaultdict
from pathlib import Path

from warsheet.dataset.selection import faction_names, newest_date
from warsheet.dataset.store import Store
from warsheet.diagnostics import WarsheetError
from warsheet.diff import Comparison, compare_datasets, compare_records
from warsheet.diff.changelog import counts_in_words
from warsheet.diff.renames import is_another_unit
from warsheet.diff.render import as_markdown
from warsheet.export.target import as_json
from warsheet.games import GAMES
from warsheet.model.releases import HistoryFile, IdChanges, IdHistory, Release, ReleaseIndex
from warsheet.names import id_kind
from warsheet.release.archive import files_as_built, records_hash, zipped
from warsheet.release.folder import IDS, INDEX, PRICES, open_release, read_ids, read_index, read_listed
from warsheet.release.prices import prices_with
from warsheet.show.markdown import escaped
from warsheet.system.ownership import digest, plan
from warsheet.system.replace import finish_pending, locked, replace_files
from warsheet.version import FORMAT


def add_release(dataset: Path, folder: Path, date: str | None) -> tuple[Release, bool]:
    """The release that holds the dataset, and whether it is new. `date` defaults to that of the newest input."""
    if folder.resolve() == dataset.resolve():
        raise WarsheetError(f"{folder}: is the dataset itself; give its releases a folder of their own")
    store = Store(dataset)
    contents = files_as_built(store)
    day = date or newest_date(store.manifest, GAMES)
    if day is None:
        raise WarsheetError(f"{dataset}: none of its inputs has a date; give --date")
    with locked(folder):
        finish_pending(folder)
        index = read_index(folder) if os.path.lexists(folder / INDEX) else None
        earlier = index.releases if index else []
        if same := _same_release(earlier, records_hash(store), day, folder):
            return same, False
        archive = zipped(contents)
        release = _described(archive, store, day, earlier)
        files = {release.archive: archive} | _changelog_and_history(store, release, folder, index)
        rewritten = dict.fromkeys((INDEX, IDS, PRICES) if index else ())
        added, changed, _ = plan(folder, {path: digest(data) for path, data in files.items()}, rewritten)
        replace_files(folder, {path: files[path] for path in added + changed}, set())
    return release, True


def _same_release(earlier: list[Release], records: str, day: str, folder: Path) -> Release | None:
    """The release that has these records already: the last, or an earlier one of the same day."""
    if not earlier:
        return None
    last = earlier[-1]
    if last.records_sha256 == records:
        return last
    if day >= last.date:
        return None
    for release in earlier:
        if (release.date, release.records_sha256) == (day, records):
            return release
    raise WarsheetError(f"{folder}: its last release is of {last.date}, so one of {day} cannot follow; give --date")


def _described(archive: bytes, store: Store, day: str, earlier: list[Release]) -> Release:
    number = 1 + sum(release.date == day for release in earlier)
    name = day if number == 1 else f"{day}.{number}"
    return Release(
        name=name,
        date=day,
        archive=f"{name}/warsheet-{name}.zip",
        size=len(archive),
        sha256=digest(archive),
        changelog=f"{name}/changelog.md",
        records_sha256=records_hash(store),
    )


def _changelog_and_history(
    store: Store, release: Release, folder: Path, index: ReleaseIndex | None
) -> dict[str, bytes]:
    """Every file that a release writes but its zip, by path."""
    if index:
        earlier, history = index.releases, read_ids(folder, index).releases
        old_prices = read_listed(folder / index.prices.path, index.prices.sha256)
        comparison = compare_datasets(open_release(folder, earlier[-1]), store)
        changelog = as_markdown(comparison._replace(dates=(earlier[-1].name, release.name)))
    else:
        earlier, history, old_prices, records = [], [], b"", store.records()
        comparison = Comparison(compare_records({}, records), {}, records, faction_names(store))
        changelog = f"# {release.name}\n\nThe first release: {counts_in_words(Counter(map(id_kind, records)))}."
    changes = IdChanges(
        release=release.name,
        moved={rename.old_id: rename.new_id for rename in comparison.diff.renamed},
        gone=[entry.id for entry in comparison.diff.removed],
        added=[entry.id for entry in comparison.diff.added],
        returned=_returned(comparison, history, earlier, folder),
    )
    ids = as_json(IdHistory(format=FORMAT, releases=[*history, changes]).model_dump())
    prices = prices_with(old_prices, release, comparison, [*history, changes])
    new_index = ReleaseIndex(
        format=FORMAT,
        attribution=store.manifest.attribution,
        releases=[*earlier, release],
        ids=HistoryFile(path=IDS, sha256=digest(ids)),
        prices=HistoryFile(path=PRICES, sha256=digest(prices)),
    )
    return {
        release.changelog: f"{changelog}\n\n---\n\n{escaped(store.manifest.attribution)}\n".encode(),
        IDS: ids,
        PRICES: prices,
        INDEX: as_json(new_index.model_dump()),
    }


def _returned(comparison: Comparison, history: list[IdChanges], earlier: list[Release], folder: Path) -> dict[str, str]:
    """The new records that an earlier release had, as when one download lacked them; with the release they went in."""
    went_at: dict[str, int] = {}
    for position, changes in enumerate(history):
        went_at = {id_: at for id_, at in went_at.items() if id_ not in changes.returned}
        went_at |= dict.fromkeys(changes.gone, position)
    candidates: dict[int, list[str]] = defaultdict(list)
    for entry in comparison.diff.added:
        if entry.id in went_at:
            candidates[went_at[entry.id]].append(entry.id)
    returned: dict[str, str] = {}
    for position, ids in candidates.items():
        last_seen = open_release(folder, earlier[position - 1]).records()
        same = (id_ for id_ in ids if not is_another_unit(last_seen[id_], comparison.new[id_]))
        returned |= dict.fromkeys(same, history[position].release)
    return returned
