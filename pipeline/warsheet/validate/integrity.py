"""What a schema cannot say: ids are unique, in order and in their own file, and every reference resolves."""

from collections.abc import Iterator

from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.names import CORE

_OWNERS = ("detachment", "formation", "lore")
_MENTIONS = {"stratagems": "stratagem", "enhancements": "enhancement", "detachment_rules": "rule"}


def references(record: Json) -> Iterator[tuple[str | None, str]]:
    """Each id that a record points to, and the kind of record that it must be."""
    for field in _OWNERS:
        yield record.get(field), field
    for field, kind in _MENTIONS.items():
        yield from ((id_, kind) for id_ in record.get(field) or ())
    profiles = (profile for weapon in record.get("weapons") or () for profile in weapon["profiles"])
    for holder in (record, *profiles):
        yield from ((ability.get("rule"), "rule") for ability in holder.get("abilities") or ())
    for links in ((record.get("leader") or {}).get("units"), record.get("led_by"), record.get("supported_by")):
        yield from ((link["id"], "unit") for link in links or ())


def check_integrity(files: dict[str, Json]) -> list[str]:
    problems = []
    kinds: dict[str, str] = {}
    for path, content in files.items():
        home = f"{content['game']}/{content['faction']['id'] if content['faction'] else CORE}"
        if path != f"{home}.json":
            problems.append(f"{path}: holds the records of {home}")
        for kind in GAMES[content["game"]].lists:
            ids = [record["id"] for record in content[kind]]
            if ids != sorted(ids):
                problems.append(f"{path}: the {kind} are not sorted by id")
            for id_ in ids:
                if id_ in kinds:
                    problems.append(f"{path}: the id {id_} is not unique")
                if not id_.startswith(f"{home}/{kind[:-1]}/"):
                    problems.append(f"{path}: the id {id_} does not belong among these {kind}")
                kinds[id_] = kind[:-1]
    for path, content in files.items():
        for record in (record for kind in GAMES[content["game"]].lists for record in content[kind]):
            problems += (
                f"{path}: {record['id']} refers to {id_}, which is no {kind} in the dataset"
                for id_, kind in references(record)
                if id_ and kinds.get(id_) != kind
            )
    return problems
