"""What a rule can see (one stretch of a dump, its neighbours and the open chapters), and what it can answer."""

import re
from collections.abc import Mapping
from copy import copy
from enum import Enum, Flag, auto
from typing import NamedTuple, TypeAlias

from warsheet.clean.ledger import Ledger
from warsheet.clean.paragraphs import split_paragraphs
from warsheet.clean.words import Run
from warsheet.extract.outline import Level
from warsheet.extract.text.contents import Contents
from warsheet.extract.text.landmarks import Head, Stretch
from warsheet.extract.text.prose import is_flavour
from warsheet.games.aos.chapters import BATTLETOME
from warsheet.games.chapters import ASIDES, CAMPAIGNS, PageLayout
from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.chapters import FACTION_PAGE, PARTS
from warsheet.names import fold

_BRACKETED = re.compile(r" (\([^()]{1,80}\))$")  # after a category, who may take its enhancements
_LOOK_AHEAD = 3  # stretches
_LOOK_BACK = 4000  # characters


class Stays(Enum):
    """The ways in which a stretch stays in the chapter above."""

    TEXT = auto()  # its head and words go on with those above
    BOX = auto()
    LABEL = auto()  # its head says nothing new, and only its words go on


# A level opens a chapter. Given to a box, it says that the box stands under no heading that the dump shows.
Verdict: TypeAlias = Level | Stays


class PageKind(Flag):
    """The kinds of text that have an outline."""

    FACTION = auto()
    BATTLETOME = auto()
    CORE_RULES = auto()
    WH40K_TOOLTIPS = auto()
    AOS_TOOLTIPS = auto()


class Clues(NamedTuple):
    """What the whole dump shows."""

    page: PageKind
    ledger: Ledger
    has_breaks: bool = True
    contents: Contents | None = None
    detachments: frozenset[str] = frozenset()  # folded, from the stratagems' type lines
    follows_card: bool = False  # a card has ended above these words
    marks_headings: bool = False  # by notation, as Markdown does
    last_copies: Mapping[str, int] = {}  # where each heading with text stands for the last time


def layout_of(page: PageKind) -> PageLayout:
    return BATTLETOME if page is PageKind.BATTLETOME else FACTION_PAGE


def category_of(title: str) -> str:
    """The title without any brackets after a category's name."""
    bare = _BRACKETED.sub("", title)
    return bare if fold(bare) in BATTLETOME.listed else title


class Position:
    """Walks the stretches. Keys are titles, folded."""

    def __init__(self, stretches: list[Stretch], clues: Clues) -> None:
        self.clues, self.layout = clues, layout_of(clues.page)
        self._stretches, self._number = stretches, 0
        self._open, self._open_at = stretches[0], 0
        self.stretch = self.previous = stretches[0]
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
        if self._number >= len(self._stretches):
            return False
        self.previous, self.stretch = self.stretch, self._stretches[self._number]
        self.title = self.stretch.head.run.text
        self.key = _key(self.stretch)
        return True

    def ahead(self) -> "Position":
        """The next stretch, as it would be seen if this one stayed text."""
        later = copy(self)
        later.advance()
        return later

    def start_division(self, level: Level | None) -> None:
        """This stretch opens a chapter of that level, or else a box."""
        head = self.stretch.head
        self._open, self._open_at = self.stretch, self._number
        self.has_boxes |= head.kind in ("box", "stratagem", "enhancement")
        self.is_past_card |= bool(head.known and head.home) or head.is_index
        if level:
            self.names_above.add(self.name_key)
            self.chapter, self.level = fold(head.name or "") if head.kind == "sign" else self.key, level
            if self.key in PARTS or level <= Level.LISTED:
                self.part = self.key if self.key in PARTS else ""
        if level is Level.MAIN or (level and self.main in CAMPAIGNS):
            self.main = self.chapter or "?"

    def pass_label(self) -> None:
        """The words after a label go on with the open stretch, and the label itself is a repeat of a heading."""
        head, body = self.close()
        self.clues.ledger.repeat(self.stretch.head.run, "repeated-heading", head.run.start)
        if not body.text:
            head = head._replace(has_text=self.stretch.head.has_text)
        self._open, self._open_at = Stretch(head, body if body.text else self.stretch.body), self._number

    @property
    def above(self) -> Head:
        """The last heading or box."""
        return self._open.head

    def close(self) -> Stretch:
        """The last heading or box, with all the words that have gone on from it."""
        return Stretch(self.above, self._gone_on(len(self.clues.ledger.words.text)))

    @property
    def text_above(self) -> Run:
        """The last words of the open chapter or box. To cut all of them for each heading would take quadratic time."""
        return self._gone_on(_LOOK_BACK)

    def _gone_on(self, most: int) -> Run:
        body = self._open.body
        if self._open_at == self._number - 1:
            return body
        start = body.start if body.text else self._stretches[self._open_at + 1].head.run.start
        last = self._stretches[self._number - 1]
        end = last.body.end if last.body.text else last.head.run.end
        return self.clues.ledger.words.cut(max(start, end - most), end)

    @property
    def last_words(self) -> str:
        """Those straight above this stretch."""
        return self.previous.body.text or self.previous.head.run.text

    @property
    def name_key(self) -> str:
        """The key without a rule's number."""
        return fold(rule_name_parts(self.title)[1])

    @property
    def following(self) -> list[Stretch]:
        return self._stretches[self._number + 1 : self._number + 1 + _LOOK_AHEAD]

    @property
    def following_kind(self) -> str | None:
        return next((stretch.head.kind for stretch in self.following), None)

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
        return any(is_flavour(paragraph.text, True) for paragraph in split_paragraphs(self.stretch.body)[:1])


def _key(stretch: Stretch) -> str:
    return fold(category_of(stretch.head.run.text)) if stretch.head.kind == "heading" else ""
