"""The dataset's files, from the merged records."""

import hashlib
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from warsheet.dataset.store import DIAGNOSTICS, MANIFEST, NAMES, PROVENANCE
from warsheet.games import GAMES
from warsheet.games.site import ATTRIBUTION
from warsheet.merge import MergeResult
from warsheet.model.base import Json
from warsheet.model.claims import Source
from warsheet.model.name_list import name_list
from warsheet.names import CORE, faction_slug
from warsheet.version import FORMAT, __version__
from warsheet.write.textless import diagnostic_without_text, label, provenance_without_text, without_text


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


def lay_out(result: MergeResult, sources: list[tuple[Source, Output | None]], text: bool) -> Layout:
    """All the dataset's files. Each source comes with the account of its lines, if it is a dump."""
    datasets = _empty_files(result, {source.game for source, _ in sources}, text)
    provenance: dict[str, list[Json]] = {path: [] for path in datasets}
    for kind, record, history in _records(result, text):
        path = "/".join(record["id"].split("/")[:2]) + ".json"
        datasets[path][kind].append(record)
        provenance[path].append(history)
    files = {path: _json_file(content) for path, content in datasets.items()}
    files[NAMES] = _json_file(name_list(datasets.values()))
    for path, rows in provenance.items():
        files[f"{PROVENANCE}/{path}"] = _json_file({"format": FORMAT, "records": rows})
    findings = result.findings
    if not text:
        findings = [diagnostic_without_text(finding, result.records.get(finding.record or "")) for finding in findings]
    files[DIAGNOSTICS] = _json_file([finding.as_json() for finding in findings])
    inputs = []
    for source, account in sorted(sources, key=lambda pair: (pair[0].name, pair[0].sha256)):
        lines = None
        if account and text:
            lines = f"{PROVENANCE}/lines/{source.sha256[:16]}.tsv"
            files[lines] = account
        inputs.append(_input(source, lines))
    listed = [
        {"path": path, "sha256": files[path].sha256, "counts": _counts(datasets.get(path))} for path in sorted(files)
    ]
    manifest = {"format": FORMAT, "attribution": ATTRIBUTION, "built_by": __version__, "text": text}
    manifest |= {"files": listed, "inputs": inputs}
    return Layout(files | {MANIFEST: _json_file(manifest)}, datasets)


def _empty_files(result: MergeResult, games: set[str], text: bool) -> dict[str, Json]:
    datasets = {}
    homes = {(game, CORE) for game in games} | {tuple(id_.split("/")[:2]) for id_ in result.records}
    for game, faction in sorted(homes):
        name = result.factions.get((game, faction), faction)
        owner = None if faction == CORE else GAMES[game].faction(faction, name if text else label(name))
        lists: Json = {kind: [] for kind in GAMES[game].lists}
        datasets[f"{game}/{faction}.json"] = {"format": FORMAT, "game": game, "faction": owner, **lists}
    return datasets


def _records(result: MergeResult, text: bool) -> list[tuple[str, Json, Json]]:
    """Each record, by id, with the name of its list and its provenance."""
    if text:
        return [(merged.kind, merged.record, merged.provenance()) for merged in result.records.values()]
    named = (merged for merged in result.records.values() if merged.kind != "fragments")
    bare = [(one.kind, without_text(one.record), provenance_without_text(one.provenance())) for one in named]
    return sorted(bare, key=lambda entry: entry[1]["id"])  # as a long id is shortened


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
        "address": source.address,
        "copies": list(source.copies),
    }
