"""Read a text from its first sentence to its last, and give each effect all that governs it.

A clause governs the rest of its sentence, the list that it leads into, and a later sentence that points back to it.
Where it is not certain that a clause governs an effect, the effect keeps the clause's words as a condition.
"""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from warsheet.derive.effects.clauses import Clause, cut
from warsheet.derive.effects.references import References
from warsheet.derive.effects.scope import Condition, Party, Scope
from warsheet.derive.effects.sentences import Parts, Sentence, Stated, clauses, read_sentence, sentences
from warsheet.derive.effects.statements import What, may_state_effects
from warsheet.derive.effects.subjects import Reach, reach_of
from warsheet.games.effect_words import EffectWords
from warsheet.games.wording import is_title
from warsheet.names import HOLE

# Sentences that say who may take a rule, or explain it, and do nothing in a game.
_BEARER = re.compile(r"(?![^.]* (?:ha(?:s|ve)|can|is|are) )[^.:]{1,200} only(?: \([^()]*\))?\.")
_ARMY_RULE = re.compile(r"This detachment has the|Restrictions: Your army")
_REMARK = re.compile(r"Designer’s Note|Example\b", re.IGNORECASE)
# An earlier sentence with one of these decides whether the rest of its paragraph happens.
_GATE = re.compile(
    r"\b(?:select|pick|choose|roll|once per|can use|uses? this|spend|following|below|must|only|if (?:you|it|they) do)",
    re.IGNORECASE,
)
_POINTS_AHEAD = re.compile(r"\b(?:following|below)\b(?! (?:half|its start))|:$", re.IGNORECASE)
_CHOICE = re.compile(r"\b(?:select|pick|choose|(?:one|1|two) of the)\b", re.IGNORECASE)
# A later sentence with one of these may change or end the effects before it.
_CHANGES = re.compile(
    r"\b(?:instead|no longer|loses?|no effect|maximum|minimum|cumulative|however|except|applies|affects|affected by th"
    r"|(?:range|effects?) of th(?:is|ese) |this \w+ (?:can only|cannot|only|does not))",
    re.IGNORECASE,
)
# So may one of these in the very next sentence, unless that starts on something new.
_NARROWS = re.compile(
    r"\b(?:only|cannot|unless|not|must|this (?:ability|stratagem|enhancement|effect))\b", re.IGNORECASE
)
_STARTS_ANEW = re.compile(r"In addition|Once per|At the|Each time|\(Once")
_ABOUT_THE_RULE = re.compile(r"\bth(?:is|ese) (?:abilit|stratagem|enhancement|effect|rule)", re.IGNORECASE)
_GOES_ON = re.compile(r"\b(?:as well|instead|also|doing so|do so|(?:you|it|they) do(?:es)?\b(?! not))", re.IGNORECASE)
_MAY_GO_ON = re.compile(r"In addition|Additionally|Then|If|Otherwise|On an?|For each|Until|For the rest")
_SAME_HOLDER = re.compile(r"rolls?(?: as well| instead)")
_INSTEAD = re.compile(r"\binstead\b(?! of only a 6)", re.IGNORECASE)
_MOST_CLAUSES = 12  # that govern at once, so that time grows no faster than the text


class Found(NamedTuple):
    """An effect, before its keywords and weapons are looked up."""

    what: What
    reach: Reach
    start: int
    end: int


class Reading(NamedTuple):
    effects: tuple[Found, ...]
    says_more: bool  # the text has a sentence or clause that is no effect


class _Governing(NamedTuple):
    clause: Clause
    is_spent: bool = False  # a statement has followed it


class _Lead(NamedTuple):
    """What a lead-in passes on to its list."""

    governing: list[_Governing]
    holder: Scope | None


def _as_clause(text: str) -> _Governing:
    condition = Condition("choice" if _CHOICE.search(text) else "other", text.rstrip(".:"))
    return _Governing(Clause("other", Scope(text, conditions=(condition,))))


