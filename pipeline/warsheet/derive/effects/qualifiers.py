"""The words that say whose an effect is: a party or its attacks, then qualifiers such as "that target a HERO".

Each qualifier is one rule. Words that no rule takes are kept as a condition.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias, cast

from warsheet.derive.effects.parties import party_at
from warsheet.derive.effects.scope import Party, Scope, WordedCondition, worded
from warsheet.model.effects import AttackKind, ConditionKind, Duration, Source

_DURATIONS: dict[str, Duration] = {
    "phase": "phase",
    "turn": "turn",
    "battle round": "battle-round",
    "battle": "battle",
    "your next turn": "your-next-turn",
    "your next command phase": "your-next-command-phase",
    "the next battle round": "battle-round",
}
DURATION = re.compile(
    r"(?:[Uu]ntil the end of|[Ff]or the rest of) (?:the|that|this) (phase|turn|battle round|battle)\b"
    r"|[Uu]ntil the start of (your next turn|your next [Cc]ommand phase|the next battle round)"
    r"|[Uu]ntil (?:the attacking|that enemy|that|this|your) unit has (?:finished making its attacks|attacked|shot)"
    r"|[Ww]h(?:ile|en) (?:resolving|making) (?:those|its) attacks|[Uu]ntil those attacks are resolved"
)
# The words that open a subordinate clause.
OPENER = (
    r"(?:each time|while|whilst|when|whenever|if|unless|until|provided|after|before|once|on an?|for each|for every"
    r"|at the|during|in an?|in (?:your|the|any) [\w’ ]{0,24}(?:phase|step)"
    r"|for the rest|otherwise|the first time|as long)\b"
)
_OWN_CLAUSE = re.compile(r"(?:if|while|unless|until|when|provided|after|for each|but|to a m\w+)\b|\(", re.IGNORECASE)
_ATTACK_KINDS: dict[str, AttackKind] = {"melee": "melee", "combat": "melee", "ranged": "ranged", "shooting": "ranged"}
_NAME_END = (
    r"(?= (?:that|for|while|if|equipped|used|made|against|instead|as well|when|is|are"
    r"|and (?:[a-z]+ ){2}|\()|,? but|$)"
)
_ARMS = re.compile(
    r"(?:(?P<refers>that|those|such|this|these) |(?:the|all|an?|any|each) )?"
    r"(?:(?P<which>(?:(?!(?:units?|models?|bearer|that|its|their|makes?|targets?|of|for|if|is)\b)[^ ]+ ){0,24}?)"
    r"(?:attacks?|weapons?)\b(?!’)|(?P<names>[^()]{1,200}?)(?= (?:equipped|used) by ))",
    re.IGNORECASE,
)
_NAMES = re.compile(rf"(?P<names>[^()]{{1,200}}?){_NAME_END}")
_PRONOUN = re.compile(r"(?:its|their) ", re.IGNORECASE)
_POSSESSIVE = re.compile(r"’s? |(?<=’s) |(?<=s’) |(?<=bearers) ")
_THAT_CAN_FLY = re.compile(r" that can(?P<not>not)? fly\b", re.IGNORECASE)
_ALTERNATIVE = re.compile(r",? (?:or|and/or) ")
_TRAILING_MARKS = " ,.;:"


def duration_of(found: re.Match[str]) -> Duration:
    """What `DURATION` matched."""
    return _DURATIONS.get((found[1] or found[2] or "").lower(), "attacks")


class _Reader:
    """Fills a scope from the pieces of text that belong to it."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.text = ""
        self.words = ""  # the piece as a condition quotes it
        self.at = 0
        self.last: Party | None = None  # the party named last, which "within 6" of" is about

    def read(self, text: str, has_head: bool) -> None:
        self.words = self.scope.text or text.strip(_TRAILING_MARKS)
        if not (text := self._without_duration(text).rstrip(_TRAILING_MARKS)):
            return
        self.text, self.at = text, 0
        if has_head:
            self.head()
        before_last = self.scope.conditions
        while self.at < len(text):
            conditions = self.scope.conditions
            if not self._qualifier():
                self._keep_rest(before_last)
                break
            before_last = conditions

    def _without_duration(self, text: str) -> str:
        if not (found := DURATION.search(text)):
            return text
        before, after = text[: found.start()], text[found.end() :]
        if before.endswith((", ", "and ")) and after.startswith((",", ":")):  # it opens another clause
            return text
        self.scope.duration = duration_of(found)
        return before.rstrip(" ,") + after

    def _qualifier(self) -> bool:
        start = self.at
        for pattern, rule in _RULES:
            if found := pattern.match(self.text, start):
                self.at = found.end()
                if rule(self, found):
                    return True
                self.at = start
        return False

    def _keep_rest(self, before_last: tuple[WordedCondition, ...]) -> None:
        scope, rest = self.scope, self.text[self.at :]
        if not rest.strip(f"{_TRAILING_MARKS})’"):
            return
        if _ALTERNATIVE.match(rest):  # what was read last is only one way to meet the condition
            scope.conditions = before_last
            if " attack" in rest:
                scope.attack_kind = None
            if scope.defender and scope.attacker:
                scope.defender = None
        if "until " in DURATION.sub("", rest).lower():
            scope.duration = scope.duration or "other"
        rest = rest.lstrip(_TRAILING_MARKS)
        scope.require(worded(rest if _OWN_CLAUSE.match(rest) else self.words))

    def party(self) -> Party | None:
        if not (found := party_at(self.text, self.at)):
            return None
        party, self.at = found
        if not party.phrase and not party.refers and (fly := _THAT_CAN_FLY.match(self.text, self.at)):
            party, self.at = party._replace(phrase="non-FLY unit" if fly["not"] else "FLY unit"), fly.end()
        words = self.words
        conditions = (worded(words),) if party.conditions else ()
        self.last = Party(party.who, party.phrase, party.refers, words, conditions, party.is_part)
        return self.last

    def head(self) -> bool:
        """A party, its attacks or weapons, or attacks that a qualifier goes on to give an owner."""
        if pronoun := _PRONOUN.match(self.text, self.at):
            self.at, self.last = pronoun.end(), Party(None, refers="it", text=self.words)
            return self._belongings(self.last)
        start = self.at
        party = self.party()
        if party and (possessive := _POSSESSIVE.match(self.text, self.at)):
            self.at = possessive.end()
            return self._belongings(party)
        end, self.at = self.at, start
        if self.arms(_ARMS):
            self.last = None
            return True
        self.at, self.scope.party = end, party
        return bool(party) or (self.text[start : start + 1].isupper() and not self.scope.text and self.arms(_NAMES))

    def _belongings(self, owner: Party) -> bool:
        if self.text[self.at :].partition(" ")[0] == "unit":  # "that model’s unit"
            self.at += len("unit")
            self.scope.party = Party("unit") if owner.is_own else owner._replace(conditions=(worded(self.words),))
        elif self.arms(_ARMS):
            self.scope.attacker = owner
        else:
            self.scope.party = owner
            self.arms(_NAMES)
        return True

    def arms(self, pattern: re.Pattern[str]) -> bool:
        """Attacks or weapons, by their kind or their names."""
        if not (found := pattern.match(self.text, self.at)):
            return False
        self.at, scope, parts = found.end(), self.scope, found.groupdict()
        scope.is_attack = scope.is_attack or pattern is _ARMS
        scope.refers = scope.refers or bool(parts.get("refers"))
        words = (parts.get("which") or parts["names"] or "").split()
        kinds = {_ATTACK_KINDS[word.lower()] for word in words if word.lower() in _ATTACK_KINDS}
        others = [word for word in words if word.lower() not in _ATTACK_KINDS]
        if parts["names"] or set(others) - {"and", "or"}:
            scope.require(WordedCondition("weapons", found[0], " ".join(words) if parts["names"] else found[0]))
        # "Combat knife" is a name, and "melee weapons and pistols" more than one kind.
        if len(kinds) == 1 and not parts["names"] and not {"and", "or"}.intersection(others):
            scope.attack_kind = kinds.pop()
        return True


