"""Compare the files to be written with those that the output folder holds."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from warsheet.clean.ledger import HEADER
from warsheet.dataset.store import LaterFormatError, Store
from warsheet.diagnostics import WarsheetError
from warsheet.write.layout import Output

# How each kind of our files starts. It tells them from a user's own when the manifest is gone or damaged.
_OURS = re.compile(
    rb'\{\s*"format": \d+,\s*"(?:game|records|attribution)"|\[\]\s*$|\[\s*\{\s*"code"|' + HEADER.encode()
)


class Difference(NamedTuple):
    old: Store | None
    added: list[str]
    changed: list[str]
    removed: list[str]

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed)


def compare(folder: Path, files: dict[str, Output]) -> Difference:
    if folder.exists() and not folder.is_dir():
        raise WarsheetError(f"{folder}: is a file, not a folder")
    try:
        old = Store(folder)
    except LaterFormatError:
        raise
    except WarsheetError:
        old = None
    ours = old.entries.keys() if old else set[str]()
    difference = Difference(old, [], [], sorted(path for path in ours - files.keys() if (folder / path).is_file()))
    for path, output in sorted(files.items()):
        try:
            data = (folder / path).read_bytes()
        except FileNotFoundError:
            difference.added.append(path)
            continue
        if hashlib.sha256(data).hexdigest() != output.sha256:
            if path not in ours and data and not _OURS.match(data):
                raise WarsheetError(f"{folder / path}: was not written by warsheet; move it, or choose another folder")
            difference.changed.append(path)
    return difference
