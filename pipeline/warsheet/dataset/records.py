"""A dataset's typed records by id. A file is parsed, and a record made, when it is first asked for."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from warsheet.dataset.store import Store, records_of
from warsheet.diagnostics import WarsheetError
from warsheet.model.base import Json, Record
from warsheet.model.files import record_type
from warsheet.names import id_faction, id_game
from warsheet.version import version_numbers

R = TypeVar("R", bound=Record)


class _Untyped(NamedTuple):
    """A record as plain JSON."""

    model: type[Record]
    fields: Json


_FileRecords = dict[str, Record | _Untyped]


def _path_of(id_: str) -> str:
    return "/".join(id_.split("/")[:2]) + ".json"


def _by_id(content: Json) -> _FileRecords:
    records: _FileRecords = {}
    for kind, fields in sorted(records_of(content), key=lambda pair: pair[1]["id"]):
        model = record_type(content["game"], kind)
        if issubclass(model, Record):  # a fragment is none
            records[fields["id"]] = _Untyped(model, fields)
    return records


class Records(Mapping[str, Record]):
    """Ids come in order, since the files' paths sort as their ids do. `store` is None for records in memory."""

    def __init__(self, files: Mapping[str, _FileRecords | None], store: Store | None = None) -> None:
        self._files = {path: files[path] for path in sorted(files)}  # None until it is read
        self.store = store

    @classmethod
    def of_store(cls, store: Store) -> "Records":
        return cls(dict.fromkeys(entry.path for entry in store.datasets), store)

    @classmethod
    def of_records(cls, records: Iterable[Record]) -> "Records":
        files: dict[str, _FileRecords] = {}
        for record in sorted(records, key=lambda record: record.id):
            files.setdefault(_path_of(record.id), {})[record.id] = record
        return cls(files)

    def check(self) -> None:
        """Raise now if any file is missing or damaged, rather than at the look-up that first needs it."""
        if self.store:
            for path in self._files:
                self.store.sound_json(path)

    def require(self, release: str) -> None:
        """Raise unless the records have what this release derives. Only a dataset without text can lack it."""
        if self.store and self.store.derived_by < version_numbers(release):
            raise WarsheetError(
                f"{self.store.folder}: was built without text by a release before {release}, which worked out less "
                "than this answer needs; build it again"
            )

    def __getitem__(self, id_: str) -> Record:
        path = _path_of(id_)
        records = self._file(path)
        found = records[id_]
        if isinstance(found, _Untyped):
            try:
                found = records[id_] = found.model.model_validate(found.fields, extra="ignore")
            except ValidationError as error:  # such as a kind of ability that only a later release knows
                place = self.store.folder / path if self.store else path
                raise WarsheetError(f"{place}: {id_}: {error.errors()[0]['msg']}") from error
        return found

    def __contains__(self, id_: object) -> bool:
        return isinstance(id_, str) and id_ in self._file(_path_of(id_))

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self._file, self._files))

    def __len__(self) -> int:
        return sum(len(self._file(path)) for path in self._files)

    def all(self, kind: type[R], *, game: str | None = None, faction: str | None = None) -> list[R]:
        """It parses no other game's or faction's file, and makes no record of another type."""
        paths = (
            path
            for path in self._files
            if game in (None, id_game(path)) and faction in (None, id_faction(path.removesuffix(".json")))
        )
        entries = (pair for path in paths for pair in self._file(path).items())
        wanted = (id_ for id_, entry in entries if not isinstance(entry, _Untyped) or issubclass(entry.model, kind))
        return [record for id_ in wanted if isinstance(record := self[id_], kind)]

    def _file(self, path: str) -> _FileRecords:
        if self.store and path in self._files and self._files[path] is None:
            self._files[path] = _by_id(from_json(self.store.sound_json(path)))
        return self._files.get(path) or {}
