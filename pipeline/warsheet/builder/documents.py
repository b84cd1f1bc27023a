"""Convert all of a build's inputs, through the cache, and keep one of each set of identical documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from warsheet.builder.cache import Cache, CachedDocument
from warsheet.builder.editions import KnownRecords
from warsheet.builder.loading import Content, Foreign, failure, load, outside_facts
from warsheet.diagnostics import Finding, Refusal, WarsheetError
from warsheet.games import GAMES
from warsheet.read.detect import UNKNOWN_EDITION
from warsheet.read.inputs import Discovery, Input, Problem, Progress
from warsheet.read.settings import Hints
from warsheet.system.workers import run_all

Task = tuple[Input, Hints]
Described = tuple[CachedDocument, Hints]  # with what the user says of its input


def convert_all(found: Discovery, hints: list[Hints], cache: Cache, jobs: int, progress: Progress) -> list[Described]:
    """Every usable document. What cannot be used is added to `found`."""
    documents: list[Described] = []
    without_edition: list[tuple[Task, list[Problem]]] = []
    tasks = list(zip(found.inputs, hints, strict=True))
    for number, results in enumerate(run_all(partial(_convert, cache), tasks, jobs)):
        progress("Reading", number + 1, len(tasks))
        documents += ((result, hints[number]) for result in results if isinstance(result, CachedDocument))
        found.foreign.update(result.crawl for result in results if isinstance(result, Foreign))
        problems = [result for result in results if isinstance(result, Problem)]
        found.problems += (problem for problem in problems if problem.finding.code != UNKNOWN_EDITION)
        if undecided := [problem for problem in problems if problem.finding.code == UNKNOWN_EDITION]:
            without_edition.append((tasks[number], undecided))
    if without_edition:
        documents += _match_editions(without_edition, _known_records(documents, cache), cache, found)
    return documents


def _convert(cache: Cache, task: Task) -> Sequence[CachedDocument | Problem | Foreign]:
    source, hints = task
    try:
        content = load(source)
        sha256, tables = content.hashes()
        key = cache.key(sha256, tuple(hints), outside_facts(source))
        results: Sequence[CachedDocument | Problem | Foreign] | None = cache.find(key)
        results = results or list(_convert_anew(content, hints, key, cache))
    except Exception as error:
        if isinstance(error, WarsheetError) and not isinstance(error, Refusal):
            raise
        return [failure(error, source)]

    def named(document: CachedDocument) -> CachedDocument:
        name, own_hash = source.name + document.mark, document.source.sha256 or sha256
        return document._replace(source=document.source._replace(name=name, sha256=own_hash, tables=tables))

    return [named(result) if isinstance(result, CachedDocument) else result for result in results]


def _convert_anew(
    content: Content, hints: Hints, key: str, cache: Cache
) -> Iterator[CachedDocument | Problem | Foreign]:
    from warsheet.builder.convert import Converted, convert  # the readers are slow to import

    for result in convert(content, hints):
        if isinstance(result, Converted):
            part = result.part
            yield cache.store(key, (part.number, part.total, part.mark), result.document, result.account())
        else:
            yield result


def _known_records(documents: list[Described], cache: Cache) -> dict[str, KnownRecords]:
    """By each 40k edition that the documents are of."""
    editions: dict[str, list[CachedDocument]] = defaultdict(list)
    for document, _ in documents:
        if GAMES[document.source.game].family == "wh40k":
            editions[document.source.game].append(document)
    return {edition: KnownRecords(map(cache.load, listed)) for edition, listed in editions.items()}


def _match_editions(
    undecided: list[tuple[Task, list[Problem]]], known: dict[str, KnownRecords], cache: Cache, found: Discovery
) -> Iterator[Described]:
    """Read each text that shows no edition as each known one. It stays refused unless just one bears it out."""
    for (source, hints), problems in undecided:
        matches: dict[str, list[CachedDocument]] = defaultdict(list)
        for edition, records in known.items():
            for result in _convert(cache, (source, hints._replace(trial_edition=edition))):
                if isinstance(result, CachedDocument) and records.bear_out(cache.load(result)):
                    matches[result.source.name].append(result)
        for problem in problems:
            if len(matches[problem.name]) != 1:
                found.problems.append(problem)
                continue
            (document,) = matches[problem.name]
            message = f"shows no edition; it counts as {document.source.game}, whose sources hold all of its records"
            found.notes.append(problem._replace(finding=Finding("inferred", message, source=problem.finding.source)))
            yield document, hints


def distinct(documents: list[Described]) -> list[CachedDocument]:
    """One of each set of identical documents, with the others as its copies."""
    groups: dict[str, list[CachedDocument]] = defaultdict(list)
    by_name = sorted(documents, key=lambda pair: (pair[0].source.name, pair[0].key))
    for document, _ in sorted(by_name, key=_preference, reverse=True):
        groups[document.source.sha256].append(document)
    return [
        first._replace(source=first.source._replace(copies=tuple(sorted(copy.source.name for copy in copies))))
        for first, *copies in groups.values()
    ]


def _preference(described: Described) -> tuple[bool, int, str, bool, int]:
    """Highest for the copy that the user named or placed, that names its unit, is newest, or has the shortest name."""
    document, hints = described
    is_described, source = bool(hints.name or hints.faction or hints.game), document.source
    return is_described, -document.unnamed, source.date or "", bool(source.address), -len(source.name)
