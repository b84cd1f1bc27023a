"""What one document says, in the form that passes between processes, into the cache and on to merging."""

from typing import NamedTuple

from warsheet.diagnostics import Finding
from warsheet.model.drafts import Places


class Claim(NamedTuple):
    """One record as one document gives it."""

    kind: str  # the list that it goes in: units, rules and so on
    id: str | None
    body: str  # the record as JSON: cheap to compare, share and store
    faction: str | None  # its name
    # "placed": the document says who owns it. "unplaced": it does not, or only by a stratagem's type line.
    # "guessed": a unit's name was worked out. "implied": a detachment that is only mentioned.
    certainty: str = "placed"
    alias: str | None = None  # the id that a stratagem's type line would give it
    line: int = 0
    table: str = ""
    places: Places = ()


class Source(NamedTuple):
    """An input that could be read."""

    name: str
    sha256: str
    form: str
    game: str
    faction: str | None
    date: str | None
    covers: tuple[str, ...]  # for a complete export, the factions that it lists in full
    tables: dict[str, str]  # for an export, each file's hash
    address: str | None = None
    copies: tuple[str, ...] = ()  # the names of other inputs with the same content

    @property
    def day(self) -> str:
        return (self.date or "")[:10]

    def rank(self) -> tuple[str, int, str, str]:
        """The one total order of sources: the higher wins."""
        return self.day, ("dump", "export", "page").index(self.form), self.date or "", self.sha256

    def file(self, table: str | None) -> str:
        return f"{self.name}/{table}" if table else self.name


class Document(NamedTuple):
    """One input after all the stages that need no other."""

    source: Source
    claims: list[Claim]
    findings: list[Finding]  # their `source` is an export's table, or None
