"""The clauses that stand before a statement: "While this model is leading a unit", "select one enemy unit"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from warsheet.derive.effects.parties import party_at
from warsheet.derive.effects.qualifiers import DURATION, clause_scope, duration_of
from warsheet.derive.effects.scope import Party, Scope, WordedCondition, worded

# `outcome` is one result of a roll or test; `pick` has the player choose a unit; `alternative` opens with "or".
Role: TypeAlias = Literal["attack", "if", "while", "outcome", "pick", "alternative", "other"]

# Commas within brackets, round an aside or in a list of names part no clauses.
_NAME = r"(?:non-)?[A-Z][\w’-]*+(?: (?:[A-Z][\w’-]*+|of|the|with)){0,6}"
_CUT = re.compile(
    rf"\([^()]*\)|, (?:ex|in)cluding [^,]*,(?! (?:add|subtract|inflict|each|you|if|until|for) )"
    rf"|(?<![\w’-]){_NAME}(?:, {_NAME}){{1,12}},? (?:or|and|and/or) "
    r"|(?P<cut>[;:] | and (?=each time )|, (?!(?:ex|in)cluding))"
)
_LINKING = re.compile(r"(?:(?:in addition|additionally|and|then|but|or|also|instead|you can instead)\b,? ?)*", re.I)
_OPENING = re.compile(
    r"(?P<attack>each time|when(?:ever)?) |(?P<if>if|otherwise) ?|(?P<while>while) |(?P<other>before|after) "
    r"|(?P<outcome>(?:on an?|for each(?: roll of)?(?: an?)?) \d)",
    re.IGNORECASE,
)
_TEST_RESULT = re.compile(r"if (?:(?:that|the) test is )?(?:passed|failed)", re.IGNORECASE)
_PICK = re.compile(r"(?:[Ss]elect|[Pp]ick|[Cc]hoose) ")
_ANOTHER_PARTY = re.compile(r",? (?:or|and|and/or) (?!roll|that|is|make)")
_IN_RANGE = re.compile(r"(?: that is)?(?: wholly)? within \d+\" of (?:this|the bearer|your)")
_TARGET_IS = re.compile(r"the target(?: of that attack)? is (?=an? )", re.IGNORECASE)
_STRONGER = re.compile(
    r"the Strength characteristic of that attack is greater than (?:the Toughness characteristic of "
    r"(?:this|that|your|the) (?:unit|model|bearer)|(?:this|that|your) (?:unit|model)’s Toughness characteristic)",
    re.IGNORECASE,
)
_MENTION = re.compile(r"\b(?:an?|one or more|each|any|the bearer’s|this model’s) (?!\d|dice|D\d)")


class Clause(NamedTuple):
    role: Role
    scope: Scope
    named: Party | None = None  # what a later "that unit" means


def cut(opening: str) -> list[str]:
    """The clauses, and last the words that lead straight into the statement, which may be empty."""
    if not opening:
        return [""]
    pieces, start = [], 0
    for found in _CUT.finditer(opening):
        if found["cut"]:
            pieces.append(opening[start : found.start()])
            start = found.end()
    return [*pieces, opening[start:]]


def without_linking(text: str) -> str:
    """The text less any "in addition", "and" or "then" at its start."""
    found = _LINKING.match(text)
    return text[found.end() :] if found else text


def read_clauses(pieces: list[str]) -> Iterator[Clause]:
    return filter(None, map(_read_clause, pieces))


@lru_cache(maxsize=16384)
def _read_clause(printed: str) -> Clause | None:
    """None for words that only link two clauses."""
    text = without_linking(printed.strip(" ,.:;")).removesuffix(" and").removesuffix(" but")
    if not text:
        return None
    if printed.startswith(("or ", "and/or ")):
        return Clause("alternative", Scope(printed, conditions=(worded(printed),)))
    if DURATION.fullmatch(text):
        return Clause("other", clause_scope(text, text))
    if pick := _PICK.search(text):
        return _pick(text, pick.end())
    opening = _OPENING.match(text)
    role = (opening.lastgroup if opening else None) or "other"
    body = text[opening.end() :] if opening else text
    if role == "outcome" or _TEST_RESULT.match(text):
        return Clause("outcome", Scope(text, conditions=(worded(text),)))
    if role == "if" and _STRONGER.fullmatch(body):
        return Clause("if", Scope(text, is_attack=True, refers=True, conditions=(WordedCondition("stronger", text),)))
    scope = clause_scope(text, _plainer(body) if role in ("if", "while") else body)
    if role == "attack" and scope.is_attack and (scope.attacker or scope.defender):
        return Clause("attack", scope, _named(text, scope))
    is_state = role in ("if", "while") and (scope.refers if scope.is_attack else bool(scope.conditions))
    if not is_state:
        party = scope.party or scope.attacker
        scope = Scope(text, party=party, duration=scope.duration, conditions=(worded(text),))
    return Clause("if" if role == "if" else "while" if role == "while" else "other", scope, _named(text, scope))


def _plainer(body: str) -> str:
    """In "While a unit is pinned", the unit is the one that was just said to be pinned."""
    if body.startswith("a unit is "):
        return f"that{body[1:]}"
    target = _TARGET_IS.match(body)
    return f"that attack targets {body[target.end() :]}" if target else body


def _pick(text: str, start: int) -> Clause:
    """The unit that is picked, with the range that it must be in."""
    scope = Scope(text, conditions=(WordedCondition("choice", text),))
    found = party_at(text, start)
    if duration := DURATION.search(text):
        scope.duration = duration_of(duration)
    if not found or text.startswith("’", found[1]):
        return Clause("pick", scope)
    if _ANOTHER_PARTY.match(text, found[1]):  # "that unit" could be either
        return Clause("pick", scope, Party(None))
    if _IN_RANGE.match(text, found[1]):
        scope.conditions += tuple(one for one in clause_scope(text, text[start:]).conditions if one.source)
    return Clause("pick", scope, found[0])


def _named(text: str, scope: Scope) -> Party | None:
    """The first party in a clause that "that unit" could mean. "This unit" and "your unit" keep their names."""
    if " leading a " in text or " leading an " in text:
        return Party("unit", text=text)
    if leaders := [condition.phrase for condition in scope.conditions if condition.kind == "led"]:
        return Party("unit", leaders[0], text=text) if leaders[0] else None
    for party in (scope.party, scope.attacker, scope.defender):
        if party and (party.refers or party.who in ("friendly", "enemy") or party.phrase):
            return party
    if "friendly and enemy" in text or "friendly or enemy" in text:
        return Party(None)
    for mention in _MENTION.finditer(text):
        if (found := party_at(text, mention.start())) and found[0].who:
            return found[0]
    return Party(None) if "each unit" in text or "each other unit" in text else None
