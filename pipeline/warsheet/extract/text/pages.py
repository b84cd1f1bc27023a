"""Cut a text at the borders of the dumps, or the pasted cards of several factions, that were put together in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from warsheet.clean.words import BREAK, Run
from warsheet.extract.text.aos.rules import is_faction_page
from warsheet.extract.text.aos.warscroll import BANNER, STATS
from warsheet.extract.text.cards import CardPlace
from warsheet.extract.text.dump import Dump
from warsheet.extract.text.titles import LONGEST_TITLE, find_title
from warsheet.extract.text.wh40k.datasheet import name_start
from warsheet.extract.text.wh40k.keywords import OWN_LABEL
from warsheet.games import faction_by_keywords
from warsheet.games.aos.signs import AOS_OPENING_SIGN, AOS_RULE_SIGN, AOS_TOOLTIP_SIGNS
from warsheet.games.furniture import CONTENTS, FOOTER
from warsheet.games.game import Family
from warsheet.games.keywords import FACTION_KEYWORDS
from warsheet.games.site import KEYWORDS
from warsheet.games.wh40k import signs
from warsheet.games.wh40k.headings import PART_HEADING

_FACTION_KEYWORD = re.compile("|".join(sorted(FACTION_KEYWORDS, key=len, reverse=True)))
_LINK_DEFINITIONS = re.compile(r"[^\S\n]*(?:\s*\n *\[[^\[\]\n]{1,200}\]: .*)*\n?")
_OPENING_SIGNS = {"aos": AOS_OPENING_SIGN, "wh40k": signs.OPENING_SIGN}
_RULE_SIGNS: tuple[tuple[tuple[re.Pattern[str], ...], Family, bool], ...] = (
    (signs.TOOLTIP_SIGNS, "wh40k", True),
    (AOS_TOOLTIP_SIGNS, "aos", True),
    ((AOS_RULE_SIGN,), "aos", False),
)
_KEYWORD_LINE = 80


class _Part(NamedTuple):
    """A card, or words that only one game's rules have."""

    start: int
    end: int
    family: Family
    is_card: bool = False
    is_tooltip: bool = False  # a page prints those after its last card
    faction: str | None = None
    edition: int | None = None


@dataclass
class _Page:
    """A page as far as it has been followed."""

    is_long: bool  # a faction page or the core rules, which can hold any card
    is_named: bool  # then it can hold its allies' cards too
    last: _Part
    has_card: bool = False
    is_past_cards: bool = False
    faction: str | None = None
    edition: int | None = None

    def add(self, part: _Part) -> None:
        self.last = part
        self.has_card |= part.is_card
        self.is_past_cards |= self.has_card and part.is_tooltip
        self.faction, self.edition = self.faction or part.faction, self.edition or part.edition

    def excludes(self, card: _Part) -> bool:
        pairs = [(self.edition, card.edition)] + [(self.faction, card.faction)] * (not self.is_named)
        return self.is_past_cards or any(own and other and own != other for own, other in pairs)


def split_pages(dump: Dump) -> list[Dump]:
    """The dumps of the single pages, which together hold all of the text. For one page, that is `dump` itself."""
    text = dump.text
    borders = {_after_links(text, border) for border in dump.ledger.source_offsets(_borders(dump))}
    spans = list(pairwise(sorted({0, *borders, len(text)})))
    return [Dump(text[start:end].lstrip("\ufeff")) for start, end in spans] if len(spans) > 1 else [dump]


def _after_links(text: str, border: int) -> int:
    """A border, moved past the list of addresses that html2text can put below a page's footer."""
    links = _LINK_DEFINITIONS.match(text, border)
    return links.end() if links and "]: " in links[0] else border


def _borders(dump: Dump) -> Iterator[int]:
    page = dump.ledger.words
    cards = [*_datasheets(page, dump.cards["wh40k"]), *_warscrolls(page, dump.cards["aos"])]
    if len(cards) == 1 and not FOOTER.search(page.text) and not any(_rules(page, but=cards[0].family)):
        return  # as for most dumps: one card, and nothing of another page
    parts = sorted([*cards, *_rules(page)], key=lambda part: part.start)
    current: _Page | None = None
    for part in parts:
        if current and part.end <= current.last.end:
            continue
        border = current and _border(page, current, part)
        if border:
            yield border
        if border or current is None:
            above = page.cut(border or 0, part.start)
            current = _Page(_is_long(above), _title_start(above, page) is not None, part)
        current.add(part)


def _border(page: Run, current: _Page, part: _Part) -> int | None:
    """Where another page starts, if this part is not the current one's."""
    gap = page.cut(current.last.end, max(current.last.end, part.start))
    if footer := FOOTER.search(gap.text):
        return gap.start + footer.end()
    if current.is_long:
        return None
    if part.is_card and (title := _title_start(gap, page)):
        return title
    if part.is_card:
        return part.start if part.family != current.last.family or current.excludes(part) else None
    return _opening(gap, part.family) if part.family != current.last.family else None


def _is_long(above: Run) -> bool:
    return bool(CONTENTS.search(above.text) or PART_HEADING.search(above.text)) or is_faction_page(above)


def _title_start(gap: Run, page: Run) -> int | None:
    title = find_title(gap.cut(max(0, len(gap.text) - LONGEST_TITLE)), page.text)
    return title.run.start if title and gap.end - title.run.end < 200 else None


def _opening(gap: Run, family: Family) -> int:
    """Where a page with neither title nor card starts: with the first line in its game's words."""
    sign = _OPENING_SIGNS[family].search(gap.text)
    end = sign.start() if sign else len(gap.text)
    return gap.start + max((found.end() for found in BREAK.finditer(gap.marked, 0, end)), default=end)


def _faction(text: str) -> str | None:
    return faction_by_keywords(tuple(_FACTION_KEYWORD.findall(text.upper())))


def _datasheets(page: Run, places: list[CardPlace]) -> Iterator[_Part]:
    for place in places:
        keywords = page.cut(place.end, place.end + _KEYWORD_LINE).at_breaks()[:1]
        faction = _faction(keywords[0].text) if keywords and place.is_closed else None
        text = page.text[place.start : place.end]
        edition = next((number for number, labels in signs.CARD_LABELS.items() if any(map(text.count, labels))), None)
        above = page.cut(max(0, place.start - 200), place.start)
        name = above.cut(name_start(place, above))
        start = name.start if name.text else place.start
        yield _Part(start, place.end, "wh40k", True, faction=faction, edition=edition)


def _warscrolls(page: Run, places: list[CardPlace]) -> Iterator[_Part]:
    for place in places:
        if all(section.name == STATS or OWN_LABEL.match(page.text, start) for section, start, _ in place.landmarks):
            continue  # a 40k card's second stat line has no labels either
        named = (page.text[start:end] for section, start, end in place.landmarks if section.name in (BANNER, KEYWORDS))
        yield _Part(place.start, place.end, "aos", True, faction=_faction(" ".join(named)))


def _rules(page: Run, but: Family | None = None) -> Iterator[_Part]:
    for patterns, family, is_tooltip in _RULE_SIGNS:
        for pattern in patterns if family != but else ():
            yield from (_Part(*found.span(), family, False, is_tooltip) for found in pattern.finditer(page.text))
