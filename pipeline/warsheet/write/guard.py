"""The guard against quiet loss: would this build drop many records, or empty a field that was filled?"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from warsheet.dataset.store import Store, records_of
from warsheet.diagnostics import WarsheetError
from warsheet.games import GAMES
from warsheet.model.base import Json, Part
from warsheet.model.fields import LISTED
from warsheet.model.files import record_type
from warsheet.model.roles import Role, fields_with
from warsheet.write.textless import without_text

# A game may lose up to this share of its records of one kind, or of the values in one field.
TOLERATED_SHARE = 0.10
FEWEST_RECORDS = 3
_NAMED = 5


def losses(old: Store, datasets: dict[str, Json], touched: set[str], text: bool) -> list[str]:
    """What would be lost with the `touched` files, which change or go. A record that only gets another id is not."""
    new = {record["id"]: record for content in datasets.values() for _, record in records_of(content)}
    gone: dict[tuple[str, str], list[str]] = defaultdict(list)
    emptied: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for game, kind, record in _records_in(old, touched):
        was = record if text else without_text(record)
        if was["id"] not in new:
            gone[game, kind].append(was["id"])
            continue
        for field in _emptied(record_type(game, kind), was, new[was["id"]]):
            emptied[game, kind, field].append(was["id"])
    found = []
    for (game, kind), count in sorted(_counts(old).items()):
        dropped = count - len(_of(datasets, game, kind))
        if dropped >= FEWEST_RECORDS and dropped > TOLERATED_SHARE * count:
            found.append(f"{game}: {dropped} of {count} {kind} would go: {_some(gone[game, kind])}")
    for (game, kind, field), ids in sorted(emptied.items()):
        filled = len(ids) + sum(bool(record.get(field)) for record in _of(datasets, game, kind))
        # Two sources can rightly differ in what the site lists for a unit, so a few such lists are no sign of loss.
        if len(ids) > TOLERATED_SHARE * filled and (field not in LISTED or len(ids) >= FEWEST_RECORDS):
            found.append(f"{game}: {field} would be emptied in {len(ids)} of {filled} {kind}: {_some(ids)}")
    return found


def _counts(old: Store) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for entry in old.datasets:
        game = entry.path.partition("/")[0]
        counts.update({(game, kind): entry.counts.get(kind, 0) for kind in GAMES[game].lists if kind != "fragments"})
    return counts


def _records_in(old: Store, paths: set[str]) -> Iterator[tuple[str, str, Json]]:
    for path in (entry.path for entry in old.datasets if entry.path in paths):
        try:
            content = old.read(path)
        except WarsheetError:  # a damaged file is about to be replaced, and the manifest still has its counts
            continue
        yield from ((content["game"], kind, record) for kind, record in records_of(content))


def _emptied(model: type[Part], was: Json, now: Json) -> list[str]:
    unguarded = fields_with(model, Role.UNGUARDED)
    return [field for field, value in was.items() if value and field not in unguarded and now[field] in (None, [])]


def _of(datasets: dict[str, Json], game: str, kind: str) -> list[Json]:
    return [record for content in datasets.values() if content["game"] == game for record in content[kind]]


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:_NAMED]) + (f" and {len(ids) - _NAMED} more" if len(ids) > _NAMED else "")
