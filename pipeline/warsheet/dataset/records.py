"""A dataset's typed records by id. A file is parsed, and a record made, when it is first asked for."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from warsheet.dataset.store import Store, parse_json, records_of
from warsheet.diagnostics import WarsheetError
from warsheet.model.base import Json, Record
from warsheet.model.files import record_type

R = TypeVar("R", bound=Record)


class _Unmade(NamedTuple):
    """A record as plain JSON."""

    model: type[Record]
    fields: Json


_File = dict[str, Record | _Unmade]


def _file_of(id_: str) -> str:
    return "/".join(id_.split("/")[:2]) + ".json"


def _unpacked(content: Json) -> _File:
    file: _File = {}
    for kind, fields in sorted(records_of(content), key=lambda pair: pair[1]["id"]):
        model = record_type(content["game"], kind)
        if issubclass(model, Record):  # a fragment is none
            file[fields["id"]] = _Unmade(model, fields)
    return file


class Records(Mapping[str, Record]):
    """Records by id. Ids come in order, since the files' paths sort as their ids do."""

    def __init__(self, files: Mapping[str, bytes | _File], store: Store | None = None) -> None:
        self._files = {path: files[path] for path in sorted(files)}
        self.store = store  # None for records that were not read from a folder
        self._folder = store.folder if store else Path()

    @classmethod
    def of_store(cls, store: Store) -> "Records":
        """Every file is checked now: by its hash, or if it was edited, against its schema."""
        paths = (entry.path for entry in store.datasets)
        return cls({path: store.as_built(path) or _unpacked(store.read(path)) for path in paths}, store)

    @classmethod
    def of_records(cls, records: Iterable[Record]) -> "Records":
        files: dict[str, _File] = {}
        for record in sorted(records, key=lambda record: record.id):
            files.setdefault(_file_of(record.id), {})[record.id] = record
        return cls(files)

    def __getitem__(self, id_: str) -> Record:
        path = _file_of(id_)
        file = self._file(path)
        found = file[id_]
        if isinstance(found, _Unmade):
            try:
                found = file[id_] = found.model.model_validate(found.fields, extra="ignore")
            except ValidationError as error:  # such as a kind of ability that only a later release knows
                raise WarsheetError(f"{self._folder / path}: {id_}: {error.errors()[0]['msg']}") from error
        return found

    def __contains__(self, id_: object) -> bool:
        return isinstance(id_, str) and id_ in self._file(_file_of(id_))

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self._file, self._files))

    def __len__(self) -> int:
        return sum(len(self._file(path)) for path in self._files)

    def all(self, kind: type[R], *, game: str | None = None, faction: str | None = None) -> list[R]:
        return list(self._select(kind, game, faction))

    def _select(self, kind: type[R], game: str | None, faction: str | None) -> Iterator[R]:
        """It parses no other game's or faction's file, and makes no record of another type."""
        for path in self._files:
            own_game, _, own_faction = path.removesuffix(".json").partition("/")
            if game in (None, own_game) and faction in (None, own_faction):
                for id_, entry in self._file(path).items():
                    is_wanted = not isinstance(entry, _Unmade) or issubclass(entry.model, kind)
                    if is_wanted and isinstance(record := self[id_], kind):
                        yield record

    def _file(self, path: str) -> _File:
        found = self._files.get(path, {})
        if isinstance(found, bytes):
            found = self._files[path] = _unpacked(parse_json(found, self._folder / path))
        return found
