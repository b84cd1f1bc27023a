"""What a card shows, whatever the game. The terminal and the site both draw this, so they cannot disagree."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from warsheet.dataset.describe import price_label
from warsheet.model.base import Json
from warsheet.names import title_case

Names: TypeAlias = Mapping[str, str]
State: TypeAlias = Literal["complete", "doubtful", "incomplete"]
Level: TypeAlias = Literal["gap", "doubt", "mended", "note"]


class Place(NamedTuple):
    """A line of an input."""

    source: str
    line: int | None

    def __str__(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source


class Span(NamedTuple):
    text: str
    differs: bool


class Reading(NamedTuple):
    """One of two values that a field was given."""

    label: str
    spans: tuple[Span, ...]
    place: Place | None


class Mark(NamedTuple):
    """Something that a reviewer should know about one place on a card."""

    level: Level
    label: str
    detail: str
    place: Place | None = None
    readings: tuple[Reading, ...] = ()


class Term(NamedTuple):
    """A name, and the record that it stands for if the dataset holds one."""

    text: str
    id: str | None = None


class Entry(NamedTuple):
    """A label, then rules text or a row of names."""

    label: str | None = None
    text: str | None = None
    terms: tuple[Term, ...] = ()
    marks: tuple[Mark, ...] = ()
    bullet: bool = False
    separator: str = ", "  # between the terms


class Row(NamedTuple):
    name: str
    cells: tuple[str, ...]
    terms: tuple[Term, ...] = ()


class Box(NamedTuple):
    """An Age of Sigmar ability, under its timing bar."""

    name: str | None
    timing: str | None
    tone: str
    cost: str | None
    flavour: str | None
    entries: tuple[Entry, ...]
    marks: tuple[Mark, ...]


class Section(NamedTuple):
    """A part of a card. `fields` are the record's fields that it shows, and bring it their marks.

    Where one field fills several sections, all but one name it in `continues`.
    """

    title: str | None
    fields: tuple[str, ...]
    entries: tuple[Entry, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    boxes: tuple[Box, ...] = ()
    place: Literal["main", "side", "foot"] = "main"
    marks: tuple[Mark, ...] = ()
    continues: tuple[str, ...] = ()
    origin: Place | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.entries or self.rows or self.boxes or self.marks)


class StatLine(NamedTuple):
    name: str | None
    stats: tuple[tuple[str, str], ...]
    extras: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()


class Card(NamedTuple):
    """`related` holds the long lists of ids that a printed card does not have, each under its title.

    `flags` hold for the whole record and are common, so they take less room than `marks`.
    """

    kind: str
    sections: tuple[Section, ...]
    labels: tuple[Term, ...] = ()
    cost: str | None = None
    tone: str = "plain"
    stat_lines: tuple[StatLine, ...] = ()
    related: tuple[tuple[str, list[str]], ...] = ()
    id: str = ""
    name: str | None = None
    flavour: str | None = None
    url: str | None = None
    marks: tuple[Mark, ...] = ()
    flags: tuple[Mark, ...] = ()
    state: State = "complete"
    stats_origin: Place | None = None
    sources: tuple[tuple[Place, list[str]], ...] = ()  # each with the fields that came from it

    def all_marks(self) -> Iterator[Mark]:
        yield from self.marks
        for section in self.sections:
            yield from (mark for entry in section.entries for mark in entry.marks)
            yield from (mark for box in section.boxes for mark in box.marks)
            yield from section.marks


LOST_NAME = "(no name)"
WITHHELD_TEXT = "(text withheld)"
NONE = (Entry(text="None."),)
NAMELESS = Mark("gap", "name lost", "The source lost this text’s heading.")
UNREAD = {
    "partial": Mark("doubt", "partly parsed", "The data lacks something that the words say."),
    "unparsed": Mark("doubt", "unparsed", "The words are kept, but not read into data."),
}


def status_marks(part: Json | None, what: str = "") -> tuple[Mark, ...]:
    mark = UNREAD.get(part["status"]) if part else None
    return (mark._replace(label=f"{what} {mark.label}".strip()),) if mark else ()


def passage(record: Json, field: str, label: str | None = None, marks: tuple[Mark, ...] = ()) -> Section:
    """One text field, with no heading of its own."""
    return Section(None, (field,), (Entry(label, record[field], marks=marks),) if record[field] or marks else ())


def texts(*values: str | None) -> tuple[Entry, ...]:
    return tuple(Entry(text=value) for value in values if value)


def terms(values: Iterable[str | None]) -> tuple[Term, ...]:
    return tuple(Term(value) for value in values if value)


def listing(label: str, values: Iterable[str | None] | None) -> tuple[Entry, ...]:
    found = terms(values or ())
    return (Entry(label, terms=found),) if found else ()


def links(names: Names, *ids: str | None) -> tuple[Term, ...]:
    return tuple(Term(names[id_], id_) if id_ in names else Term(id_) for id_ in ids if id_)


def keyword_test(test: Json) -> str:
    """What the data makes of a sentence: INFANTRY and (FLY or BEAST) and not HERO."""

    def clause(parts: Json) -> str:
        either = " or ".join(parts["any_of"])
        needed = [*parts["all_of"], f"({either})" if len(parts["any_of"]) > 1 else either]
        return " and ".join(filter(None, [*needed, *(f"not {keyword}" for keyword in parts["none_of"])])) or "any"

    return "; or ".join(map(clause, test["clauses"])) or "none"


def spelt(word: str | None) -> str | None:
    """A value of the model as a label: boarding-actions is "Boarding actions"."""
    return word and word.replace("-", " ").replace("_", " ").capitalize()


def field_label(field: str) -> str:
    return field.replace("_", " ").replace(".", "’s ")


def points(cost: int | None) -> str | None:
    return None if cost is None else f"{cost} pts"


def lowest_price(prices: list[Json] | None) -> str | None:
    costs = {price["cost"] for price in prices or () if price["kind"] == "unit"}
    return f"{'from ' * (len(costs) > 1)}{min(costs)} pts" if costs else None


def price_section(prices: list[Json] | None) -> Section:
    rows = tuple(Row(price_label(p), (f"{'+' * (p['kind'] != 'unit')}{p['cost']}",)) for p in prices or ())
    marks = tuple(mark for price in prices or () for mark in status_marks(price, f"“{price['text']}”"))
    return Section("Points", ("points",), NONE if prices == [] else (), rows=rows, place="side", marks=marks)


def version_of(id_: str) -> str:
    """The chapter, game mode or owner that tells a record from its namesakes: Black Templars, Spearhead."""
    return title_case(", ".join(id_.split("/")[3:-1]).replace("-", " "))


def unit_labels(unit: Json) -> tuple[Term, ...]:
    book = unit["book"] or {}
    title = book and f"{book['kind'] + ': ' if book['kind'] else ''}{book['name']} {book['version'] or ''}".strip()
    return terms(
        [
            unit["role"],
            spelt(unit.get("mode")) or version_of(unit["id"]),
            "Ally" if unit.get("ally") else None,
            "Legends" if unit["legends"] else unit.get("legends_from") and f"Legends from {unit['legends_from']}",
            title or None,
        ]
    )


def keyword_section(label: str, field: str, entries: tuple[Entry, ...], unit: Json) -> Section:
    return Section(None, (field,), entries or ((Entry(label, "None."),) if unit[field] == [] else ()), place="foot")


def weapon_sections(weapons: list[Json] | None, tables: Iterable[Section]) -> list[Section]:
    """The tables that have rows. Both come from one field, so its marks stand below the last."""
    filled = [table for table in tables if table.rows] or [Section("Weapons", (), NONE if weapons == [] else ())]
    return [
        *(table._replace(continues=("weapons",)) for table in filled[:-1]),
        filled[-1]._replace(fields=("weapons",)),
    ]
