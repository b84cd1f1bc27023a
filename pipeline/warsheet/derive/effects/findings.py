"""The effects found so far in a text, and the later words that may limit them."""

import re
from dataclasses import dataclass

from warsheet.derive.effects.scope import WordedCondition
from warsheet.derive.effects.sentences import Sentence
from warsheet.derive.effects.statements import What
from warsheet.derive.effects.subjects import Reach

# A later sentence with one of these may change or end the effects before it.
_CHANGES = re.compile(
    r"\b(?:instead|no longer|loses?|no effect|maximum|minimum|cumulative|however|except|applies|affects|affected by th"
    r"|(?:range|effects?) of th(?:is|ese) (?:abilit|aura|stratagem|enhancement|rule)"
    r"|this \w+ (?:can only|cannot|only|does not))"
)
# So may one of these in the very next sentence, unless that starts on something new.
_NARROWING = ("only", "not ", "unless", "must", "this ability", "this stratagem", "this enhancement", "this effect")
_STARTING_ANEW = ("in addition", "once per", "(once", "at the", "each time")
_ABOUT_THE_RULE = re.compile(r"th(?:is|ese) (?:abilit|stratagem|enhancement|effect|rule)")
_INSTEAD = re.compile(r"instead(?! of only a 6)")


@dataclass(slots=True)
class UnresolvedEffect:
    """An effect, before its keywords and weapons are looked up."""

    what: What
    reach: Reach
    sentence: Sentence
    later_conditions: tuple[WordedCondition, ...] = ()

    @property
    def aspect(self) -> tuple[object, ...]:
        """What another effect must share with it to take its place."""
        return self.what.kind, self.what.roll, self.what.characteristic


class Findings:
    def __init__(self) -> None:
        self.effects: list[UnresolvedEffect] = []
        self._paragraph_start = 0  # the first of the effects in this paragraph
        self._list_start = 0

    def open_paragraph(self) -> None:
        self._paragraph_start = len(self.effects)

    def limit_all(self, condition: WordedCondition) -> None:
        _limit(self.effects, condition)

    def limit_by_other(self, sentence: Sentence) -> None:
        """Keep a sentence that states no effect on the earlier effects that it may limit."""
        if not self.effects:
            return
        is_next = sentence.start - self.effects[-1].sentence.end <= len("\n\n")
        may_narrow = is_next and sentence.says(_NARROWING) and not sentence.lower.startswith(_STARTING_ANEW)
        if may_narrow or _CHANGES.search(sentence.lower):
            is_about_all = sentence.depth == 0 and _ABOUT_THE_RULE.search(sentence.lower)
            condition = WordedCondition("instead" if _INSTEAD.search(sentence.lower) else "other", sentence.words)
            _limit(self.effects[0 if is_about_all else self._paragraph_start :], condition)

    def close_sentence(self, sentence: Sentence, first: int) -> None:
        """The effects from `first` on are the sentence's own."""
        if sentence.text.startswith("Or:"):
            _limit(self.effects[self._list_start :], WordedCondition("choice", sentence.words))
        if first < len(self.effects) and _INSTEAD.search(sentence.lower):
            own = self.effects[first:]
            _limit([*_replaced(self.effects[:first], own), *own], WordedCondition("instead", sentence.words))
        if sentence.text.endswith(":"):
            self._list_start = len(self.effects)


def _replaced(earlier: list[UnresolvedEffect], new: list[UnresolvedEffect]) -> list[UnresolvedEffect]:
    """The earlier effects of the same sort; or else those of the last sentence that had any."""
    aspects = {found.aspect for found in new}
    alike = [found for found in earlier if found.aspect in aspects]
    return alike or [found for found in earlier if found.sentence is earlier[-1].sentence]


def _limit(effects: list[UnresolvedEffect], condition: WordedCondition) -> None:
    for found in effects:
        found.later_conditions += (condition,)
