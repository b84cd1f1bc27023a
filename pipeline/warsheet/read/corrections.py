"""`corrections.toml`: values that the user puts right."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import Field

from warsheet.read.inputs import Input
from warsheet.read.settings import Strict, folders_above, load_toml

CORRECTIONS = "corrections.toml"


class _CorrectionEntry(Strict):
    """TOML has no null, so leaving `old` or `new` out stands for it."""

    id: str
    field: str
    old: Any = None
    new: Any = None
    reason: str = Field(min_length=1)


class Correction(_CorrectionEntry):
    file_sha256: str


class _CorrectionsFile(Strict):
    correction: list[_CorrectionEntry] = Field(default_factory=list)


def read_corrections(inputs: list[Input], given: Iterable[str]) -> list[Correction]:
    """The corrections in each input folder, and in those below it that hold input."""
    roots = {Path(path).absolute() for path in given if Path(path).is_dir()}
    homes = {Path(source.files[0].shown).parent for source in inputs}
    below = {above for home in homes for above in folders_above(home.absolute(), roots)}
    paths = (folder / CORRECTIONS for folder in roots | below if any(map(folder.is_relative_to, roots)))
    files = {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in paths if path.is_file()}
    return [
        Correction(**entry.model_dump(), file_sha256=sha256)
        for sha256, path in sorted(files.items())
        for entry in load_toml(path, _CorrectionsFile).correction
    ]
