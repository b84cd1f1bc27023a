"""Put the site in a folder, touching only files that an earlier report wrote and that nobody has changed since."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from warsheet.diagnostics import WarsheetError
from warsheet.system.replace import finish_pending, locked, replace_files

INVENTORY = ".warsheet-report.json"
_SITE_FILE = re.compile(r"(?:[a-z0-9-]+/)*[a-z0-9-]+\.(?:html|css|js)")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _refusal(path: Path) -> WarsheetError:
    return WarsheetError(f"{path}: is not as `warsheet report` wrote it; move it, or choose another folder")


def _inventory(folder: Path) -> dict[str, str]:
    path = folder / INVENTORY
    if not os.path.lexists(path):
        return {}
    try:
        return dict(json.loads(path.read_bytes())["files"])
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise _refusal(path) from error


def _obstacle(folder: Path, name: str) -> Path | None:
    """A link or a file that stands where one of this file's folders belongs."""
    parents = (folder / parent for parent in Path(name).parents[:-1])
    return next((path for path in parents if path.is_symlink() or (path.exists() and not path.is_dir())), None)


def _is_ours(folder: Path, name: str, digest: str) -> bool:
    path = folder / name
    if not _SITE_FILE.fullmatch(name) or _obstacle(folder, name) or path.is_symlink() or not path.is_file():
        return False
    return _digest(path.read_bytes()) == digest


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise WarsheetError(f"{folder}: is not a folder")
    with locked(folder):
        finish_pending(folder)
        ours = {name: digest for name, digest in _inventory(folder).items() if _is_ours(folder, name, digest)}
        for name in sorted(files.keys() - ours.keys()):
            if (obstacle := _obstacle(folder, name)) or os.path.lexists(folder / name):
                raise _refusal(obstacle or folder / name)
        digests = {name: _digest(files[name]) for name in sorted(files)}
        changed = {name: content for name, content in files.items() if ours.get(name) != digests[name]}
        inventory = json.dumps({"files": digests}, indent=1).encode() + b"\n"
        replace_files(folder, changed | {INVENTORY: inventory}, ours.keys() - files.keys())
