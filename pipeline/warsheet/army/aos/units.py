"""Price and check one unit of an Age of Sigmar army by itself."""

from collections import Counter

from warsheet.army.aos.army import Army, ArmyUnit
from warsheet.army.aos.weapons import check_weapons
from warsheet.games.aos.army import HERO_ENHANCEMENTS
from warsheet.games.aos.profiles import HERO, UNIQUE
from warsheet.model.aos import AosEnhancement
from warsheet.model.roster import RosterItem, RosterModels
from warsheet.names import fold, title_case


def check_own_unit(unit: ArmyUnit, army: Army) -> None:
    """A unit that is bought by itself, and not as a part of a Regiment of Renown."""
    card, judgement, times = unit.card, unit.judgement, 2 if unit.is_reinforced else 1
    if card.points is None or any(price.disputed for price in card.points):
        judgement.points = None
        judgement.unknown("the dataset has no price for it")
    else:
        judgement.pay(times * sum(price.cost for price in card.points))
    if army.faction and card.faction != army.faction:
        judgement.add(army.if_unfit, f"is a unit of another faction ({card.faction})")
    if unit.is_reinforced and card.reinforceable is None:
        judgement.unknown("the dataset does not say whether it can be reinforced")
    elif unit.is_reinforced and not card.reinforceable:
        judgement.illegal("cannot be reinforced")
    check_equipment(unit, card.unit_size and times * card.unit_size, army)


def check_equipment(unit: ArmyUnit, size: int | None, army: Army) -> None:
    """Its weapon options and enhancements."""
    judgement = unit.judgement
    for enhancement in unit.enhancements:
        _check_enhancement(enhancement, unit, army)
    _pay_for_enhancements(unit)
    for category, count in Counter(enhancement.category for enhancement in unit.enhancements).items():
        if count > 1:
            judgement.illegal(f"has {count} {category}; the most is 1")
    check_weapons(unit.card, size, unit.weapons, judgement)
    wargear = [RosterItem(name=name, count=count) for name, count in unit.weapons.items()]
    judgement.models = [RosterModels(name=None, count=size, wargear=wargear)]


def _pay_for_enhancements(unit: ArmyUnit) -> None:
    """Most are free, and the export has no column for the price of the others."""
    judgement = unit.judgement
    judgement.pay(sum(enhancement.cost or 0 for enhancement in unit.enhancements))
    unpriced = [title_case(enhancement.name) for enhancement in unit.enhancements if enhancement.cost is None]
    if unpriced and judgement.points is not None and judgement.points < (judgement.stated_points or 0):
        judgement.remark(f"the dataset has no price for {' or '.join(unpriced)}")


def _check_enhancement(enhancement: AosEnhancement, unit: ArmyUnit, army: Army) -> None:
    judgement, name, test = unit.judgement, title_case(enhancement.name), enhancement.bearer_keywords
    judgement.enhancements.append(enhancement.id)
    owner = army.army_of_renown.id if army.army_of_renown else None
    if army.faction and (enhancement.faction, enhancement.formation) != (army.faction, owner):
        judgement.add(army.if_unfit, f"{name} is an enhancement of another army")
    is_for_heroes = fold(enhancement.category) in HERO_ENHANCEMENTS
    if unit.card.keywords is None:
        judgement.unknown(f"the dataset does not say whether it can bear {name}")
    elif unit.has(UNIQUE):
        judgement.illegal(f"is {UNIQUE}, so it cannot bear {name}")
    elif is_for_heroes and not unit.has(HERO):
        judgement.illegal(f"is no {HERO}, so it cannot bear {name}")
    elif test and test.status == "parsed":
        if not unit.passes(test):
            judgement.add(army.if_unfit, f"cannot bear {name}")
    elif test or not is_for_heroes:
        judgement.unknown(f"the dataset does not say whether it can bear {name}")
