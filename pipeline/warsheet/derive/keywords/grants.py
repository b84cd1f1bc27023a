"""What a detachment's rules settle before the battle: its chapter, its tags, and the keywords that units gain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from warsheet.derive.keywords.clauses import NO_UNIT, Units, clause, lacking, unread
from warsheet.derive.keywords.phrases import EXCLUSION, NOUN, RUN, excluding, one_line, phrase_at
from warsheet.derive.keywords.runs import NO_KEYWORDS, Keywords
from warsheet.games.wh40k.factions import CHAPTER_PARENT
from warsheet.model.base import KeywordClause
from warsheet.names import stem
from warsheet.normalise.values import COUNT

_CHAPTER = re.compile(
    rf"Your army can include (?:(?i:{CHAPTER_PARENT}) )?(?P<chapter>{RUN}) units, but it cannot include "
    r"[^.]{0,60}any other Chapter"
)
_TAGS = re.compile(rf"This detachment has the (?P<tags>{RUN}) tags? and cannot be taken with", re.IGNORECASE)
_AND = re.compile(r",? and |[,.;] ")
_CAPITALS = r"[A-Z][A-Z’ -]{2,60}"
# 11th edition says only "have WAGON.", or lists such keywords beneath "have:".
_GAIN = re.compile(rf" (?:to gain|gains?|have) (?:the (?P<named>{RUN}) keywords?\b|(?P<bare>{_CAPITALS})(?=\.))")
_LISTED_GAINS = re.compile(rf" have:(?P<items>(?:\s+- {_CAPITALS}\.){{1,6}})")
_SENTENCE_START = re.compile(r"(?:^|\. )(?:- )?(?:If you select this Detachment, )?(?:Friendly )?")
_SELECTION = re.compile(
    rf"(?:Muster Armies step|mustering your army), (?:you can )?select (?:up to )?(?:one or more|{COUNT}) "
)
_SELECTED = re.compile(rf"|\. (?:The selected|Until the end of the battle, those) {NOUN}")
_MARKS = re.compile(
    rf"when you select an? (?P<run>{RUN}) unit [^,.]{{1,40}}, if that unit is not an? (?P<but>{RUN}) and "
    r"[^,.]{1,80}, you must select one [^:]{1,80}: (?P<marks>[A-Z ,.;]{1,200})\.(?: |$)"
)


class Grant(NamedTuple):
    keyword: str
    units: Units  # those that gain it, or can be chosen to
    is_pick: bool = False  # one of several that exclude each other, so a test cannot tell that a unit has it


@dataclass(frozen=True)
class Grants:
    """What a keyword test needs to know of its army: the keywords that units gain, and those that only heroes have."""

    gains: tuple[Grant, ...] = ()
    heroes: frozenset[str] = frozenset()  # the stems of keywords that no unit but an EPIC HERO has

    def names_hero(self, one: KeywordClause) -> bool:
        return not self.heroes.isdisjoint(map(stem, one.all_of)) or (
            bool(one.any_of) and self.heroes.issuperset(map(stem, one.any_of))
        )

    def widen(self, units: Units) -> Units:
        """These units, and those whose datasheet lacks a wanted keyword that they can gain.

        The last grant comes first, since it can build on an earlier one: some TANK ACE units gain CHARACTER.
        """
        for grant in reversed(self.gains):
            for one in units.clauses:
                if rest := _without(one, grant.keyword):
                    lacks = f"the player chooses which units gain {grant.keyword}" if grant.is_pick else None
                    units |= Units((rest,), lacks) & grant.units
        return units


NO_GRANTS = Grants()


def _without(one: KeywordClause, keyword: str) -> KeywordClause | None:
    """What a clause still asks of a unit that has this keyword. None if it does not ask for it."""
    if stem(keyword) in map(stem, one.all_of):
        return clause([other for other in one.all_of if stem(other) != stem(keyword)], one.any_of, one.none_of)
    return clause(one.all_of, (), one.none_of) if stem(keyword) in map(stem, one.any_of) else None


def chapter_of(rules: str) -> str | None:
    found = _CHAPTER.search(rules)
    return found["chapter"].upper() if found else None


def exclusive_tags(rules: str) -> list[str]:
    return sorted({tag.upper() for found in _TAGS.finditer(rules) for tag in _AND.split(found["tags"])})


def gained_keywords(rules: str) -> set[str]:
    """The keywords that these rules let units gain. They must be known before `grants` can read who gains them."""
    return {grant.keyword for grant in grants(rules, NO_KEYWORDS)}


def grants(rules: str, keywords: Keywords) -> Iterator[Grant]:
    """The keywords that units gain for the whole battle, in printed order."""
    for line in map(one_line, _LISTED_GAINS.sub(_as_one_sentence, rules).split("\n")):
        for gain in _GAIN.finditer(line):
            if units := _gainers(line, gain, keywords):
                late = EXCLUSION.match(line, gain.end())
                units &= excluding(late and late["excluded"], keywords)
                yield from (Grant(keyword.upper(), units) for keyword in _AND.split(gain["named"] or gain["bare"]))
        if found := _MARKS.search(line):
            marks = _AND.split(found["marks"])
            phrase = phrase_at(line, found.start("run"), keywords)
            unmarked = excluding(found["but"], keywords) & lacking([[mark] for mark in marks])
            yield from (Grant(mark, (phrase.units if phrase else NO_UNIT) & unmarked, True) for mark in marks)


def _as_one_sentence(listed: re.Match[str]) -> str:
    keywords = (item.strip(" -.") for item in listed["items"].splitlines())
    return f" have the {' and '.join(filter(None, keywords))} keywords."


def _gainers(line: str, gain: re.Match[str], keywords: Keywords) -> Units | None:
    """The units that gain a keyword: the sentence's subject, or those selected for it. None for a gain in battle."""
    if line.startswith(" while", gain.end()):
        return None
    for opening in (*_SELECTION.finditer(line, 0, gain.start()), *_SENTENCE_START.finditer(line, 0, gain.start())):
        phrase = phrase_at(line, opening.end(), keywords)
        if phrase and phrase.run and phrase.noun and phrase.end <= gain.start():
            between = line[phrase.end : gain.start()]
            if _SELECTED.fullmatch(between):
                return phrase.units
            if between.startswith(" that ") and "." not in between:  # "that have a Wounds characteristic of 14+"
                return phrase.units.in_doubt(unread(between))
    return None
