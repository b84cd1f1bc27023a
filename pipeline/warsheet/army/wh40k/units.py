"""Price and check each unit of a 40k army by itself."""

from collections import Counter
from collections.abc import Mapping

from warsheet.army.check import check_unit
from warsheet.army.groups import ModelGroup
from warsheet.army.price import unit_price
from warsheet.army.wh40k.army import Army, ArmyUnit
from warsheet.model.roster import RosterItem, RosterModels
from warsheet.names import title_case


def check_units(army: Army) -> None:
    copies: Counter[str] = Counter()
    for unit in army.units:
        copies[unit.card.id] += 1
        _price(unit, copies[unit.card.id], army)
        _check_chapter(unit, army)
        _check_models(unit, army)
        if unit.judgement.points is None and unit.judgement.verdict == "legal":
            unit.judgement.unknown("the dataset has no price for it")


def _price(unit: ArmyUnit, copy: int, army: Army) -> None:
    groups = [*unit.models, ModelGroup(None, 0, unit.wargear)]
    allied = army.faction not in (None, unit.card.faction)
    unit.judgement.pay(unit_price(unit.card, groups, copy=copy, allied=allied))
    for enhancement in unit.enhancements:
        unit.judgement.pay(enhancement.cost)
        if enhancement.cost is None:
            unit.judgement.unknown(f"the dataset has no price for {enhancement.name}")


def _check_chapter(unit: ArmyUnit, army: Army) -> None:
    """An army that names no chapter takes that of its first unit that has one."""
    if unit.card.faction == army.faction and (chapter := unit.card.chapter):
        army.chapter = army.chapter or chapter
        if chapter != army.chapter:
            unit.judgement.illegal(f"is of the {title_case(chapter)}, in an army of the {title_case(army.chapter)}")


def _check_models(unit: ArmyUnit, army: Army) -> None:
    judgement = unit.judgement
    check = check_unit(unit.card, unit.models, unit.wargear, elsewhere=army.other_wargear)
    judgement.models = [_models(group.name, group.count, group.wargear) for group in check.models]
    if unit.wargear:
        judgement.models.append(_models(None, None, unit.wargear))
    verdict, problems = check.verdict, check.problems
    if verdict != "legal" and unit.is_unclear:
        judgement.points = None
        if verdict == "illegal":
            verdict, problems = "unknown", ("it is not clear from the list which models and wargear it has",)
    for problem in problems:
        judgement.add(verdict, problem)


def _models(name: str | None, count: int | None, wargear: Mapping[str, int]) -> RosterModels:
    items = [RosterItem(name=item, count=number) for item, number in wargear.items()]
    return RosterModels(name=name, count=count, wargear=items)
