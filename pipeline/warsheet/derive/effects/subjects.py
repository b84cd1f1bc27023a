"""Whom an effect concerns and which attacks, from its own words and the clauses that govern it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from warsheet.derive.effects.governing import Governor
from warsheet.derive.effects.scope import Party, Scope, WordedCondition, worded
from warsheet.derive.effects.statements import What
from warsheet.model.effects import AttackKind, Duration, Source

# A roll that names no unit belongs to the subject of a clause with one of these.
_ROLLING = re.compile(r"declares a charge|selects .*charge|\b(?:takes?|makes?) |Advances|Falls Back|selected to")
_ATTACKING = re.compile(r"selected to (?:shoot|fight|attack)|\b(?:shoots|fights)\b")
_ATTACK_ROLLS = frozenset({"hit", "wound", "damage", "attacks"})
_OF_WEAPONS = frozenset(
    {"range", "attacks", "ballistic_skill", "weapon_skill", "strength", "armour_penetration", "rend", "damage"}
)


class Reach(NamedTuple):
    party: Party | None
    attacks: Literal["made", "received"] | None
    attack_kind: AttackKind | None
    duration: Duration | None
    conditions: tuple[WordedCondition, ...]


def _is_about_attacks(what: What) -> bool:
    return what.roll in _ATTACK_ROLLS or what.characteristic in _OF_WEAPONS or what.kind == "weapon-ability"


def reach_of(what: What, own: Scope, governors: list[Governor], sentence: str) -> Reach:
    is_mortal = what.kind == "mortal-wounds"
    fits_attack = not is_mortal and (_is_about_attacks(what) or what.roll == "save" or own.refers)
    whole, recurs = Scope(), False
    for (_, clause, _), is_spent in governors:
        whole.duration = clause.duration or whole.duration
        recurs = bool(whole.duration) and (recurs or "each time" in clause.text.lower())
        if not clause.is_attack:
            whole.conditions += clause.conditions
            if clause.party and (_ATTACKING if _is_about_attacks(what) else _ROLLING).search(clause.text):
                whole.party = clause.party
        elif fits_attack and (clause.refers or own.refers or not own.head or _is_attacker(own, clause, is_spent)):
            _add_attack(whole, clause)
        elif is_mortal or not is_spent or clause.refers or clause.conditions or (clause.attacker and clause.defender):
            whole.require(worded(clause.text))
    topic, whole.party = whole.party, own.party
    _add_attack(whole, own)
    whole.duration = None if is_mortal and not recurs else own.duration or whole.duration
    if not whole.head and _is_about_attacks(what) and not own.is_attack and own.names_weapons:
        whole.party = Party("unit")
    if not whole.head:  # "Each time this unit declares a charge, you can re-roll the Charge roll"
        whole.party = None if is_mortal else topic
        whole.require(worded(sentence))
    if whole.party and _is_about_attacks(what) and whole.party.is_same(whole.attacker or whole.party):
        whole.attacker, whole.party = whole.party, None
    return _reach(whole)


def _is_attacker(own: Scope, attack: Scope, is_spent: bool) -> bool:
    """As in "Each time a model makes an attack, that model can re-roll"."""
    return bool(not is_spent and own.party and attack.attacker and own.party.is_same(attack.attacker))


def _add_attack(whole: Scope, part: Scope) -> None:
    whole.conditions += part.conditions
    whole.attack_kind = part.attack_kind or whole.attack_kind
    whole.attacker = _narrower(whole.attacker, part.attacker, whole)
    whole.defender = _narrower(whole.defender, part.defender, whole)


def _narrower(known: Party | None, new: Party | None, whole: Scope) -> Party | None:
    """One side of an attack, where a second clause may describe it again: "if that attack targets a HERO"."""
    if not known or not new:
        return known or new
    if known.who in (None, "enemy") and not (known.phrase or known.conditions or known.is_known):
        return new
    if known.phrase and new.phrase and known.who in (None, "enemy") and not known.is_known:
        whole.require(worded(known.text))
        return new
    if not known.is_same(new):
        whole.require(worded(new.text))
    return known


def _reach(whole: Scope) -> Reach:
    attacker, defender = whole.attacker, whole.defender
    is_ours = defender and defender.who not in (None, "enemy")
    attacks: Literal["made", "received"] | None
    if whole.party and not (defender and whole.party.is_same(defender)):
        party, attacks = whole.party, None
        conditions = [worded(side.text) for side in (attacker, defender) if side]
    elif defender and (not attacker or (is_ours and attacker.who in (None, "enemy"))):
        party, attacks, conditions = defender, "received", list(_other_side("attacker", attacker))
    elif attacker:
        party, attacks, conditions = attacker, "made", list(_other_side("target", defender))
    else:
        return Reach(None, None, whole.attack_kind, whole.duration, _about(None, whole.conditions))
    if party.who is None:
        conditions.append(worded(party.text))
    every = (*party.conditions, *whole.conditions, *conditions)
    return Reach(party, attacks, whole.attack_kind, whole.duration, _about(party, every))


def _other_side(kind: Literal["target", "attacker"], party: Party | None) -> Iterator[WordedCondition]:
    if not party:
        return
    yield from (worded(condition.text) for condition in party.conditions)
    if party.is_known or party.who not in (None, "enemy"):
        yield worded(party.text)
    elif party.phrase:
        yield WordedCondition(kind, party.text, party.phrase)


def _about(party: Party | None, conditions: tuple[WordedCondition, ...]) -> tuple[WordedCondition, ...]:
    """A condition on the state of another party than the effect's own must name that party, or be kept as words."""

    def placed(condition: WordedCondition) -> WordedCondition:
        about = condition.about
        if not about or (party and party.is_same(about)):
            return condition
        if about.is_own and not (condition.source or about.phrase):
            return condition._replace(source=cast(Source, about.who))
        return worded(condition.text)

    return tuple(map(placed, conditions))
