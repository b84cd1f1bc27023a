"""What a schema cannot say: ids are unique, in order and in their own file, and every reference resolves."""

from collections.abc import Iterable, Iterator
from functools import cache

from warsheet.dataset.references import references
from warsheet.dataset.store import records_of
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.files import record_type
from warsheet.names import CORE

_KINDS = frozenset(name.removesuffix("s") for game in GAMES.values() for name in game.lists)


def check_integrity(files: dict[str, Json]) -> list[str]:
    kinds: dict[str, str] = {}
    problems = [f"{path}: {problem}" for path, content in files.items() for problem in _check_ids(path, content, kinds)]
    for path, content in files.items():
        for name, record in records_of(content):
            found = references(record_type(content["game"], name), record)
            problems += (f"{path}: {record['id']} {problem}" for problem in _check_references(found, kinds))
    return problems


def _check_ids(path: str, content: Json, kinds: dict[str, str]) -> Iterator[str]:
    """Notes each id's kind in `kinds`."""
    home = f"{content['game']}/{content['faction']['id'] if content['faction'] else CORE}"
    if path != f"{home}.json":
        yield f"holds the records of {home}"
    for name in GAMES[content["game"]].lists:
        kind, ids = name.removesuffix("s"), [record["id"] for record in content.get(name) or ()]
        if ids != sorted(ids):
            yield f"the {name} are not sorted by id"
        for id_ in ids:
            if id_ in kinds:
                yield f"the id {id_} is not unique"
            if not id_.startswith(f"{home}/{kind}/"):
                yield f"the id {id_} does not belong among these {name}"
            kinds[id_] = kind


@cache
def _kind_named(field: str) -> str | None:
    """A field that is named after a kind of record points to that kind: `lore`, `detachment_rules`."""
    word = field.rpartition("_")[2].removesuffix("s")
    return word if word in _KINDS else None


def _check_references(found: Iterable[tuple[str, str]], kinds: dict[str, str]) -> Iterator[str]:
    for field, id_ in found:
        kind = _kind_named(field)
        if id_ not in kinds or kind not in (None, kinds[id_]):
            yield f"refers to {id_}, which is no {kind or 'record'} in the dataset"
