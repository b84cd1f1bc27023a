"""Read one text's restrictions by a game's table of wordings."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from warsheet.derive.keywords.clauses import EVERY_UNIT, NO_UNIT, Units, having, lost_words
from warsheet.derive.keywords.grants import NO_GRANTS, Grants
from warsheet.derive.keywords.phrases import EXCLUSION, NOUN, RUN, described, excluding
from warsheet.derive.keywords.runs import Keywords
from warsheet.derive.restrictions.sentences import ListingSentence, sentences
from warsheet.model.restrictions import Restriction
from warsheet.names import stem

Fields: TypeAlias = dict[str, Any]  # of a `Restriction`, with `Units` in place of each keyword test

_FILLER = re.compile(
    rf" {NOUN}|^(?:any other|other|any|an?|(?-i:the)|one|friendly) (?:friendly )?| from your army", re.IGNORECASE
)
_RUN = re.compile(RUN)


@dataclass
class RestrictionReading:
    """The text being read: whose it is, and what its sentences have said so far."""

    text: str
    keywords: Keywords
    lossy: bool
    unit: str | None = None  # the name of the card that it stands on
    detachment: str | None = None  # the id of the detachment whose rule it is
    grants: Grants = NO_GRANTS
    sentence: ListingSentence = field(default_factory=lambda: ListingSentence("", ""))
    conditions: Fields = field(default_factory=dict)  # those of an earlier sentence that govern the rest
    found: list[Fields] = field(default_factory=list)

    def units(self, words: str) -> Units:
        """The units in "any Fen Walker or Newt units (excluding Epic Heroes)"."""
        exception = EXCLUSION.search(words)
        run = _FILLER.sub("", EXCLUSION.sub("", words))
        return described(run, self.keywords) & excluding(exception and exception["excluded"], self.keywords)

    def listed(self) -> Units:
        """The units in the sentence's list. Each entry is one name or keyword, whether the dataset has it or not."""
        # Shortest first, not as printed, so that a dataset without text holds no run of the publisher's words.
        names = [[_FILLER.sub("", item).upper()] for item in sorted(self.sentence.items, key=len)]
        return having(names) if names else EVERY_UNIT.in_doubt("its list is missing")

    def of_kind(self, kind: str) -> Units:
        """The units of this text's earlier restrictions of one kind, to which "such units" refers."""
        units = NO_UNIT
        for fields in self.found:
            if fields.get("kind") == kind:
                units |= fields["units"]
        return units if units.clauses else EVERY_UNIT.in_doubt("the units that it refers to are not known")


class Wording(NamedTuple):
    """A whole sentence, and the restrictions that it gives."""

    pattern: re.Pattern[str]
    read: Callable[[re.Match[str], RestrictionReading], Sequence[Fields]]


class Opening(NamedTuple):
    """The start of a sentence, and the conditions that it sets."""

    pattern: re.Pattern[str]
    read: Callable[[re.Match[str], RestrictionReading], Fields]


class Grammar(NamedTuple):
    sign: re.Pattern[str]  # a sentence with these words is about mustering, and is reported if no wording fits
    wordings: Sequence[Wording]
    openings: Sequence[Opening] = ()


def wording(pattern: str, read: Callable[[re.Match[str], RestrictionReading], Sequence[Fields]]) -> Wording:
    return Wording(re.compile(pattern, re.IGNORECASE), read)


def opening(pattern: str, read: Callable[[re.Match[str], RestrictionReading], Fields]) -> Opening:
    return Opening(re.compile(rf"{pattern}(?:,? (?:then )?|$)", re.IGNORECASE), read)


def read_restrictions(grammar: Grammar, reading: RestrictionReading) -> list[Restriction]:
    if not grammar.sign.search(reading.text):
        return []
    for sentence in sentences(reading.text):
        reading.sentence = sentence
        if grammar.sign.search(reading.sentence.text):
            said = _read_sentence(grammar, reading)
            reading.found += [{"text": reading.sentence.printed} | fields for fields in said]
    return [_restriction(fields, reading.lossy) for fields in reading.found]


def _read_sentence(grammar: Grammar, reading: RestrictionReading) -> list[Fields]:
    text, conditions = reading.sentence.text, dict(reading.conditions)
    for start in grammar.openings:
        if found := start.pattern.match(text):
            conditions |= start.read(found, reading)
            text = text[found.end() :]
    if not text:  # "If your army includes one or more … units:"
        reading.conditions = conditions
        return []
    for one in grammar.wordings:
        if found := one.pattern.fullmatch(text):
            return [conditions | fields for fields in one.read(found, reading)]
    mentioned = [[keyword] for keyword in _keywords_in(text, reading.keywords)]
    return [conditions | {"units": having(mentioned) if mentioned and not reading.unit else None}]


def _keywords_in(text: str, keywords: Keywords) -> Iterator[str]:
    """The known keywords in a sentence that is not understood, which tell the units that it could concern."""
    for run in _RUN.findall(text):
        for way in keywords.alternatives(run).ways:
            yield from (keyword for keyword in way if stem(keyword) in keywords.known)


def _restriction(fields: Fields, lossy: bool) -> Restriction:
    tests = {name: units for name, units in fields.items() if isinstance(units, Units)}
    lacks = _lacks(fields, tests)
    status = "unparsed" if "kind" not in fields else "partial" if lacks else "parsed"
    tested = {name: units.test(lossy) for name, units in tests.items()}
    return Restriction.model_validate(fields | tested | {"status": status, "lacks": lacks})


def _lacks(fields: Fields, tests: dict[str, Units]) -> str | None:
    if "kind" not in fields:
        return "its wording is not known"
    if not all(units.clauses for units in tests.values()):
        return "no unit can fit it"
    reasons = (lost_words(fields["text"]), *(units.lacks for units in tests.values()), fields.get("lacks"))
    return next(filter(None, reasons), None)
