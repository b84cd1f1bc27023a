"""A dataset's typed records by id. A file is parsed, and a record made, when it is first asked for."""

from collections.abc import Iterator, Mapping
from itertools import chain

from pydantic import ValidationError

from warsheet.dataset.store import Store, parse_json, records_of
from warsheet.diagnostics import WarsheetError
from warsheet.model.base import Json, Record
from warsheet.model.files import record_type


def _file_of(id_: str) -> str:
    return "/".join(id_.split("/")[:2]) + ".json"


class Shelves(Mapping[str, Record]):
    """Opening checks every file: by its hash, or if it was edited, against its schema. Ids come in order."""

    def __init__(self, store: Store) -> None:
        self._folder = store.folder
        self._unparsed: dict[str, bytes] = {}
        # Each record is plain JSON, with its type, until it is asked for.
        self._shelves: dict[str, dict[str, Record | tuple[type[Record], Json]]] = {}
        # Ids go on with a slash where paths go on with a dot, and both sort after the hyphen.
        self._paths = sorted(entry.path for entry in store.datasets)
        for path in self._paths:
            if built := store.as_built(path):
                self._unparsed[path] = built
            else:
                self._stock(path, store.read(path))

    def __getitem__(self, id_: str) -> Record:
        path = _file_of(id_)
        shelf = self._shelf(path)
        found = shelf[id_]
        if isinstance(found, tuple):
            model, fields = found
            try:
                found = shelf[id_] = model.model_validate(fields, extra="ignore")
            except ValidationError as error:  # such as a kind of ability that only a later release knows
                raise WarsheetError(f"{self._folder / path}: {id_}: {error.errors()[0]['msg']}") from error
        return found

    def __contains__(self, id_: object) -> bool:
        return isinstance(id_, str) and id_ in self._shelf(_file_of(id_))

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self._shelf, self._paths))

    def __len__(self) -> int:
        return sum(len(self._shelf(path)) for path in self._paths)

    def _shelf(self, path: str) -> dict[str, Record | tuple[type[Record], Json]]:
        if data := self._unparsed.get(path):
            self._stock(path, parse_json(data, self._folder / path))
            self._unparsed.pop(path, None)
        return self._shelves.get(path, {})

    def _stock(self, path: str, content: Json) -> None:
        shelf: dict[str, Record | tuple[type[Record], Json]] = {}
        for kind, record in sorted(records_of(content), key=lambda pair: pair[1]["id"]):
            model = record_type(path, kind)
            if issubclass(model, Record):  # a fragment is none
                shelf[record["id"]] = model, record
        self._shelves.setdefault(path, shelf)
