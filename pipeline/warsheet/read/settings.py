"""What a user says of the input, in `sources.toml` beside it."""

import datetime
import fnmatch
import re
import tomllib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from os.path import commonpath
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from warsheet.diagnostics import Finding, Refusal, WarsheetError
from warsheet.model.base import GameId
from warsheet.names import excerpt
from warsheet.read.decode import decode
from warsheet.read.files import File, read_bytes
from warsheet.read.inputs import SOURCES as SOURCES
from warsheet.read.inputs import Discovery
from warsheet.read.naming import absolute

_WILDCARD = re.compile(r"[*?[]")
_NUMBERED = re.compile(r"(.*?#\d+) \(.*\)")  # a crawl's record as diagnostics name it, with its address
_LINE_OF_ERROR = re.compile(r"\(at line (\d+),")
_TYPESET = re.compile("[\xa0\u202f\u3000“”„‘’]")
_ONE_DOCUMENT = re.compile(r"(.*)#(\d{1,9})")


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
    """What the user says of an input."""

    date: str | None = None
    name: str | None = None
    faction: str | None = None
    game: str | None = None
    trial_edition: str | None = None  # not the user's word: what a build tries for a 40k text that shows no edition
    by_document: tuple[tuple[int, dict[str, Any]], ...] = ()  # what is said of single documents, by their numbers

    def for_document(self, number: int) -> "Hints":
        """The hints for one of the input's documents."""
        said = {key: value for meant, values in self.by_document if meant == number for key, value in values.items()}
        return self._replace(by_document=(), **said)


Layout = TypeVar("Layout", bound=BaseModel)


def load_toml(file: File, layout: type[Layout]) -> Layout:
    try:
        data = read_bytes(file)
        text = decode(data) if data.strip() else ""
        return layout.model_validate(tomllib.loads(text))
    except ValidationError as error:
        problem = error.errors()[0]
        place = " ".join(str(part + 1) if isinstance(part, int) else part for part in problem["loc"])
        raise WarsheetError(f"{file.shown}: {place}: {problem['msg'].removeprefix('Value error, ')}") from error
    except tomllib.TOMLDecodeError as error:
        raise WarsheetError(f"{file.shown}: is not TOML: {error}{_faulty_line(text, error)}") from error
    except Refusal as error:
        raise WarsheetError(f"{file.shown}: {error}") from error


def _faulty_line(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line that the error names, and what a word processor or a web page may have put in it unseen."""
    place = _LINE_OF_ERROR.search(str(error))
    if place is None:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    advice = "; type its spaces and quotation marks again as plain ones" if _TYPESET.search(line) else ""
    return f" in {excerpt(line)}{advice}"


def read_hints(found: Discovery, game: str | None) -> tuple[list[Hints], list[Finding]]:
    """Each input's hints, and a warning for each entry that applies to nothing."""
    index = _Index((file.shown, n) for n, source in enumerate(found.inputs) for file in source.files)
    said: list[dict[str, Any]] = [{"game": game} for _ in found.inputs]
    by_document: dict[int, list[tuple[int, dict[str, Any]]]] = defaultdict(list)
    nearby = {absolute(file.shown): file for file in found.nearby_sources}
    files = {absolute(file.shown): file for file in found.sources} | nearby
    on_disk = cache(lambda folder: _Index((str(path), 0) for path in Path(folder).rglob("*")))
    unused = []
    for path in sorted(files, key=lambda path: (path.count("/"), path)):  # so that the deeper file wins
        folder = path.rpartition("/")[0] + "/"
        for entry in load_toml(files[path], _SourcesFile).source:
            values = entry.model_dump(mode="json", exclude={"path"}, exclude_none=True)
            pattern = _Pattern.of(folder, entry.path)
            matched = index.matching(pattern) if entry.path else set()
            for number in matched:
                said[number] |= values
            if not matched and (document := _ONE_DOCUMENT.fullmatch(pattern.text)):
                matched = set(index.at(document[1]))
                for number in matched:
                    by_document[number].append((int(document[2]), values))
            # Beside a named file, an entry can be meant for one that was not named this time.
            if not matched and not (
                path in nearby and entry.path and (Path(pattern.text).exists() or on_disk(folder).matching(pattern))
            ):
                unused.append(Finding("unused-setting", f"“{entry.path}” matches no input", source=files[path].name))
    return [Hints(**values, by_document=tuple(by_document[number])) for number, values in enumerate(said)], unused


class _Pattern(NamedTuple):
    text: str  # absolute
    fixed: int  # how much of it stands before the first wildcard

    @staticmethod
    def of(folder: str, written: str) -> "_Pattern":
        numbered = _NUMBERED.fullmatch(written)
        path = Path((numbered[1] if numbered else written).replace("\\", "/"))
        if path.is_absolute() and path.is_relative_to(real := Path(folder).resolve()):
            path = path.relative_to(real)
        text = absolute(str(folder / path))
        wildcard = _WILDCARD.search(text, len(commonpath([folder, text])))  # not in the folder's own name
        return _Pattern(text, wildcard.start() if wildcard else len(text))


class _Index:
    """Finds the numbers of inputs by their paths. Sorted, so that a pattern is tried only where its start fits."""

    def __init__(self, numbered: Iterable[tuple[str, int]]) -> None:
        self._rows = sorted((absolute(path), number) for path, number in numbered)

    def _starting(self, start: str) -> list[tuple[str, int]]:
        return self._rows[bisect_left(self._rows, (start,)) : bisect_left(self._rows, (start + "\U0010ffff",))]

    def at(self, path: str) -> Iterator[int]:
        return (number for other, number in self._starting(path) if other == path)

    def matching(self, pattern: _Pattern) -> set[int]:
        """The inputs that the pattern names, or that lie in a folder, archive or crawl that it names."""
        text, fixed = pattern
        inside = (*self._starting(text.rstrip("/") + "/"), *self._starting(text + "#"))
        matched = {*self.at(text), *(number for _, number in inside)}
        if fixed < len(text):
            rest = re.compile("|".join(fnmatch.translate(text[fixed:] + end) for end in ("", "/*", "#*")))
            matched.update(number for path, number in self._starting(text[:fixed]) if rest.match(path, fixed))
        return matched