@lru_cache(maxsize=8192)
def read(text: str, declare: str | None, words: EffectWords) -> Reading:
    """`declare` is an Age of Sigmar ability's Declare step, which governs all of its text."""
    if not may_state_effects(text, words):
        return Reading((), True)
    listed = _without_remarks(text)
    read_parts = [read_sentence(sentence.text, words, sentence.depth > 0) for sentence in listed]
    stating = [number for number, parts in enumerate(read_parts) if parts.parts]
    if not stating:
        return Reading((), True)
    reader = _Reader()
    for sentence in sentences(declare or ""):
        reader.declared += reader.pass_over(sentence.text)
    for sentence, parts in zip(listed, read_parts[: stating[-1] + 1], strict=False):
        reader.read(sentence, parts)
    for sentence in listed[stating[-1] + 1 :]:
        reader.read_closing(sentence)
    if HOLE in text:  # the lost words could narrow any effect
        reader.narrow(0, Condition("lost", "the source lost part of the text"))
    return Reading(tuple(reader.found), reader.says_more)


def _without_remarks(text: str) -> list[Sentence]:
    kept: list[Sentence] = []
    is_remark = False
    for sentence in sentences(text):
        is_remark = bool(_REMARK.match(sentence.text)) or (is_remark and not sentence.opens_paragraph)
        is_bearer = not kept and sentence.text.endswith(("only.", ").")) and _BEARER.fullmatch(sentence.text)
        if not is_remark and not is_bearer:
            kept.append(sentence)
    return kept


