"""The head of an enhancement or a detachment rule: its name, any cost, and "… Detachment"."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from warsheet.clean.words import BREAKS, BULLETS, WEAK, Run, around
from warsheet.extract.text.landmarks import Head
from warsheet.extract.text.spans import begins_anew, title_starts, word_at, word_before
from warsheet.games.keywords import ROLES
from warsheet.games.wh40k.chapters import DETACHMENT_SUFFIX, PARTS
from warsheet.games.wh40k.headings import BEARER_SIGN
from warsheet.games.wh40k.naming import enhancement_name_parts
from warsheet.games.wording import JOINING, RULE_OPENERS
from warsheet.names import SMALL_WORDS, fold

_DETACHMENT = re.compile(r" Detachment(?= (?!Rules?\b|Points?\b|Abilit)[A-Z‘’\[\d]| (?:unit|model)s? |$)")
_POINTS = re.compile(r" ?pts\b")
_COST = re.compile(r"(?:^| )\+?(\d{1,3})$")
_PRICED = re.compile(r"(?:^| )\+?(\d{1,3}) ?pts$")
_AFTER_COST = re.compile(r"\d ?pts (?=[^.]{1,60}$)")
_LONGEST_HEAD = 240


class Evidence(NamedTuple):
    """What the page says elsewhere of these names."""

    detachments: frozenset[str] = frozenset()  # folded, from the stratagems' type lines
    filters: str = ""  # its filter box, folded
    page: str = ""
    listed: frozenset[str] = frozenset()  # the entries of the lists under its cards, folded
    run_on: str = ""  # likewise, of lists that lost their breaks: any of their words can start or end an entry

    def names_detachment(self, name: str) -> bool:
        return fold(name) in self.detachments or (len(name) > 5 and fold(name) in self.filters)

    def lists(self, name: str) -> bool:
        spelt = fold(enhancement_name_parts(name)[0])
        return spelt in self.listed or (len(spelt) > 3 and spelt in self.run_on)


def detachment_heads(run: Run, evidence: Evidence) -> Iterator[Head]:
    for found in _DETACHMENT.finditer(run.text):
        above = run.cut(max(0, found.start() - _LONGEST_HEAD), found.start())
        start = _detachment_start(above, evidence)
        if start is None:
            yield from _unparted(run, above, found.end())
            continue
        before = above.cut(0, start)
        priced = _PRICED.search(before.text)
        opening = run.text[found.end() : found.end() + 900]
        name = _name(before.cut(0, priced.start()) if priced else before, evidence, bool(priced), opening)
        if name or priced or begins_anew(above, start) or not word_before(above.text, start).islower():
            first = name.start if name else before.start + priced.start() if priced else above.start + start
            head = run.cut(first - run.start, found.end())
            yield Head("detachment rule", head, name and name.text, priced and priced[1], above.text[start:])


def _unparted(run: Run, above: Run, end: int) -> Iterator[Head]:
    """A head whose two names nothing parts. It still ends the rule above."""
    first = title_starts(above, len(above.text))[-1:]
    if first and begins_anew(above, first[0]) and word_at(above.text, first[0]) not in RULE_OPENERS:
        yield Head("detachment rule", run.cut(above.start + first[0] - run.start, end))


def priced_heads(run: Run) -> Iterator[Head]:
    """The heads of a faction page's enhancements: a name and a cost, with no line for the detachment."""
    for found in _POINTS.finditer(run.text):
        above = run.cut(max(0, found.start() - _LONGEST_HEAD), found.start())
        cost = _COST.search(above.text)
        name = cost and _name(above.cut(0, cost.start()), Evidence(), True, "")
        if cost and name and name.text.rpartition(" ")[2] in SMALL_WORDS:  # "Up to 500 pts"
            continue
        if cost and name and not run.text[found.end() + 1 : found.end() + 2].islower():
            yield Head("enhancement", run.cut(name.start - run.start, found.end()), name.text, cost[1])


def _detachment_start(above: Run, evidence: Evidence) -> int | None:
    text = above.text
    starts = title_starts(above, len(text))
    if cost := _AFTER_COST.search(text):
        return cost.end() if cost.end() in starts else None
    # No detachment's name spans a break.
    limit = next((n for n, start in enumerate(starts) if above.gap_before(start) in BREAKS), len(starts))
    starts = starts[: limit + 1]
    if not starts:
        return None
    known = [start for start in starts if evidence.names_detachment(text[start:])]
    first = starts[-1]
    is_marked = above.gap_before(first) in BREAKS and word_before(text, first) not in JOINING
    is_marked = is_marked and word_at(text, first) not in RULE_OPENERS - {"The"}
    # The filter box lists one name after another, so it also holds the last word of the one before.
    best = max(known, key=lambda start: _support(above, start, evidence), default=None)
    if best is None or first in known:
        return first if is_marked else best
    # A line is one name, unless it starts with that of a listed rule, or w3m wrapped it before a known detachment.
    is_parted = _support(above, best, evidence)[1] or above.gap_before(best) == WEAK
    return first if is_marked and not is_parted else best


def _support(above: Run, start: int, evidence: Evidence) -> tuple[bool, int, int]:
    """How well the page bears out a detachment whose name starts here: by a type line, or the listed name before it."""
    before = above.cut(0, start)
    names = (before.text[first:] for first in title_starts(before, len(before.text)))
    longest = max((len(name) for name in names if evidence.lists(name)), default=0)
    return fold(above.text[start:]) in evidence.detachments, longest, -start


def _name(above: Run, evidence: Evidence, priced: bool, opening: str) -> Run | None:
    """The name above a detachment's line. If it is lost, the end of the rule before stands there, and is none."""
    text = above.text
    starts = title_starts(above, len(text))
    whole = [
        start for start in starts if word_before(text, start) not in SMALL_WORDS or above.gap_before(start) in BREAKS
    ]
    if listed := [start for start in whole if evidence.lists(text[start:])]:
        return above.cut(listed[-1])
    start = _unlisted_start(above, starts, whole, evidence.page)
    if start is None or fold(text[start:]) in ROLES or text[-1].isdigit() or text.endswith(DETACHMENT_SUFFIX):
        return None
    # The lists would have had an enhancement's name.
    is_doubtful = (evidence.listed or evidence.run_on) and (BEARER_SIGN.search(opening) or text[start:].isupper())
    return None if not priced and (is_doubtful or above.gap_before(start) in BULLETS) else above.cut(start)


def _unlisted_start(above: Run, starts: list[int], whole: list[int], page: str) -> int | None:
    """Where an unlisted name starts: after a part's heading, a break or a sentence, or as it is spelt elsewhere."""
    text = above.text
    parts = (start for start in starts if fold(word_before(text, start)) in PARTS)
    marked = (start for start in starts if above.gap_before(start) in BREAKS and text[start:] != "UPGRADE")
    closed = (start for start in starts[-1:] if word_before(text, start)[-1:] in ("", ".", ")", "’"))
    mentioned = (start for start in reversed(whole) if _is_mentioned(text[start:], around(page, above.start)))
    return next(chain(parts, marked, closed, mentioned), None)


def _is_mentioned(name: str, page: str) -> bool:
    """A rule that no card lists has a tooltip because another rule names it."""
    return " " in name and bool(re.search(rf"{re.escape(name)}(?:[.,)]| [a-z]{{3}}| Detachment rule)", page))
