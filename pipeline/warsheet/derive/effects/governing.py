"""Which clauses and earlier sentences govern each place in a text.

A clause governs the rest of its sentence, the list that it leads into, and a later sentence that points back to it.
Where it is not certain that a clause governs, it is reduced to its words, which make an effect partial.
"""

import re
from typing import NamedTuple

from warsheet.derive.effects.clauses import Clause, cut, read_clauses
from warsheet.derive.effects.references import References
from warsheet.derive.effects.scope import Scope, WordedCondition
from warsheet.derive.effects.sentences import Sentence
from warsheet.games.wording import is_title

_CHOOSING = ("select ", "pick ", "choose ", "one of the", "1 of the", "two of the")
# A sentence with one of these decides whether the rest of its paragraph happens.
_DECIDING = (*_CHOOSING, "roll ", " roll", "once per", "can use", "use this", "uses this", "you can", " may ", "spend",
             "following", "below", "must", "only", "if you do", "if it do", "if they do")  # fmt: skip
_POINTS_AHEAD = re.compile(r"(?:following|below)\b(?! (?:half|its start))")
_GOING_ON = ("as well", "instead", " also ", "doing so", " do so", "you do,", "you do:", "it does,", "they do,")
_MAY_GO_ON = ("in addition", "additionally", "then", "if ", "otherwise", "on a", "for each")
_LASTING = ("until ", "for the rest")
_MOST_CLAUSES = 12  # that pass from one sentence to the next


class Governor(NamedTuple):
    clause: Clause
    is_spent: bool = False  # a statement has followed it


class LeadIn(NamedTuple):
    """What a sentence passes on to the list below it."""

    governors: list[Governor]
    holder: Scope | None


_NO_LEAD_IN = LeadIn([], None)


