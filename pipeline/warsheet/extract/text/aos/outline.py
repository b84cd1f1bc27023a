"""Where a dump's Age of Sigmar cards stand, and the landmarks within each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from warsheet.clean.words import BLANK, BREAK, LINE, Run
from warsheet.extract.text.aos.boxes import KEYWORD_LINE, are_a_units
from warsheet.extract.text.cells import DICE, ROLL, column, readings
from warsheet.extract.text.spans import begins_anew
from warsheet.extract.text.weapons import SEE_BELOW, Table, header_end
from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.aos.headings import (
    BATTLE_PROFILE,
    CARD_SIGNS,
    PROFILE_LABEL,
    RANGE_COLUMN,
    WARSCROLL,
    WEAPON_COLUMNS,
)
from warsheet.games.aos.vocabulary import WEAPON_ABILITY_START
from warsheet.games.furniture import INDEX

BANNER, STATS, PROFILE, KEYWORD_MARK = "banner", "stats", "profile", "keywords"

_ATTACKS = column(ROLL, rf"{DICE}|[1-9]|[1-4]\d")
_SKILL = column(r"\d\+?\*?|N/A|[-–*]", r"[2-6]\+|[-*]")
_SEE_BELOW = column(SEE_BELOW, SEE_BELOW)
_RANGE = column(r'(?:\d{1,3}(?:-\d{1,3})?|\d?D\d)"|N/A|\d\d', r'(?:[1-9]\d?"?-)?[1-9]\d?"')
_MELEE = (
    (_ATTACKS, _SKILL, _SKILL, column(r"\d|[-–*]", r"[1-5]|[-*]"), column(ROLL, rf"{DICE}|[1-9]|1\d|\*")),
    *((_ATTACKS, *[_SKILL] * skills, _SEE_BELOW) for skills in range(3)),
)
TABLE = Table(
    {"ranged": (RANGE_COLUMN, *WEAPON_COLUMNS), "melee": WEAPON_COLUMNS},
    {"ranged": tuple((_RANGE, *layout) for layout in _MELEE), "melee": _MELEE},
    re.compile(r'[\d+"-]$'),
    WEAPON_ABILITY_START,
)

_MOVE = r'(?:\d{1,2}\+?|\d?D\d(?:\+\d{1,2})?)"\*?|[-–*]'
_STATS = (
    column(_MOVE, _MOVE),
    column(r"\d{1,2}|[-*]", r"[1-9]\d?|-"),
    column(r"\d\+|[-*]", r"[2-6]\+|-"),
    column(r"\d{1,2}\+?|[-*]", r"[1-9]|[1-3][05]|[5-9]\+|-"),
)
_WARD, _DISCIPLINE = column(r"\d\+", r"[2-6]\+"), column(r"\d", r"\d")
_VALUES = re.compile(r'(?<![^ ])(?:\d|D(?=\d)|[-–*])(?:\d|D(?=\d)|[-–+*"]| (?=[-–\d*])){3,30}+')
_BANNER = re.compile(r"(?<![^ ])[A-Z][A-Z ’-]{2,40} $")
_WEAPONS = re.compile(r"W(?:EAPONS|eapons)")  # sought first, as a plain start is many times faster
_TABLE_KIND = re.compile(r"(RANGED|MELEE|Ranged|Melee) ?$")
_PROFILE = re.compile(rf"(?:{BATTLE_PROFILE}|{BATTLE_PROFILE.title()}) ?(?=Unit Size|Base size)|(?=Unit Size ?:)")
_MOST_STRAY_LINES = 3  # that hold a number
_FARTHEST_STATS = 6000  # characters above a card's first other landmark


class Mark(NamedTuple):
    kind: str
    start: int
    end: int


def find_stats(run: Run) -> tuple[int, int, tuple[str, ...]] | None:
    """The first values that can only be a card's characteristics, and where they stand."""
    for found in _VALUES.finditer(run.text):
        lines = (gap.end() for gap in BREAK.finditer(run.marked, *found.span()) if gap[0] in (LINE, BLANK))
        for start in (found.start(), *islice(lines, _MOST_STRAY_LINES)):
            if values := _stats(run.marked[start : found.end()]):
                return start, found.end(), values
    return None


