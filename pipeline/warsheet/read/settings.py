"""What a user says of the input, in `sources.toml` beside it."""

import datetime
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

SOURCES = "sources.toml"


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class SourceEntry(Strict):
    path: str
    date: datetime.date | None = None
    name: str | None = None
    faction: str | None = None
    game: GameId | None = None


class _SourcesFile(Strict):
    source: list[SourceEntry] = Field(default_factory=list)


class Hints(NamedTuple):
    """What the user says of a document."""

    date: str | None = None
    name: str | None = None
    faction: str | None = None
    game: str | None = None


Layout = TypeVar("Layout", bound=BaseModel)


def load_toml(path: Path, layout: type[Layout]) -> Layout:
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
    above = cache(lambda folder: folders_above(folder, roots))
    hints = []
    for source in inputs:
        path = Path(source.shown).absolute()
        values: dict[str, Any] = {"game": game}
        for folder in reversed([*[path] * source.is_export, *above(path.parent)]):
            if folder not in files:
                files[folder] = load_toml(folder / SOURCES, _SourcesFile).source if (folder / SOURCES).is_file() else []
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


def folders_above(folder: Path, roots: set[Path]) -> list[Path]:
    chain = [folder, *folder.parents]
    return chain[: max((depth for depth, above in enumerate(chain) if above in roots), default=0) + 1]


def _matches(path: str, pattern: str) -> bool:
    return path == pattern or path.startswith(pattern + "/") or fnmatchcase(path, pattern)
