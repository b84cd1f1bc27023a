"""Compare the files to be written with those that the output folder holds."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from warsheet.dataset.store import MANIFEST, PROVENANCE, LaterFormatError, NoManifestError, Store
from warsheet.diagnostics import WarsheetError
from warsheet.system.ownership import plan
from warsheet.write.layout import Output

# How each kind of a dataset's files starts, perhaps below the first marker of a merge conflict.
_OPENING = re.compile(
    rb"(?:<{7}.*\n)?"
    rb'(?:\{\s*"format": \d+,\s*"(?:game|records|attribution)"|\[\]\s*$|\[\s*(?:<{7}.*\s*)?\{\s*"code"|line\tfate\t)'
)
_OPENING_LENGTH = 400


class Difference(NamedTuple):
    old: Store | None
    added: list[str]
    changed: list[str]
    removed: list[str]

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed)


def compare(folder: Path, files: dict[str, Output], allow_loss: bool) -> Difference:
    old: Store | None = None
    try:
        old = Store(folder, records_only=True)
        ours = [MANIFEST, *old.entries]
    except LaterFormatError:
        raise
    except WarsheetError as error:
        ours = _remains(folder, files)
        if ours and not allow_loss:
            raise _unguarded(folder, error) from error
    wanted = {path: output.sha256 for path, output in files.items()}
    return Difference(old, *plan(folder, wanted, dict.fromkeys(ours)))  # no hashes: a build undoes edits made by hand


def _unguarded(folder: Path, error: WarsheetError) -> WarsheetError:
    cause = f"{folder / MANIFEST}: is missing or unreadable" if isinstance(error, NoManifestError) else error
    return WarsheetError(
        f"{cause}. Without it the loss guard cannot check the dataset there, so nothing was written; "
        "restore it, or build with --allow-loss to replace that dataset unchecked"
    )


def _remains(folder: Path, wanted: Iterable[str]) -> list[str]:
    """The files of a dataset that lost its manifest, by their places and how they start."""
    histories = [path.relative_to(folder).as_posix() for path in folder.glob(f"{PROVENANCE}/*/*")]
    places = {*wanted, *histories, *(path.removeprefix(f"{PROVENANCE}/") for path in histories)}
    found = [path for path in places if _starts_like_ours(folder / path)]
    return [MANIFEST, *found] if found else []


def _starts_like_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_OPENING.match(file.read(_OPENING_LENGTH)))
