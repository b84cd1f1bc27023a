"""Stage 5: all documents' records as one set, with conflicts, repairs and provenance."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from warsheet.diagnostics import Finding
from warsheet.merge.combine import Merged, combine
from warsheet.merge.corrections import apply_corrections, is_settled
from warsheet.merge.fragments import join_fragments
from warsheet.merge.identity import identify
from warsheet.merge.pool import Pool
from warsheet.merge.pruning import drop_ambiguous, drop_superfluous, mark_unlisted
from warsheet.merge.ranking import placed
from warsheet.merge.renamed import follow_renames
from warsheet.model.claims import Document, Source
from warsheet.read.corrections import Correction


@dataclass
class MergeResult:
    records: dict[str, Merged]  # by id, sorted
    factions: dict[tuple[str, str], str]  # each name, by game and id
    findings: list[Finding] = field(default_factory=list)

    def undated(self) -> list[str]:
        """The inputs in conflicts that a date would settle."""
        pairs = ((merged, *pair) for merged in self.records.values() for pair in merged.undated)
        return sorted({source for merged, name, source in pairs if name not in merged.corrected})


def merge(sources: Sequence[Source], documents: Iterable[Document], corrections: list[Correction]) -> MergeResult:
    """`sources` are those of the documents, which are taken one at a time. Their order makes no difference."""
    pool = Pool()
    sources = placed(sources)
    for source, document in zip(sources, documents, strict=True):
        pool.add(document._replace(source=source))
    groups, aliases = identify(pool)
    follow_renames(groups, aliases)
    findings = pool.findings
    drop_ambiguous(groups, findings)
    join_fragments(groups, aliases, findings)
    records = {id_: combine(id_, groups[id_], aliases, findings) for id_ in sorted(groups)}
    drop_superfluous(records)
    removed = apply_corrections(records, corrections, findings)
    mark_unlisted(records, sources, findings)
    return MergeResult(records, pool.faction_names(), list(_followed(findings, aliases, records, removed)))


def _followed(
    findings: list[Finding], aliases: dict[str, str], records: dict[str, Merged], removed: set[str]
) -> Iterator[Finding]:
    """A document's finding follows its record to the id that it ends up with, unless a correction put an end to it."""
    for finding in findings:
        id_ = aliases.get(finding.record or "", finding.record or "")
        if finding.code == "stale-correction":
            yield finding
        elif id_ not in removed and not is_settled(finding, records.get(id_)):
            record = id_ if id_ in records else None
            yield finding if record == finding.record else finding._replace(record=record)
