"""Read a text from its first sentence to its last, and give each effect all that governs it."""

from functools import lru_cache
from typing import NamedTuple

from warsheet.derive.effects.clauses import Clause
from warsheet.derive.effects.findings import Findings, UnresolvedEffect
from warsheet.derive.effects.governing import Governing
from warsheet.derive.effects.parts import Parts, Stated, parts_of_sentence
from warsheet.derive.effects.references import References
from warsheet.derive.effects.scope import Scope, WordedCondition
from warsheet.derive.effects.sentences import Sentence, rule_sentences, sentences
from warsheet.derive.effects.statements import What, may_state_effects
from warsheet.derive.effects.subjects import reach_of
from warsheet.games.effect_words import EffectWords
from warsheet.names import HOLE

_LONGEST_TEXT = 20_000  # twice any real one. Each sentence can bear on each effect, so time needs a bound.
_MUSTERING = ("this detachment has the", "restrictions: your army")
_SAME_HOLDER = ("roll as well", "rolls as well", "roll instead", "rolls instead")


class EffectReading(NamedTuple):
    effects: tuple[UnresolvedEffect, ...] = ()
    says_more: bool = True  # the text has a sentence or clause that is no effect


@lru_cache(maxsize=8192)
def read(text: str, declare: str | None, words: EffectWords) -> EffectReading:
    """`declare` is an Age of Sigmar ability's Declare step, which governs all of its text."""
    if len(text) + len(declare or "") > _LONGEST_TEXT or not may_state_effects(text, words):
        return EffectReading()
    listed = [(one, parts_of_sentence(one.text, words, one.depth > 0)) for one in rule_sentences(text)]
    stating = [number for number, (_, parts) in enumerate(listed) if parts.parts]
    if not stating:
        return EffectReading()
    reader = _Reader()
    for sentence in sentences(declare) if declare else ():
        reader.governing.declare(sentence)
    for number, (sentence, parts) in enumerate(listed):
        reader.read(sentence, parts, is_after_effects=number > stating[-1])
    if HOLE in text:  # the lost words could limit any effect
        reader.findings.limit_all(WordedCondition("lost", "the source lost part of the text"))
    return EffectReading(tuple(reader.findings.effects), reader.says_more)


class _Reader:
    def __init__(self) -> None:
        self.references = References()
        self.governing = Governing(self.references)
        self.findings = Findings()
        self.says_more = False
        self.holder: Scope | None = None  # of the last statement
        self.is_awaiting = False  # that statement was "has that ability", and a list is still to say which
        self.mentioned: tuple[What, ...] = ()  # the abilities that it can mean

    def read(self, sentence: Sentence, parts: Parts, is_after_effects: bool) -> None:
        if sentence.opens_paragraph:
            self.findings.open_paragraph()
            self.governing.open_paragraph(sentence, self.holder if self.is_awaiting else None)
        if sentence.lower.startswith(_MUSTERING):
            self.says_more = True
            return
        self.mentioned = parts.mentioned or self.mentioned
        first = len(self.findings.effects)
        if parts.parts:
            self._read_statements(sentence, parts)
        elif is_after_effects or self.governing.pass_over(sentence):
            self.says_more = True
            self.findings.limit_by_other(sentence)
        self.findings.close_sentence(sentence, first)
        self.governing.close_sentence(sentence, self.holder if parts.parts else None)

    def _read_statements(self, sentence: Sentence, parts: Parts) -> None:
        self.says_more |= parts.says_more
        self.governing.open_sentence(sentence, _points_back(parts))
        shared = self.governing.lead_in.holder
        for part in parts.parts:
            if isinstance(part, Clause):
                self.governing.add(part)
                continue
            shared = self.holder = self._scope(part, shared, sentence)
            effects = part.effects or (() if sentence.text.endswith(":") else self.mentioned)
            self.is_awaiting = not effects
            for what in effects:
                reach = reach_of(what, shared, self.governing.governors(), sentence.words)
                self.findings.effects.append(UnresolvedEffect(what, reach, sentence))
                self.references.topic = reach.party or self.references.topic
            if effects:
                self.governing.mark_clauses_used()

    def _scope(self, stated: Stated, shared: Scope | None, sentence: Sentence) -> Scope:
        """The statement's scope, with the holder that it shares or points back to."""
        scope = self.references.resolved(stated.scope)
        is_entry = self.governing.lead_in.holder and not (scope.head or scope.is_attack or self.governing.in_attack)
        if shared and (stated.shares_holder or is_entry):
            return scope.held_by(shared)
        if scope.head or not self.holder or self.governing.in_attack:
            return scope
        has_weapons = self.holder.is_attack or self.holder.names_weapons
        if (scope.refers and has_weapons) or sentence.says(_SAME_HOLDER):
            scope = scope.held_by(self.holder)
            scope.duration = scope.duration or self.holder.duration
        return scope


def _points_back(parts: Parts) -> bool:
    """Whether the first unit or attack that a sentence speaks of is one of an earlier sentence."""
    for part in parts.parts:
        head = part.scope.head
        if part.scope.refers or (head and head.refers in ("it", "that")):
            return True
        if isinstance(part, Stated):
            return not head and not part.shares_holder
        if part.named or part.role == "attack":
            return False
    return False
