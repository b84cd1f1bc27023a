"""Which units a stratagem can target, and who can bear an enhancement, as a test on keywords."""

import re
from functools import lru_cache

from warsheet.derive.keywords.clauses import EVERY_UNIT, NO_UNIT, Units, having, lacking, lost_words, unread
from warsheet.derive.keywords.grants import NO_GRANTS, Grants
from warsheet.derive.keywords.phrases import EXCLUSION, NOUN, RUN, Phrase, described, excluding, one_line, phrase_at
from warsheet.derive.keywords.runs import Keywords
from warsheet.games.wh40k.vocabulary import CHARACTER, EPIC_HERO, INFANTRY, TRANSPORT
from warsheet.model.base import KeywordTest
from warsheet.names import stem, words
from warsheet.normalise.values import COUNT

_DETERMINER = (
    rf"(?i:{COUNT} or more|(?:either )?(?:up to )?{COUNT}|any number of|that|those|the|an?|each|your army’s|your|all)"
    r"(?: of (?:your|those|the))? "
)
_TARGET = re.compile(
    rf"(?:^(?:Select )?|,? (?:or|and|and/or) |, |\b(?:also target|[Ss]elect) ){_DETERMINER}|^(?=[A-Z]{{3}})"
)
_MENTION = re.compile(r"\b(?:an?|one|your|more) (?!models? in )")
_REFERS_BACK = re.compile(r"(?:That|Those|One of those) |[^,.]{1,80} model in that unit")
_OTHER_UNIT = re.compile(rf"\b(?:{NOUN}|markers?\b)")
_RESTRICTION = re.compile(
    rf"You cannot (?:target|select) (?:an? )?(?P<never>{RUN})(?: {NOUN})?(?: with this| as the target| for|\.)"
    rf"|[Yy]ou can only select an? (?P<unless>{RUN})(?: unit)?(?: from your army)? if it is an? (?P<also>{RUN})"
    r"(?: unit)?[.)]"
)
# What hangs on the datasheet, yet not on its keywords. What hangs on the state of the game limits no unit for good.
_BEYOND_KEYWORDS = re.compile(
    r"\b(?:with|has|have) the [A-Z][\w -]{1,40} ability|\bability of an? |\bWounds characteristic"
    r"|\bequipped with|\beligible to shoot"
)
_EMBARKS = re.compile(r"\bdisembark|\bable to embark")
_WILL_EMBARK = re.compile(r"\b(?:it|your unit) can embark within", re.IGNORECASE)
_NO_UNIT_OF_YOURS = re.compile(r"(?:That|One) enemy unit\.?|Select one of those [A-Za-z ]{1,40} markers\.?")
_BEARER = re.compile(r"(?:^|(?<=\. ))\(?")
_ONLY = re.compile(r"\)?(?P<more> [^.:]{1,80}?)?? onl?y\b")  # "(HERO ony)" is printed too
_GIVEN = re.compile(r"\b(?:can (?:only )?be given|and give it) to (?:an? )?")
_GIVEN_END = re.compile(r"(?: on your army roster)?(?:\.|$)")
_WITH_KEYWORD = re.compile(rf" with the (?P<run>{RUN}) keyword")


def target_test(
    when: str | None,
    target: str | None,
    restrictions: str | None,
    lossy: bool,
    keywords: Keywords,
    grants: Grants = NO_GRANTS,
    effect: str | None = None,
) -> KeywordTest | None:
    """The test for the units of yours that a stratagem can target. Each phrase that names some is a way to pass."""
    text = one_line(target)
    sources = [target, restrictions]
    targets = list(_targets(text, keywords))
    if not targets and _NO_UNIT_OF_YOURS.fullmatch(text):
        return KeywordTest(clauses=[], status="parsed", lossy=lossy)
    if targets and _REFERS_BACK.match(text):
        targets[0] = _referent(one_line(when), text, keywords) & targets[0]
        sources.append(when)
    units = NO_UNIT
    for one in targets:
        units |= one
    for found in _RESTRICTION.finditer(f"{text} {one_line(restrictions)}"):
        units &= _allowed(found, keywords)
    lacks = lost_words(*sources) or _asked_of_datasheet(text) or _needs_transport(units, sources, effect)
    return grants.widen(units).in_doubt(lacks).test(lossy)


def _needs_transport(units: Units, sources: list[str | None], effect: str | None) -> str | None:
    """The reason for doubt where a target must embark. INFANTRY can, but of other units only some."""
    if all({INFANTRY, TRANSPORT} & {*one.all_of} for one in units.clauses):
        return None
    embarks = _EMBARKS.search(" ".join(filter(None, sources))) or _WILL_EMBARK.search(effect or "")
    return "keywords do not tell which units can embark" if embarks else None


def _asked_of_datasheet(text: str) -> str | None:
    found = _BEYOND_KEYWORDS.search(text)
    return unread(found and text[found.start() :].partition(".")[0])


@lru_cache(maxsize=2048)
def _targets(text: str, keywords: Keywords) -> tuple[Units, ...]:
    phrases: list[tuple[int, Phrase]] = []
    for found in _TARGET.finditer(text):
        is_free = not phrases or found.start() >= phrases[-1][1].end
        phrase = phrase_at(text, found.end(), keywords) if is_free else None
        if phrase and _is_target(phrase, text, found):
            phrases.append((found.start(), phrase))
    ends = [*(start for start, _ in phrases[1:]), len(text)]
    return tuple(
        phrase.units & _late_exclusion(text[phrase.end : end], keywords)
        for (_, phrase), end in zip(phrases, ends, strict=False)
    )


