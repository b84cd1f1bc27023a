"""Which files in a folder may be replaced or removed.

Every folder that warsheet writes has an index of its files: a dataset's manifest, an export's descriptor, a site's
inventory. A file is ours if the index lists it and, where the index gives a hash, it still has that hash. Any other
file is the user's: it is kept, and if it stands in the way, nothing is written.
"""

import hashlib
import os
import re
from collections.abc import Callable, Mapping, Set
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from warsheet.diagnostics import WarsheetError
from warsheet.system.replace import check_is_folder, finish_pending, locked, read_undisturbed, replace_files

# An index can be edited, so it is not trusted to name only what lies below its folder.
_PLAIN_PATH = re.compile(r"([\w-]+/)*[\w.-]*\w")

Index = Mapping[str, str | None]  # each file's hash by its path; None if the file is ours whatever it holds


class Plan(NamedTuple):
    """What it takes to bring a folder up to date."""

    added: list[str]
    changed: list[str]
    removed: list[str]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def as_written(content: bytes, sha256: str) -> bytes | None:
    """The bytes with this hash, if the content is those, or those with the CRLF line ends that git can give them."""
    if digest(content) != sha256:
        content = content.replace(b"\r\n", b"\n")
        if digest(content) != sha256:
            return None
    return content


def plan(folder: Path, wanted: Mapping[str, str], index: Index) -> Plan:
    """The steps after which the folder holds the `wanted` files, each of which is given with its hash."""
    check_is_folder(folder)
    ours = {name for name, sha256 in index.items() if _is_as_listed(folder, name, sha256)}
    _check_folders(folder, wanted.keys(), ours)
    steps = Plan([], [], sorted(ours - wanted.keys()))
    for name, sha256 in sorted(wanted.items()):
        path = folder / name
        if not os.path.lexists(path):
            steps.added.append(name)
        elif not (path.is_file() and digest(path.read_bytes()) == sha256):
            if name not in ours:
                raise _in_the_way(path)
            steps.changed.append(name)
    return steps


def update_folder(folder: Path, files: Mapping[str, bytes], read_index: Callable[[], Index]) -> None:
    """Make these, the index among them, the only files of ours in a folder."""
    with locked(folder):
        finish_pending(folder)
        added, changed, removed = plan(folder, {name: digest(data) for name, data in files.items()}, read_index())
        replace_files(folder, {name: files[name] for name in added + changed}, set(removed))


def holds_exactly(folder: Path, hashes: Mapping[str, str], index: str) -> bool:
    """Whether each of these files is in the folder with its hash. `index` names the one that lists the others."""

    def is_whole() -> bool:
        try:
            return all(digest((folder / name).read_bytes()) == sha256 for name, sha256 in hashes.items())
        except OSError:
            return False

    return read_undisturbed(folder, index, is_whole)


def _is_as_listed(folder: Path, name: str, sha256: str | None) -> bool:
    path = folder / name
    if not _PLAIN_PATH.fullmatch(name) or not path.is_file():
        return False
    return sha256 is None or as_written(path.read_bytes(), sha256) is not None


def _folders_of(names: Set[str]) -> set[PurePosixPath]:
    return {parent for name in names for parent in PurePosixPath(name).parents[:-1]}


def _check_folders(folder: Path, wanted: Set[str], ours: Set[str]) -> None:
    """No file may stand where a folder belongs, and no link but one that already leads to our files."""
    for parent in sorted(_folders_of(wanted) - _folders_of(ours)):
        path = folder / parent
        if path.is_symlink() or path.is_file():
            raise _in_the_way(path)


def _in_the_way(path: Path) -> WarsheetError:
    return WarsheetError(f"{path}: was not written by warsheet, or was changed since; move it or choose another folder")
