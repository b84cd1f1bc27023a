"""The phrase by which a rule names units: "ORKS INFANTRY or ORKS MOUNTED unit from your army (excluding GROTS)"."""

import re
from functools import lru_cache
from typing import NamedTuple

from warsheet.derive.keywords.clauses import EVERY_UNIT, NO_UNIT, Units, having, lacking, unread
from warsheet.derive.keywords.runs import Keywords, Way
from warsheet.games.keywords import UNIT_TYPES
from warsheet.games.wh40k.vocabulary import CHARACTER, CHARACTER_ROLES, STATES, UNIT_STATES
from warsheet.names import HOLE, stem

NOUN = r"(?:units?|models?)\b"
_JOINT = r",? (?:or|and|and/or) |, | ?/ ?| of the | of | the | with | in | on | for | "
# Words that end a run of keywords, whatever stands after them.
_GRAMMAR = (
    rf"(?:{NOUN}|(?:an?|the|one|two|up|more|that|those|this|your|its?|is|are|was|has|have|can|from|within|to|of|or|and"
    r"|in|on|with|for|if|when|only|enemy|attacking|same|friendly|other|each|any|gains?|takes?)\b(?!-))"
)
_CAPITALISED = r"(?>(?:[Nn]on- ?)?(?:[A-ZÀ-Þ‘’]|[a-z][A-Z])[\w’‘!-]{0,30})"
_ANY_CASE = rf"(?>{_CAPITALISED}|(?!{_GRAMMAR})(?:non- ?)?[^\W\d][\w’‘!-]{{0,30}})"
RUN = rf"{_CAPITALISED}(?:(?:{_JOINT}){_CAPITALISED}){{0,24}}"
# The export prints keywords in any case. Only the noun after them shows that words in lower case are such.
_RUN_BEFORE_NOUN = rf"{_ANY_CASE}(?:(?:{_JOINT}){_ANY_CASE}){{0,24}}(?= {NOUN})"
_EXCLUSION = r" ?\((?:excluding|except for) (?P<excluded>[^()\]]{1,300})[)\]]"
EXCLUSION = re.compile(_EXCLUSION)
_GROUP = re.compile(
    rf"(?:(?:{'|'.join(STATES)}) ){{0,3}}(?:(?P<run>{_RUN_BEFORE_NOUN}|{RUN})(?P<noun> {NOUN})?|(?P<bare>{NOUN}))"
    rf"(?:’s unit| or model\b)?(?:{_EXCLUSION})?"
)
_NEXT_GROUP = re.compile(r"(?:,? (?:or|and|and/or) |, )(?=[A-Z])")
_OWN = re.compile(r" (?:from |in )?your army\b")
_UNIT_STATE = re.compile(rf"\b(?:{'|'.join(UNIT_STATES)})\b ?", re.IGNORECASE)
_ONLY_A_STATE = re.compile(
    rf"{_UNIT_STATE.pattern}{NOUN}|units that [A-Za-z ]{{1,30}} this (?:turn|phase)", re.IGNORECASE
)
_ANY_STATE = re.compile(
    rf"\b(?:{'|'.join((*STATES, *UNIT_STATES, *CHARACTER_ROLES))}|this (?:turn|phase))\b", re.IGNORECASE
)
_ROLE = re.compile(rf"(?:^|(?<= ))(?:{'|'.join(CHARACTER_ROLES)})$", re.IGNORECASE)
# Who is the WARLORD is the player's choice, but being a Leader hangs on the datasheet.
_LEADER = re.compile(r"leader$", re.IGNORECASE)
_NEGATED = re.compile(r"non- ?([^\s,]+) ?", re.IGNORECASE)
_THAT_CAN_FLY = re.compile(rf"{NOUN} that can (?=Fly\b)", re.IGNORECASE)
_NOUN_IN_LIST = re.compile(rf" {NOUN}(?=,| and | or |$)|(?:^|(?<= or ))[Tt]he ")
_WHOLE_RUN = re.compile(RUN)
_LONGEST = 1500


