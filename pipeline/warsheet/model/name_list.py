"""`names.json`: what a dataset holds, without the records themselves."""

from collections.abc import Collection

from pydantic import Field

from warsheet.model.base import Id, Json, Part
from warsheet.model.files import Versioned
from warsheet.names import id_kind
from warsheet.version import FORMAT


class RecordName(Part):
    """A record, for finding it. Its file is the first two steps of its id, with `.json`."""

    id: Id = Field(description="Its id.")
    name: str | None = Field(description="Its name; null only for a fragment that lost it.")
    kind: str = Field(description="The third step of its id: `unit`, `stratagem`, `rule` and so on.")


class NameList(Versioned):
    """The name of every record and faction in a dataset."""

    records: list[RecordName] = Field(description="By id.")
    factions: dict[str, str] = Field(description="Each faction's name by `game/faction`. `core` has none.")


def name_list(files: Collection[Json]) -> Json:
    """The content of `names.json`, from that of the files that hold records."""
    lists = (entries for content in files for entries in content.values() if isinstance(entries, list))
    names = {record["id"]: record.get("name") for entries in lists for record in entries}
    factions = {f"{file['game']}/{file['faction']['id']}": file["faction"]["name"] for file in files if file["faction"]}
    return {
        "format": FORMAT,
        "records": [{"id": id_, "name": names[id_], "kind": id_kind(id_)} for id_ in sorted(names)],
        "factions": dict(sorted(factions.items())),
    }
