"""Whether each unit of a 40k army can have its enhancement, and the army so many of it."""

from collections import Counter
from collections.abc import Sequence

from warsheet.army.eligibility import may_bear
from warsheet.army.restrictions import Applied, of_kind
from warsheet.army.wh40k.army import Army, ArmyUnit
from warsheet.games.wh40k.vocabulary import CHARACTER
from warsheet.model.wh40k import Enhancement


def check_enhancements(army: Army, applied: Sequence[Applied[ArmyUnit]]) -> None:
    copies: Counter[str] = Counter()
    for unit in army.units:
        is_required = _check_restrictions(unit, applied)
        if len(unit.enhancements) > 1:
            unit.judgement.illegal("a unit can have only one enhancement")
        for enhancement in unit.enhancements:
            _check_bearer(enhancement, unit, army, is_required)
            copies[enhancement.id] += 1
            most = enhancement.limit_per_army or (army.mustering.upgrade_copies if enhancement.upgrade else 1)
            if copies[enhancement.id] > most and not is_required:
                unit.judgement.illegal(f"the army can have only {most} of {enhancement.name}")


def _check_restrictions(unit: ArmyUnit, applied: Sequence[Applied[ArmyUnit]]) -> bool:
    """Whether a rule requires the unit to have an enhancement. That overrules its card and the limit on copies."""
    for one in of_kind(applied, "no_enhancements"):
        if unit.enhancements and unit in one.units:
            one.report(unit.judgement)
    demands = [one for one in of_kind(applied, "required_enhancement") if unit in one.units]
    if demands and not unit.enhancements:
        unit.judgement.unknown(f"{demands[0].problem}, and the list shows none")
    return bool(demands)


def _check_bearer(enhancement: Enhancement, unit: ArmyUnit, army: Army, is_required: bool) -> None:
    judgement = unit.judgement
    judgement.enhancements.append(enhancement.id)
    if enhancement.detachment not in (None, *(detachment.id for detachment in army.detachments)):
        judgement.illegal(f"{enhancement.name} is an enhancement of another detachment")
    card = unit.card.model_copy(update={"enhanceable": True}) if is_required else unit.card
    allowed = may_bear(enhancement, card, unit.picked_keywords)
    if not allowed and not unit.has(CHARACTER) and CHARACTER in (unit.claimed_keywords or ()):
        allowed = None  # the list makes it a CHARACTER, by a rule that the dataset may lack
    if allowed is None:
        judgement.unknown(f"the dataset does not say whether it can bear {enhancement.name}")
    elif not allowed:
        judgement.illegal(f"cannot bear {enhancement.name}")
