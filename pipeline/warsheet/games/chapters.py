"""The chapters that Wahapedia's long pages have in every game. The names are folded."""

import re
from typing import NamedTuple

from warsheet.games.game import folded

CORE_RULES_TITLES = folded("Core Rules, The Core Rules")
COLLATED_PAGES = ("datasheets", "warscrolls")  # the last part of the address of all a faction's cards

# Rules that are not covered: rulings on other rules, and campaigns, which run to the next main heading.
RULINGS = folded("FAQ, Errata, Designers' Commentary")
CAMPAIGNS = folded("Crusade Rules, Path to Glory")
ASIDES = RULINGS | folded("Books, Introduction, Contents")
ALWAYS_LISTED = folded("Stratagems, Battle Traits")  # any table of contents has one of these
FIRST_CHAPTERS = folded("Books, FAQ, Introduction, Faction Rules")  # of a faction page, under its title

KEYWORD_INDEX = " used in the following "  # in the heading of a list of the cards that have a keyword

_CHAPTER_NUMBER = re.compile(r"^(\D+) (\d\d)$")  # "Core Concepts 01"


class Sign(NamedTuple):
    """A stock sentence that opens a chapter, and so shows where one starts when a converter drops its heading."""

    words: str
    title: str | None  # None: each such chapter has a name of its own
    is_main: bool = True


class PageLayout(NamedTuple):
    """The headings by which one game's faction pages are divided."""

    main: frozenset[str]
    listed: frozenset[str]
    parts: frozenset[str]  # of a detachment
    signs: tuple[Sign, ...]
    neighbours: tuple[tuple[str, str], ...] = ()  # no heading ever stands between these two

    @property
    def names(self) -> frozenset[str]:
        return self.main | self.listed | self.parts | ASIDES


def with_number_first(title: str, step: str | None = None) -> str:
    """A heading of the core rules, whose number can be drawn after it or, for a step, before it."""
    title = _CHAPTER_NUMBER.sub(r"\2. \1", title)
    return f"{step}. {title}" if step else title
