"""`parse` and `build` for programs: the library's way to do what the commands do."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic_core import from_json

from warsheet.builder import parse as parsing
from warsheet.builder.loading import Foreign
from warsheet.builder.run import Request, run_build
from warsheet.diagnostics import Finding, WarsheetError
from warsheet.games import GAMES
from warsheet.model.base import GameId
from warsheet.model.files import AosDocument, Diagnostic, RefusedDocument, Wh40kDocument
from warsheet.read.address import own_path
from warsheet.read.files import File
from warsheet.read.inputs import discover
from warsheet.read.settings import Hints

_NAME = "input"
_DOCUMENTS: dict[str, type[Wh40kDocument | AosDocument]] = {"wh40k": Wh40kDocument, "aos": AosDocument}


@dataclass(frozen=True)
class BuildResult:
    """What `build` did."""

    changed: bool  # whether the folder differed from the dataset that was built
    diagnostics: list[Diagnostic]  # as in diagnostics.json

    @property
    def errors(self) -> list[Diagnostic]:
        """The inputs that could not be used. The dataset holds all the others."""
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]


def _check_game(game: str | None) -> None:
    if game is not None and game not in GAMES:
        raise ValueError(f"game must be one of {', '.join(GAMES)}, not {game!r}")


def _is_null(value: object) -> bool:
    """Whether this is an empty cell, as Spark, NumPy or pandas gives one."""
    return value is None or (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"


def parse(
    content: str | bytes | bytearray | memoryview | None, address: str | None = None, *, game: GameId | None = None
) -> list[Wh40kDocument | AosDocument | RefusedDocument]:
    """Each document in a page, a dump or a container, unmerged. `address` settles its game, faction and name.

    Bad content raises nothing, so that it cannot stop a batch job: it gives a `RefusedDocument` that says why.
    """
    _check_game(game)
    if _is_null(content):
        return [_typed(parsing.refused(Finding("empty", "is null", source=_NAME)))]
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise TypeError(f"content must be text or bytes, not {type(content).__name__}")
    address = None if _is_null(address) else address
    if address and own_path(address) is None:
        message = f"has the address {address}, which is not Wahapedia's; leave that out to read it all the same"
        return [_typed(parsing.refused(Finding("unsupported-page", message, source=_NAME)))]
    data = content.encode(errors="replace") if isinstance(content, str) else bytes(content)
    with discover([File(_NAME, _NAME, _NAME, data=data, address=address or None)]) as found:
        results = parsing.parse_all(found, [Hints(game=game)] * len(found.inputs), jobs=1)
        return [_typed(result) for result in results if not isinstance(result, Foreign)]


def _typed(parsed: parsing.PrintedDocument) -> Wh40kDocument | AosDocument | RefusedDocument:
    content = from_json(parsed.json)
    return (RefusedDocument if parsed.problem else _DOCUMENTS[GAMES[content["game"]].family]).model_validate(content)


def build(
    inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str] = "output",
    *,
    game: GameId | None = None,
    jobs: int = 1,
    text: bool = True,
    cache: bool = True,
    check: bool = False,
    strict: bool = False,
    allow_loss: bool = False,
) -> BuildResult:
    """Convert, merge and validate files, folders, archives and crawls, and write the dataset. It prints nothing.

    Raises `WarsheetError` where the command would write nothing. With `check`, the folder is only compared.
    """
    _check_game(game)
    paths = tuple(os.fspath(path) for path in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs))
    outcome = run_build(Request(paths, Path(output), game, jobs, text, cache, check, strict, allow_loss))
    if outcome.stopped:
        raise WarsheetError("\n".join([*outcome.stopped, *map(str, outcome.errors)]))
    diagnostics = [Diagnostic.model_validate(finding.as_json()) for finding in outcome.findings]
    return BuildResult(bool(outcome.difference), diagnostics)