def _owner(reader: _Reader, found: re.Match[str]) -> bool:
    """ "of this model", "for its attacks". Once an owner is known, only attacks can follow."""
    return (
        reader.arms(_ARMS) if reader.scope.head and reader.scope.is_attack else not reader.scope.head and reader.head()
    )


def _made_by(reader: _Reader, found: re.Match[str]) -> bool:
    scope = reader.scope
    if scope.attacker or scope.party or not (party := reader.party()):
        return False
    scope.attacker, scope.party = (party, None) if scope.is_attack else (None, party)
    return True


def _makes(reader: _Reader, found: re.Match[str]) -> bool:
    scope = reader.scope
    if not scope.party or not reader.arms(_ARMS):
        return False
    scope.attacker, scope.party = scope.party, None
    return True


def _targets(reader: _Reader, found: re.Match[str]) -> bool:
    scope = reader.scope
    if scope.defender or not (scope.is_attack or scope.conditions) or not (party := reader.party()):
        return False
    scope.defender = party
    return True


def _against_attacks(reader: _Reader, found: re.Match[str]) -> bool:
    scope = reader.scope
    if scope.is_attack or not reader.arms(_ARMS):
        return False
    scope.defender, scope.party = scope.party, None
    return True


def _with_weapon(reader: _Reader, found: re.Match[str]) -> bool:
    scope = reader.scope
    if not scope.is_attack:
        return False
    if scope.attacker is None and found["owner"].startswith("this"):
        scope.attacker = Party("unit" if "unit" in found["owner"] else "model")
    return reader.arms(_ARMS) or reader.arms(_NAMES)


