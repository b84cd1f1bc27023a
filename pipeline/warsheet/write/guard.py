"""The guard against quiet loss: would this build drop many records, or empty a field that was filled?"""

from collections import Counter, defaultdict
from contextlib import suppress

from warsheet.dataset.store import Store, records_of
from warsheet.diagnostics import WarsheetError
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.files import record_type
from warsheet.model.roles import Role, fields_with
from warsheet.write.textless import without_text

# A game may lose up to this share of its records of one kind, or of the values in one field.
TOLERATED_SHARE = 0.10
FEWEST_RECORDS = 3
_NAMED = 5


def losses(old: Store, datasets: dict[str, Json], touched: set[str], text: bool) -> list[str]:
    """`touched` holds the paths that would change or go. A record that only gets another id is no loss."""
    new = {record["id"]: record for content in datasets.values() for _, record in records_of(content)}
    before: Counter[tuple[str, str]] = Counter()
    gone: dict[tuple[str, str], list[str]] = defaultdict(list)
    emptied: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for entry in old.datasets:
        game = entry.path.partition("/")[0]
        before.update({(game, kind): entry.counts.get(kind, 0) for kind in GAMES[game].lists if kind != "fragments"})
        with suppress(WarsheetError):  # a damaged file is about to be replaced
            for kind, record in records_of(old.read(entry.path)) if entry.path in touched else ():
                if record["id"] not in new:
                    gone[game, kind].append(record["id"])
                    continue
                for field, value in (record if text else without_text(record)).items():
                    if (
                        value
                        and field not in fields_with(record_type(game, kind), Role.UNGUARDED)
                        and new[record["id"]].get(field) in (None, [])
                    ):
                        emptied[game, kind, field].append(record["id"])
    found = []
    for (game, kind), count in sorted(before.items()):
        dropped = count - len(_of(datasets, game, kind))
        if dropped >= FEWEST_RECORDS and dropped > TOLERATED_SHARE * count:
            found.append(f"{game}: {dropped} of {count} {kind} would go: {_some(gone[game, kind])}")
    for (game, kind, field), ids in sorted(emptied.items()):
        filled = len(ids) + sum(bool(record.get(field)) for record in _of(datasets, game, kind))
        if len(ids) > TOLERATED_SHARE * filled:
            found.append(f"{game}: {field} would be emptied in {len(ids)} of {filled} {kind}: {_some(ids)}")
    return found


def _of(datasets: dict[str, Json], game: str, kind: str) -> list[Json]:
    return [record for content in datasets.values() if content["game"] == game for record in content[kind]]


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:_NAMED]) + (f" and {len(ids) - _NAMED} more" if len(ids) > _NAMED else "")
