"""The whole pipeline: from input paths to a dataset on disk."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from warsheet.builder.cache import BuildReceipt, open_cache
from warsheet.builder.documents import convert_all, distinct
from warsheet.dataset.store import MANIFEST
from warsheet.diagnostics import Finding
from warsheet.read.corrections import read_corrections
from warsheet.read.inputs import Discovery, Progress, discover, no_progress
from warsheet.read.settings import read_hints
from warsheet.system.ownership import holds_exactly

if TYPE_CHECKING:
    from warsheet.write.layout import Layout
    from warsheet.write.previous import Difference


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
    without_core_rules: dict[str, int] = field(default_factory=dict)  # weapon abilities with no rule, by game
    records: Counter[str] = field(default_factory=Counter)  # of the dataset, by kind
    layout: "Layout | None" = None  # None too if the folder was known to be up to date
    difference: "Difference | None" = None
    stopped: list[str] = field(default_factory=list)  # why nothing was written
    failed: bool = False


def run_build(request: Request, progress: Progress = no_progress) -> Outcome:
    """Where the same input has given just the files that the folder holds, nothing is merged again."""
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
        noted = sorted({*_not_read(found), *unused}, key=Finding.order)
        key = cache.key(kept, corrections, noted, request.text)
        receipt = cache.find_receipt(key)
        if receipt and holds_exactly(request.output, receipt.files, MANIFEST):
            _take_receipt(outcome, receipt, request)
        else:
            from warsheet.builder.assembly import assemble, validate  # slow to import

            progress("Merging", 0, 1)
            layout, receipt = assemble(kept, corrections, noted, cache, request.text, request.jobs)
            _take_receipt(outcome, receipt, request)
            outcome.stopped = outcome.stopped or validate(layout, cache, progress)
            if not outcome.stopped:
                cache.store_receipt(key, receipt)
                _publish(outcome, layout, request)
    outcome.failed = bool(outcome.errors or outcome.stopped or (request.check and outcome.difference))
    return outcome


def _publish(outcome: Outcome, layout: "Layout", request: Request) -> None:
    from warsheet.write.publish import publish

    outcome.layout = layout
    outcome.difference, outcome.stopped = publish(
        layout, request.output, text=request.text, check=request.check, allow_loss=request.allow_loss
    )


def _take_receipt(outcome: Outcome, receipt: BuildReceipt, request: Request) -> None:
    outcome.records, outcome.findings = Counter(receipt.records), receipt.findings
    outcome.errors += receipt.errors
    outcome.undated, outcome.without_core_rules = receipt.undated, receipt.without_core_rules
    outcome.stopped = _objections(outcome, request)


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


def _objections(outcome: Outcome, request: Request) -> list[str]:
    if any(finding.code == "stale-correction" for finding in outcome.errors):
        return ["a correction no longer applies"]
    faults = [finding for finding in outcome.findings if finding.severity != "info"]
    return [f"--strict met {len(faults)} warnings or errors"] if request.strict and faults else []
