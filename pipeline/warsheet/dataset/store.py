"""Read a built dataset's files from disk."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from warsheet.dataset.conform import conform
from warsheet.dataset.schemas import check_file
from warsheet.diagnostics import WarsheetError
from warsheet.games import GAMES
from warsheet.model.base import Json, Part
from warsheet.model.files import FILE_TYPES, Diagnostic, FileEntry, Manifest, ProvenanceFile
from warsheet.system.replace import finish_pending
from warsheet.version import FORMAT

MANIFEST, DIAGNOSTICS = "manifest.json", "diagnostics.json"


class LaterFormatError(WarsheetError):
    """The dataset is sound, but a later release wrote it."""


def parse_json(data: bytes, path: Path) -> Any:
    try:
        return from_json(data)
    except ValueError as error:
        raise WarsheetError(f"{path}: is not JSON: {error}") from error


def read_manifest(folder: Path) -> Manifest:
    finish_pending(folder)
    path = folder / MANIFEST
    try:
        content = parse_json(path.read_bytes(), path)
    except OSError as error:
        raise WarsheetError(
            f"{folder}: is not a dataset ({MANIFEST}: {error.strerror}); run `warsheet build`"
        ) from error
    found = content.get("format") if isinstance(content, dict) else None
    if isinstance(found, int) and found > FORMAT:
        raise LaterFormatError(f"{path}: has format {found}, and this warsheet reads up to {FORMAT}; upgrade it")
    try:
        return Manifest.model_validate(content, extra="ignore")
    except ValidationError as error:
        problem = error.errors()[0]
        raise WarsheetError(
            f"{path}: is not a manifest: {'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        ) from error


def _type_of_file(path: str) -> type[Part] | None:
    """For a file that is a list, the type of its entries."""
    types: dict[str, type[Part]] = {**FILE_TYPES, "provenance": ProvenanceFile, DIAGNOSTICS: Diagnostic}
    return types.get(path.partition("/")[0])


class Store:
    """A dataset's files as plain JSON, with the fields of this release whichever release wrote them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self.entries = {entry.path: entry for entry in self.manifest.files}

    def read_bytes(self, path: str) -> bytes:
        try:
            return (self.folder / path).read_bytes()
        except OSError as error:
            raise WarsheetError(f"{self.folder / path}: cannot be read: {error.strerror}") from error

    def read(self, path: str) -> Any:
        """A file that was edited since the build is read too, provided that it still fits its schema."""
        data = self.read_bytes(path)
        content = parse_json(data, self.folder / path)
        if model := _type_of_file(path):
            conform(model, content)
        is_as_built = path in self.entries and hashlib.sha256(data).hexdigest() == self.entries[path].sha256
        if not is_as_built and (problems := check_file((path, to_json(content)))):
            raise WarsheetError(f"{self.folder}/{problems[0]}")
        return content

    @property
    def datasets(self) -> list[FileEntry]:
        """The files that hold records."""
        return [entry for entry in self.manifest.files if entry.counts]

    def files(self) -> Iterator[Json]:
        return (self.read(entry.path) for entry in self.datasets)

    def records(self) -> dict[str, Json]:
        return {record["id"]: record for content in self.files() for _, record in records_of(content)}


def records_of(content: Json) -> Iterator[tuple[str, Json]]:
    """Each record of a dataset file, with the name of its list."""
    return ((kind, record) for kind in GAMES[content["game"]].lists for record in content[kind])
