"""What a card shows, whatever the game. The terminal, the site and Markdown all draw this, so they cannot disagree."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias, get_args

Names: TypeAlias = Mapping[str, str]
State: TypeAlias = Literal["complete", "doubtful", "incomplete"]
Level: TypeAlias = Literal["gap", "doubt", "mended", "note"]
Column: TypeAlias = Literal["main", "side", "foot"]
_COLUMNS: tuple[Column, ...] = get_args(Column)

LOST_NAME = "(no name)"
WITHHELD_TEXT = "(text withheld)"
READ_AS = "Read as"


class InputPlace(NamedTuple):
    """A line of an input."""

    source: str
    line: int | None

    def __str__(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source


class Span(NamedTuple):
    """Some words of a quoted value, and whether the other value has different ones there."""

    text: str
    differs: bool


class QuotedValue(NamedTuple):
    """One of the values that a field was given."""

    label: str
    spans: tuple[Span, ...]
    place: InputPlace | None


class Mark(NamedTuple):
    """Something that a reviewer should know about one place on a card.

    It stands for the record's diagnostics that have its `code`, and whose message holds the words of `about`.
    """

    level: Level
    label: str
    detail: str
    place: InputPlace | None = None
    quotes: tuple[QuotedValue, ...] = ()
    code: str | None = None
    about: str = ""

    @property
    def rivals(self) -> list[InputPlace | None]:
        """Where the values that lost to another source's stand."""
        return [quote.place for quote in self.quotes[1:]] if self.code in ("conflict", "superseded") else []


class Term(NamedTuple):
    """A name, and the record that it stands for if the dataset holds one."""

    text: str
    id: str | None = None


def joined(terms: Iterable[Term], separator: str = ", ") -> str:
    return separator.join(term.text for term in terms)


class CardLine(NamedTuple):
    """A label, then rules text or a row of names."""

    label: str | None = None
    text: str | None = None
    terms: tuple[Term, ...] = ()
    marks: tuple[Mark, ...] = ()
    bullet: bool = False
    separator: str = ", "  # between the terms

    @property
    def is_our_reading(self) -> bool:
        """Whether it says what the data makes of the text above it. It must not look like one of the rules."""
        return self.label == READ_AS


class CardRow(NamedTuple):
    """A weapon's profile with its abilities, or a price."""

    name: str
    cells: tuple[str, ...]
    terms: tuple[Term, ...] = ()


class CardBox(NamedTuple):
    """An Age of Sigmar ability, under its timing bar."""

    name: str | None
    timing: str | None
    tone: str
    cost: str | None
    flavour: str | None
    lines: tuple[CardLine, ...]
    marks: tuple[Mark, ...]


class CardSection(NamedTuple):
    """A part of a card. `fields` are the record's fields that it shows, and bring it their marks.

    Where one field fills several sections, all but one name it in `continues`.
    """

    title: str | None
    fields: tuple[str, ...]
    lines: tuple[CardLine, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[CardRow, ...] = ()
    boxes: tuple[CardBox, ...] = ()
    place: Column = "main"
    marks: tuple[Mark, ...] = ()
    continues: tuple[str, ...] = ()
    origin: InputPlace | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.lines or self.rows or self.boxes or self.marks)


class CardStats(NamedTuple):
    """A stat line, as labels and values. `extras` are those that only some models have, such as a ward."""

    name: str | None
    stats: tuple[tuple[str, str], ...]
    extras: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()


class Card(NamedTuple):
    """A record as players know it.

    `related` holds the long lists of ids that a printed card does not have, each under its title.
    `flags` hold for the whole record and are common, so they take less room than `marks`.
    """

    kind: str
    sections: tuple[CardSection, ...]
    labels: tuple[Term, ...] = ()
    cost: str | None = None
    tone: str = "plain"
    stat_lines: tuple[CardStats, ...] = ()
    related: tuple[tuple[str, list[str]], ...] = ()
    subject: str = ""  # what a question or erratum is about, as they all have one name
    id: str = ""
    faction: str = ""  # its name
    game: str = ""  # its title
    name: str | None = None
    flavour: str | None = None
    url: str | None = None
    marks: tuple[Mark, ...] = ()
    flags: tuple[Mark, ...] = ()
    state: State = "complete"
    stats_origin: InputPlace | None = None
    sources: tuple[tuple[InputPlace, list[str]], ...] = ()  # each with the fields that came from it

    @property
    def title(self) -> str:
        return self.name or self.kind

    def columns(self) -> Iterator[tuple[Column, list[CardSection]]]:
        """The parts of the card's body that have sections, each with its own."""
        for column in _COLUMNS:
            if sections := [section for section in self.sections if section.place == column]:
                yield column, sections

    def all_marks(self) -> Iterator[Mark]:
        yield from self.marks
        for section in self.sections:
            yield from (mark for line in section.lines for mark in line.marks)
            yield from (mark for box in section.boxes for mark in box.marks)
            yield from section.marks
