"""Replace a folder's files so that, whatever stops us, it holds either all the old ones or all the new ones.

The new folder is made beside the old and the two are exchanged in one system call. Where that cannot be done (on
Windows, on a mount point, or from inside the folder), the new files are first gathered in a journal, and whichever
warsheet command next opens the folder finishes moving them in.
"""

import ctypes
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from warsheet.diagnostics import WarsheetError

_LOCK = ".warsheet-lock"
_STAGING, _READY, _REMOVALS = ".warsheet-staging", ".warsheet-ready", ".remove"
_MOST_CARRIED_OVER = 5000
_CURRENT_FOLDER, _EXCHANGE = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS

Contents = Mapping[str, bytes | Path]
Read = TypeVar("Read")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes a second writer of the folder wait. The system releases the lock if its holder dies.

    The lock is a file in the folder, the one place that all its writers share, even from two containers. An exchange
    carries it over like any other file. It is there only while it is held, and so is a folder that stays empty.
    """
    from filelock import FileLock

    check_is_folder(folder)
    folder = folder.resolve()
    absent = [path for path in (folder, *folder.parents) if not path.exists()]
    lock = FileLock(folder / _LOCK, mode=0o666, is_singleton=True)
    try:
        lock.acquire()
    except OSError as error:
        raise WarsheetError(f"{folder}: cannot be written: {error.strerror or error}; it is unchanged") from error
    try:
        yield
    finally:
        try:
            if lock.lock_counter == 1:
                with suppress(OSError):  # Windows lets no open file go, and there filelock removes it
                    (folder / _LOCK).unlink()
                    for path in absent:
                        path.rmdir()
        finally:
            lock.release()


def check_is_folder(path: Path) -> None:
    """Refuses a path at which something other than a folder stands."""
    if os.path.lexists(path) and not path.is_dir():
        raise WarsheetError(f"{path}: is a file and is not a folder; choose another path")


def replace_files(folder: Path, changed: Contents, removed: Set[str]) -> None:
    """Write `changed` and delete `removed`. Every other file in the folder is kept. Call it under `locked`."""
    folder = folder.resolve()
    if not _by_exchange(folder, changed, removed):
        _by_journal(folder, changed, removed)


def read_undisturbed(folder: Path, index: str, read: Callable[[], Read]) -> Read:
    """What `read` gives when no replacement overlaps it. `index` names a file that every replacement writes anew.

    A reader takes no lock, so it needs no right to write, and does not wait for a writer that is still preparing.
    """
    while True:
        before = _identity(folder / index)
        finish_pending(folder)
        found = read()
        if not _has_journal(folder) and _identity(folder / index) == before:
            return found


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def _write(root: Path, contents: Contents) -> None:
    for name, content in contents.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content if isinstance(content, bytes) else content.read_bytes())


def _fail(error: OSError) -> None:
    raise error


def _entries(folder: Path) -> Iterator[str]:
    """Every file, link and empty folder below a folder."""
    for parent, folders, files in os.walk(folder, onerror=_fail):
        here = Path(parent).relative_to(folder)
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from ((here / name).as_posix() for name in files + links)
        if here.parts and not (files or folders):
            yield here.as_posix()


def _by_exchange(folder: Path, changed: Contents, removed: Set[str]) -> bool:
    staging = folder.with_name(f".{folder.name}{_STAGING}")
    shutil.rmtree(staging, ignore_errors=True)
    try:
        present = _carry_over(folder, staging, changed.keys(), removed)
        if present is None:
            return False
        _write(staging, changed)
        if not _exchange(staging, folder):
            return False
        for name in set(_entries(staging)).difference(present):  # someone put it there while we wrote
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(folder / name)
        return True
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _can_exchange(folder: Path, changed: Set[str]) -> bool:
    is_linked = any((folder / parent).is_symlink() for name in changed for parent in Path(name).parents)
    is_held = Path.cwd().is_relative_to(folder) or os.path.ismount(folder)
    return sys.platform in ("linux", "darwin") and not is_linked and not is_held


def _carry_over(folder: Path, staging: Path, changed: Set[str], removed: Set[str]) -> list[str] | None:
    """Make `staging` a twin of what stays in the folder. Gives the folder's entries, or None if it can have no twin."""
    if not _can_exchange(folder, changed):
        return None
    try:
        present = list(islice(_entries(folder), _MOST_CARRIED_OVER))
        if len(present) == _MOST_CARRIED_OVER:
            return None
        kept = [name for name in present if name not in changed and name not in removed]
        for parent in sorted({Path(), *(parent for name in (*kept, *changed) for parent in Path(name).parents)}):
            if (folder / parent).exists():
                _copy_entry(folder / parent, staging / parent)
        for name in kept:
            _copy_entry(folder / name, staging / name)
    except OSError:  # such as a folder that is read-only or another user's
        return None
    return present


def _copy_entry(source: Path, target: Path) -> None:
    """A folder is made empty, with the owner and permissions of its original."""
    if source.is_symlink():
        target.symlink_to(source.readlink())
    elif source.is_dir():
        target.mkdir(mode=0o700)
        shutil.chown(target, source.stat().st_uid, source.stat().st_gid)
        shutil.copystat(source, target)
    else:
        target.hardlink_to(source)


def _exchange(one: Path, other: Path) -> bool:
    libc, first, second = ctypes.CDLL(None), os.fsencode(one), os.fsencode(other)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(_CURRENT_FOLDER, first, _CURRENT_FOLDER, second, _EXCHANGE) == 0)
    return hasattr(libc, "renamex_np") and libc.renamex_np(first, second, _EXCHANGE) == 0


def _by_journal(folder: Path, changed: Contents, removed: Set[str]) -> None:
    staging = folder / _STAGING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        _write(staging, {**changed, _REMOVALS: "\n".join(sorted(removed)).encode()})
        staging.rename(folder / _READY)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    finish_pending(folder)


def _has_journal(folder: Path) -> bool:
    return (folder / _READY).is_dir() and not (folder / _READY).is_symlink()


def finish_pending(folder: Path) -> None:
    """Move in the files of a complete journal, if there is one. Doing so twice does no harm."""
    ready = folder / _READY
    if not _has_journal(folder):
        return
    with locked(folder):
        if not ready.is_dir():  # its writer finished it while we waited
            return
        for name in sorted(_entries(ready), key=lambda name: name.count("/"), reverse=True):  # the manifest late
            if name != _REMOVALS and (ready / name).is_file():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (ready / name).replace(folder / name)
        with suppress(FileNotFoundError):
            for name in (ready / _REMOVALS).read_text().splitlines():
                if (folder / name).resolve().is_relative_to(folder.resolve()):
                    (folder / name).unlink(missing_ok=True)
        shutil.rmtree(ready, ignore_errors=True)
