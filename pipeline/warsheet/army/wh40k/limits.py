"""The limits that depend on the battle size: points, detachments, copies, enhancements and allies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warsheet.army.judgements import Judgement
from warsheet.army.restrictions import Applied, broken_limits, of_kind
from warsheet.army.wh40k.army import Army, ArmyUnit
from warsheet.games.wh40k.army import BATTLELINE, BattleSize
from warsheet.games.wh40k.vocabulary import EPIC_HERO
from warsheet.model.roster import Verdict
from warsheet.model.wh40k import Detachment
from warsheet.names import fold, stem


class _Fault(NamedTuple):
    judgement: Judgement
    verdict: Verdict
    problem: str


def check_limits(army: Army, applied: Sequence[Applied[ArmyUnit]]) -> None:
    """Where the list names no battle size, only what no size allows is illegal."""
    sizes, result = army.mustering.sizes, army.judgement
    if size := _stated_size(army):
        result.points_limit = min(size.points, result.points_limit or size.points)
        faults = list(_faults(army, applied, size._replace(points=result.points_limit)))
    elif army.battle_size:
        faults = [_Fault(result, "unknown", f"the limits of {army.battle_size} are not known")]
    else:
        usual = [size for size in sizes if size.points <= army.mustering.usual_points]
        likely = next((size for size in usual if result.known_points <= size.points), usual[-1])
        faults = list(_faults(army, applied, sizes[-1])) or [
            _Fault(fault.judgement, "unknown", f"the list names no battle size, and in {likely.name} {fault.problem}")
            for fault in _faults(army, applied, likely)
        ]
    for judgement, verdict, problem in faults:
        judgement.add(verdict, problem)


def _stated_size(army: Army) -> BattleSize | None:
    sizes, limit = army.mustering.sizes, army.judgement.points_limit
    if army.battle_size:
        return next((size for size in sizes if fold(size.name) == fold(army.battle_size)), None)
    return next((size for size in sizes if limit and limit <= size.points), None)


def _faults(army: Army, applied: Sequence[Applied[ArmyUnit]], size: BattleSize) -> Iterator[_Fault]:
    result = army.judgement
    if result.known_points > size.points:
        yield _Fault(result, "illegal", f"the army costs {result.known_points:,} points; the most is {size.points:,}")
    yield from _detachment_faults(army, size)
    yield from _copy_faults(army, applied, size)
    if (taken := _counted_enhancements(army, applied)) > size.enhancements:
        yield _Fault(result, "illegal", f"the army has {taken} enhancements; the most is {size.enhancements}")
    for one in broken_limits(applied, army.units, size.name):
        yield _Fault(result, one.verdict, one.problem)


def _detachment_faults(army: Army, size: BattleSize) -> Iterator[_Fault]:
    result, count = army.judgement, len(army.detachments)
    if size.detachment_points is None:
        if count > 1:
            yield _Fault(result, "illegal", f"the army has {count} detachments; the most is 1")
        return
    costs = [_cost(detachment, army.chapter) for detachment in army.detachments]
    most = size.detachment_points if count > 1 else max(size.detachment_points, army.mustering.lone_detachment_points)
    if (total := sum(filter(None, costs))) > most:
        verdict: Verdict = "unknown" if _may_cost_less(army, most) else "illegal"
        yield _Fault(result, verdict, f"its detachments cost {total} detachment points; the most is {most}")
    elif count > 1 and None in costs:
        yield _Fault(result, "unknown", f"the dataset has no cost for {army.detachments[costs.index(None)].name}")


def _may_cost_less(army: Army, most: int) -> bool:
    """Whether the list states a cost within the limit, which a chapter's costs that the dataset lacks could give."""
    stated = army.stated_detachment_points
    is_unpriced = bool(army.chapter) and any(detachment.chapter_points is None for detachment in army.detachments)
    return is_unpriced and stated is not None and len(army.detachments) <= stated <= most


def _cost(detachment: Detachment, chapter: str | None) -> int | None:
    own = (cost.points for cost in detachment.chapter_points or () if fold(cost.keyword) == fold(chapter or ""))
    return next(own, detachment.detachment_points)


def _copy_faults(army: Army, applied: Sequence[Applied[ArmyUnit]], size: BattleSize) -> Iterator[_Fault]:
    """Copies go by the datasheet's name. The fault is with those beyond the limit."""
    namesakes: dict[str, list[ArmyUnit]] = defaultdict(list)
    for unit in army.units:
        namesakes[stem(unit.card.name)].append(unit)
    for units in namesakes.values():
        most = _most_copies(units[0], army, applied, size)
        may_be_doubled = (
            most == size.copies
            and len(units) <= 2 * most
            and any(army.may_have_gained(unit, BATTLELINE) for unit in units)
        )
        # A detachment's rule can lift a card's own limit, though not an EPIC HERO's.
        may_be_lifted = bool(army.without_rules) and most < len(units) <= size.copies and not units[0].has(EPIC_HERO)
        problem = f"the army has {len(units)} of {units[0].card.name}; the most is {most}"
        for unit in units[most:]:
            yield _Fault(unit.judgement, "unknown" if may_be_doubled or may_be_lifted else "illegal", problem)


def _most_copies(unit: ArmyUnit, army: Army, applied: Sequence[Applied[ArmyUnit]], size: BattleSize) -> int:
    # A detachment's rule comes before the card's own.
    stated = next((one.restriction.count for one in of_kind(applied, "copies") if unit in one.units), None)
    if stated is not None:
        return stated
    if unit.has(EPIC_HERO):
        return army.mustering.epic_hero_copies
    return size.copies * (2 if any(map(unit.has, army.mustering.doubled_copies)) else 1)


def _counted_enhancements(army: Army, applied: Sequence[Applied[ArmyUnit]]) -> int:
    """An upgrade counts once, however often it is taken."""
    free = {one.source for one in of_kind(applied, "uncounted_enhancements")}
    uncounted = {rule.detachment for rule in army.rules if rule.name in free}
    taken = [one for unit in army.units for one in unit.enhancements if one.detachment not in uncounted]
    return sum(not one.upgrade for one in taken) + len({one.id for one in taken if one.upgrade})
