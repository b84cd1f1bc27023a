"""Every distinct claim once, with the highest-ranking source that makes it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from pydantic_core import from_json

from warsheet.derive import derive_alone
from warsheet.diagnostics import Finding
from warsheet.model.base import Json
from warsheet.model.claims import Claim, Document, Rank, Source
from warsheet.names import CORE, faction_slug


@dataclass
class Witness:
    """A claim, with the best of the sources that make it."""

    claim: Claim
    source: Source
    lesser_sources: list[Source] = field(default_factory=list)  # the other documents that say just this

    @cached_property
    def record(self) -> Json:
        record: Json = from_json(self.claim.body)
        return record

    @cached_property
    def as_parsed(self) -> Json:
        """The record with its derived fields, which is how provenance quotes a source that lost."""
        record = dict(self.record)
        if self.claim.certainty != "joined":  # which is no whole record
            derive_alone(record, self.source.game, self.claim.kind, self.claim.faction)
        return record

    @cached_property
    def is_lossy(self) -> bool:
        return self.source.form == "dump"

    @cached_property
    def _places(self) -> dict[str, tuple[str, int]]:
        return {name: (table or self.claim.table, line) for name, table, line in reversed(self.claim.places)}

    def order(self) -> tuple[Rank, int]:
        """The higher wins: by its source's rank, and within one document the first."""
        return self.source.rank(), -self.claim.line

    def place(self, name: str = "") -> tuple[str, str, int]:
        """The file, its hash and the line at which a field starts."""
        own = (self.claim.table, self.claim.line)
        table, line = self._places.get(name, own)
        return self.source.file(table), self.source.tables.get(table, self.source.sha256), line

    def further_places(self, name: str) -> list[tuple[str, str, int]]:
        """Where a field goes on after its start, as the weapons do in a second table."""
        lines = [line for field, _, line in self.claim.places if field == name]
        return [(*self.place(name)[:2], line) for line in lines[1:]]


Groups: TypeAlias = dict[str, list[Witness]]  # each record's witnesses, by its id


def _lacks_faction(claim: Claim) -> bool:
    return not claim.faction and f"/{CORE}/" not in (claim.id or "")


class Pool:
    """A glossary entry that stands in 600 dumps is held once, so memory follows the distinct records."""

    def __init__(self) -> None:
        self.witnesses: dict[tuple[str, str, str, str | None], Witness] = {}
        self.factionless: list[Document] = []  # those that do not name their faction
        self.findings: list[Finding] = []
        self._ranks: dict[str, Rank] = {}  # by each source's hash
        self._names: dict[tuple[str, str], tuple[Rank, str]] = {}

    def add(self, document: Document) -> None:
        source = document.source
        self.findings += (finding._replace(source=source.file(finding.source)) for finding in document.findings)
        if unowned := [claim for claim in document.claims if _lacks_faction(claim)]:
            self.factionless.append(Document(source, unowned, []))
        self.add_claims(source, [claim for claim in document.claims if not _lacks_faction(claim)])

    def add_claims(self, source: Source, claims: list[Claim]) -> None:
        rank = source.rank()
        self._ranks[source.sha256] = rank
        for claim in claims:
            # A nameless unit is matched, or reported, for each file on its own.
            key = claim.body, claim.certainty, source.game, None if claim.id else source.sha256
            known = self.witnesses.get(key)
            if known is None:
                self.witnesses[key] = Witness(claim, source)
            elif rank > self._ranks[known.source.sha256]:
                known.lesser_sources.append(known.source)
                known.claim, known.source = claim, source
            else:
                known.lesser_sources.append(source)
        for name in {claim.faction for claim in claims if claim.faction}:
            faction = source.game, faction_slug(name)
            self._names[faction] = max(self._names.get(faction, (rank, name)), (rank, name))

    def faction_names(self) -> dict[tuple[str, str], str]:
        return {faction: name for faction, (_, name) in self._names.items()}
