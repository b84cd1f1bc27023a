"""The outline: what a page and a dump both become, apart from their cards, before anything says what a rule is.

It is a run of chapters, each with a title, a level, text and boxes. A dump can lose a heading, and then a chapter has
no title, or no known level. The interpreters in `interpret/` know less there, and so claim less.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from warsheet.clean.ledger import Claims, Ledger
from warsheet.extract.extraction import Extraction
from warsheet.model.drafts import Draft, EnhancementDraft, FragmentDraft, LooseAbilityDraft, RuleDraft, StratagemDraft
from warsheet.names import excerpt, fold

BoxDraft: TypeAlias = StratagemDraft | EnhancementDraft | RuleDraft | LooseAbilityDraft | FragmentDraft
# Whose rule a tooltip shows, by its link or by its words.
Home: TypeAlias = Literal["core", "faction"]


class Level(IntEnum):
    MAIN = 1  # a detachment, an Army of Renown, Crusade Rules
    LISTED = 2  # a division of those: Battle Traits, a Boarding Actions detachment
    PLAIN = 3  # Enhancements, a rule, a lore
    MINOR = 4  # usually a part of the rule above
    UNKNOWN = 5


class OutlinePlace(NamedTuple):
    """Where something stands. In a dump, `claims` is what becomes of its words if it is kept."""

    line: int
    start: int = 0  # among a dump's words
    end: int = 0
    claims: Claims | None = None


class Box(NamedTuple):
    """A rule that is framed on the page, with only what stands inside the frame."""

    draft: BoxDraft
    place: OutlinePlace


@dataclass
class Chapter:
    """A heading and what follows it, up to the next."""

    title: str | None  # None: the heading is lost. Empty: there is none
    level: Level
    place: OutlinePlace
    flavour: str | None = None
    text: str | None = None
    boxes: list[Box] = field(default_factory=list)
    prices: dict[str, str] = field(default_factory=dict)  # by printed name; under "" the chapter's own
    force_disposition: str | None = None
    home: Home | None = None
    is_implied: bool = False  # its heading is lost, and its title comes from its opening sentence

    @property
    def key(self) -> str:
        """The title, folded."""
        return fold(self.title or "")


class Results(NamedTuple):
    """Where an interpreter puts what it makes of an outline. A dump's words that it leaves alone are reported."""

    extraction: Extraction
    ledger: Ledger | None = None

    def keep(self, draft: Draft, place: OutlinePlace) -> None:
        self.extraction.add(draft, place.line)
        self.use(place)

    def use(self, place: OutlinePlace) -> None:
        """For a heading that is no record, but places those below it."""
        if self.ledger and place.claims:
            self.ledger.claims += place.claims.claims

    def skip(self, place: OutlinePlace, heading: str | None = None) -> None:
        """Pass over what the dataset does not cover, and with a heading say so."""
        if self.ledger:
            self.ledger.discard(self.ledger.words.cut(place.start, place.end), "not-covered")
        if heading:
            self.extraction.report("skipped", f"the section {excerpt(heading)} is not covered", place.line)
