"""Where a dump's 40k cards stand, and the landmarks within each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from warsheet.clean.words import BREAKS, Run, lower_case
from warsheet.extract.text.spans import begins_anew, word_before
from warsheet.extract.text.weapons import header_end
from warsheet.extract.text.wh40k.abilities import SHARED_LABEL
from warsheet.extract.text.wh40k.armament import TABLE
from warsheet.extract.text.wh40k.composition import PRICE
from warsheet.extract.text.wh40k.keywords import OWN_LABEL
from warsheet.games.site import KEYWORDS
from warsheet.games.wh40k.headings import (
    ABILITIES,
    COMPOSITION,
    DAMAGED,
    FACTION_KEYWORDS_LABEL,
    GIVES_WEAPON,
    OPTIONS,
    WARGEAR_ABILITIES,
)

STATS, RANGED, MELEE, SHARED, PRICES = "stats", "ranged", "melee", "shared", "prices"
# Searched in lower case. Each starts with plain letters, which is many times faster.
_SV = re.compile(r"sv ?(?:\d\+\*? ?)?w ?[\dl]")
_STATS_START = re.compile(r'(?<![a-z])m ?(?:(?:[\d+"*–-]|d\d){0,8} ?){0,2}t ?(?:\d{0,2}\*? ?){0,2}$')
_WEAPONS = re.compile(r"weapons ?(?:range|a )")
_TABLE_KIND = re.compile(r"(ranged|melee) ?$")
_SHARED = tuple(map(re.compile, ("CORE(?::| ABILITIES)", "FACTION:", "ARMY RULES")))
_HEADINGS = (COMPOSITION, OPTIONS, WARGEAR_ABILITIES, ABILITIES, FACTION_KEYWORDS_LABEL, KEYWORDS, "DAMAGED:")
_COUNTED = re.compile(r" ?(?:- )?(?:\d|One of )")
_FARTHEST = 12_000  # characters between two parts of one card


class Mark(NamedTuple):
    kind: str  # a heading, or one of the names above
    start: int
    end: int


@lru_cache(maxsize=1)  # as `read_words` is
def cards(page: Run) -> list[list[Mark]]:
    """Each card's landmarks."""
    found: list[list[Mark]] = [[]]
    kinds: set[str] = set()
    for mark in _marks(page):
        if kinds and _starts_card(mark, kinds, mark.start - found[-1][-1].end):
            found.append([])
            kinds.clear()
        found[-1].append(mark)
        kinds.add(mark.kind)
    return [marks for marks in found if any(_is_proof(page, mark) for mark in marks)]


def _starts_card(mark: Mark, kinds: set[str], distance: int) -> bool:
    """`kinds` are those of the card so far, and `distance` is from its last landmark."""
    if FACTION_KEYWORDS_LABEL in kinds or distance > _FARTHEST:
        return True
    if mark.kind == STATS:
        return kinds != {STATS} or distance > 400
    is_late = bool(kinds & {COMPOSITION, KEYWORDS, PRICES})
    return (mark.kind in (RANGED, MELEE) and is_late) or (mark.kind == COMPOSITION and COMPOSITION in kinds)


def _is_proof(page: Run, mark: Mark) -> bool:
    """The core rules have these headings too, but no values under them."""
    is_counted = mark.kind == COMPOSITION and _COUNTED.match(page.text, mark.end)
    is_table = mark.kind in (RANGED, MELEE) and not _is_in_rule(page.text, mark.start)
    return mark.kind in (STATS, PRICES, FACTION_KEYWORDS_LABEL) or is_table or bool(is_counted)


def _is_in_rule(text: str, table: int) -> bool:
    """A rule can give a weapon, and then its sentence stands above the table."""
    return bool(GIVES_WEAPON.search(text, max(0, table - 200), table))


def _marks(page: Run) -> list[Mark]:
    lower = lower_case(page.text)
    marks = [
        *_stats(lower),
        *_tables(page, lower),
        *(mark for heading in _HEADINGS for mark in _headings(page, lower, heading)),
    ]
    marks += (
        Mark(SHARED, found.start(), found.start())
        for label in _SHARED
        for found in label.finditer(page.text)
        if _is_shared(page, found.start())
    )
    if PRICE.match(page.text):  # all that one converter leaves of a card with no weapons
        marks.append(Mark(PRICES, 0, 0))
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        is_within = kept and (
            mark.start < kept[-1].end or (mark.kind == ABILITIES and page.text.endswith("CORE ", 0, mark.start))
        )
        is_cost_heading = (
            mark.kind == OPTIONS and kept and kept[-1].kind == COMPOSITION and page.text.startswith(" per ", mark.end)
        )
        if not (is_within or is_cost_heading):
            kept.append(mark)
    return kept


def _is_shared(page: Run, position: int) -> bool:
    label = SHARED_LABEL.match(page.text, position)
    return bool(label) and page.text[label.end() : label.end() + 1].isupper() if label else False


def _stats(lower: str) -> Iterator[Mark]:
    for found in _SV.finditer(lower):
        if start := _STATS_START.search(lower, max(0, found.start() - 40), found.start()):
            yield Mark(STATS, start.start(), start.start())


def _tables(page: Run, lower: str) -> Iterator[Mark]:
    for found in _WEAPONS.finditer(lower):
        kind = _TABLE_KIND.search(lower, max(0, found.start() - 8), found.start())
        labels = TABLE.labels["ranged" if kind and kind[1] == RANGED else "melee"]
        if kind and (end := header_end(page.text, found.start() + len("weapons"), labels)):
            yield Mark(kind[1], kind.start(), end)


def _headings(page: Run, lower: str, heading: str) -> Iterator[Mark]:
    sought, start = heading.lower(), -1
    while (start := lower.find(sought, start + 1)) >= 0:
        end = start + len(sought)
        if page.text[start].isupper() and (end := _heading_end(page, heading, start, end)):
            yield Mark(heading, start, end)


def _heading_end(page: Run, heading: str, start: int, end: int) -> int:
    """0 if the words are part of a sentence or of another heading."""
    text = page.text
    if heading == "DAMAGED:":
        damaged = DAMAGED.match(text[start : start + 60].upper())
        return start + damaged.end() if damaged else 0
    if heading == KEYWORDS:
        return (
            start
            if OWN_LABEL.match(text, start) and not text[max(0, start - 8) : start].upper().endswith("FACTION ")
            else 0
        )
    if heading == FACTION_KEYWORDS_LABEL:
        return end + 1 if text.startswith(":", end) else 0
    if text[start:end] == heading:
        return (
            0
            if (text[end + 1 : end + 2].islower() and heading != OPTIONS) or text[end : end + 1] in tuple(".,")
            else end
        )
    is_alone = begins_anew(page, start) or word_before(text, start)[-1:].isdigit()
    is_own_line = " " in heading or (page.gap_after(end) in BREAKS and page.gap_before(start) in BREAKS)
    return (
        end
        if is_alone
        and is_own_line
        and text[start:end] == heading.title()
        and not text[end + 1 : end + 2].islower()
        and text[end : end + 1] == " "
        else 0
    )