def _stats(cells: str) -> tuple[str, ...] | None:
    if "+" not in cells and '"' not in cells and len(cells) <= 6:
        return None
    fitting = (readings(cells, (*_STATS, *extras)) for extras in ((), (_WARD,), (_WARD, _DISCIPLINE), (_DISCIPLINE,)))
    return next((values[0] for values in fitting if len(values) == 1), None)


@lru_cache(maxsize=1)  # as `read_words` is
def cards(page: Run) -> list[list[Mark]]:
    """Each card's landmarks."""
    if not any(sign in page.text for sign in CARD_SIGNS):
        return []
    found: list[list[Mark]] = [[]]
    for mark in sorted(
        [*_banners(page), *_tables(page), *_profiles(page), *_keywords(page)], key=lambda mark: mark.start
    ):
        if found[-1] and _starts_card(page, mark, found[-1]):
            found.append([])
        if not found[-1] or mark.start >= found[-1][-1].end + (mark.start == mark.end) * 2:
            found[-1].append(mark)
    whole: list[list[Mark]] = []
    for marks in filter(None, found):
        marks = _with_stats(page, marks, whole[-1][-1].end if whole else 0)
        whole += [marks] * (len(marks) > 1 or marks[0].kind != KEYWORD_MARK)
    return whole


def _starts_card(page: Run, mark: Mark, card: list[Mark]) -> bool:
    kinds = [earlier.kind for earlier in card]
    if KEYWORD_MARK in kinds or INDEX.search(page.text, card[-1].end, mark.start):
        return True
    return (
        kinds.count(BANNER) == 2 or set(kinds) != {BANNER}
        if mark.kind == BANNER
        else mark.kind in kinds and mark.start > card[-1].end + 2
    )


def _with_stats(page: Run, marks: list[Mark], earliest: int) -> list[Mark]:
    """They follow the name under the first banner. A dump that lost the banner starts with them."""
    first = marks[0]
    if first.kind == BANNER:
        run = page.cut(first.end, min(first.end + 400, marks[1].start if len(marks) > 1 else len(page.text)))
    else:
        run = page.cut(max(earliest, first.start - _FARTHEST_STATS), first.start)
    found = find_stats(run)
    if found is None or (first.kind != BANNER and not begins_anew(run, found[0]) and found[0] > 200):
        return marks
    return sorted([Mark(STATS, run.start + found[0], run.start + found[1]), *marks], key=lambda mark: mark.start)


def _banners(page: Run) -> Iterator[Mark]:
    for found in re.finditer(WARSCROLL, page.text):
        above = page.cut(max(0, found.start() - 44), found.start())
        lines = above.at_breaks()
        faction = _BANNER.search(f"{lines[-1].text} ") if lines else None
        if faction and not page.text[found.end() : found.end() + 1].isalpha():
            yield Mark(BANNER, lines[-1].start + faction.start(), found.end())


def _tables(page: Run) -> Iterator[Mark]:
    for found in _WEAPONS.finditer(page.text):
        kind = _TABLE_KIND.search(page.text, max(0, found.start() - 7), found.start())
        labels = TABLE.labels["ranged" if kind and kind[1][0] == "R" else "melee"]
        if kind and (end := header_end(page.text, found.end(), labels)):
            yield Mark(kind[1].lower(), kind.start(), end)


def _profiles(page: Run) -> Iterator[Mark]:
    if "Unit Size" in page.text or "Base size" in page.text:
        yield from (
            Mark(PROFILE, *found.span())
            for found in _PROFILE.finditer(page.text)
            if PROFILE_LABEL.match(page.text, found.end())
        )


def _keywords(page: Run) -> Iterator[Mark]:
    for found in KEYWORD_LINE.finditer(page.text):
        if are_a_units(found[1]):
            yield Mark(KEYWORD_MARK, *found.span())
        elif found[1].startswith(ALLIANCES):  # a converter that draws tables puts the label between the two lines
            above = page.cut(max(0, found.start() - 200), found.start()).at_breaks()[-1:]
            if above and above[0].text.isupper() and are_a_units(above[0].text):
                yield Mark(KEYWORD_MARK, above[0].start, found.end())
