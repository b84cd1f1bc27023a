"""Whether a 40k army has one Warlord, who can be one."""

from collections.abc import Sequence

from warsheet.army.restrictions import Applied, of_kind
from warsheet.army.wh40k.army import Army, ArmyUnit
from warsheet.games.wh40k.vocabulary import CHARACTER


def check_warlord(army: Army, applied: Sequence[Applied[ArmyUnit]]) -> None:
    for warlord in (unit for unit in army.units if unit.is_warlord):
        _check_eligible(warlord, army, applied)
        _check_compulsory(warlord, applied)


def _bars(unit: ArmyUnit, applied: Sequence[Applied[ArmyUnit]]) -> list[Applied[ArmyUnit]]:
    """The restrictions by which the unit cannot be the Warlord, unless a rule says that it can."""
    if _is_allowed(unit, applied):
        return []
    return [one for one in of_kind(applied, "not_warlord") if unit in one.units]


def _is_allowed(unit: ArmyUnit, applied: Sequence[Applied[ArmyUnit]]) -> bool:
    return any(unit in one.units for one in of_kind(applied, "may_be_warlord"))


def _check_eligible(warlord: ArmyUnit, army: Army, applied: Sequence[Applied[ArmyUnit]]) -> None:
    judgement, card = warlord.judgement, warlord.card
    for one in _bars(warlord, applied):
        one.report(judgement)
    if not (warlord.has(CHARACTER) or _is_allowed(warlord, applied)):
        is_in_doubt = card.keywords is None or army.may_have_gained(warlord, CHARACTER)
        judgement.add("unknown" if is_in_doubt else "illegal", f"only a {CHARACTER} can be the Warlord")
    if army.mustering.warlord_is_own and (card.faction != army.faction or card.ally):
        judgement.illegal("only a unit of the army's own faction can be the Warlord")


def _check_compulsory(warlord: ArmyUnit, applied: Sequence[Applied[ArmyUnit]]) -> None:
    """Of several units that must be the Warlord, any one will do. One that also cannot be need not be."""
    demands = of_kind(applied, "warlord")
    is_named_by_its_card = any(one.card and warlord in one.units for one in demands)
    for one in demands:
        is_met = is_named_by_its_card if one.card else warlord in one.units
        if not is_met and any(not _bars(unit, applied) for unit in one.units):
            one.report(warlord.judgement)
