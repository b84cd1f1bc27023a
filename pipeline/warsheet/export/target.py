"""Put an export on disk all at once, without harming what else is there."""

import json
import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from warsheet.dataset.store import MANIFEST, Store
from warsheet.diagnostics import WarsheetError
from warsheet.model.base import Json
from warsheet.system.replace import finish_pending, locked, replace_files

_GENERATOR = "warsheet"
_OWN_NAME = re.compile(r"([a-z0-9-]+/)*[a-z0-9_-]+\.(csv|json)")


def as_json(content: object) -> bytes:
    return (json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode()


def write_file(path: Path, data: bytes, store: Store) -> None:
    target = Path(os.path.realpath(path))
    if target in {(store.folder / name).resolve() for name in (MANIFEST, *store.entries)}:
        raise WarsheetError(f"{path}: is a file of the dataset itself; give another path")
    if path.is_dir():
        raise WarsheetError(f"{path}: is a folder, and this format is one file")
    if path.exists() and not path.is_file():  # a pipe or device must be written to, not replaced
        path.write_bytes(data)
        return
    draft = target.with_name(f".{target.name}.warsheet-{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WarsheetError(f"{path}: cannot be written: {error.strerror}") from error


def write_folder(folder: Path, files: Mapping[str, bytes], index_name: str, index: Json) -> None:
    """The index lists the files under `resources`, which tells the next export what it may replace or remove."""
    if folder.exists() and not folder.is_dir():
        raise WarsheetError(f"{folder}: is a file, and this format is a folder")
    contents = {**files, index_name: as_json({"generator": _GENERATOR} | index)}
    with locked(folder):
        finish_pending(folder)
        ours = _written_before(folder / index_name)
        for name in contents:
            if name not in ours and os.path.lexists(folder / name):
                raise WarsheetError(f"{folder / name}: was not written by this export; move it or give another folder")
        replace_files(folder, contents, ours - contents.keys())


def _written_before(index: Path) -> set[str]:
    try:
        content = json.loads(index.read_bytes())
        names = {resource["path"] for resource in content["resources"]}
        return {index.name, *filter(_OWN_NAME.fullmatch, names)} if content["generator"] == _GENERATOR else set()
    except (OSError, ValueError, KeyError, TypeError):
        return set()
