"""What "it", "that unit" and "the target" mean at each place in a text."""

from warsheet.derive.effects.clauses import Clause
from warsheet.derive.effects.scope import Party, Scope, WordedCondition, worded
from warsheet.names import words

_NO_KEYWORDS = frozenset({"unit", "units", "model", "models", "from", "your", "army"})
_REMEMBERED = 3  # parties before the last


class References:
    """The parties that a text has named so far."""

    def __init__(self) -> None:
        self.named: list[Party] = []  # those that "that unit" can mean
        self.topic: Party | None = None  # the subject of the last clause or statement
        self.picked: Party | None = None  # as an ability's target

    def note(self, clause: Clause, held: tuple[WordedCondition, ...]) -> Clause:
        """Resolve a clause's references, and remember the party that it names with the conditions that held there."""
        scope = self.resolved(clause.scope)
        if self.picked and scope.refers and scope.defender and "the target is" in scope.text:
            return self._about_picked(clause, scope.defender, self.picked)
        if not (clause.named or scope.head or clause.role == "pick"):
            return clause
        named = clause.named and self._party(clause.named)
        if named and clause.named and not clause.named.refers:
            own = () if scope.is_attack else scope.conditions
            named = named._replace(conditions=(*held, *own, *named.conditions))
        if named:  # a party that is not understood could be any of those before it
            self.named = [*self.named[-_REMEMBERED:], named] if named.text else [named]
        if clause.role == "pick" and _picks_target(scope.text, is_first=not self.picked):
            self.picked = named or Party(None)
        if " leading " in scope.text and scope.head and not scope.head.is_own:  # "it" may be the leader or its unit
            self.topic = None
        elif not scope.refers:  # after "if that attack targets a HERO", "it" is the attack
            self.topic = (named if clause.role == "pick" else scope.head) or self.topic
        return Clause(clause.role, scope, named)

    def _about_picked(self, clause: Clause, described: Party, picked: Party) -> Clause:
        """Where an ability has picked a target, "if the target is a HERO" is about that, and not about an attack."""
        self.topic = described if described.who else picked
        self.named = [*self.named[-_REMEMBERED:], self.topic]
        return Clause(clause.role, clause.scope.as_words())

    def resolved(self, scope: Scope) -> Scope:
        parties = [scope.party, scope.attacker, scope.defender] + [condition.about for condition in scope.conditions]
        if not [party for party in parties if party and party.refers]:
            return scope
        scope = scope.copy()
        scope.party = scope.party and self._party(scope.party)
        scope.attacker = scope.attacker and self._party(scope.attacker)
        scope.defender = scope.defender and self._party(scope.defender)
        scope.conditions = tuple(self._condition(condition, scope) for condition in scope.conditions)
        return scope

    def _condition(self, condition: WordedCondition, scope: Scope) -> WordedCondition:
        about = condition.about
        if not about or not about.refers:
            return condition
        if about.refers != "it":
            return condition._replace(about=self._party(about))
        if scope.attacker and scope.defender:  # "it" could be either
            return worded(condition.text)
        return condition._replace(about=scope.head or self._party(about))

    def _party(self, party: Party) -> Party:
        if not party.refers:
            return party
        meant = self._meant(party)
        if not meant:
            return Party(party.who, party.phrase, None, party.text, (worded(party.text),))
        conditions = (*meant.conditions, *party.conditions)
        if party.phrase and not _repeats(party, meant):
            if meant.phrase:
                return meant._replace(text=party.text, conditions=(*conditions, worded(party.text)))
            meant = meant._replace(phrase=party.phrase)
        # A party that is pointed back to is one unit, not each that has its keywords, so it cannot be a mere test.
        return meant._replace(who=meant.who or party.who, text=party.text, conditions=conditions, is_known=True)

    def _meant(self, party: Party) -> Party | None:
        if party.refers == "it":
            return self.topic
        if party.refers == "target":
            return self.picked
        fitting = [named for named in self.named if party.who in (None, named.who) or not named.who]
        if party.phrase and not (party.is_part or party.phrase.islower()):
            fitting = [named for named in fitting if _repeats(party, named) or (party.who and not named.phrase)]
        if fitting:
            return fitting[-1]
        is_one_model = self.topic and self.topic.who in ("model", "bearer") and "that model" not in party.text
        return None if party.who or (party.phrase and not party.is_part) or is_one_model else self.topic


def _picks_target(clause: str, is_first: bool) -> bool:
    if " to cast " in clause or " to chant " in clause:
        return False
    return is_first or "to be the target" in clause or "to be a target" in clause


def _repeats(short: Party, full: Party) -> bool:
    """Whether "that VEHICLE unit" only repeats keywords of "one ORKS VEHICLE unit"."""
    return set(words(short.phrase)) - _NO_KEYWORDS <= set(words(full.phrase))
