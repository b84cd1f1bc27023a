"""Find and read the cards in a dump, for either game. A game describes its card as a table, with a row per section."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from typing import Any, Generic, NamedTuple

from warsheet.clean.ledger import Ledger
from warsheet.clean.words import CUT, Run
from warsheet.extract.cards import CardBuilder, CardDraft
from warsheet.extract.text.landmarks import discard_furniture, furniture, in_order, stretches
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.weapons import Kind, WeaponCells, WeaponTable, read_table
from warsheet.games.furniture import INDEX
from warsheet.model.drafts import WeaponRow

Span = tuple[int, int]


class Ends(Enum):
    """How a section ends. None goes beyond the next landmark, or into an advert."""

    BY_GRAMMAR = auto()  # where its grammar stops
    AT_HEADING = auto()  # before the next of the parts that have no row, which `Layout.first_heading` finds
    WITH_CARD = auto()  # where its grammar stops, and that is the end of the card


@dataclass
class CardReading(Generic[CardDraft]):
    """A card as far as it has been read."""

    reading: DumpReading
    card: CardBuilder[CardDraft]
    place: "CardPlace"
    above: Run  # the words over the first landmark that name the card
    weapons: list[WeaponCells] | None = field(default_factory=list)  # None once a row is damaged
    unheaded: list[Run] = field(default_factory=list)  # text between the sections
    is_whole: bool = True  # nothing shows that a part was lost

    def put_weapons(self, weapons: Iterable[WeaponRow]) -> None:
        """Give the card the finished rows of `weapons`. Each of its tables has a place: that of its first row."""
        first_rows = {row.weapon.kind: row.run for row in reversed(self.weapons or ())}
        first, *others = sorted(map(self.reading.line, first_rows.values()))
        self.card.put(first, weapons=tuple(weapons))
        self.card.further_places += tuple(("weapons", "", line) for line in others if line != first)

    def set_empty_if_whole(self, field_name: str) -> None:
        """Say that the card has none of something, unless a part of it may be lost."""
        if self.is_whole and not self.reading.ledger.habits.drops_paragraphs:
            self.card.none_if_absent(field_name)

    def read_weapons(self, head: Run, body: Run, kind: Kind, table: WeaponTable) -> Run:
        """Add a table's rows to `weapons`. Returns the words after them."""
        rows, rest = read_table(self.reading, head, body, kind, table)
        self.weapons = None if rows is None or self.weapons is None else self.weapons + rows
        return rest


@dataclass(frozen=True)
class SectionRow(Generic[CardDraft]):
    """One row of a game's table."""

    name: str
    landmarks: Callable[[Ledger], Iterable[Span]]  # wherever the section starts, in the whole dump
    # Takes the landmark and the words after it, and returns the words that it did not read.
    grammar: Callable[[CardReading[CardDraft], Run, Run], Run]
    ends: Ends = Ends.AT_HEADING
    # Whether only a card has this landmark here. The core rules print the same headings, with no values under them.
    proves_card: Callable[[Run, Span], bool] | bool = False
    # The landmark starts another card after one of these sections, after so many of its own, or after so long a gap.
    never_after: tuple[str, ...] = ()
    most: int | None = None
    farthest: int = 12_000


class Landmark(NamedTuple):
    section: SectionRow[Any]
    start: int
    end: int


@dataclass(frozen=True)
class CardPlace:
    """Where a card stands, by its landmarks. Its name can stand above `start`, and its last section beyond `end`."""

    landmarks: tuple[Landmark, ...]

    @property
    def start(self) -> int:
        return self.landmarks[0].start

    @property
    def end(self) -> int:
        return self.landmarks[-1].end

    @property
    def is_closed(self) -> bool:
        """Whether it still has its last section, so that its end is known."""
        return self.landmarks[-1].section.ends is Ends.WITH_CARD

    def opens_with(self, *names: str) -> bool:
        return self.landmarks[0].section.name in names

    def has(self, *names: str) -> bool:
        """Whether it has all of these sections."""
        return {landmark.section.name for landmark in self.landmarks}.issuperset(names)