def _always(kind: ConditionKind) -> Callable[[_Reader, re.Match[str]], bool]:
    def rule(reader: _Reader, found: re.Match[str]) -> bool:
        reader.scope.require(WordedCondition(kind, reader.words))
        return True

    return rule


def _this_span(reader: _Reader, found: re.Match[str]) -> bool:
    reader.scope.duration = _DURATIONS[found["span"].lower()]
    return True


def _says_nothing(reader: _Reader, found: re.Match[str]) -> bool:
    return True


def _state(reader: _Reader, found: re.Match[str]) -> bool:
    """ "while it is within 6" of this model", "that charged this turn"."""
    about = reader.party() if found["new"] else reader.last
    state = _STATE.match(reader.text, reader.at)
    if not about or not state:
        return False
    reader.at = state.end()
    condition = _state_of(about, state, reader)
    if condition:
        reader.scope.require(condition)
    reader.last = about
    return bool(condition)


def _state_of(about: Party, state: re.Match[str], reader: _Reader) -> WordedCondition | None:
    words = reader.words
    if state["charged"]:
        return WordedCondition("charged", words, about=about)
    if state["damage"]:
        return WordedCondition("damaged", words, number=int(state["damage"]), about=about)
    other = reader.party()
    if not other or other.conditions:
        return None
    if state["leading"]:
        if about.is_own and not (other.who or other.phrase or other.refers):
            return WordedCondition("leading", words)
        return (
            WordedCondition("led", words, about.phrase)
            if other.who == "unit" and not (about.refers or about.conditions)
            else None
        )
    inches = int(state["inches"])
    if other.who in ("friendly", "enemy"):
        kind: ConditionKind = "near-friendly" if other.who == "friendly" else "near-enemy"
        is_plain = about.is_own and not (state["wholly"] or other.refers or about.phrase or about.conditions)
        return WordedCondition(kind, words, other.phrase, inches, cast(Source, about.who)) if is_plain else None
    if other.who is None or other.phrase:
        return None
    return WordedCondition("wholly-within" if state["wholly"] else "within", words, "", inches, other.who, about)


_STATE = re.compile(
    r"(?: is| are| has| have)? (?:(?P<wholly>wholly )?within (?P<inches>\d{1,2})\" of |(?P<leading>leading) "
    r"|(?P<charged>made a charge move this turn|charged (?:this|in the same) turn)"
    r"|(?P<damage>\d{1,2}) or more damage points)",
    re.IGNORECASE,
)
_Rule: TypeAlias = Callable[[_Reader, re.Match[str]], bool]
_QUALIFIERS: tuple[tuple[str, _Rule], ...] = (
    (r" (?:(?:made|taken|used) for|of|for|on|to)(?! each) | on ", _owner),
    (r"(?: is)? (?:equipped|used|made|taken) by ", _made_by),
    (r" makes ", _makes),
    (r" (?:that|with|within) [^,]{1,120}?(?= makes an? (?:\w+ )?attack)", _always("other")),
    (r"(?: that| which)?(?: is)? (?:target(?:s|ed)?|(?:made )?against|allocated to|wh(?:ile|en) targeting) ", _targets),
    (r" against mortal (?:wounds|damage)\b(?! and)", _always("against-mortal-wounds")),
    (r" against psychic attacks\b(?! and)", _always("against-psychic-attacks")),
    (r" against (?=(?:melee|ranged|combat|shooting|that|those) attack)", _against_attacks),
    (r" with an? S greater than (?:your|this|that) (?:unit|model)’s T\b", _always("stronger")),
    (r"(?: made)? with (?P<owner>its|their|an?|this (?:model|unit)’s) ", _with_weapon),
    (r" as well(?! as)|,? instead(?: of only a 6|(?! of))| ?\(roll for each\)", _says_nothing),
    (r" \((?:excluding|if any)[^()]{0,80}\)", _always("other")),
    (r" this (?P<span>phase|turn)(?=,|$)", _this_span),
    (r"(?P<new> (?:while|if) )| that(?= )|(?= )", _state),
)
_RULES = tuple((re.compile(pattern, re.IGNORECASE | re.ASCII), rule) for pattern, rule in _QUALIFIERS)


@lru_cache(maxsize=16384)
def holder_scope(holder: str, tail: str) -> Scope:
    """From the words that name a statement's holder, and those that follow the statement. Either may be empty."""
    reader = _Reader(Scope())
    reader.read(holder, has_head=True)
    reader.read(tail, has_head=False)
    return reader.scope


def clause_scope(clause: str, body: str) -> Scope:
    """`body` is the clause without the words that open it."""
    reader = _Reader(Scope(clause))
    reader.read(body, has_head=True)
    return reader.scope
