"""Whether the units under one "Attached unit" heading can be attached."""

from collections.abc import Sequence
from typing import NamedTuple

from warsheet.games.wh40k.lists import BODYGUARD, LEADING_KEYWORD, WIDER_ATTACHMENT
from warsheet.model.base import Link
from warsheet.model.wh40k import Datasheet, Enhancement
from warsheet.names import stem
from warsheet.roster.judgement import UnitJudgement


class Member(NamedTuple):
    judgement: UnitJudgement
    unit: Datasheet | None
    role: str | None = None
    enhancements: Sequence[Enhancement] = ()


def check_attachment(members: list[Member]) -> None:
    bodyguards = [member for member in members if member.role == BODYGUARD]
    for member in members:
        if member.unit is None:
            continue
        if member.role == BODYGUARD:
            if len(bodyguards) > 1:
                member.judgement.illegal("an attached unit has only one bodyguard")
        elif len(bodyguards) == 1 and bodyguards[0].unit:
            _check_pair(member, member.unit, bodyguards[0].unit)
        else:
            member.judgement.unknown("the unit that it is attached to is not known")


def _is_among(unit: Datasheet, links: list[Link] | None) -> bool:
    """By name too, since a chapter can have its own card for a unit."""
    return any(link.id == unit.id or stem(link.name) == stem(unit.name) for link in links or ())


def _may_be_widened(leader: Datasheet, bodyguard: Datasheet, enhancements: Sequence[Enhancement]) -> bool:
    """A rule whose text is missing could say anything."""
    rules = [
        (leader.leader and leader.leader.text) or "",
        *(ability.text for ability in bodyguard.abilities or () if ability.kind in ("unit", "special")),
        *(enhancement.text for enhancement in enhancements),
    ]
    is_granted = any(enhancement.attachment for enhancement in enhancements)
    return is_granted or any(rule is None or WIDER_ATTACHMENT.search(rule) for rule in rules)


def _check_pair(member: Member, leader: Datasheet, bodyguard: Datasheet) -> None:
    joins = leader.leader.units if leader.leader else None
    if _is_among(bodyguard, joins) or _is_among(leader, [*(bodyguard.led_by or ()), *(bodyguard.supported_by or ())]):
        return
    # Every CHARACTER that can lead has a list. Where it is missing, the source may simply lack it.
    if not joins and (leader.keywords is None or LEADING_KEYWORD in leader.keywords):
        member.judgement.unknown(f"the dataset does not say whether it can join {bodyguard.name}")
    elif _may_be_widened(leader, bodyguard, member.enhancements):
        member.judgement.unknown(f"{bodyguard.name} is not among the units that it can join, but a rule may add it")
    else:
        member.judgement.illegal(f"cannot be attached to {bodyguard.name}")