class _Reader:
    def __init__(self) -> None:
        self.found: list[Found] = []
        self.says_more = False
        self.references = References()
        self.declared: list[_Governing] = []
        self.ahead: list[_Governing] = []  # the last sentence that points to what follows
        self.heading: list[_Governing] = []
        self.gates: list[_Governing] = []  # earlier sentences of this paragraph
        self.previous: list[_Governing] = []  # what governed the end of the last sentence
        self.leads: list[_Lead] = []  # of each list that is open
        self.holder: Scope | None = None  # of the last statement
        self.awaiting: Scope | None = None  # the holder in "it has that ability", if a list is to say which
        self.mentioned: tuple[What, ...] = ()
        self.paragraph_start = 0  # the first of `found` in this paragraph, and in this list
        self.list_start = 0

    def read(self, sentence: Sentence, parts: Parts) -> None:
        text = sentence.text
        if sentence.opens_paragraph:
            self._open_paragraph(sentence)
        lead = self.leads[-1] if self.leads else _Lead([], None)
        if _ARMY_RULE.match(text):
            self.says_more = True
            return
        self.mentioned = parts.mentioned or self.mentioned
        governing = self._state(sentence, parts, lead) if parts.parts else self._read_other(sentence, lead)
        self.previous = governing[-_MOST_CLAUSES:]
        if text.endswith(":"):
            self.leads = [
                *self.leads[: sentence.depth],
                _Lead([*self.gates, *self.previous], self.holder if parts.parts else lead.holder),
            ]
            self.list_start = len(self.found)
        if sentence.depth == 0 and _POINTS_AHEAD.search(text):
            self.ahead = [_as_clause(text)]

    def read_closing(self, sentence: Sentence) -> None:
        """A sentence after the last effect can only narrow those before it."""
        self.says_more = True
        if sentence.opens_paragraph:
            self._open_paragraph(sentence)
        if self.found and not _ARMY_RULE.match(sentence.text):
            self._narrow_by(sentence)

    def _open_paragraph(self, sentence: Sentence) -> None:
        self.leads = self.leads[: sentence.depth]
        if sentence.depth and not self.leads:  # a list with no lead-in is governed by whatever stands above it
            governing = self.previous if self.awaiting else [_weakened(one, True) for one in self.previous]
            self.leads = [_Lead([*self.gates, *governing], self.awaiting)]
        self.gates, self.paragraph_start = [], len(self.found)
        if sentence.depth:
            self.previous = []
            if self.ahead and self.ahead[0].clause.scope.text.endswith(":"):  # it pointed to this list alone
                self.ahead = []
        if sentence.text.startswith("Or:"):
            self.narrow(self.list_start, Condition("choice", sentence.text.rstrip(".")))

    def _read_other(self, sentence: Sentence, lead: _Lead) -> list[_Governing]:
        """A sentence that states no effect may still govern those around it."""
        text = sentence.text
        if sentence.depth == 0 and text[-1] not in ".:" and is_title(text):
            self.heading = [_as_clause(text)]
            return []
        carried = self._carried(text, lead, not sentence.opens_paragraph)
        if text.endswith(":") and not _GATE.search(text):
            governing = carried
            for clause in clauses(cut(text)):
                governing = self._with_clause(governing, clause)
            return governing
        self.says_more = True
        if self.found:
            self._narrow_by(sentence)
        own = self.pass_over(text)
        if _GATE.search(text) and not text.endswith(":"):
            self.gates = [*self.gates, _weakened(own[0])][-_MOST_CLAUSES:]
        return [*carried, *own]

    def _narrow_by(self, sentence: Sentence) -> None:
        """Keep a sentence that states no effect on the earlier effects that it may limit."""
        text = sentence.text
        is_next = sentence.start - self.found[-1].end <= len("\n\n")
        if _CHANGES.search(text) or (is_next and _NARROWS.search(text) and not _STARTS_ANEW.match(text)):
            first = 0 if _ABOUT_THE_RULE.search(text) and sentence.depth == 0 else self.paragraph_start
            self.narrow(first, Condition("instead" if _INSTEAD.search(text) else "other", text.rstrip(".")))

    def pass_over(self, text: str) -> list[_Governing]:
        """A sentence as one condition. The units that it names are noted, for what points back to them."""
        whole = _as_clause(text)
        scope = whole.clause.scope
        for clause in clauses(cut(text)):
            scope.duration = clause.scope.duration or scope.duration
            noted = self.references.note(clause, scope.conditions)
            scope.party = noted.scope.head or scope.party
        return [whole]

    def _carried(self, text: str, lead: _Lead, points_back: bool) -> list[_Governing]:
        """What still governs at the start of a sentence."""
        if not self.previous:
            return list(lead.governing)
        if points_back or _GOES_ON.search(text):
            return [_Governing(one.clause, True) for one in self.previous]
        earlier = [one for one in self.previous if one not in lead.governing and not one.clause.scope.is_attack]
        is_linked = _MAY_GO_ON.match(text)
        kept = [
            _weakened(one, text.startswith("In addition"))
            for one in earlier
            if is_linked or _GATE.search(one.clause.scope.text)
        ]
        return [*lead.governing, *kept]

    def _with_clause(self, governing: list[_Governing], clause: Clause) -> list[_Governing]:
        """A new attack or outcome takes the place of the last. A second "if" or "while" may, or may not."""
        same = [number for number, one in enumerate(governing) if one.clause.role == clause.role]
        if same and (clause.role == "outcome" or (clause.role == "attack" and governing[same[-1]].is_spent)):
            governing = governing[: same[-1]]
        elif clause.role in ("if", "while"):
            governing = [
                _weakened(one) if one.is_spent and one.clause.role == clause.role else one for one in governing
            ]
        held = tuple(
            condition
            for one in governing
            if not one.clause.scope.is_attack
            for condition in one.clause.scope.conditions
        )
        return [*governing, _Governing(self.references.note(clause, held))]

    def _state(self, sentence: Sentence, parts: Parts, lead: _Lead) -> list[_Governing]:
        governing = self._carried(sentence.text, lead, _points_back(parts))
        first = len(self.found)
        self.says_more |= parts.says_more
        holder = lead.holder
        for part in parts.parts:
            if isinstance(part, Clause):
                governing = self._with_clause(governing, part)
                continue
            scope = self._with_holder(part, holder, governing, lead, bool(_SAME_HOLDER.search(sentence.text)))
            holder = self.holder = scope
            standing = [*self.declared, *self.ahead, *self.heading, *self.gates]
            clauses_ = [(one.clause.scope, one.is_spent) for one in (*standing, *governing)]
            is_list = sentence.text.endswith(":")
            for what in part.effects or (() if is_list else self.mentioned):
                reach = reach_of(what, scope, clauses_, sentence.text)
                self.found.append(Found(what, reach, sentence.start, sentence.end))
                self.references.topic = reach.party or self.references.topic
            self.awaiting = None if part.effects or self.mentioned else scope
            if part.effects:
                governing = [_Governing(one.clause, True) for one in governing]
        if sentence.text.startswith("Or:"):
            self.narrow(first, Condition("choice", sentence.text.rstrip(".")))
        if _INSTEAD.search(sentence.text):
            self._replace_earlier(first, sentence.text)
        return governing

    def _with_holder(
        self, stated: Stated, earlier: Scope | None, governing: list[_Governing], lead: _Lead, goes_on: bool
    ) -> Scope:
        """The statement's scope, with the holder that it shares or points back to."""
        scope = self.references.resolved(stated.scope)
        in_attack = any(one.clause.role == "attack" for one in governing)
        if stated.shares_holder or (lead.holder and not scope.head and not scope.is_attack):
            return _joined(earlier, scope) if earlier else scope
        if (scope.refers or goes_on) and not scope.head and not in_attack and self.holder:
            return _joined(self.holder, scope, whole=True)
        return scope

    def _replace_earlier(self, first: int, text: str) -> None:
        """With "instead", neither an effect nor the one that it replaces can be applied blindly."""
        new = {_aspect(found.what) for found in self.found[first:]}
        condition = Condition("instead", text.rstrip("."))
        earlier = range(max(first - _MOST_CLAUSES, 0), first)
        alike = [number for number in earlier if _aspect(self.found[number].what) in new]
        for number in (
            *(alike or (n for n in earlier if self.found[n].end == self.found[first - 1].end)),
            *range(first, len(self.found)),
        ):
            self._require(number, condition)

    def narrow(self, first: int, condition: Condition) -> None:
        for number in range(first, len(self.found)):
            self._require(number, condition)

    def _require(self, number: int, condition: Condition) -> None:
        found = self.found[number]
        conditions = (*found.reach.conditions, condition)
        self.found[number] = found._replace(reach=found.reach._replace(conditions=conditions))


