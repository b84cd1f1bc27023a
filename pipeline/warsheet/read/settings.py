"""The two files that a user keeps beside the input: `sources.toml` and `corrections.toml`."""

import datetime
import hashlib
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from warsheet.diagnostics import Finding, Refusal, WarsheetError
from warsheet.model.base import GameId
from warsheet.read.decode import decode
from warsheet.read.inputs import Input

SOURCES, CORRECTIONS = "sources.toml", "corrections.toml"


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class SourceEntry(_Strict):
    path: str
    date: datetime.date | None = None
    name: str | None = None
    faction: str | None = None
    game: GameId | None = None


class _CorrectionEntry(_Strict):
    """TOML has no null, so leaving `old` or `new` out stands for it."""

    id: str
    field: str
    old: Any = None
    new: Any = None
    reason: str = Field(min_length=1)


class Correction(_CorrectionEntry):
    file_sha256: str


class _SourcesFile(_Strict):
    source: list[SourceEntry] = []


class _CorrectionsFile(_Strict):
    correction: list[_CorrectionEntry] = []


class Hints(NamedTuple):
    """What the user says of a document."""

    date: str | None = None
    name: str | None = None
    faction: str | None = None
    game: str | None = None


Layout = TypeVar("Layout", bound=BaseModel)


def _load(path: Path, layout: type[Layout]) -> Layout:
    try:
        data = path.read_bytes()
        return layout.model_validate(tomllib.loads(decode(data)) if data.strip() else {})
    except ValidationError as error:
        problem = error.errors()[0]
        place = " ".join(str(part + 1) if isinstance(part, int) else part for part in problem["loc"])
        raise WarsheetError(f"{path}: {place}: {problem['msg']}") from error
    except (OSError, Refusal, tomllib.TOMLDecodeError) as error:
        raise WarsheetError(f"{path}: {error}") from error


def read_hints(inputs: list[Input], given: Iterable[str], game: str | None) -> tuple[list[Hints], list[Finding]]:
    """Each input's hints, from every `sources.toml` in its folder and above, up to the input folder."""
    roots = {_folder(path) for path in given}
    files: dict[Path, list[SourceEntry]] = {}
    used: set[tuple[Path, str]] = set()
    above = cache(lambda folder: _folders_above(folder, roots))
    hints = []
    for source in inputs:
        path = Path(source.shown).absolute()
        values: dict[str, Any] = {"game": game}
        for folder in reversed([*[path] * source.is_export, *above(path.parent)]):
            if folder not in files:
                files[folder] = _load(folder / SOURCES, _SourcesFile).source if (folder / SOURCES).is_file() else []
            for entry in files[folder]:
                if _matches(path.relative_to(folder).as_posix(), entry.path.rstrip("/")):
                    used.add((folder, entry.path))
                    values |= entry.model_dump(mode="json", exclude={"path"}, exclude_none=True)
        hints.append(Hints(**values))
    unused = [
        Finding("unused-setting", f"“{entry.path}” matches no input", source=SOURCES)
        for folder, entries in files.items()
        for entry in entries
        if (folder, entry.path) not in used and not (folder / entry.path).exists() and not _glob(folder, entry.path)
    ]
    return hints, unused


def _glob(folder: Path, pattern: str) -> bool:
    """Whether a pattern matches a file that merely was not among this run's inputs."""
    return any(_matches(path.relative_to(folder).as_posix(), pattern) for path in folder.rglob("*"))


def _folder(given: str) -> Path:
    path = Path(given).absolute()
    return path if path.is_dir() else path.parent


def _folders_above(folder: Path, roots: set[Path]) -> list[Path]:
    chain = [folder, *folder.parents]
    return chain[: max((depth for depth, above in enumerate(chain) if above in roots), default=0) + 1]


def _matches(path: str, pattern: str) -> bool:
    return path == pattern or path.startswith(pattern + "/") or fnmatchcase(path, pattern)


def read_corrections(inputs: list[Input], given: Iterable[str]) -> list[Correction]:
    """The corrections in each input folder, and in those below it that hold input."""
    roots = {Path(path).absolute() for path in given if Path(path).is_dir()}
    homes = {Path(source.files[0].shown).parent for source in inputs}
    below = {above for home in homes for above in _folders_above(home.absolute(), roots)}
    paths = (folder / CORRECTIONS for folder in roots | below if any(map(folder.is_relative_to, roots)))
    files = {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in paths if path.is_file()}
    return [
        Correction(**entry.model_dump(), file_sha256=sha256)
        for sha256, path in sorted(files.items())
        for entry in _load(path, _CorrectionsFile).correction
    ]
