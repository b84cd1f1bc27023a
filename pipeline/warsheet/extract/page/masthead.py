"""What a page says of itself: its title, address, faction and unit."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from warsheet.extract.markup import parse, words_of
from warsheet.games import faction_by_code, known_faction
from warsheet.games.chapters import CORE_RULES_TITLES
from warsheet.games.game import Game
from warsheet.names import fold, title_case
from warsheet.read.address import stated_address

_TITLE = re.compile(r"<title[^<>]{0,100}>([^<]{1,200})", re.IGNORECASE)
_HEADER = re.compile(r"<h1\b[^<>]{0,200}page_header.{0,1500}?(?=</h1>|<select|\[)", re.DOTALL)
_ADDRESS = re.compile(r"/(?:factions/([\w-]+)(?:/([\w-]+)(?:\.html)?)?|the-rules/([\w-]+))/?$")
_COLOUR = re.compile(r"dsColor(?:Ban|Bg|Grad|Fr)(\w{2,4})\b")
_OWN_LINK = re.compile(r"/factions/([\w-]+)/")
_UNIT_LINK = re.compile(r'/factions/[\w-]{1,60}/([\w-]{1,120})"[^<>]{0,200}$')
_LABEL = re.compile(r"([^<>]{0,120})</a>")
_FIRST_LETTERS = re.compile(r"[A-Za-z]*")
_LONGEST_HEAD = 400_000  # characters; a browser's copy holds the style sheets there


class PageAddress(NamedTuple):
    """The parts of factions/FACTION/UNIT or of the-rules/RULES."""

    faction: str | None = None
    unit: str | None = None
    rules: str | None = None


class Masthead(NamedTuple):
    """A page's address, and its header: "Orks – Boyz" on a unit's page, and one title on any other."""

    address: PageAddress
    title: str
    unit: str

    @property
    def is_core_rules(self) -> bool:
        return fold(self.address.rules or self.title) in CORE_RULES_TITLES

    @property
    def faction(self) -> str | None:
        if known := known_faction(self.title):
            return known
        folder = self.address.faction
        if self.title and (self.unit or folder):
            return self.title
        return known_faction(folder) or title_case(folder.replace("-", " ")) if folder else None


def read_masthead(html: str) -> Masthead:
    address = _ADDRESS.search(stated_address(html) or "")
    header = _HEADER.search(html, max(html.find("<h1"), 0))  # far quicker to find without a pattern
    title, _, unit = words_of(parse(header[0]) if header else None).partition(" – ")
    return Masthead(PageAddress(*address.groups()) if address else PageAddress(), title, unit)


def page_title(html: str) -> str:
    found = _TITLE.search(html, 0, _LONGEST_HEAD)
    return words_of(parse(found[1])) if found else ""


def linked_page(html: str, name: str, file_stem: str) -> str | None:
    """The last part of a warscroll's address, from the menu's link to it. Of namesakes, the file's name tells."""
    pages = set(_links_named(html, name)) if name else set()
    if file_stem in pages:
        return file_stem
    return pages.pop() if len(pages) == 1 else None


def _links_named(html: str, name: str) -> Iterator[str]:
    """The pages of the links with this name, whose punctuation may be spelt otherwise there."""
    start, at = ">" + _FIRST_LETTERS.findall(name)[0], -1
    while (at := html.find(start, at + 1)) >= 0:
        label = _LABEL.match(html, at + len(start))
        is_named = label and fold(start + label[1]) == fold(name)
        if is_named and (link := _UNIT_LINK.search(html, max(at - 400, 0), at)):
            yield link[1]


def faction_by_markup(html: str, game: Game) -> str | None:
    """The faction of a fragment with no header, by its colours or else by its links."""
    colour = _COLOUR.search(html)
    links = Counter(known_faction(link) for link in _OWN_LINK.findall(html))
    return (faction_by_code(game, colour[1]) if colour else None) or (next(iter(links)) if len(links) == 1 else None)
