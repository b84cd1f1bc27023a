"""Read a built dataset's files, from its folder or from a release's zip."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cached_property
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
from warsheet.model.name_list import name_list
from warsheet.names import id_game
from warsheet.system.ownership import as_written
from warsheet.system.replace import read_undisturbed
from warsheet.version import FORMAT, __version__, version_numbers

MANIFEST, DIAGNOSTICS, PROVENANCE = "manifest.json", "diagnostics.json", "provenance"
NAMES = "names.json"
_CONFLICT_MARKER = re.compile(rb"^(<{7}|={7}|>{7})", re.MULTILINE)
# By the first step of a file's path. For a file that is a list, the type of its entries.
_TYPES: dict[str, type[Part]] = {**FILE_TYPES, PROVENANCE: ProvenanceFile, DIAGNOSTICS: Diagnostic}
_Files = tuple[Manifest, dict[str, bytes | OSError]]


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


def _read_files(folder: Path, root: Path | zipfile.Path, records_only: bool) -> _Files:
    """`root` is the folder, or the inside of the zip at that path. An unreadable file is an error only when used."""
    try:
        data = (root / MANIFEST).read_bytes()
    except OSError as error:
        message = f"{folder}: is not a dataset ({MANIFEST}: {_cause(error)}); run `warsheet build`"
        raise NoManifestError(message) from error
    manifest = _parse_manifest(data, folder / MANIFEST)
    files: dict[str, bytes | OSError] = {MANIFEST: data}
    for entry in manifest.files:
        if entry.counts or entry.path == NAMES or not records_only:
            try:
                files[entry.path] = (root / entry.path).read_bytes()
            except OSError as error:
                files[entry.path] = error
    return manifest, files


def _cause(error: OSError) -> str:
    return error.strerror or "No such file in the archive"


def _read_zip(path: Path, records_only: bool) -> _Files:
    try:
        with zipfile.ZipFile(path) as archive:
            return _read_files(path, zipfile.Path(archive), records_only)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:  # the last, if it is encrypted
        raise WarsheetError(f"{path}: is not a dataset's folder or a release's whole zip: {error}") from error


def _read_folder(folder: Path, records_only: bool) -> _Files:
    return read_undisturbed(folder, MANIFEST, lambda: _read_files(folder, folder, records_only))


def _built_by(manifest: Manifest) -> tuple[int, ...]:
    """Releases before 0.3.0 did not name themselves. The first one did not list the copies of its inputs either."""
    lists_copies = any(entry.copies is not None for entry in manifest.inputs)
    return version_numbers(manifest.built_by or ("0.2.0" if lists_copies else "0.1.0"))


class Store:
    """A dataset's files as plain JSON, with the fields of this release whichever release wrote them.

    Their bytes are all taken when it is opened, so a build that replaces the dataset meanwhile changes nothing here.
    """

    def __init__(self, folder: Path, records_only: bool = False) -> None:
        self.folder = folder
        self.manifest, self._files = self._open(records_only)
        self.derived_by = _built_by(self.manifest)  # the release that worked out the derived fields
        self._revised: dict[str, bytes] = {}
        self._as_built: dict[str, bytes | None] = {}
        self.entries = {entry.path: entry for entry in self.manifest.files}
        self.lacking: set[FieldOf] = set()  # the fields that the files read so far are too old to have

    def _open(self, records_only: bool) -> _Files:
        return (_read_zip if self.folder.is_file() else _read_folder)(self.folder, records_only)

    def read_bytes(self, path: str) -> bytes:
        return self.as_built(path) or self._as_found(path)

    def as_built(self, path: str) -> bytes | None:
        """The bytes that the build wrote; None if the file was edited since."""
        if path not in self._as_built:
            data = self._as_found(path)
            self._as_built[path] = as_written(data, self.entries[path].sha256) if path in self.entries else None
        return self._as_built[path]

    def _as_found(self, path: str) -> bytes:
        if path not in self._files:
            raise WarsheetError(f"{self.folder / MANIFEST}: does not list {path}; build the dataset again")
        found = self._files[path]
        if isinstance(found, OSError):
            raise WarsheetError(f"{self.folder / path}: cannot be read: {_cause(found)}") from found
        return found

    def revise(self, contents: dict[str, Json]) -> None:
        """From now on, read these files of records with the fields that this release derives."""
        self._revised = {path: to_json(content) for path, content in contents.items()}
        self.derived_by = version_numbers(__version__)

    def sound_json(self, path: str) -> bytes:
        """A file of records as JSON that is known to fit the model: by its hash or, if it was edited, its schema."""
        return self._revised.get(path) or self.as_built(path) or to_json(self.read(path))

    def read(self, path: str) -> Any:
        """A file that was edited since the build is read too, provided that it still fits its schema."""
        built = self._revised.get(path) or self.as_built(path)
        content = parse_json(built or self._as_found(path), self.folder / path)
        if built and self.manifest.built_by == __version__:
            return content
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

    @cached_property
    def _name_list(self) -> Json:
        """`names.json`, or the same made from the records where an earlier release wrote none or a file was edited."""
        return self.read(NAMES) if self._has_current_names() else name_list(list(self.files()))

    def _has_current_names(self) -> bool:
        return NAMES in self.entries and all(map(self.as_built, [NAMES, *(entry.path for entry in self.datasets)]))

    @cached_property
    def names(self) -> dict[str, str | None]:
        """Each record's name by its id, in the order of the ids. Only a fragment can have none."""
        return {entry["id"]: entry["name"] for entry in self._name_list["records"] if id_game(entry["id"]) in GAMES}

    @property
    def faction_names(self) -> dict[str, str]:
        """Each faction's name by `game/faction`. `core` has none."""
        return dict(self._name_list["factions"])

    def files(self) -> Iterator[Json]:
        return (self.read(entry.path) for entry in self.datasets)

    def records(self) -> dict[str, Json]:
        return {record["id"]: record for content in self.files() for _, record in records_of(content)}


class OnDemandStore(Store):
    """A store that reads a file only when it is asked for, so that one look-up costs the same in any dataset.

    It raises at a file that lacks its hash: that one was edited, or belongs to a build that came meanwhile.
    """

    def _open(self, records_only: bool) -> _Files:
        return _parse_manifest(self._as_found(MANIFEST), self.folder / MANIFEST), {}

    def _as_found(self, path: str) -> bytes:
        try:
            return (self.folder / path).read_bytes()
        except OSError as error:
            raise WarsheetError(f"{self.folder / path}: cannot be read: {_cause(error)}") from error

    def as_built(self, path: str) -> bytes:
        if (data := super().as_built(path)) is None:
            raise WarsheetError(f"{self.folder / path}: is not as it was built")
        return data

    def _has_current_names(self) -> bool:
        return NAMES in self.entries


def records_of(content: Json) -> Iterator[tuple[str, Json]]:
    """Each record of a dataset file, with the name of its list."""
    return ((kind, record) for kind in GAMES[content["game"]].lists for record in content.get(kind) or ())