class Governing:
    """Follows a text sentence by sentence."""

    def __init__(self, references: References) -> None:
        self._references = references
        self._declared: list[Governor] = []
        self._ahead: list[Governor] = []  # the last sentence that points to what follows
        self._heading: list[Governor] = []
        self._deciding: list[Governor] = []  # earlier sentences of this paragraph
        self._current: list[Governor] = []  # at the place reached in a sentence, or at the end of the last
        self._lead_ins: list[LeadIn] = []  # of each list that is open

    @property
    def lead_in(self) -> LeadIn:
        return self._lead_ins[-1] if self._lead_ins else _NO_LEAD_IN

    @property
    def in_attack(self) -> bool:
        return any(one.clause.role == "attack" for one in self._current)

    def governors(self) -> list[Governor]:
        return [*self._declared, *self._ahead, *self._heading, *self._deciding, *self._current]

    def declare(self, sentence: Sentence) -> None:
        """A sentence of the Declare step, which governs the whole text."""
        self._declared.append(self._noted_whole(sentence))

    def open_paragraph(self, sentence: Sentence, awaiting: Scope | None) -> None:
        """`awaiting` is the holder in "it has that ability", if a list is still to say which."""
        del self._lead_ins[sentence.depth :]
        if sentence.depth and not self._lead_ins:  # a list with no lead-in is governed by whatever stands above it
            above = self._current if awaiting else [_as_text_only(one, keeps_duration=True) for one in self._current]
            self._lead_ins = [LeadIn([*self._deciding, *above], awaiting)]
        self._deciding = []
        if sentence.depth:
            self._current = []
            if self._ahead and self._ahead[0].clause.scope.text.endswith(":"):  # it pointed to this list alone
                self._ahead = []

    def open_sentence(self, sentence: Sentence, points_back: bool) -> None:
        """Keep what still governs from the sentence before."""
        listed = self.lead_in.governors
        if self._current and (points_back or sentence.says(_GOING_ON)):
            self.mark_clauses_used()
            return
        earlier = [one for one in self._current if one not in listed and not one.clause.scope.is_attack]
        if earlier and not (sentence.lower.startswith(_MAY_GO_ON) or sentence.says(_LASTING)):
            earlier = [one for one in earlier if any(map(one.clause.scope.text.lower().__contains__, _DECIDING))]
        keeps_duration = sentence.lower.startswith("in addition")
        self._current = [*listed, *(_as_text_only(one, keeps_duration) for one in earlier)]

    def add(self, clause: Clause) -> None:
        """A new attack or outcome takes the place of the last. A second "if" or "while" may, or may not."""
        current, role = self._current, clause.role
        same = [number for number, one in enumerate(current) if one.clause.role == role]
        if same and role == "outcome":
            is_used = current[same[-1]].is_spent
            current = current[: same[-1]] + [one for one in current[same[-1] :] if is_used and not one.is_spent]
        elif same and role == "attack" and current[same[-1]].is_spent:
            current = current[: same[-1]] + [one for one in current[same[-1] :] if not _ends_with_attack(one)]
        elif role == "alternative" and current:
            current = [*current[:-1], _one_alternative(current[-1])]
        elif same and role in ("if", "while"):
            current = [_as_text_only(one) if one.is_spent and one.clause.role == role else one for one in current]
        scopes = (one.clause.scope for one in current if clause.named)
        held = tuple(condition for scope in scopes if not scope.is_attack for condition in scope.conditions)
        self._current = [*current, Governor(self._references.note(clause, held))]

    def mark_clauses_used(self) -> None:
        self._current = [Governor(one.clause, True) for one in self._current]

    def pass_over(self, sentence: Sentence) -> bool:
        """Take in a sentence that states no effect. False if it is only a heading or the opening of a list."""
        text = sentence.text
        if sentence.depth == 0 and text[-1] not in ".:" and is_title(text):
            self._heading, self._current = [_whole(sentence)], []
            return False
        self.open_sentence(sentence, points_back=not sentence.opens_paragraph)
        decides = sentence.says(_DECIDING)
        if text.endswith(":") and not decides:
            for clause in read_clauses(cut(text)):
                self.add(clause)
            return False
        self._current.append(self._noted_whole(sentence))
        if decides and not text.endswith(":"):
            self._deciding = [*self._deciding[-_MOST_CLAUSES:], _whole(sentence)]
        return True

    def close_sentence(self, sentence: Sentence, holder: Scope | None) -> None:
        """`holder` is that of its last statement, if it has one."""
        self._current = self._current[-_MOST_CLAUSES:]
        leads_in = sentence.text.endswith(":")
        if leads_in:
            lead_in = LeadIn([*self._deciding, *self._current], holder or self.lead_in.holder)
            self._lead_ins = [*self._lead_ins[: sentence.depth], lead_in]
        if sentence.depth == 0 and (leads_in or _POINTS_AHEAD.search(sentence.lower)):
            self._ahead = [_whole(sentence)]

    def _noted_whole(self, sentence: Sentence) -> Governor:
        """The sentence as one condition. The units that it names are noted, for what points back to them."""
        whole = _whole(sentence)
        scope = whole.clause.scope
        for clause in read_clauses(cut(sentence.text)):
            scope.duration = clause.scope.duration or scope.duration
            scope.party = self._references.note(clause, scope.conditions).scope.head or scope.party
        return whole


def _one_alternative(one: Governor) -> Governor:
    """A clause that "or" follows need not hold. All that stays of it is who attacks or is attacked."""
    scope = one.clause.scope
    if one.clause.role != "attack":
        return _as_text_only(one, keeps_duration=True)
    kept = scope.as_words()
    kept.is_attack, kept.attacker, kept.defender = True, scope.attacker, None if scope.attacker else scope.defender
    return Governor(Clause("attack", kept), one.is_spent)


def _ends_with_attack(one: Governor) -> bool:
    """Whether a clause that follows "each time it makes an attack" is about that attack alone."""
    return one.is_spent and (one.clause.role in ("attack", "if", "outcome") or one.clause.scope.is_attack)


def _whole(sentence: Sentence) -> Governor:
    condition = WordedCondition("choice" if sentence.says(_CHOOSING) else "other", sentence.words)
    return Governor(Clause("other", Scope(sentence.text, conditions=(condition,))))


def _as_text_only(one: Governor, keeps_duration: bool = False) -> Governor:
    scope = one.clause.scope.as_words()
    scope.duration = one.clause.scope.duration if keeps_duration else None
    return Governor(Clause("outcome" if one.clause.role == "outcome" else "other", scope), True)
