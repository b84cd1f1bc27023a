"""`corrections.toml`: values that the user puts right."""

import hashlib
import re
from collections.abc import Iterable
from typing import Any, Self

from pydantic import Field, StrictBool, model_validator

from warsheet.read.decode import decode
from warsheet.read.files import File, read_bytes
from warsheet.read.inputs import CORRECTIONS as CORRECTIONS
from warsheet.read.settings import Strict, load_toml

_HEADING = re.compile(r"[ \t]*\[\[[ \t]*correction[ \t]*\]\]")


class _CorrectionEntry(Strict):
    """TOML has no null, so leaving `old` or `new` out stands for it."""

    id: str
    field: str | None = None
    old: Any = None
    new: Any = None
    add: Any = None
    remove: StrictBool = False
    reason: str = Field(min_length=1)

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if self.field is None and not (self.remove and self.old is None):
            raise ValueError("give a `field`, or only `remove = true` to remove the record")
        if self.remove and self.new is not None:
            raise ValueError("`remove` does not go with `new`")
        if self.add is not None and (self.remove or self.old is not None or self.new is not None):
            raise ValueError("`add` does not go with `old`, `new` or `remove`")
        return self


class Correction(_CorrectionEntry):
    file_sha256: str
    line: int | None


class _CorrectionsFile(Strict):
    correction: list[_CorrectionEntry] = Field(default_factory=list)


def read_corrections(files: Iterable[File]) -> list[Correction]:
    """Files with the same content count once."""
    loaded = [(load_toml(file, _CorrectionsFile).correction, read_bytes(file)) for file in files]
    distinct = {hashlib.sha256(data).hexdigest(): (entries, data) for entries, data in loaded}
    return [correction for sha256 in sorted(distinct) for correction in _placed(*distinct[sha256])]


def _placed(entries: list[_CorrectionEntry], data: bytes) -> list[Correction]:
    """TOML's parser tells no positions, so the headings are counted. Inline tables have none, and get no line."""
    rows = decode(data).split("\n") if entries else []
    lines: list[int | None] = [number for number, row in enumerate(rows, 1) if _HEADING.match(row)]
    if len(lines) != len(entries):
        lines = [None] * len(entries)
    sha256 = hashlib.sha256(data).hexdigest()
    return [
        Correction(**entry.model_dump(), file_sha256=sha256, line=line)
        for entry, line in zip(entries, lines, strict=True)
    ]
