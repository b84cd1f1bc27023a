"""Whether the units of a regiment can follow its hero, and whether a Regiment of Renown is whole."""

from collections import Counter
from typing import NamedTuple

from warsheet.games.aos import lists
from warsheet.games.aos.profiles import HERO
from warsheet.model.aos import Regiment, RegimentSlot, Warscroll
from warsheet.model.roster import Verdict
from warsheet.roster.judgement import UnitJudgement
from warsheet.roster.lines import without_aside


class Member(NamedTuple):
    judgement: UnitJudgement
    unit: Warscroll | None
    general: bool = False


def keywords_of(unit: Warscroll) -> list[str]:
    """All that a rule can call it. WIZARD (1) is a WIZARD."""
    printed = [*(unit.keywords or ()), *(unit.faction_keywords or ())]
    return [unit.name, lists.SEASON.sub("", unit.name), *(unit.joins_as or ()), *printed, *map(without_aside, printed)]


def check_regiment(members: list[Member], room: int, failure: Verdict) -> None:
    """`failure` is the verdict on a unit that fits no option. An Army of Renown's rules can add keywords."""
    leader = next((member for member in members if member.general), members[0])
    followers = [member for member in members if member is not leader]
    for member in followers[room:]:
        member.judgement.illegal(f"this regiment has room for {room} units beside its hero")
    hero = leader.unit
    if hero and hero.keywords is not None and HERO not in hero.keywords:
        leader.judgement.illegal(f"only a {HERO} can lead a regiment")
    if hero and hero.regiment_slots is not None:
        _check_options(leader, hero, followers[:room], failure)
        return
    for member in followers:
        member.judgement.unknown(f"the regiment options of {leader.judgement.name} are not known")


def _fits(slot: RegimentSlot, unit: Warscroll) -> bool:
    return slot.keywords is not None and slot.keywords.passes(keywords_of(unit))


def _can_seat(choices: list[list[int]], slots: list[RegimentSlot], taken: tuple[int, ...] = ()) -> bool:
    """Whether each unit can have one of its slots at once. A regiment is small enough to try every way."""
    return not choices or any(
        _can_seat(choices[1:], slots, (*taken, at))
        for at in choices[0]
        if (most := slots[at].maximum) is None or taken.count(at) < most
    )


def _refuse(judgement: UnitJudgement, unit: Warscroll, hero: Warscroll, failure: Verdict) -> None:
    if unit.keywords is None or unit.joins_as is None:
        judgement.unknown(f"the dataset does not say whether it can join {hero.name}")
    else:
        options = ", ".join(hero.regiment_options or ["none"])
        judgement.add(failure, f"cannot join {hero.name}, whose regiment options are: {options}")


def _check_options(leader: Member, hero: Warscroll, followers: list[Member], failure: Verdict) -> None:
    slots = hero.regiment_slots or []
    if any(slot.status != "parsed" for slot in slots):
        failure = "unknown"
    seated: list[list[int]] = []
    for judgement, unit, _ in followers:
        if unit is None:
            continue
        own = [at for at, slot in enumerate(slots) if _fits(slot, unit)]
        if own and _can_seat([*seated, own], slots):
            seated.append(own)
        elif own:
            judgement.add(failure, f"is one too many for {hero.name}: {', '.join(slots[at].text for at in own)}")
        elif hero.id not in (unit.joins_heroes or ()):
            _refuse(judgement, unit, hero, failure)
    if any(member.unit is None for member in followers):
        failure = "unknown"
    for at, slot in enumerate(slots):
        if sum(at in own for own in seated) < (slot.minimum or 0):
            leader.judgement.add(failure, f"its regiment lacks {slot.text}")


def check_renown(regiment: Regiment, judgement: UnitJudgement, members: list[Member], faction: str | None) -> None:
    if faction and regiment.factions is None:
        judgement.unknown("the dataset does not say which factions can take it")
    elif faction and regiment.factions and faction not in regiment.factions:
        judgement.illegal(f"is not open to this faction, only to {', '.join(regiment.factions)}")
    is_whole = regiment.units is not None and all(line.status == "parsed" for line in regiment.units)
    left: Counter[str | None] = Counter()
    for line in regiment.units or ():
        left[line.id] += line.copies or 1
    for member in members:
        if member.unit and left[member.unit.id]:
            left[member.unit.id] -= 1
        elif member.unit and is_whole:
            member.judgement.illegal(f"is not part of {regiment.name}, or is one too many")
        elif member.unit:
            member.judgement.unknown(f"the dataset does not say whether it is part of {regiment.name}")
