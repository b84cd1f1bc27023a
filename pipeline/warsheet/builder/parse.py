"""Each document alone and unmerged, as one JSON object."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import from_json, to_json

from warsheet.builder.convert import Converted, Foreign, convert, failure, load
from warsheet.diagnostics import Finding
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.claims import Document
from warsheet.names import HOLE, faction_slug
from warsheet.normalise.audit import audit
from warsheet.read.inputs import Discovery, Input, Problem
from warsheet.read.settings import Hints
from warsheet.system.workers import run_all
from warsheet.version import FORMAT


class Parsed(NamedTuple):
    json: bytes
    problem: Finding | None  # why the document was not read


def parse_all(found: Discovery, hints: list[Hints], jobs: int) -> Iterator[Parsed | Foreign]:
    yield from (refused(problem.finding) for problem in found.problems)
    for results in run_all(parse, list(zip(found.inputs, hints, strict=True)), jobs):
        yield from results


def parse(task: tuple[Input, Hints]) -> list[Parsed | Foreign]:
    source, hints = task
    try:
        return [_parsed(result, source) for result in convert(load(source), hints)]
    except Exception as error:
        return [_parsed(failure(error, source), source)]


def _parsed(result: Converted | Problem | Foreign, source: Input) -> Parsed | Foreign:
    if isinstance(result, Converted):
        return Parsed(_as_json(result.document, source.shown + result.piece.mark), None)
    return refused(result.finding) if isinstance(result, Problem) else result


def refused(problem: Finding) -> Parsed:
    empty: Json = {"format": FORMAT, "game": None, "faction": None, "units": [], "rules": [], "enhancements": []}
    origin = {"source": problem.source, "address": None, "date": None}
    return Parsed(to_json({**empty, **origin, "diagnostics": [problem.as_json()]}), problem)


@lru_cache(maxsize=8192)
def _encoded(kind: str, body: str) -> tuple[bytes, list[tuple[str, str]]]:
    """A record's bytes, and its gaps."""
    data = body.encode()
    return data, list(audit(kind, from_json(data), HOLE in body))


def _as_json(document: Document, shown: str) -> bytes:
    """The records are JSON already, so they are put side by side and not encoded again."""
    findings = list(document.findings)
    lists: dict[str, list[bytes]] = {kind: [] for kind in GAMES[document.source.game].lists}
    for claim in sorted(document.claims, key=lambda claim: claim.id or ""):
        data, gaps = _encoded(claim.kind, claim.body)
        lists[claim.kind].append(data)
        for code, message in gaps:
            findings.append(Finding(code, message, claim.line, claim.id, claim.table or None))
    placed = (finding._replace(source=f"{shown}/{finding.source}" if finding.source else shown) for finding in findings)
    name = document.source.faction
    faction = GAMES[document.source.game].faction(faction_slug(name), name) if name else None
    head = to_json({"format": FORMAT, "game": document.source.game, "faction": faction})
    origin = {"source": shown, "address": document.source.address, "date": document.source.date}
    tail = to_json({**origin, "diagnostics": [f.as_json() for f in sorted(placed, key=Finding.order)]})
    middle = (b',"%b":[%b]' % (kind.encode(), b",".join(bodies)) for kind, bodies in lists.items())
    return b"".join((head[:-1], *middle, b",", tail[1:]))
