"""What the words around an effect say: whom it concerns, which attacks, for how long, and on what conditions."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from warsheet.model.effects import AttackKind, ConditionKind, Duration, Source, Who


class Party(NamedTuple):
    """A unit or model that a rule names."""

    who: Who | None
    phrase: str = ""  # the words that give its keywords: "ORKS INFANTRY unit (excluding GROTS)"
    # How it points back, until that is resolved: "it", "that unit" or "the target".
    refers: Literal["it", "that", "target"] | None = None
    # The clause that names it, and what held where it was first named. They bind whatever points back to it.
    text: str = ""
    conditions: tuple["WordedCondition", ...] = ()
    is_part: bool = False  # its keywords pick out some models of the unit: "PSYKER models in that unit"
    is_known: bool = False  # it was named before

    @property
    def is_own(self) -> bool:
        """Whether it is the rule's own model or unit."""
        return self.who in ("model", "unit", "bearer", "target")

    def is_same(self, other: "Party") -> bool:
        return (self.is_own and other.is_own) or (self.who, self.phrase) == (other.who, other.phrase)


class WordedCondition(NamedTuple):
    """A condition and its words, which stand in for it wherever it turns out not to be data."""

    kind: ConditionKind | Literal["weapons"]
    text: str
    phrase: str = ""  # the words that give its keywords, or name its weapons
    number: int | None = None
    source: Source | None = None
    about: Party | None = None  # it is data only in an effect that concerns this party


def worded(text: str) -> WordedCondition:
    return WordedCondition("other", text)


@dataclass(slots=True)
class Scope:
    """What one clause, or the words on both sides of one statement, say."""

    text: str = ""
    party: Party | None = None  # one that has no part in an attack
    attacker: Party | None = None
    defender: Party | None = None
    is_attack: bool = False  # it speaks of attacks or weapons
    refers: bool = False  # to those named before: "that attack", "such weapons"
    attack_kind: AttackKind | None = None
    duration: Duration | None = None
    conditions: tuple[WordedCondition, ...] = ()

    @property
    def head(self) -> Party | None:
        return self.party or self.attacker or self.defender

    @property
    def names_weapons(self) -> bool:
        return any(condition.kind == "weapons" for condition in self.conditions)

    def copy(self) -> "Scope":
        """Scopes are cached by their words, so one is copied before it is changed."""
        sides = self.party, self.attacker, self.defender
        return Scope(self.text, *sides, self.is_attack, self.refers, self.attack_kind, self.duration, self.conditions)

    def held_by(self, holder: "Scope") -> "Scope":
        """These qualifiers, on the holder of another statement."""
        scope = holder.copy()
        if self.is_attack and not (self.refers or self.head or holder.is_attack):  # "against ranged attacks"
            scope.defender, scope.party = holder.party, None
        scope.attacker = self.attacker or scope.attacker
        scope.defender = self.defender or scope.defender
        scope.is_attack |= self.is_attack
        scope.attack_kind = self.attack_kind or scope.attack_kind
        scope.duration = self.duration
        scope.conditions += self.conditions
        return scope

    def require(self, condition: WordedCondition) -> None:
        self.conditions += (condition,)

    def as_words(self) -> "Scope":
        """The same clause, where it is not certain that it governs, so that only its words can be kept."""
        if not (self.conditions or self.is_attack):
            return Scope()
        is_choice = any(condition.kind == "choice" for condition in self.conditions)
        return Scope(self.text, conditions=(WordedCondition("choice" if is_choice else "other", self.text),))
