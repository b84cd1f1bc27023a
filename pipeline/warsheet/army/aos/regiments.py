"""Whether the units of a regiment can follow its hero, and whether a Regiment of Renown is as its card says."""

from collections import Counter

from warsheet.army.aos.army import Army, ArmyUnit, UnitGroup
from warsheet.army.aos.units import check_equipment
from warsheet.army.judgements import UnitJudgement
from warsheet.games.aos.army import GENERALS_REGIMENT_SIZE, REGIMENT_SIZE
from warsheet.games.aos.profiles import HERO
from warsheet.model.aos import Regiment, RegimentSlot
from warsheet.model.roster import Verdict


def hero_of(regiment: UnitGroup) -> ArmyUnit | None:
    """The unit that leads a regiment; None if its card was not found."""
    return next((unit for unit in regiment.units if unit.judgement is _leader(regiment)), None)


def _leader(regiment: UnitGroup) -> UnitJudgement:
    return next((unit for unit in regiment.listed if unit.is_warlord), regiment.listed[0])


def check_regiment(regiment: UnitGroup, army: Army) -> None:
    leader, hero = _leader(regiment), hero_of(regiment)
    # Until a general is picked, any regiment may become the general's.
    room = GENERALS_REGIMENT_SIZE if leader.is_warlord or not army.judgement.warlords else REGIMENT_SIZE
    followers = [unit for unit in regiment.units if unit is not hero]
    for unit in followers[room:]:
        verdict: Verdict = "illegal" if regiment.is_whole else "unknown"
        unit.judgement.add(verdict, f"this regiment has room for {room} units beside its hero")
    if hero and hero.card.keywords is not None and not hero.has(HERO):
        leader.add("illegal" if regiment.is_whole else "unknown", f"only a {HERO} can lead a regiment")
    if hero and hero.card.regiment_slots is not None:
        _check_options(hero, followers[:room], army.if_unfit if regiment.is_whole else "unknown")
        return
    for unit in followers:
        unit.judgement.unknown(f"the regiment options of {leader.name} are not known")


def _all_fit(choices: list[list[int]], slots: list[RegimentSlot], taken: tuple[int, ...] = ()) -> bool:
    """Whether each unit can have one of its slots at once. A regiment is small enough to try every way."""
    return not choices or any(
        _all_fit(choices[1:], slots, (*taken, at))
        for at in choices[0]
        if (most := slots[at].maximum) is None or taken.count(at) < most
    )


def _refuse(unit: ArmyUnit, hero: ArmyUnit, verdict: Verdict) -> None:
    if unit.card.keywords is None or unit.card.joins_as is None:
        unit.judgement.unknown(f"the dataset does not say whether it can join {hero.card.name}")
    else:
        options = ", ".join(hero.card.regiment_options or ["none"])
        unit.judgement.add(verdict, f"cannot join {hero.card.name}, whose regiment options are: {options}")


def _check_options(hero: ArmyUnit, followers: list[ArmyUnit], verdict: Verdict) -> None:
    """`verdict` is for a unit that fits no option, and for a required unit that is missing."""
    slots = hero.card.regiment_slots or []
    if any(slot.status != "parsed" for slot in slots):
        verdict = "unknown"
    placed: list[list[int]] = []
    for unit in followers:
        own = [at for at, slot in enumerate(slots) if slot.keywords and unit.passes(slot.keywords)]
        if own and _all_fit([*placed, own], slots):
            placed.append(own)
        elif own:
            options = ", ".join(slots[at].text for at in own)
            unit.judgement.add(verdict, f"is one too many for {hero.card.name}: {options}")
        elif hero.card.id not in (unit.card.joins_heroes or ()):
            _refuse(unit, hero, verdict)
    for at, slot in enumerate(slots):
        if sum(at in own for own in placed) < (slot.minimum or 0):
            hero.judgement.add(verdict, f"its regiment lacks {slot.text}")


def check_renown(group: UnitGroup, army: Army) -> None:
    """The regiment has the price, and its units cost nothing."""
    regiment = group.renown
    sizes = {line.id: line.unit_size for line in (regiment.units if regiment else None) or ()}
    for unit in group.units:
        size = sizes.get(unit.card.id) or unit.card.unit_size
        check_equipment(unit, size, army)
        if unit.is_reinforced and size == unit.card.unit_size:
            unit.judgement.illegal("a unit of a Regiment of Renown cannot be reinforced")
    if regiment and group.head:
        _check_open(regiment, group.head, army.faction)
        _check_members(regiment, group.units)


def _check_open(regiment: Regiment, judgement: UnitJudgement, faction: str | None) -> None:
    judgement.pay(regiment.cost)
    if regiment.cost is None:
        judgement.unknown("the dataset has no price for it")
    if faction and regiment.factions is None:
        judgement.unknown("the dataset does not say which factions can take it")
    elif faction and regiment.factions and faction not in regiment.factions:
        judgement.illegal(f"is not open to this faction, only to {', '.join(regiment.factions)}")


def _check_members(regiment: Regiment, units: list[ArmyUnit]) -> None:
    is_known = regiment.units is not None and all(line.status == "parsed" for line in regiment.units)
    left: Counter[str | None] = Counter()
    for line in regiment.units or ():
        left[line.id] += line.copies or 1
    for unit in units:
        if left[unit.card.id]:
            left[unit.card.id] -= 1
        elif is_known:
            unit.judgement.illegal(f"is not part of {regiment.name}, or is one too many")
        else:
            unit.judgement.unknown(f"the dataset does not say whether it is part of {regiment.name}")
