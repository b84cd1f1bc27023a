"""Stage 7: check a dataset against its schemas and its own references."""

from pathlib import Path

from warsheet.dataset.schemas import check_file
from warsheet.dataset.store import MANIFEST, Store, parse_json
from warsheet.diagnostics import WarsheetError
from warsheet.model.base import Json
from warsheet.system.workers import run_all
from warsheet.validate.integrity import check_integrity


def validate_folder(folder: Path, jobs: int) -> tuple[list[str], int]:
    """Every problem of a dataset on disk, and how many files it has."""
    store = Store(folder)
    problems = []
    files = {MANIFEST: store.read_bytes(MANIFEST)}
    for path in store.entries:
        try:
            built = store.as_built(path)
        except WarsheetError as error:
            problems.append(str(error).replace(str(folder / path), path, 1))
            continue
        if built is None:
            problems.append(f"{path}: was changed after the build; its hash is not the manifest's")
        if path.endswith(".json"):
            files[path] = built or store.read_bytes(path)
    invalid = [problem for found in run_all(check_file, list(files.items()), jobs) for problem in found]
    if not invalid:
        paths = (entry.path for entry in store.datasets if entry.path in files)
        contents = {path: parse_json(files[path], folder / path) for path in paths}
        invalid = check_integrity(contents) + _miscounts(store, contents)
    return problems + invalid, len(store.entries) + 1


def _miscounts(store: Store, contents: dict[str, Json]) -> list[str]:
    return [
        f"{path}: holds {len(content.get(kind, ()))} {kind}, but the manifest says {count}"
        for path, content in contents.items()
        for kind, count in store.entries[path].counts.items()
        if len(content.get(kind, ())) != count
    ]
