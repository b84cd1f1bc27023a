"""Read a folder of releases, trusting no file that differs from what its index says."""

from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from warsheet.dataset.store import Store, parse_json
from warsheet.diagnostics import WarsheetError
from warsheet.model.base import Part
from warsheet.model.releases import IdHistory, Release, ReleaseIndex
from warsheet.system.ownership import as_written

INDEX, IDS, PRICES = "index.json", "history/ids.json", "history/prices.csv"

P = TypeVar("P", bound=Part)


def read_index(folder: Path) -> ReleaseIndex:
    return _parsed(ReleaseIndex, _bytes_of(folder / INDEX), folder / INDEX, "an index of releases")


def read_ids(folder: Path, index: ReleaseIndex) -> IdHistory:
    data = read_listed(folder / index.ids.path, index.ids.sha256)
    return _parsed(IdHistory, data, folder / index.ids.path, "a history of ids")


def open_release(folder: Path, release: Release) -> Store:
    read_listed(folder / release.archive, release.sha256)
    return Store(folder / release.archive, records_only=True)


def read_listed(path: Path, sha256: str) -> bytes:
    """The bytes of a file that the index lists with this hash."""
    data = as_written(_bytes_of(path), sha256)
    if data is None:
        raise WarsheetError(f"{path}: is not the file that {INDEX} lists; restore it")
    return data


def _bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise WarsheetError(f"{path}: is needed, and cannot be read: {error.strerror}") from error


def _parsed(model: type[P], data: bytes, path: Path, what: str) -> P:
    try:
        return model.model_validate(parse_json(data, path), extra="ignore")
    except ValidationError as error:
        problem = error.errors()[0]
        raise WarsheetError(f"{path}: is not {what}: {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from error
