"""Compare the files to be written with those that the output folder holds."""

import re
from pathlib import Path
from typing import NamedTuple

from warsheet.clean.ledger import HEADER
from warsheet.dataset.store import MANIFEST, LaterFormatError, Store
from warsheet.diagnostics import WarsheetError
from warsheet.system.ownership import plan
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
    try:
        old = Store(folder)
    except LaterFormatError:
        raise
    except WarsheetError:
        old = None
    ours = [MANIFEST, *old.entries] if old else [path for path in files if _looks_ours(folder / path)]
    wanted = {path: output.sha256 for path, output in files.items()}
    return Difference(old, *plan(folder, wanted, dict.fromkeys(ours)))  # a build undoes edits made by hand


def _looks_ours(path: Path) -> bool:
    return path.is_file() and (not (data := path.read_bytes()) or bool(_OURS.match(data)))
