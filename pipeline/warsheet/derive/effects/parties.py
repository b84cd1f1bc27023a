"""The phrases that name a unit or model: "the bearer", "models in that unit", "friendly ORKS INFANTRY units"."""

import re

from warsheet.derive.effects.scope import Party, worded
from warsheet.derive.keywords.phrases import NOUN, has_state, printed_phrase
from warsheet.model.effects import Who

_KEYWORD = r"(?-i:[A-Z][\w-]+(?: [A-Z][\w-]+){0,3})"
_NAMED = re.compile(
    rf"(?P<unit>(?:(?:this (?:model|{_KEYWORD}(?: model)?)|the bearer)’s|this(?: {_KEYWORD})?) unit)\b"
    rf"|(?P<model>this (?!Regiment)(?:model|terrain feature|{_KEYWORD}(?: model)?))\b"
    r"|(?P<bearer>the bearers?)\b|(?P<general>your general)\b|(?P<target>your (?:model’s unit|units?|models?))\b"
    r"|(?P<picked>(?:the|each|that|those) targets?(?: units?)?)\b|(?P<it>it|they|them)\b",
    re.IGNORECASE,
)
_WHO: dict[str | None, Who] = {name: name for name in ("unit", "model", "bearer", "general", "target")}
_MODELS_IN = re.compile(
    r"(?:(?:each|all|every|an?|the) )?(?P<which>(?-i:(?:[Nn]on-)?[A-Z])[\w’ /-]{1,60}? |one |other )??models? in ",
    re.IGNORECASE,
)
_DETERMINER = re.compile(
    r"(?:(?P<that>that|those|the selected|(?:each|one) of those)|(?P<your>(?:one of )?your)"
    r"|an?|one or more|each|all|every|any"
    r"|(?P<some>(?:up to )?(?:\d|one|two|three)(?: or more)?|any number of|another|the)) ",
    re.IGNORECASE,
)
_STATES = re.compile(
    r"(?:(?:friendly|enemy|other|visible|damaged|destroyed|attacking|engaged|unengaged|different),? )*", re.IGNORECASE
)
_NO_KEYWORD = re.compile(r"\b(?:weapons?|attacks?|rolls?|equipped|by|makes?|while|until)\b", re.IGNORECASE)
_CAPITAL_NOUN = re.compile(r"(?:Unit|Model)s?\b")
_OPPONENTS = re.compile(r" (?:from|in) your opponent’s army")
_BARE = re.compile(rf"{NOUN}(?: (?:from|in) your army)?")
_REGIMENT = re.compile(r" in this Regiment of Renown")
_EXCLUDING = re.compile(r", excluding [^,]{1,80}(?:,|$)")


def party_at(text: str, start: int) -> tuple[Party, int] | None:
    """The party that is named here, and where its words end. Words that its fields cannot say become a condition."""
    models = _MODELS_IN.match(text, start)
    found = models and _unit_at(text, models.end())
    if not models or not found:
        return _unit_at(text, start)
    party, end = found
    if which := models["which"]:
        is_plain = not party.phrase and which.lower() != "one " and not has_state(which)
        party = party._replace(phrase=f"{which}models", is_part=True) if is_plain else _in_doubt(party)
    return party, end


def _in_doubt(party: Party) -> Party:
    return party._replace(conditions=(worded(party.text),))


def _unit_at(text: str, start: int) -> tuple[Party, int] | None:
    if not (named := _NAMED.match(text, start)):
        return _described_at(text, start)
    if named.lastgroup in _WHO:
        return Party(_WHO[named.lastgroup], text=text), named.end()
    return Party(None, refers="it" if named["it"] else "target", text=text), named.end()


def _described_at(text: str, start: int) -> tuple[Party, int] | None:
    """A determiner, words such as "friendly" and "visible", and keywords: "each other friendly ORKS unit"."""
    determiner = _DETERMINER.match(text, start)
    states = _STATES.match(text, determiner.end() if determiner else start)
    assert states is not None
    if _CAPITAL_NOUN.match(text, start):
        text = text[:start] + text[start].lower() + text[start + 1 :]
    phrase = printed_phrase(text, states.end())
    if not phrase or _NO_KEYWORD.search(phrase.run):
        return None
    if not (phrase.noun or determiner or states[0] or phrase.run.isupper()):  # any sentence starts with a capital
        return None
    end, printed = phrase.end, text[states.end() : phrase.end]
    said = set(states[0].lower().replace(",", "").split())
    who: Who | None = "friendly" if phrase.own or "friendly" in said else None
    if opponents := _OPPONENTS.match(text, end):
        end = opponents.end()
    if opponents or said & {"enemy", "attacking"}:
        who = "enemy"
    if regiment := _REGIMENT.match(text, end):
        who, end = "friendly", regiment.end()
    role = determiner.lastgroup if determiner else None
    is_bare = _BARE.fullmatch(printed)
    party = Party(
        "target" if role == "your" else who, "" if is_bare else printed, "that" if role == "that" else None, text
    )
    if excluding := _EXCLUDING.match(text, end):
        end = excluding.end()
    says_more = (
        role == "some" or said - {"friendly", "enemy"} or excluding or regiment or (not is_bare and has_state(printed))
    )
    return _in_doubt(party) if says_more else party, end
