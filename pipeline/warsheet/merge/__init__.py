"""Stage 5: all documents' records as one set, with conflicts, repairs, links and provenance."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from warsheet.diagnostics import Finding
from warsheet.merge.combine import Merged, combine
from warsheet.merge.corrections import apply_corrections
from warsheet.merge.identity import identify
from warsheet.merge.links import link
from warsheet.merge.meaning import reinterpret
from warsheet.merge.pool import Pool
from warsheet.merge.rearm import rearm
from warsheet.merge.standing import drop_superfluous, mark_unlisted
from warsheet.model.claims import Document, Source
from warsheet.normalise.audit import audit
from warsheet.read.corrections import Correction


@dataclass
class Result:
    records: dict[str, Merged]  # by id, sorted
    factions: dict[tuple[str, str], str]  # each name, by game and id
    findings: list[Finding] = field(default_factory=list)


def merge(documents: Iterable[Document], corrections: list[Correction]) -> Result:
    """The order of the documents makes no difference."""
    pool = Pool()
    sources: list[Source] = []
    for document in documents:
        sources.append(document.source)
        pool.add(document)
    groups, aliases = identify(pool)
    findings = pool.findings
    records = {id_: combine(id_, groups[id_], aliases, findings) for id_ in sorted(groups)}
    drop_superfluous(records)
    apply_corrections(records, corrections, findings)
    rearm(records)
    reinterpret(records)
    link(records, findings)
    mark_unlisted(records, sources, findings)
    for merged in records.values():
        findings += (merged.finding(*gap) for gap in audit(merged.kind, merged.record, merged.has_hole()))
    placed = (_with_record(finding, aliases, records) for finding in findings)
    return Result(records, pool.faction_names(), sorted(set(placed), key=Finding.order))


def _with_record(finding: Finding, aliases: dict[str, str], records: dict[str, Merged]) -> Finding:
    """A document's finding follows its record to the id that it ends up with."""
    record = aliases.get(finding.record or "", finding.record)
    if record == finding.record and record in records:
        return finding
    return finding._replace(record=record if record in records or finding.code == "stale-correction" else None)
