"""Each document alone and unmerged, as one JSON object."""

from functools import lru_cache
from typing import NamedTuple

from pydantic_core import from_json, to_json

from warsheet.builder.convert import convert, failure, load
from warsheet.diagnostics import Finding
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.claims import Document
from warsheet.names import HOLE, faction_slug
from warsheet.normalise.audit import audit
from warsheet.read.inputs import Input
from warsheet.read.settings import Hints
from warsheet.version import FORMAT


class Parsed(NamedTuple):
    json: bytes
    error: Finding | None


def parse(task: tuple[Input, Hints]) -> Parsed:
    source, hints = task
    try:
        return Parsed(_as_json(convert(load(source), hints)[0], source.shown), None)
    except Exception as error:
        return refused(failure(error, source))


def refused(error: Finding) -> Parsed:
    empty: Json = {"format": FORMAT, "game": None, "faction": None, "units": [], "rules": [], "enhancements": []}
    return Parsed(to_json({**empty, "source": error.source, "diagnostics": [error.as_json()]}), error)


@lru_cache(maxsize=8192)
def _gaps(kind: str, body: str) -> list[tuple[str, str]]:
    return list(audit(kind, from_json(body), HOLE in body))


def _as_json(document: Document, shown: str) -> bytes:
    """The records are JSON already, so they are put side by side and not encoded again."""
    findings = list(document.findings)
    lists: dict[str, list[str]] = {kind: [] for kind in GAMES[document.source.game].lists}
    for claim in sorted(document.claims, key=lambda claim: claim.id or ""):
        lists[claim.kind].append(claim.body)
        for code, message in _gaps(claim.kind, claim.body):
            findings.append(Finding(code, message, claim.line, claim.id, claim.table or None))
    placed = (finding._replace(source=f"{shown}/{finding.source}" if finding.source else shown) for finding in findings)
    name = document.source.faction
    faction = {"id": faction_slug(name), "name": name} if name else None
    head = to_json({"format": FORMAT, "game": document.source.game, "faction": faction})
    tail = to_json({"source": shown, "diagnostics": [f.as_json() for f in sorted(placed, key=Finding.order)]})
    middle = "".join(f',"{kind}":[{",".join(bodies)}]' for kind, bodies in lists.items())
    return b"".join((head[:-1], middle.encode(), b",", tail[1:]))
