"""What the rules in `outline.py` can see: one stretch of a dump, its neighbours, and the chapters that are open."""

import re
from collections.abc import Mapping
from copy import copy
from enum import Flag, auto
from typing import NamedTuple

from warsheet.clean.ledger import Ledger
from warsheet.clean.paragraphs import split_paragraphs
from warsheet.extract.outline import Level
from warsheet.extract.text.contents import Contents
from warsheet.extract.text.landmarks import Head, Section
from warsheet.extract.text.prose import is_flavour
from warsheet.games.aos.chapters import BATTLETOME
from warsheet.games.chapters import ASIDES, CAMPAIGNS, PageLayout
from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.chapters import FACTION_PAGE, PARTS
from warsheet.names import fold

_BRACKETED = re.compile(r" (\([^()]{1,80}\))$")  # after a category, who may take its enhancements
_LOOK_AHEAD = 3


class Page(Flag):
    """The kinds of text that have an outline."""

    FACTION = auto()
    BATTLETOME = auto()
    CORE_RULES = auto()
    WH40K_TOOLTIPS = auto()
    AOS_TOOLTIPS = auto()


class Clues(NamedTuple):
    """What the whole dump shows."""

    page: Page
    ledger: Ledger
    has_breaks: bool = True
    contents: Contents | None = None
    detachments: frozenset[str] = frozenset()  # folded, from the stratagems' type lines
    follows_card: bool = False  # a card has ended above these words
    marks_headings: bool = False  # by notation, as Markdown does
    last_copies: Mapping[str, int] = {}  # where each heading with text stands for the last time


def layout_of(page: Page) -> PageLayout:
    return BATTLETOME if page is Page.BATTLETOME else FACTION_PAGE


def category_of(title: str) -> str:
    """The title without any brackets after a category's name."""
    bare = _BRACKETED.sub("", title)
    return bare if fold(bare) in BATTLETOME.listed else title


class Position:
    """Walks the stretches. Keys are titles, folded."""

    def __init__(self, sections: list[Section], clues: Clues) -> None:
        self.clues, self.layout = clues, layout_of(clues.page)
        self._sections, self._number = sections, 0
        self._open, self._open_until = sections[0], 0
        self.section = self.previous = sections[0]
        self.title = self.key = ""
        self.main = ""  # the key of the last main heading; "?" if that was lost
        self.part = ""  # of the last part of a detachment
        self.chapter, self.level = "introduction", Level.LISTED  # of the last chapter; "" if it has no heading
        self.names_above: set[str] = set()  # of all chapters so far, without their numbers
        self.has_boxes = False  # anywhere above
        self.is_past_card = clues.follows_card

    def advance(self) -> bool:
        """Go to the next stretch, if there is one."""
        self._number += 1
        if self._number >= len(self._sections):
            return False
        self.previous, self.section = self.section, self._sections[self._number]
        self.title = self.section.head.run.text
        self.key = _key(self.section)
        return True

    def ahead(self) -> "Position":
        """The next stretch, as it would be seen if this one stayed text."""
        later = copy(self)
        later.advance()
        return later

    def start_division(self, level: Level | None) -> None:
        """This stretch opens a chapter of that level, or else a box."""
        head = self.section.head
        self._open, self._open_until = self.section, self._number
        self.has_boxes |= head.kind in ("box", "stratagem", "enhancement")
        self.is_past_card |= bool(head.known and head.home) or head.is_index
        if level:
            self.names_above.add(self.name_key)
            self.chapter, self.level = fold(head.name or "") if head.kind == "sign" else self.key, level
            self.part = self.key if self.key in PARTS else "" if level <= Level.LISTED else self.part
        if level is Level.MAIN or (level and self.main in CAMPAIGNS):
            self.main = self.chapter or "?"

    def pass_label(self) -> None:
        """The words after a label go on with the open stretch, and the label itself is a repeat of a heading."""
        head, body = self.open
        self.clues.ledger.repeat(self.section.head.run, "repeated-heading", head.run.start)
        if not body.text:
            head = head._replace(has_text=self.section.head.has_text)
        self._open, self._open_until = Section(head, body if body.text else self.section.body), self._number

    @property
    def above(self) -> Head:
        """The last heading or box."""
        return self._open.head

    @property
    def open(self) -> Section:
        """The last heading or box, with all the words that have gone on from it."""
        if self._open_until < self._number - 1:
            head, body = self._open
            start = body.start if body.text else self._sections[self._open_until + 1].head.run.start
            last = self._sections[self._number - 1]
            end = last.body.end if last.body.text else last.head.run.end
            self._open, self._open_until = Section(head, self.clues.ledger.words.cut(start, end)), self._number - 1
        return self._open

    @property
    def name_key(self) -> str:
        """The key without a rule's number."""
        return fold(rule_name_parts(self.title)[1])

    @property
    def following(self) -> list[Section]:
        return self._sections[self._number + 1 : self._number + 1 + _LOOK_AHEAD]

    @property
    def following_kind(self) -> str | None:
        return next((section.head.kind for section in self.following), None)

    @property
    def following_key(self) -> str:
        return next(map(_key, self.following), "")

    def next_heading(self) -> str:
        """The key of the next heading, passing over those in capitals; "" if a box comes first."""
        return next((_key(other) for other in self.following if not other.head.run.text.isupper()), "")

    @property
    def is_in_aside(self) -> bool:
        return self.chapter in ASIDES

    @property
    def is_in_contents(self) -> bool:
        return self.clues.contents is not None and self.clues.contents.has(self.title)

    @property
    def opens_with_story(self) -> bool:
        return any(is_flavour(paragraph.text, True) for paragraph in split_paragraphs(self.section.body)[:1])


def _key(section: Section) -> str:
    return fold(category_of(section.head.run.text)) if section.head.kind == "heading" else ""
