"""Put an export on disk all at once, without harming what else is there."""

import json
import os
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from warsheet.dataset.store import MANIFEST, Store
from warsheet.diagnostics import WarsheetError
from warsheet.model.base import Json
from warsheet.system.ownership import Index, update_folder

_GENERATOR = "warsheet"


def as_json(content: object) -> bytes:
    return (json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode()


def write_file(path: Path, data: bytes, store: Store) -> None:
    target = Path(os.path.realpath(path))
    if path.is_dir():
        raise WarsheetError(f"{path}: is a folder, and this format is one file")
    own = [store.folder, *(store.folder / name for name in (MANIFEST, *store.entries))]  # the first, if it is a zip
    if target in map(Path.resolve, own):
        raise WarsheetError(f"{path}: is a file of the dataset itself; give another path")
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
    contents = {**files, index_name: as_json({"generator": _GENERATOR} | index)}
    update_folder(folder, contents, partial(_read_index, folder / index_name))


def _read_index(path: Path) -> Index:
    try:
        content = json.loads(path.read_bytes())
        names = [path.name, *(str(resource["path"]) for resource in content["resources"])]
        return dict.fromkeys(names) if content["generator"] == _GENERATOR else {}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}