class PrintedPhrase(NamedTuple):
    """The words of a phrase, before its keywords are looked up."""

    groups: tuple[tuple[str, str | None], ...]  # each run of keywords, with what is excluded from it
    excluded: str | None  # from them all
    run: str
    noun: str
    own: bool
    end: int


class Phrase(NamedTuple):
    units: Units
    run: str  # its keywords as printed; empty for a bare "unit"
    noun: str  # "unit", "models" or the like; empty if it has none
    own: bool  # "from your army"
    end: int


def one_line(text: str | None) -> str:
    """The start of a text, without holes and without the line breaks that the export leaves inside sentences."""
    return " ".join((text or "")[:_LONGEST].replace(HOLE, "").split())


@lru_cache(maxsize=8192)
def printed_phrase(text: str, start: int) -> PrintedPhrase | None:
    groups = []
    while found := _GROUP.match(text, start):
        groups.append(found)
        if not (joint := _NEXT_GROUP.match(text, found.end())):
            break
        start = joint.end()
    if not groups:
        return None
    last = groups[-1]
    own = _OWN.match(text, last.end())
    late = EXCLUSION.match(text, (own or last).end())
    runs = tuple((group["run"] or "", group["excluded"]) for group in groups)
    run = _UNIT_STATE.sub("", " ".join(run for run, _ in runs)).strip()
    noun = (last["noun"] or last["bare"] or "").strip()
    return PrintedPhrase(runs, late and late["excluded"], run, noun, bool(own), (late or own or last).end())


def phrase_at(text: str, start: int, keywords: Keywords) -> Phrase | None:
    if not (printed := printed_phrase(text, start)):
        return None
    units = NO_UNIT
    for run, excluded in printed.groups:
        units |= described(run, keywords) & excluding(excluded, keywords)
    units &= excluding(printed.excluded, keywords)
    return Phrase(units, printed.run, printed.noun, printed.own, printed.end)


@lru_cache(maxsize=4096)
def has_state(phrase: str) -> bool:
    """Whether it says "Battle-shocked", "hidden", "Warlord" or the like, which its keyword test leaves out."""
    return bool(_ANY_STATE.search(phrase))


@lru_cache(maxsize=4096)
def described(run: str, keywords: Keywords) -> Units:
    """The units that a run of keywords describes."""
    run = _UNIT_STATE.sub("", run).strip()
    is_role = _ROLE.search(run) and stem(run) not in keywords.known
    ways, lacks = keywords.alternatives(_NEGATED.sub("", _ROLE.sub(CHARACTER, run) if is_role else run))
    negated = [[keyword.upper()] for word in _NEGATED.findall(run) for keyword in word.split("/")]
    return (having(_sharing_start(ways)) & lacking(negated)).in_doubt(
        lacks or unread(run if is_role and _LEADER.search(run) else None)
    )


def _sharing_start(ways: list[Way]) -> list[Way]:
    """In "ORKS INFANTRY or MOUNTED", ORKS holds for both types of unit."""
    first, *others = ways
    if len(first) > 1 and all(len(way) == 1 for way in others) and UNIT_TYPES.issuperset(way[-1] for way in ways):
        return [first, *([*first[:-1], *way] for way in others)]
    return ways


@lru_cache(maxsize=1024)
def excluding(text: str | None, keywords: Keywords) -> Units:
    """The units that a list such as "Monsters, Drop Pod units and units that can Fly" leaves."""
    if not text or _ONLY_A_STATE.fullmatch(text):
        return EVERY_UNIT
    listed = _THAT_CAN_FLY.sub("", text)
    if stem(listed) not in keywords.known:
        listed = _NOUN_IN_LIST.sub("", listed)
    ways, lacks = keywords.alternatives(listed)
    # A list with other words, as in "units that Fell Back", gives only its entries that are keywords for certain.
    if lacks and not _WHOLE_RUN.fullmatch(listed):
        lacks = unread(f"excluding {text}")
        ways = [way for way in ways if all(stem(keyword) in keywords.known for keyword in way)]
    return lacking(ways).in_doubt(lacks)
