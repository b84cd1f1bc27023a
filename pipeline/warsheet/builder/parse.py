"""Each document alone and unmerged, as one JSON object."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import from_json, to_json

from warsheet.builder.convert import Converted, convert
from warsheet.builder.loading import Foreign, failure, load
from warsheet.derive import derive_alone
from warsheet.derive.gaps import gaps_of
from warsheet.diagnostics import Finding
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.claims import Document
from warsheet.names import HOLE, faction_slug
from warsheet.read.inputs import Discovery, Input, Problem
from warsheet.read.settings import Hints
from warsheet.system.workers import run_all
from warsheet.version import FORMAT


class PrintedDocument(NamedTuple):
    json: bytes
    problem: Finding | None  # why the document was not read


def parse_all(found: Discovery, hints: list[Hints], jobs: int) -> Iterator[PrintedDocument | Foreign]:
    yield from (refused(problem.finding) for problem in found.problems)
    for results in run_all(parse, list(zip(found.inputs, hints, strict=True)), jobs):
        yield from results


def parse(task: tuple[Input, Hints]) -> list[PrintedDocument | Foreign]:
    source, hints = task
    try:
        return [_parsed(result, source) for result in convert(load(source), hints)]
    except Exception as error:
        return [_parsed(failure(error, source), source)]


def _parsed(result: Converted | Problem | Foreign, source: Input) -> PrintedDocument | Foreign:
    if isinstance(result, Converted):
        return PrintedDocument(_as_json(result.document, source.shown + result.part.mark), None)
    return refused(result.finding) if isinstance(result, Problem) else result


def refused(problem: Finding) -> PrintedDocument:
    empty: Json = {"format": FORMAT, "game": None, "faction": None, "units": [], "rules": [], "enhancements": []}
    origin = {"source": problem.source, "address": None, "date": None}
    return PrintedDocument(to_json({**empty, **origin, "diagnostics": [problem.as_json()]}), problem)


@lru_cache(maxsize=8192)
def _derived(body: str, game: str, kind: str, faction: str | None) -> tuple[Json, tuple[tuple[str, str], ...]]:
    """A claim's record, which is only to be read, and its gaps. Stratagems and rules recur on page after page."""
    record = from_json(body)
    derive_alone(record, game, kind, faction)
    return record, tuple(gaps_of(kind, record, HOLE in body))


def _as_json(document: Document, shown: str) -> bytes:
    source, findings = document.source, list(document.findings)
    game = GAMES[source.game]
    lists: dict[str, list[Json]] = {kind: [] for kind in game.lists}
    for claim in sorted(document.claims, key=lambda claim: claim.id or ""):
        record, gaps = _derived(claim.body, game.id, claim.kind, claim.faction)
        lists[claim.kind].append(record)
        findings += (Finding(code, message, claim.line, claim.id, claim.table or None) for code, message in gaps)
    placed = (finding._replace(source=f"{shown}/{finding.source}" if finding.source else shown) for finding in findings)
    faction = game.faction(faction_slug(source.faction), source.faction) if source.faction else None
    origin = {"source": shown, "address": source.address, "date": source.date}
    diagnostics = [finding.as_json() for finding in sorted(placed, key=Finding.order)]
    head = {"format": FORMAT, "game": game.id, "faction": faction}
    return to_json({**head, **lists, **origin, "diagnostics": diagnostics})