def _is_target(phrase: Phrase, text: str, opening: re.Match[str]) -> bool:
    """Whether a phrase names a target. "A unit" in a later clause does not, nor does "one Cult Ambush marker"."""
    if not phrase.noun and _OTHER_UNIT.match(text, phrase.end + 1):
        return False
    is_restricted = text.endswith(("only ", "cannot "), 0, opening.start())
    return not opening.start() or (bool(phrase.run or phrase.own) and not is_restricted)


def _late_exclusion(rest: str, keywords: Keywords) -> Units:
    """The units that a later "(excluding AIRCRAFT)" leaves. It limits the target unless other units come between."""
    found = EXCLUSION.search(rest)
    if not found:
        return EVERY_UNIT
    between = rest[: found.start()]
    if excluding(found["excluded"], keywords) == EVERY_UNIT:
        return EVERY_UNIT
    if _OTHER_UNIT.search(between):
        return EVERY_UNIT if "enemy" in between or "marker" in between else EVERY_UNIT.in_doubt(unread(found[0]))
    return excluding(found["excluded"], keywords)


def _referent(when: str, target: str, keywords: Keywords) -> Units:
    """The unit that the WHEN text describes in full, where the target is only "That INFANTRY unit"."""
    opening = _TARGET.match(target)
    short = phrase_at(target, opening.end(), keywords) if opening else None
    wanted = set(map(stem, words(short.run))) if short else set()
    for found in _MENTION.finditer(when):
        phrase = phrase_at(when, found.end(), keywords)
        if phrase and phrase.noun and wanted <= set(map(stem, words(phrase.run))):
            return phrase.units.in_doubt(_asked_of_datasheet(when[phrase.end :]))
    return EVERY_UNIT


def _allowed(restriction: re.Match[str], keywords: Keywords) -> Units:
    """The units that a restriction leaves: those without its keywords, and those with the keywords it excepts."""
    units = excluding(restriction["never"] or restriction["unless"], keywords)
    return units | described(restriction["also"], keywords) if restriction["also"] else units


def bearer_test(text: str | None, lossy: bool, keywords: Keywords) -> KeywordTest | None:
    """Who can bear an Age of Sigmar enhancement, from the line above its list. Partial if that names no keyword."""
    if not text:
        return None
    named = _bearers(text, keywords)
    return (named[0] if named else EVERY_UNIT.in_doubt(unread(text))).in_doubt(lost_words(text)).test(lossy)


def enhancement_test(
    text: str | None, upgrade: bool | None, lossy: bool, keywords: Keywords, grants: Grants = NO_GRANTS
) -> KeywordTest | None:
    """Who can bear a 40k enhancement, by "ORKS model only" and the core rules: only a CHARACTER, and no EPIC HERO.

    An upgrade needs no CHARACTER. An enhancement for a "unit" stands outside both limits, as Corsair ones do.
    """
    if not text:
        return None
    # A text need not name a bearer. A dump drops the faction's keyword, and may leave "model only."
    limit, only, _ = text[:200].partition(" only.")
    units, noun = _bearers(text, keywords) or (EVERY_UNIT.in_doubt(unread(limit if only and not lossy else None)), "")
    if upgrade:
        units = _without_heroes(units, grants)
    elif not noun.startswith("unit"):
        units = _without_heroes(units, grants) & having([[CHARACTER]])
    return grants.widen(units).in_doubt(lost_words(text)).test(lossy)


def _without_heroes(named: Units, grants: Grants) -> Units:
    """These units less EPIC HEROES, but for any that the enhancement names."""
    units = NO_UNIT.in_doubt(named.lacks)
    for one in named.clauses:
        units |= Units((one,)) & (EVERY_UNIT if grants.names_hero(one) else lacking([[EPIC_HERO]]))
    return units


def _bearers(text: str, keywords: Keywords) -> tuple[Units, str] | None:
    """The units that stand before "only" at the start of a sentence or after "given to", and the noun for them."""
    line = one_line(text)
    for sentence in _BEARER.finditer(line):
        phrase = phrase_at(line, sentence.end(), keywords)
        only = _ONLY.match(line, phrase.end) if phrase and phrase.run else None
        if phrase and only and not (only["more"] and (sentence.start() or not phrase.noun)):
            late = EXCLUSION.match(line, only.end())
            units = phrase.units & excluding(late and late["excluded"], keywords)
            return units.in_doubt(unread(only["more"])), phrase.noun
    if (given := _GIVEN.search(line)) and (phrase := phrase_at(line, given.end(), keywords)) and phrase.run:
        return _given_to(phrase, line, keywords), phrase.noun
    return None


def _given_to(phrase: Phrase, line: str, keywords: Keywords) -> Units:
    """The units in Age of Sigmar's "can be given to INFANTRY units with the MUSICIAN keyword"."""
    units, end = phrase.units, phrase.end
    if also := _WITH_KEYWORD.match(line, end):
        units, end = units & described(also["run"], keywords), also.end()
    return units if _GIVEN_END.match(line, end) else units.in_doubt(unread(line[end:]))
