"""Whether a unit's models and wargear are legal."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from warsheet.army.defaults import default_models
from warsheet.army.groups import ModelGroup
from warsheet.army.names import given_items, item_named, model_named, own_wargear
from warsheet.army.sizes import compositions, size_ranges
from warsheet.army.wargear.builds import BuildFinder, StepBudget, TooManyWaysError
from warsheet.army.wargear.listed import wargear_of_set
from warsheet.army.wargear.option_sets import option_sets
from warsheet.army.wargear.reasons import composition_problem, wargear_problem
from warsheet.army.wargear.search import is_legal
from warsheet.army.wargear.unsettled import accessories, unparsed_options
from warsheet.model.wh40k import Datasheet
from warsheet.names import excerpt

Verdict: TypeAlias = Literal["legal", "illegal", "unknown"]
_Outcome: TypeAlias = tuple[Verdict, list[str]]
_MOST_STEPS = 300_000


@dataclass(frozen=True)
class UnitCheck:
    """A verdict on one unit."""

    verdict: Verdict
    problems: tuple[str, ...]  # why it is not `legal`
    models: tuple[ModelGroup, ...]  # the groups as given, with each name that was found in the datasheet's spelling


def check_unit(
    unit: Datasheet,
    models: Sequence[ModelGroup],
    wargear: Mapping[str, int] | None = None,
    *,
    elsewhere: Container[str] = (),
) -> UnitCheck:
    """Whether the datasheet allows these models with just this wargear.

    `wargear` is what the unit has besides, on any of its models. An item that the datasheet lacks may be misspelt, so
    it is `illegal` only if it is known from `elsewhere`: see `wargear_names`.
    """
    groups = []
    unknown_models = []
    for group in models:
        name = model_named(unit, group.name) if group.name else None
        groups.append(ModelGroup(name or group.name, group.count, dict(own_wargear(unit, group.wargear, elsewhere))))
        if group.name and not name:
            unknown_models.append(f"its datasheet has no model {excerpt(group.name)}")
    loose = own_wargear(unit, ModelGroup(None, 0, wargear or {}).wargear, elsewhere)
    if unknown_models:
        return UnitCheck("unknown", tuple(unknown_models), tuple(groups))
    verdict, problems = _judge(unit, groups, loose, elsewhere)
    return UnitCheck(verdict, tuple(problems), tuple(groups))


def _judge(unit: Datasheet, groups: list[ModelGroup], loose: Counter[str], elsewhere: Container[str]) -> _Outcome:
    size = sum(group.count for group in groups)
    named = sum((Counter({group.name: group.count}) for group in groups if group.name), Counter[str]())
    if outcome := _judge_models(unit, size, named):
        return outcome
    loose = sum((Counter(group.wargear) for group in groups if not group.count), loose)
    groups = [group for group in groups if group.count]
    listed = sum((Counter(group.wargear) for group in groups), loose)
    if not listed and any(line.items for line in unit.loadouts or ()):
        return "unknown", ["no wargear is given"]
    spare = accessories(unit, listed, size)
    if outcome := _judge_items(unit, listed - spare, elsewhere):
        return outcome
    groups = [replace(group, wargear=Counter(group.wargear) - spare) for group in groups]
    try:
        return _judge_wargear(unit, tuple(groups), loose - spare, named)
    except TooManyWaysError:
        return "unknown", ["there are too many ways to share out its wargear; give it model by model"]


def _judge_models(unit: Datasheet, size: int, named: Counter[str]) -> _Outcome | None:
    if not size_ranges(unit) or any(line.status != "parsed" for line in unit.composition or ()):
        return "unknown", ["its datasheet's composition is missing or not wholly understood"]
    priced = [price.models_maximum or price.models or 0 for price in unit.points or () if price.kind == "unit"]
    if next(compositions(unit, size, named), None) is None:
        if size in priced and not any(size in sizes for sizes in size_ranges(unit)):
            return "unknown", [f"its datasheet has a price for {size} models, but no such composition"]
        return "illegal", [composition_problem(unit, size, named)]
    if priced and size > max(priced) and not any(price.kind == "extra" for price in unit.points or ()):
        return "unknown", [f"its datasheet has no price for as many as {size} models"]
    return None


def _judge_items(unit: Datasheet, listed: Counter[str], elsewhere: Container[str]) -> _Outcome | None:
    """A verdict if the list has items that no loadout or option gives."""
    given = {item.name for item in given_items(unit)}
    illegal, unknown = [], []
    for name in (name for name in listed if name not in given):
        unsettled = list(unparsed_options(unit, [name]))
        if item_named(unit, name) == name:
            unknown += unsettled or [f"its datasheet prints {name}, but does not say who may have so many"]
        elif name in elsewhere and unit.weapons is not None and not unsettled:
            illegal.append(f"it cannot take {name}")
        else:
            unknown.append(f"its datasheet has no item {excerpt(name)}")
    return ("illegal", illegal) if illegal else ("unknown", unknown) if unknown else None


def _judge_wargear(
    unit: Datasheet, groups: tuple[ModelGroup, ...], loose: Counter[str], named: Counter[str]
) -> _Outcome:
    size = sum(group.count for group in groups)
    listed = sum((Counter(group.wargear) for group in groups), loose)
    budget = StepBudget(_MOST_STEPS)
    finders = [
        (option_set, BuildFinder(unit, option_set.options, size, option_set.own(listed), budget))
        for option_set in option_sets(unit, listed)
    ]
    unsettled = list(unparsed_options(unit, listed))
    if any(line.status != "parsed" for line in unit.loadouts or ()):
        unsettled.append("its default loadout is not wholly understood")
    failed = None
    for counts in compositions(unit, size, named):
        armed = default_models(unit, counts)
        if armed is None:
            return "unknown", ["its datasheet does not say what each model carries"]
        parts = (wargear_of_set(option_set, finder, armed, groups, loose) for option_set, finder in finders)
        faulty = next((part for part in parts if not is_legal(part)), None)
        if faulty is None:
            return "legal", []
        failed = failed or faulty
    assert failed is not None
    return ("unknown", unsettled) if unsettled else ("illegal", [wargear_problem(failed)])