@dataclass(frozen=True)
class CardLayout(Generic[CardDraft]):
    """A game's card: its sections, and the parts that have no row because they can follow any section."""

    sections: tuple[SectionRow[CardDraft], ...]
    first_heading: Callable[[Run], int | None]  # where the first such part starts
    # Reads them. It is told if the card's end is lost, and then returns the words that may be a tooltip's.
    read_between: Callable[[CardReading[CardDraft], Run, bool], Run]


def group_landmarks(ledger: Ledger, layout: CardLayout[Any]) -> list[CardPlace]:
    """All of a dump's landmarks, in groups that could each be a card."""
    found = (Landmark(section, *span) for section in layout.sections for span in section.landmarks(ledger))
    groups: list[list[Landmark]] = []
    for landmark in sorted(found, key=lambda landmark: (landmark.start, -landmark.end)):
        if not groups or _starts_card(ledger.words, groups[-1], landmark):
            groups.append([landmark])
        elif landmark.start >= groups[-1][-1].end:  # not ABILITIES within WARGEAR ABILITIES
            groups[-1].append(landmark)
    return [CardPlace(tuple(group)) for group in groups]


def _starts_card(page: Run, card: list[Landmark], landmark: Landmark) -> bool:
    section, last = landmark.section, card[-1]
    if last.section.ends is Ends.WITH_CARD or landmark.start - last.end > section.farthest:
        return True
    if INDEX.search(page.text, last.end, landmark.start):  # a tooltip
        return True
    if not section.never_after and section.most is None:
        return False
    names = [earlier.section.name for earlier in card]
    return names.count(section.name) == section.most or any(name in names for name in section.never_after)


def is_card(page: Run, place: CardPlace) -> bool:
    proofs = ((section.proves_card, (start, end)) for section, start, end in place.landmarks)
    return any(proves(page, span) if callable(proves) else proves for proves, span in proofs)


def report_missing_card(reading: DumpReading) -> None:
    """Warn of a dump with no card that is no faction page, if a keyword index shows that it was a unit's page."""
    if index := INDEX.search(reading.page.text):
        card = index[2].removesuffix("s")
        reading.extraction.report("missing-card", f"this is part of a unit's page, but its {card} is missing")


def read_sections(state: CardReading[CardDraft], layout: CardLayout[CardDraft], limit: int) -> int:
    """Read a card that does not reach beyond `limit`. Returns where it does end."""
    page, landmarks = state.reading.page, state.place.landmarks
    for landmark, following in pairwise(landmarks):
        first, *others = _between_adverts(state.reading, page.cut(landmark.end, following.start))
        for rest in (_read_section(state, layout, landmark, first), *others):
            layout.read_between(state, rest, False)
    is_open = not state.place.is_closed
    if is_open and (cut := page.marked.find(CUT, state.place.end, limit)) >= 0:  # what follows may be any tooltip
        limit = cut + len(CUT)
    rest = _read_section(state, layout, landmarks[-1], page.cut(state.place.end, limit))
    if is_open:
        rest = layout.read_between(state, rest, True)
    return rest.start if rest.text else limit


def _read_section(state: CardReading[CardDraft], layout: CardLayout[CardDraft], landmark: Landmark, body: Run) -> Run:
    """Read the section at a landmark. Returns the words of `body` that follow it."""
    page, section = state.reading.page, landmark.section
    head = page.cut(landmark.start, landmark.end)
    own = body.cut(0, layout.first_heading(body)) if section.ends is Ends.AT_HEADING else body
    state.reading.ledger.use(head)
    unread = section.grammar(state, head, own)
    return page.cut(unread.start, body.end) if unread.text else body.after(own)


def _between_adverts(reading: DumpReading, body: Run) -> Iterator[Run]:
    """The card's own words, in stretches. The adverts and notices that part them are discarded."""
    # No menu stands inside a card, but a warscroll's note has the words of one: "This HERO can join…".
    heads = in_order(head for head in furniture(body) if head.furniture and head.furniture.rule != "menu")
    yield body.before(heads[0].run) if heads else body
    for section in stretches(body, heads, frozenset())[1:] if heads else ():
        if section.head.furniture:
            discard_furniture(reading, section)
    for head, following in zip(heads, [*heads[1:], None], strict=False):
        if head.furniture and head.furniture.extent == "alone":
            yield (body.before(following.run) if following else body).after(head.run)
