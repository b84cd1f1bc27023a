"""Whether leaders and support units can be attached to their bodyguards, and how many share one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from warsheet.army.restrictions import Applied, of_kind, passing
from warsheet.army.wh40k.army import Army, ArmyUnit
from warsheet.games.wh40k.army import MARKS_OF_CHAOS, WIDER_ATTACHMENT
from warsheet.games.wh40k.vocabulary import CHARACTER
from warsheet.model.base import Link
from warsheet.model.wh40k import Datasheet
from warsheet.names import stem

_MOST_ORDERED = 5  # leaders of one unit whose orders are all tried. No rule allows more.


def check_attachments(army: Army, applied: Sequence[Applied[ArmyUnit]]) -> None:
    attached: dict[ArmyUnit, list[ArmyUnit]] = defaultdict(list)
    for unit in army.units:
        if unit.bodyguard:
            attached[unit.bodyguard].append(unit)
            _check_pair(unit, unit.bodyguard)
            _check_shared_keyword(unit, unit.bodyguard, applied)
            _check_needed_wargear(unit, unit.bodyguard, applied)
        elif unit.is_attached:
            unit.judgement.unknown("the unit that it is attached to is not known")
        elif army.mustering.attaches_when_mustering and _role(unit) == "support":
            verdict = army.judgement.if_absent if army.shows_attachments else "unknown"
            unit.judgement.add(verdict, "a support unit must be attached, and the list attaches it to none")
    for bodyguard, leaders in attached.items():
        _check_room(bodyguard, leaders, applied)
        bearers = [unit for unit in (*leaders, bodyguard) if unit.enhancements]
        for unit in bearers[1:] if army.mustering.attaches_when_mustering else ():
            unit.judgement.illegal(
                f"an attached unit can have only one enhancement, and {bearers[0].card.name} has one"
            )


def _role(unit: ArmyUnit) -> str | None:
    return unit.card.leader.role if unit.card.leader else None


def _is_among(unit: Datasheet, links: list[Link] | None) -> bool:
    """A namesake counts, since a chapter can have its own card for a unit."""
    return any(link.id == unit.id or stem(link.name) == stem(unit.name) for link in links or ())


def _check_pair(unit: ArmyUnit, bodyguard: ArmyUnit) -> None:
    leader, guard = unit.card, bodyguard.card
    joins = leader.leader.units if leader.leader else None
    if _is_among(guard, joins) or _is_among(leader, [*(guard.led_by or ()), *(guard.supported_by or ())]):
        return
    # Every CHARACTER that can lead has a list. Where it is missing, the source may simply lack it.
    if not joins and (leader.keywords is None or CHARACTER in leader.keywords):
        unit.judgement.unknown(f"the dataset does not say whether it can join {guard.name}")
    elif _may_be_widened(unit, guard):
        unit.judgement.unknown(f"{guard.name} is not among the units that it can join, but a rule may add it")
    else:
        unit.judgement.illegal(f"cannot be attached to {guard.name}")


def _may_be_widened(unit: ArmyUnit, bodyguard: Datasheet) -> bool:
    """Whether a rule of either unit, or an enhancement, may open more units to it. A missing text could."""
    abilities = (*(unit.card.abilities or ()), *(bodyguard.abilities or ()))
    rules = [
        (unit.card.leader and unit.card.leader.text) or "",
        *(ability.text for ability in abilities if ability.kind in ("unit", "special")),
        *(enhancement.text for enhancement in unit.enhancements),
    ]
    is_granted = any(enhancement.attachment for enhancement in unit.enhancements)
    return is_granted or any(rule is None or WIDER_ATTACHMENT.search(rule) for rule in rules)


def _check_shared_keyword(leader: ArmyUnit, bodyguard: ArmyUnit, applied: Sequence[Applied[ArmyUnit]]) -> None:
    for one in of_kind(applied, "shared_keyword"):
        is_stated = leader in one.units and bodyguard in one.units
        if is_stated and not any(leader.has(mark) and bodyguard.has(mark) for mark in MARKS_OF_CHAOS):
            one.report(leader.judgement)


def _check_needed_wargear(leader: ArmyUnit, bodyguard: ArmyUnit, applied: Sequence[Applied[ArmyUnit]]) -> None:
    carried = {stem(name) for wargear in (leader.wargear, *(one.wargear for one in leader.models)) for name in wargear}
    for one in of_kind(_own(leader, applied), "attaches_with"):
        if bodyguard in one.units and stem(one.restriction.name or "") not in carried:
            leader.judgement.add(one.verdict if carried else "unknown", one.problem)


def _own(unit: ArmyUnit, applied: Sequence[Applied[ArmyUnit]]) -> list[Applied[ArmyUnit]]:
    """The restrictions on this unit's card that hold at its size."""
    own = (one for one in applied if one.card and one.card.card.id == unit.card.id)
    return [one for one in own if one.restriction.if_models in (None, unit.size)]


def _check_room(bodyguard: ArmyUnit, attached: list[ArmyUnit], applied: Sequence[Applied[ArmyUnit]]) -> None:
    """A unit has one leader and one support, unless its card or theirs makes room for more."""
    for role in ("leader", "support"):
        units = [unit for unit in attached if _role(unit) == role]
        if len(units) > 1 and not _fit(bodyguard, units, applied):
            is_sure = all(_has_known_restrictions(unit) for unit in (bodyguard, *units))
            problem = f"{bodyguard.card.name} has no room for another {role}"
            units[-1].judgement.add("illegal" if is_sure else "unknown", problem)


def _has_known_restrictions(unit: ArmyUnit) -> bool:
    stated = unit.card.army_restrictions
    return stated is not None and all(one.status == "parsed" for one in stated)


def _fit(bodyguard: ArmyUnit, leaders: list[ArmyUnit], applied: Sequence[Applied[ArmyUnit]]) -> bool:
    names = [leader.card.name for leader in leaders]
    for unit in (bodyguard, *leaders):
        repeated = len(set(names)) < len(names) if unit is bodyguard else names.count(unit.card.name) > 1
        if repeated and of_kind(_own(unit, applied), "distinct_leaders"):
            return False
    room = [one.restriction for one in of_kind(_own(bodyguard, applied), "leaders")]
    if room and all(
        passing(one.if_any, leaders) and len(passing(one.units, leaders)) <= (one.count or 0) for one in room
    ):
        return True
    return len(leaders) <= _MOST_ORDERED and any(_join_in_turn(order, applied) for order in permutations(leaders))


def _join_in_turn(leaders: Sequence[ArmyUnit], applied: Sequence[Applied[ArmyUnit]]) -> bool:
    """Whether each leader after the first has a rule that lets it join those before it."""
    for place, leader in enumerate(leaders[1:], 1):
        rules = of_kind(_own(leader, applied), "shares_unit")
        if not any(
            set(leaders[:place]) <= set(one.units) and place <= (one.restriction.count or place) for one in rules
        ):
            return False
    return True
