"""Who fits into a transport."""

import re

from warsheet.derive.keywords.clauses import EVERY_UNIT, NO_UNIT, Units, lost_words, unread
from warsheet.derive.keywords.phrases import NOUN, RUN, excluding, one_line, phrase_at
from warsheet.derive.keywords.runs import Keywords
from warsheet.model.wh40k import Bulk, Transport
from warsheet.normalise.datasheet import CAPACITY

_SENTENCE_END = re.compile(r"\.(?: |$)")
_BARRED = re.compile(r"(?:It|This model) cannot transport (?P<who>[^(]+?)(?P<exception> \(.*)?")
_ONLY = re.compile(r"It can only transport |from the following units: ")
_BULK = re.compile(
    rf"(?:Each |The | and each )?(?P<who>{RUN}(?: model and {RUN})?)(?: {NOUN})? takes (?:up )?the space of "
    r"(?P<space>\d{1,2}) models"
)


def transport(text: str | None, lossy: bool, keywords: Keywords) -> Transport:
    """A transport's capacity and passengers, from its first paragraph. Later ones tell how to split a unit."""
    found = CAPACITY.search(text or "")
    if not text or not found:
        return Transport(capacity=None, text=text)
    first, *others = _SENTENCE_END.split(one_line(text[found.end() :].partition("\n")[0]))
    units = _carried(first, keywords).in_doubt(lost_words(text))
    bulky: list[Bulk] = []
    for sentence in filter(None, others):
        if sizes := _sizes(sentence, keywords):
            bulky += sizes
        else:
            units &= _limit(sentence, keywords)
    return Transport(capacity=int(found[1]), text=text, passengers=units.test(lossy), bulky=bulky)


def _carried(words: str, keywords: Keywords) -> Units:
    """The units named after the capacity. More words, as in "and 1 Dreadnought model", leave them in doubt."""
    listed = _ONLY.search(words)
    phrase = phrase_at(words, listed.end() if listed else 0, keywords)
    return phrase.units.in_doubt(unread(words[phrase.end :])) if phrase else NO_UNIT


def _sizes(sentence: str, keywords: Keywords) -> list[Bulk]:
    """The models that count as several. Empty unless the whole sentence is about such models."""
    if _BULK.sub("", sentence):
        return []
    sizes = []
    for found in _BULK.finditer(sentence):
        ways = keywords.alternatives(found["who"].replace(" model and ", " and ")).ways
        if any(len(way) != 1 for way in ways):
            return []
        sizes.append(Bulk(keywords=[way[0] for way in ways], space=int(found["space"])))
    return sizes


def _limit(sentence: str, keywords: Keywords) -> Units:
    if barred := _BARRED.fullmatch(sentence):
        return excluding(barred["who"], keywords).in_doubt(unread(barred["exception"]))
    return _carried(sentence, keywords) if _ONLY.match(sentence) else EVERY_UNIT.in_doubt(unread(sentence))
