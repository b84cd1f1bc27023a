"""Which unit each leader and support of a 40k list is attached to."""

from collections.abc import Sequence
from typing import NamedTuple

from warsheet.army.wh40k.army import ArmyUnit
from warsheet.games.wh40k.lists import ATTACHED_HEADING
from warsheet.names import stem
from warsheet.roster.wh40k.details import Marks
from warsheet.roster.wh40k.read import ListedUnit

_ATTACHING = ("leader", "support")


class FoundUnit(NamedTuple):
    listed: ListedUnit
    marks: Marks
    unit: ArmyUnit | None  # None if its card was not found


def attach(units: Sequence[FoundUnit]) -> None:
    for listed, marks, unit in units:
        if unit is None:
            continue
        if listed.group and ATTACHED_HEADING.fullmatch(listed.group):
            _attach_in_group(unit, marks, [other for other in units if other.listed.group == listed.group])
        elif marks.leads:
            unit.is_attached, unit.bodyguard = True, _named_bodyguard(listed, marks, units)
        elif marks.role in _ATTACHING:
            unit.is_attached = True


def _attach_in_group(unit: ArmyUnit, marks: Marks, group: list[FoundUnit]) -> None:
    """The app puts the unit's transport in the group too, which joins nothing."""
    bodyguards = [other for other in group if other.marks.role == "bodyguard"]
    if marks.role == "bodyguard" and len(bodyguards) > 1:
        unit.judgement.illegal("an attached unit has only one bodyguard")
    elif marks.role is None or marks.role in _ATTACHING:
        unit.is_attached = True
        unit.bodyguard = bodyguards[0].unit if marks.role and len(bodyguards) == 1 else None


def _named_bodyguard(leader: ListedUnit, marks: Marks, units: Sequence[FoundUnit]) -> ArmyUnit | None:
    """The unit in "Leading Brine Crew[2]". Of several namesakes, it is one that names this leader in turn."""
    assert marks.leads is not None
    namesakes = [other for other in units if stem(other.listed.name) == stem(marks.leads["unit"])]
    led = [other for other in namesakes if stem(leader.name) in map(stem, other.marks.led_by)]
    copy = int(marks.leads["copy"] or 0)
    numbered = namesakes[copy - 1 : copy] if copy else []
    for candidates in ([one for one in numbered if one in led], led, numbered, namesakes):
        if len(candidates) == 1:
            return candidates[0].unit
    return None
