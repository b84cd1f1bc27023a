"""The stages that need all of a build's documents: merge, derive, lay out and validate."""

from collections import Counter
from collections.abc import Iterator

from warsheet.builder.cache import BuildReceipt, Cache, CachedDocument
from warsheet.dataset.schemas import check_content, check_file
from warsheet.dataset.store import records_of
from warsheet.derive import derive
from warsheet.derive.gaps import gaps_of
from warsheet.diagnostics import Finding
from warsheet.merge import merge
from warsheet.merge.combine import Merged
from warsheet.read.corrections import Correction
from warsheet.read.inputs import Progress
from warsheet.validate.integrity import check_integrity
from warsheet.write.layout import Layout, Output, lay_out


def assemble(
    documents: list[CachedDocument],
    corrections: list[Correction],
    noted: list[Finding],
    cache: Cache,
    text: bool,
    jobs: int,
) -> tuple[Layout, BuildReceipt]:
    """Merge the documents, derive what their sentences mean, and lay the files out."""
    result = merge([one.source for one in documents], map(cache.load, documents), corrections)
    result.findings += _derive(result.records, jobs)
    errors = sorted({finding for finding in result.findings if finding.severity == "error"}, key=Finding.order)
    result.findings = sorted({*result.findings, *noted}, key=Finding.order)
    layout = lay_out(result, [(one.source, _account(one, cache)) for one in documents], text)
    counts = Counter(kind for content in layout.datasets.values() for kind, _ in records_of(content))
    hashes = {path: output.sha256 for path, output in layout.files.items()}
    return layout, BuildReceipt(
        hashes, dict(counts), result.findings, errors, result.undated(), _without_core_rules(layout)
    )


def _derive(records: dict[str, Merged], jobs: int) -> Iterator[Finding]:
    """Run the derive stage, and give its findings and the records' gaps the place of their record."""
    for finding in derive((merged.record for merged in records.values()), jobs):
        yield records[finding.record or ""].finding(finding.code, finding.message)
    for merged in records.values():
        yield from (merged.finding(*gap) for gap in gaps_of(merged.kind, merged.record, merged.has_hole()))


def _without_core_rules(layout: Layout) -> dict[str, int]:
    """The games in which most weapon abilities have no rule, with their number. A few have none in any case."""
    lacking: Counter[str] = Counter()
    linked: Counter[str] = Counter()
    for content in layout.datasets.values():
        weapons = (weapon for unit in content["units"] for weapon in unit["weapons"] or ())
        for ability in (ability for weapon in weapons for line in weapon["profiles"] for ability in line["abilities"]):
            (linked if ability["rule"] else lacking)[content["game"]] += 1
    return {game: count for game, count in lacking.items() if count > linked[game]}


def _account(document: CachedDocument, cache: Cache) -> Output | None:
    return Output(cache.lines(document.key), document.lines_sha256) if document.lines_sha256 else None


def validate(layout: Layout, cache: Cache, progress: Progress) -> list[str]:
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
