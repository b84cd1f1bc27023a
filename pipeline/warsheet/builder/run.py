"""The whole pipeline: from input paths to a dataset on disk."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from warsheet.builder.cache import Cache, CachedDocument, open_cache
from warsheet.builder.documents import convert_all, distinct
from warsheet.dataset.schemas import check_content, check_file
from warsheet.derive import derive
from warsheet.derive.gaps import gaps_of
from warsheet.diagnostics import Finding
from warsheet.merge import merge
from warsheet.merge.combine import Merged
from warsheet.read.corrections import read_corrections
from warsheet.read.inputs import Discovery, Progress, discover, no_progress
from warsheet.read.settings import read_hints
from warsheet.validate.integrity import check_integrity
from warsheet.write.layout import Layout, Output, lay_out
from warsheet.write.previous import Difference
from warsheet.write.publish import publish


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
    foreign: int = 0  # documents of crawls that are not Wahapedia's
    unread: list[Finding] = field(default_factory=list)  # records of crawls that are, but are of no use
    undated: list[str] = field(default_factory=list)  # inputs in conflicts that a date would settle
    layout: Layout | None = None
    difference: Difference | None = None
    stopped: list[str] = field(default_factory=list)  # why nothing was written
    failed: bool = False


def run_build(request: Request, progress: Progress = no_progress) -> Outcome:
    with open_cache(request.cache) as cache:
        with discover(request.inputs, request.output.resolve(), request.jobs, progress) as found:
            hints, unused = read_hints(found, request.game)
            corrections = read_corrections(found.corrections)
            documents = convert_all(found, hints, cache, request.jobs, progress)
        kept = distinct(documents)
        outcome = _outcome_of_reading(found)
        outcome.forms, outcome.copies = Counter(one.source.form for one in kept), len(documents) - len(kept)
        if not kept:
            outcome.stopped, outcome.failed = ["no input could be used"], True
            return outcome
        progress("Merging", 0, 1)
        result = merge([one.source for one in kept], map(cache.load, kept), corrections)
        result.findings += _derive(result.records)
        outcome.errors += sorted({f for f in result.findings if f.severity == "error"}, key=Finding.order)
        outcome.findings = result.findings = sorted({*result.findings, *_not_read(found), *unused}, key=Finding.order)
        outcome.undated = result.undated()
        outcome.layout = lay_out(result, [(one.source, _account(one, cache)) for one in kept], request.text)
        outcome.stopped = _objections(outcome, request) or _validate(outcome.layout, cache, progress)
        if not outcome.stopped:
            outcome.difference, outcome.stopped = publish(
                outcome.layout, request.output, text=request.text, check=request.check, allow_loss=request.allow_loss
            )
    outcome.failed = bool(outcome.errors or outcome.stopped or (request.check and outcome.difference))
    return outcome


def _derive(records: dict[str, Merged]) -> Iterator[Finding]:
    """Run the derive stage, and give its findings and the records' gaps the place of their record."""
    for finding in derive(merged.record for merged in records.values()):
        yield records[finding.record or ""].finding(finding.code, finding.message)
    for merged in records.values():
        yield from (merged.finding(*gap) for gap in gaps_of(merged.kind, merged.record, merged.has_hole()))


def _outcome_of_reading(found: Discovery) -> Outcome:
    outcome = Outcome(foreign=found.foreign.total())
    for finding, _ in found.problems:
        (outcome.errors if finding.severity == "error" else outcome.unread).append(finding)
    return outcome


def _not_read(found: Discovery) -> Iterator[Finding]:
    """The findings about inputs and records that gave nothing, under their names in the dataset."""
    for finding, name in (*found.problems, *found.notes):
        yield finding._replace(source=name)
    for crawl, count in found.foreign.items():
        yield Finding("skipped", f"{count:,} of its documents are not Wahapedia's pages", source=crawl)


def _account(document: CachedDocument, cache: Cache) -> Output | None:
    return Output(cache.lines(document.key), document.lines_sha256) if document.lines_sha256 else None


def _objections(outcome: Outcome, request: Request) -> list[str]:
    if any(finding.code == "stale-correction" for finding in outcome.errors):
        return ["a correction no longer applies"]
    faults = [finding for finding in outcome.findings if finding.severity != "info"]
    return [f"--strict met {len(faults)} warnings or errors"] if request.strict and faults else []


def _validate(layout: Layout, cache: Cache, progress: Progress) -> list[str]:
    """Why the dataset would not be valid. Workers would not be quicker, as each would have to be sent every file."""
    unchecked = {path: output for path, output in layout.files.items() if not cache.is_valid(output.sha256)}
    files = [(path, output.content) for path, output in unchecked.items() if isinstance(output.content, bytes)]
    problems = []
    for number, (path, data) in enumerate(files, 1):
        found = check_content(path, layout.datasets[path]) if path in layout.datasets else check_file((path, data))
        progress("Validating", number, len(files))
        problems += found
        if not found:
            cache.mark_valid(unchecked[path].sha256)
    problems += check_integrity(layout.datasets)
    return [f"the dataset would not be valid: {problem}" for problem in problems]
