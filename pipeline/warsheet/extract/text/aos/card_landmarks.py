"""Where the sections of an Age of Sigmar card start, in a dump, and what its tables can hold."""

import re
from collections.abc import Iterator
from itertools import islice

from warsheet.clean.ledger import Ledger
from warsheet.clean.words import BLANK, BREAK, LINE, Run
from warsheet.extract.text.aos.boxes import KEYWORD_LINE, are_a_units
from warsheet.extract.text.cards import Span
from warsheet.extract.text.cells import DICE, ROLL, column, readings
from warsheet.extract.text.spans import begins_anew
from warsheet.extract.text.weapons import SEE_BELOW, Kind, WeaponTable, header_end
from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.aos.headings import (
    BATTLE_PROFILE,
    RANGE_COLUMN,
    WARSCROLL,
    WEAPON_COLUMNS,
)
from warsheet.games.aos.vocabulary import WEAPON_ABILITY_START

_ATTACKS = column(ROLL, rf"{DICE}|[1-9]|[1-4]\d")
_SKILL = column(r"\d\+?\*?|N/A|[-–*]", r"[2-6]\+|[-*]")
_SEE_BELOW = column(SEE_BELOW, SEE_BELOW)
_RANGE = column(r'(?:\d{1,3}(?:-\d{1,3})?|\d?D\d)"|N/A|\d\d', r'(?:[1-9]\d?"?-)?[1-9]\d?"')
_MELEE = (
    (_ATTACKS, _SKILL, _SKILL, column(r"\d|[-–*]", r"[1-5]|[-*]"), column(ROLL, rf"{DICE}|[1-9]|1\d|\*")),
    *((_ATTACKS, *[_SKILL] * skills, _SEE_BELOW) for skills in range(3)),
)
TABLE = WeaponTable(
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
_TABLES = {kind: re.compile(rf"{kind} ?weapons") for kind in TABLE.labels}  # searched in lower case
_FIRST_LABELS = (re.compile("Unit Size ?:"), re.compile("Base size ?:"))
_PROFILE_HEADING = re.compile(rf"(?:{BATTLE_PROFILE}|{BATTLE_PROFILE.title()}) ?$")
_MOST_STRAY_LINES = 3  # that hold a number
_FARTHEST_STATS = 6000  # characters above a card's first other landmark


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


def stats_under_banner(page: Run, banner_end: int, limit: int) -> Span | None:
    """Where the characteristics stand. They have no labels, but they follow the name."""
    run = page.cut(banner_end, min(banner_end + 400, limit))
    found = find_stats(run)
    return found and (run.start + found[0], run.start + found[1])


def stats_above(page: Run, earliest: int, first_landmark: int) -> Span | None:
    """Where the characteristics stand, with which a card that lost its banner starts."""
    run = page.cut(max(earliest, first_landmark - _FARTHEST_STATS), first_landmark)
    found = find_stats(run)
    if found is None or (not begins_anew(run, found[0]) and found[0] > 200):
        return None
    return run.start + found[0], run.start + found[1]


def banners(ledger: Ledger) -> Iterator[Span]:
    page = ledger.words
    for found in re.finditer(WARSCROLL, page.text):
        lines = page.cut(max(0, found.start() - 44), found.start()).at_breaks()
        faction = _BANNER.search(f"{lines[-1].text} ") if lines else None
        if faction and not page.text[found.end() : found.end() + 1].isalpha():
            yield lines[-1].start + faction.start(), found.end()


def weapon_headers(kind: Kind, ledger: Ledger) -> Iterator[Span]:
    text = ledger.words.text
    for found in _TABLES[kind].finditer(ledger.lower_case):
        if text[found.start()].isupper() and (end := header_end(text, found.end(), TABLE.labels[kind])):
            yield found.start(), end


def battle_profiles(ledger: Ledger) -> Iterator[Span]:
    """The heading before a profile's first label. Where it is lost, the unit's size starts the profile."""
    text = ledger.words.text
    for label in (label for pattern in _FIRST_LABELS for label in pattern.finditer(text)):
        if heading := _PROFILE_HEADING.search(text, max(0, label.start() - 20), label.start()):
            yield heading.span()
        elif label.re is _FIRST_LABELS[0]:
            yield label.start(), label.start()


def keyword_lines(ledger: Ledger) -> Iterator[Span]:
    page = ledger.words
    for found in KEYWORD_LINE.finditer(page.text):
        if are_a_units(found[1]):
            yield found.span()
        elif found[1].startswith(ALLIANCES):  # w3m puts the label between the two lines
            above = page.cut(max(0, found.start() - 200), found.start()).at_breaks()[-1:]
            if above and above[0].text.isupper() and are_a_units(above[0].text):
                yield above[0].start, found.end()
