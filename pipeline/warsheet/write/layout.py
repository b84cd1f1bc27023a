"""The dataset's files, from the merged records."""

import hashlib
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from warsheet.dataset.store import DIAGNOSTICS, MANIFEST
from warsheet.games import GAMES
from warsheet.games.site import ATTRIBUTION
from warsheet.merge import Result
from warsheet.model.base import Json
from warsheet.model.claims import Source
from warsheet.names import CORE, faction_slug
from warsheet.version import FORMAT
from warsheet.write.textless import diagnostic_without_text, provenance_without_text, without_text


class Output(NamedTuple):
    """One file of the dataset."""

    content: bytes | Path  # the accounts of dumps' lines stay on disk, as they are as large as the input
    sha256: str


class Layout(NamedTuple):
    files: dict[str, Output]
    datasets: dict[str, Json]  # the content of the files that hold records


def _json_file(content: Any) -> Output:
    data = to_json(content, indent=2) + b"\n"
    return Output(data, hashlib.sha256(data).hexdigest())


def lay_out(result: Result, sources: list[tuple[Source, Output | None]], text: bool) -> Layout:
    """Each source comes with the account of its lines, if it is a dump."""
    datasets: dict[str, Json] = {}
    provenance: dict[str, list[Json]] = {}
    homes = {(source.game, CORE) for source, _ in sources} | {tuple(id_.split("/")[:2]) for id_ in result.records}
    for game, faction in sorted(homes):
        owner = None if faction == CORE else {"id": faction, "name": result.factions.get((game, faction), faction)}
        lists: Json = {kind: [] for kind in GAMES[game].lists}
        datasets[f"{game}/{faction}.json"] = {"format": FORMAT, "game": game, "faction": owner, **lists}
        provenance[f"{game}/{faction}.json"] = []
    for id_, merged in result.records.items():
        path = "/".join(id_.split("/")[:2]) + ".json"
        if text or merged.kind != "fragments":
            datasets[path][merged.kind].append(merged.record if text else without_text(merged.record))
            provenance[path].append(merged.provenance() if text else provenance_without_text(merged.provenance()))
    files = {path: _json_file(content) for path, content in datasets.items()}
    files |= {
        f"provenance/{path}": _json_file({"format": FORMAT, "records": rows}) for path, rows in provenance.items()
    }
    findings = result.findings if text else map(diagnostic_without_text, result.findings)
    files[DIAGNOSTICS] = _json_file([finding.as_json() for finding in findings])
    inputs = []
    for source, account in sorted(sources, key=lambda pair: (pair[0].name, pair[0].sha256)):
        lines = None
        if account and text:
            lines = f"provenance/lines/{source.sha256[:16]}.tsv"
            files[lines] = account
        inputs.append(_input(source, lines))
    listed = [
        {"path": path, "sha256": files[path].sha256, "counts": _counts(datasets.get(path))} for path in sorted(files)
    ]
    manifest = {"format": FORMAT, "attribution": ATTRIBUTION, "text": text, "files": listed, "inputs": inputs}
    return Layout(files | {MANIFEST: _json_file(manifest)}, datasets)


def _counts(content: Json | None) -> dict[str, int]:
    return {kind: len(content[kind]) for kind in GAMES[content["game"]].lists} if content else {}


def _input(source: Source, lines: str | None) -> Json:
    return {
        "source": source.name,
        "sha256": source.sha256,
        "form": source.form,
        "game": source.game,
        "faction": faction_slug(source.faction) if source.faction else None,
        "date": source.date,
        "lines": lines,
    }
