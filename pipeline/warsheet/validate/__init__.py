"""Stage 6: check a dataset against its schemas and its own references."""

import hashlib
from pathlib import Path

from warsheet.dataset.schemas import check_file
from warsheet.dataset.store import MANIFEST, parse_json, read_manifest
from warsheet.system.workers import run_all
from warsheet.validate.integrity import check_integrity


def validate_folder(folder: Path, jobs: int) -> tuple[list[str], int]:
    """Every problem of a dataset on disk, and how many files it has."""
    manifest = read_manifest(folder)
    problems = []
    files = {MANIFEST: (folder / MANIFEST).read_bytes()}
    for entry in manifest.files:
        try:
            data = (folder / entry.path).read_bytes()
        except OSError as error:
            problems.append(f"{entry.path}: cannot be read: {error.strerror}")
            continue
        if hashlib.sha256(data).hexdigest() != entry.sha256:
            problems.append(f"{entry.path}: was changed after the build; its hash is not the manifest's")
        if entry.path.endswith(".json"):
            files[entry.path] = data
    invalid = [problem for found in run_all(check_file, list(files.items()), jobs) for problem in found]
    if not invalid:
        datasets = {entry.path: entry for entry in manifest.files if entry.counts and entry.path in files}
        contents = {path: parse_json(files[path], folder / path) for path in datasets}
        invalid = check_integrity(contents)
        invalid += (
            f"{path}: holds {len(contents[path].get(kind, ()))} {kind}, but the manifest says {count}"
            for path, entry in datasets.items()
            for kind, count in entry.counts.items()
            if len(contents[path].get(kind, ())) != count
        )
    return problems + invalid, len(manifest.files) + 1
