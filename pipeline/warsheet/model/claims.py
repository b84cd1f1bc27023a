"""What one document says, in the form that passes between processes, into the cache and on to merging."""

from typing import NamedTuple, TypeAlias

from warsheet.diagnostics import Finding
from warsheet.model.drafts import Places

# For each book: its version as numbers that sort, and the day on which that came out, or "".
BookVersions: TypeAlias = dict[str, tuple[tuple[int, ...], str]]
Rank: TypeAlias = tuple[str, int, int, str, str]


class Claim(NamedTuple):
    """One record as one document gives it."""

    kind: str  # the list that it goes in: units, rules and so on
    id: str | None
    body: str  # the record as JSON: cheap to compare, share and store
    faction: str | None  # its name
    # "placed": the document says who owns it. "unplaced": it does not, or only by a stratagem's type line.
    # "guessed": a unit's name was worked out. "implied": a detachment that is only mentioned.
    # "joined": a fragment whose record was found in another source.
    certainty: str = "placed"
    alias: str | None = None  # the id that a stratagem's type line would give it
    line: int = 0
    table: str = ""
    places: Places = ()


def is_earlier_version(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """Only the numbers that both have count: a Codex that prints no version is not earlier than Codex 1.2."""
    shared = min(len(one), len(other))
    return one[:shared] < other[:shared]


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
    books: BookVersions
    address: str | None = None
    copies: tuple[str, ...] = ()  # the names of other inputs with the same content
    # What `merge/ranking.py` finds out about an undated source from the versions of its books:
    not_before: str = ""  # the earliest day that it can be of
    versions_ahead: int = 0  # how many earlier versions other sources have

    @property
    def day(self) -> str:
        return (self.date or "")[:10]

    @property
    def earliest_day(self) -> str:
        return self.day or self.not_before

    def rank(self) -> Rank:
        """The one total order of sources: the higher wins. It settles ties too, so it is no evidence of age."""
        form = ("dump", "export", "page").index(self.form)
        return self.earliest_day, self.versions_ahead, form, self.date or "", self.sha256

    def is_older_than(self, other: "Source") -> bool:
        """Whether their dates show it or, where one is lacking, their books' versions."""
        if self.day and other.day:
            return self.day < other.day
        pairs = [(self.books[name][0], other.books[name][0]) for name in self.books.keys() & other.books.keys()]
        if any(is_earlier_version(theirs, mine) for mine, theirs in pairs):
            return False
        return any(is_earlier_version(*pair) for pair in pairs) or "" < self.day < other.not_before

    def file(self, table: str | None) -> str:
        return f"{self.name}/{table}" if table else self.name


class Document(NamedTuple):
    """One input after all the stages that need no other."""

    source: Source
    claims: list[Claim]
    findings: list[Finding]  # their `source` is an export's table, or None
