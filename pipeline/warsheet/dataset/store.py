"""Read a built dataset's files from disk."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from warsheet.dataset.conform import FieldOf, conform, conform_history
from warsheet.dataset.schemas import check_file
from warsheet.diagnostics import WarsheetError
from warsheet.games import GAMES
from warsheet.model.base import Json, Part
from warsheet.model.files import FILE_TYPES, Diagnostic, FileEntry, Manifest, ProvenanceFile
from warsheet.system.ownership import as_written
from warsheet.system.replace import read_undisturbed
from warsheet.version import FORMAT

MANIFEST, DIAGNOSTICS, PROVENANCE = "manifest.json", "diagnostics.json", "provenance"
_CONFLICT_MARKER = re.compile(rb"^(<{7}|={7}|>{7})", re.MULTILINE)
# By the first step of a file's path. For a file that is a list, the type of its entries.
_TYPES: dict[str, type[Part]] = {**FILE_TYPES, PROVENANCE: ProvenanceFile, DIAGNOSTICS: Diagnostic}


class LaterFormatError(WarsheetError):
    """The dataset is sound, but a later release wrote it."""


class NoManifestError(WarsheetError):
    """The folder has no manifest that can be opened."""


def parse_json(data: bytes, path: Path) -> Any:
    try:
        return from_json(data.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        cause = "it holds the markers of a merge conflict" if _CONFLICT_MARKER.search(data) else error
        raise WarsheetError(f"{path}: is not JSON: {cause}") from error


def _parse_manifest(data: bytes, path: Path) -> Manifest:
    content = parse_json(data, path)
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


def _read_files(folder: Path, records_only: bool) -> tuple[Manifest, dict[str, bytes | OSError]]:
    """A file that cannot be read is an error only for those who ask for it."""
    try:
        data = (folder / MANIFEST).read_bytes()
    except OSError as error:
        message = f"{folder}: is not a dataset ({MANIFEST}: {error.strerror}); run `warsheet build`"
        raise NoManifestError(message) from error
    manifest = _parse_manifest(data, folder / MANIFEST)
    files: dict[str, bytes | OSError] = {MANIFEST: data}
    for entry in manifest.files:
        if entry.counts or not records_only:
            try:
                files[entry.path] = (folder / entry.path).read_bytes()
            except OSError as error:
                files[entry.path] = error
    return manifest, files


class Store:
    """A dataset's files as plain JSON, with the fields of this release whichever release wrote them.

    Their bytes are all taken when it is opened, so a build that replaces the dataset meanwhile changes nothing here.
    """

    def __init__(self, folder: Path, records_only: bool = False) -> None:
        self.folder = folder
        self.manifest, self._files = read_undisturbed(folder, MANIFEST, lambda: _read_files(folder, records_only))
        self.entries = {entry.path: entry for entry in self.manifest.files}
        self.lacking: set[FieldOf] = set()  # the fields that the files read so far are too old to have

    def read_bytes(self, path: str) -> bytes:
        return self.as_built(path) or self._as_found(path)

    def as_built(self, path: str) -> bytes | None:
        """The bytes that the build wrote; None if the file was edited since."""
        data = self._as_found(path)
        return as_written(data, self.entries[path].sha256) if path in self.entries else None

    def _as_found(self, path: str) -> bytes:
        if path not in self._files:
            raise WarsheetError(f"{self.folder / MANIFEST}: does not list {path}; build the dataset again")
        found = self._files[path]
        if isinstance(found, OSError):
            raise WarsheetError(f"{self.folder / path}: cannot be read: {found.strerror}") from found
        return found

    def read(self, path: str) -> Any:
        """A file that was edited since the build is read too, provided that it still fits its schema."""
        built = self.as_built(path)
        content = parse_json(built or self._as_found(path), self.folder / path)
        model = _TYPES.get(path.partition("/")[0])
        if model:
            conform(model, content, self.lacking)
        if not built and (problems := check_file((path, to_json(content)))):
            raise WarsheetError(f"{self.folder}/{problems[0]}")
        if model is ProvenanceFile:
            for history in content["records"]:
                conform_history(history)
        return content

    @property
    def datasets(self) -> list[FileEntry]:
        """The files that hold records, of the games that this release knows."""
        return [entry for entry in self.manifest.files if entry.counts and entry.path.partition("/")[0] in GAMES]

    def files(self) -> Iterator[Json]:
        return (self.read(entry.path) for entry in self.datasets)

    def records(self) -> dict[str, Json]:
        return {record["id"]: record for content in self.files() for _, record in records_of(content)}


def records_of(content: Json) -> Iterator[tuple[str, Json]]:
    """Each record of a dataset file, with the name of its list."""
    return ((kind, record) for kind in GAMES[content["game"]].lists for record in content[kind])
