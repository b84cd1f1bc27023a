"""The whole pipeline: from input paths to a dataset on disk."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from warsheet.builder.cache import Cache, Entry, open_cache
from warsheet.builder.convert import convert, failure, load
from warsheet.dataset.schemas import check_file
from warsheet.diagnostics import Finding, Refusal, WarsheetError
from warsheet.merge import merge
from warsheet.read.corrections import read_corrections
from warsheet.read.inputs import Input, discover
from warsheet.read.settings import Hints, read_hints
from warsheet.system.workers import run_all
from warsheet.validate.integrity import check_integrity
from warsheet.write.layout import Layout, Output, lay_out
from warsheet.write.previous import Difference
from warsheet.write.publish import publish

# Told the step, how much of it is done, and its size.
Progress = Callable[[str, int, int], None]


class Request(NamedTuple):
    inputs: tuple[str, ...]
    output: Path
    game: str | None = None
    jobs: int = 1
    text: bool = True
    cache: bool = True
    check: bool = False
    strict: bool = False
    allow_loss: bool = False


@dataclass
class Outcome:
    errors: list[Finding] = field(default_factory=list)  # of inputs, by the paths that the user gave
    findings: list[Finding] = field(default_factory=list)
    forms: Counter[str] = field(default_factory=Counter)
    copies: int = 0
    layout: Layout | None = None
    difference: Difference | None = None
    stopped: list[str] = field(default_factory=list)  # why nothing was written
    failed: bool = False


def run_build(request: Request, progress: Progress = lambda *_: None) -> Outcome:
    sources, unusable = discover(request.inputs, ignore=request.output.resolve())
    hints, unused = read_hints(sources, request.inputs, request.game)
    corrections = read_corrections(sources, request.inputs)
    outcome = Outcome(errors=list(unusable))
    refused = [finding._replace(source=Path(finding.source or "").name) for finding in unusable]
    with open_cache(request.cache) as cache:
        entries: list[tuple[Entry, Hints]] = []
        tasks = list(zip(sources, hints, strict=True))
        for number, entry in enumerate(run_all(partial(_convert, cache), tasks, request.jobs)):
            progress("Reading", number + 1, len(tasks))
            if isinstance(entry, Entry):
                entries.append((entry, hints[number]))
            else:
                outcome.errors.append(entry)
                refused.append(entry._replace(source=sources[number].name))
        distinct = _distinct(entries)
        outcome.forms, outcome.copies = Counter(entry.source.form for entry in distinct), len(entries) - len(distinct)
        if not distinct:
            outcome.stopped, outcome.failed = ["no input could be used"], True
            return outcome
        progress("Merging", 0, 1)
        result = merge(map(cache.load, distinct), corrections)
        outcome.errors += (finding for finding in result.findings if finding.severity == "error")
        outcome.findings = result.findings = sorted({*result.findings, *refused, *unused}, key=Finding.order)
        outcome.layout = lay_out(result, [(entry.source, _account(entry, cache)) for entry in distinct], request.text)
        outcome.stopped = _objections(outcome, request) or _validate(outcome.layout, cache, request.jobs, progress)
        if not outcome.stopped:
            outcome.difference, outcome.stopped = publish(
                outcome.layout, request.output, text=request.text, check=request.check, allow_loss=request.allow_loss
            )
    outcome.failed = bool(outcome.errors or outcome.stopped or (request.check and outcome.difference))
    return outcome


def _convert(cache: Cache, task: tuple[Input, Hints]) -> Entry | Finding:
    source, hints = task
    try:
        content = load(source)
        sha256, tables = content.hashes()
        key = cache.key(sha256, tuple(hints), source.files[0].stem)  # a file's name can name its unit
        entry = cache.find(key)
        if entry is None:
            document, ledger = convert(content, hints)
            entry = cache.store(key, document, ledger.as_table() if ledger else None)
        return entry._replace(source=entry.source._replace(name=source.name, sha256=sha256, tables=tables))
    except Exception as error:
        if isinstance(error, WarsheetError) and not isinstance(error, Refusal):
            raise
        return failure(error, source)


def _distinct(entries: list[tuple[Entry, Hints]]) -> list[Entry]:
    """One of each set of identical files: that which the user described, names its unit, or has the shortest name."""

    def preference(pair: tuple[Entry, Hints]) -> tuple[int, int, int, str, str]:
        entry, hints = pair
        return hints.count(None), entry.unnamed, len(entry.source.name), entry.source.name, entry.key

    chosen: dict[str, Entry] = {}
    for entry, _ in sorted(entries, key=preference):
        chosen.setdefault(entry.source.sha256, entry)
    return list(chosen.values())


def _account(entry: Entry, cache: Cache) -> Output | None:
    return Output(cache.lines(entry.key), entry.lines_sha256) if entry.lines_sha256 else None


def _objections(outcome: Outcome, request: Request) -> list[str]:
    if any(finding.code == "stale-correction" for finding in outcome.errors):
        return ["a correction no longer applies"]
    doubts = [finding for finding in outcome.findings if finding.severity != "info"]
    return [f"--strict met {len(doubts)} warnings or errors"] if request.strict and doubts else []


def _validate(layout: Layout, cache: Cache, jobs: int, progress: Progress) -> list[str]:
    unchecked = {path: output for path, output in layout.files.items() if not cache.is_valid(output.sha256)}
    files = [(path, output.content) for path, output in unchecked.items() if isinstance(output.content, bytes)]
    files.sort(key=lambda file: -len(file[1]))  # so that no worker is left alone with the largest
    problems = []
    for number, found in enumerate(run_all(check_file, files, jobs, batch=1)):
        progress("Validating", number + 1, len(files))
        problems += found
        if not found:
            cache.mark_valid(unchecked[files[number][0]].sha256)
    problems += check_integrity(layout.datasets)
    return [f"the dataset would not be valid: {problem}" for problem in problems]
