"""Find the headings of a 40k card's sections that are no landmarks, since any words can head one."""

import re

from warsheet.clean.paragraphs import is_closed
from warsheet.clean.words import BREAKS, BULLETS, CELL, SHRED, WEAK, Run
from warsheet.extract.text.spans import has_prose, word_at, word_before
from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.games.wh40k.headings import LEADER, LIST_SECTIONS, SUPPORT, TRANSPORT, UNIT_COST, UNIT_LIST
from warsheet.games.wording import JOINING, NAMED, OPENERS
from warsheet.names import fold

# A section's heading can be any words in capitals: ORDERS, LONER. The usual ones may be in title case.
_NEXT_WORD = rf",?[ {WEAK}{SHRED}](?!A\s[a-z])[‘’(]?[A-Z][A-Z’!)-]*+(?![a-z])"
_HEADING = re.compile(
    rf"(?<!\S)(?:{LEADER}|[‘’]?[A-Z][A-Z’!-]*+(?:{_NEXT_WORD})*+(?<=[A-Z!)]{{2}})"
    rf"|{LEADER.title()}|{SUPPORT.title()}|{TRANSPORT.title()})(?=\s[A-Z‘’\d*])"
)
_KEYWORDS = frozenset(map(fold, (*SHARED_KEYWORDS, *FACTION_KEYWORDS))) - {fold(TRANSPORT)}


def section_headings(run: Run) -> list[re.Match[str]]:
    return [found for found in _HEADING.finditer(run.marked) if _is_heading(run, found)]


def first_heading(run: Run) -> int | None:
    return next((found.start() for found in section_headings(run)), None)


def _is_heading(run: Run, found: re.Match[str]) -> bool:
    text, (start, end) = run.text, found.span()
    before, is_alone = word_before(text, start), {run.gap_before(start), run.gap_after(end)} <= BREAKS
    if (found[0].upper() in LIST_SECTIONS and UNIT_LIST.match(text, end + 1)) or (found[0] == LEADER and is_alone):
        return True
    if _is_something_else(run, found, before):
        return False
    if not found[0].isupper():
        return is_alone and (is_closed(before) or before.isdigit()) and not before.endswith(":")
    if word_at(text, end + 1) in OPENERS and has_prose(text, end):
        is_listed_unit = before.endswith(":") and UNIT_LIST.search(text, 0, start)
        return not is_listed_unit or run.gap_after(end) in BREAKS
    is_listing = run.gap_after(end) in BULLETS or bool(NAMED.match(text, end + 1))
    return _is_end(before) and (is_listing or (is_alone and has_prose(text, end)))


def _is_end(word: str) -> bool:
    return not word or word[-1].isdigit() or (is_closed(word) and not word.endswith(":"))


def _is_something_else(run: Run, found: re.Match[str], before: str) -> bool:
    """Whether words in capitals are a keyword, or part of a sentence, a table or a list."""
    lead, tail = run.gap_before(found.start()), run.gap_after(found.end())
    if before in JOINING or before.endswith((",", "–", "’s")) or lead in BULLETS:
        return True
    if tail == CELL or (lead == CELL and not before.isdigit()):
        return True
    return len(found[0]) < 4 or fold(found[0]) in _KEYWORDS or bool(UNIT_COST.match(run.text, found.start()))