def _aspect(what: What) -> tuple[object, ...]:
    return what.kind, what.roll, what.characteristic


def _weakened(one: _Governing, keeps_duration: bool = False) -> _Governing:
    scope = one.clause.scope.as_words()
    scope.duration = one.clause.scope.duration if keeps_duration else None
    return _Governing(Clause("outcome" if one.clause.role == "outcome" else "other", scope), True)


def _points_back(parts: Parts) -> bool:
    """Whether the first unit or attack that a sentence speaks of is one of an earlier sentence."""
    for part in parts.parts:
        scope = part.scope
        named: Party | None = part.named if isinstance(part, Clause) else None
        if scope.refers or (scope.head and scope.head.refers in ("it", "that")):
            return True
        if named or (isinstance(part, Clause) and part.role == "attack"):
            return False
        if isinstance(part, Stated):
            return not scope.head and not part.shares_holder
    return False


def _joined(holder: Scope, own: Scope, whole: bool = False) -> Scope:
    """A statement's own qualifiers, on another's holder."""
    if own.is_attack and not own.refers and not own.head and not holder.is_attack:  # "against ranged attacks"
        holder = replace(holder, defender=holder.party, party=None)
    return Scope(
        party=holder.party,
        attacker=own.attacker or holder.attacker,
        defender=own.defender or holder.defender,
        is_attack=holder.is_attack or own.is_attack,
        refers=holder.refers,
        attack_kind=own.attack_kind or holder.attack_kind,
        duration=own.duration or (holder.duration if whole else None),
        conditions=(*holder.conditions, *own.conditions),
    )
