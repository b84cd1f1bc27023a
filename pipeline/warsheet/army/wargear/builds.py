"""Every way in which one model can be armed by taking options, one after another in any order."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from warsheet.army.defaults import DefaultModel, Kit, counted, is_for, kit_of
from warsheet.army.wargear.limits import Quota, quotas_of
from warsheet.model.wargear import Choice, Condition, Item, Option
from warsheet.model.wh40k import Datasheet

_PISTOL = ("Pistol", "Close-quarters")
_STEP_COST = 8  # taking an option is this much more work than looking at a build


class TooManyWaysError(Exception):
    """The search was given up."""


@dataclass
class StepBudget:
    """The steps that a search has left. They are counted, not timed, so that an answer is the same everywhere."""

    steps: int

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooManyWaysError


class ModelLoadout(NamedTuple):
    kit: Kit
    quotas: tuple[Quota, ...]  # what it uses of the unit's limits, sorted
    taken: frozenset[int]  # of the options that all models take or none, those that it took
    declined: frozenset[int]  # and those that it could still take


class _Rule(NamedTuple):
    """What an option demands of the model's wargear in the end."""

    kind: str
    names: tuple[str, ...]
    number: int


class _Step(NamedTuple):
    """One way to take an option once."""

    option: int
    lost: Kit
    gained: Kit
    conditions: tuple[Condition, ...]
    rules: frozenset[_Rule]
    quotas: tuple[Quota, ...]


class _State(NamedTuple):
    kit: Kit
    taken: tuple[int, ...]  # each option as often as it was taken, sorted
    rules: frozenset[_Rule]
    quotas: tuple[Quota, ...]


class BuildFinder:
    """Finds the builds of a unit's models that use no more than the wargear at hand."""

    def __init__(
        self, unit: Datasheet, options: Mapping[int, Option], size: int, at_hand: Counter[str], budget: StepBudget
    ) -> None:
        self.unit, self.size, self.at_hand, self.budget = unit, size, at_hand, budget
        self.options = {
            n: option for n, option in options.items() if parsed_choices(option) and _suits_size(option, size)
        }
        # An item that is not at hand can still be gained on the way to another.
        self.replaceable = {item.name for option in self.options.values() for item in _given_up(option)}
        self._known: dict[tuple[Kit, tuple[int, ...]], list[ModelLoadout]] = {}

    def builds(self, default: DefaultModel) -> list[ModelLoadout]:
        options = {number: option for number, option in self.options.items() if is_for(option, default.model)}
        key = default.kit, tuple(options)
        if key not in self._known:
            self._known[key] = self._explore(default.kit, options)
        return self._known[key]

    def _explore(self, kit: Kit, options: dict[int, Option]) -> list[ModelLoadout]:
        start = Counter(dict(kit))
        steps = {number: list(self._steps(number, option, start)) for number, option in options.items()}
        first = _State(kit, (), frozenset(), ())
        seen, queue = {first}, [first]
        found: dict[ModelLoadout, None] = {}
        for state in queue:  # it grows as it is read
            items = Counter(dict(state.kit))
            if all(count <= self.at_hand[name] for name, count in state.kit) and self._is_done(state, items, options):
                found[_build(state, items, options, steps)] = None
            for number, option in options.items():
                if self._may_take(number, option, state, items, start):
                    self.budget.spend(_STEP_COST * len(steps[number]))
                    for step in steps[number]:
                        after = self._after(state, items, step)
                        if after and after not in seen:
                            seen.add(after)
                            queue.append(after)
        return list(found)

    def _steps(self, number: int, option: Option, start: Counter[str]) -> Iterator[_Step]:
        useful = [variant for choice in parsed_choices(option) for variant in self._variants(choice)]
        for picked in _picks(option, useful, self.budget):
            gained = counted(item for choice in picked for item in choice.items)
            if not self._is_of_use(gained):
                continue
            conditions = (*option.conditions, *(condition for choice in picked for condition in choice.conditions))
            rules = frozenset(
                rule
                for choice in picked
                for condition in (*option.conditions, *choice.conditions)
                for rule in _rules(condition, choice, number)
            )
            quotas = quotas_of(number, option, picked, self.size)
            for way in [[item] for item in option.replaces] if option.replaces_one_of else [option.replaces]:
                lost = _lost([*way, *(item for choice in picked for item in choice.replaces or ())], start)
                yield _Step(number, kit_of(lost), kit_of(gained), conditions, rules, quotas)

    def _variants(self, choice: Choice) -> Iterator[Choice]:
        """The choice with each count that it allows: "up to 2 missiles" gives one of 1 and one of 2."""
        most = max((item.count or 1 for item in choice.items), default=1) if choice.up_to else 1
        for count in range(1, most):
            fewer = [item.model_copy(update={"count": min(count, item.count or 1)}) for item in choice.items]
            if self._is_of_use(counted(fewer)):
                yield choice.model_copy(update={"items": fewer})
        if self._is_of_use(counted(choice.items)):
            yield choice

    def _is_of_use(self, items: Counter[str]) -> bool:
        return all(count <= self.at_hand[name] or name in self.replaceable for name, count in items.items())

    def _may_take(self, number: int, option: Option, state: _State, items: Counter[str], start: Counter[str]) -> bool:
        if any(other in state.taken for other in self._exclusive_options(number)):
            return False
        times = state.taken.count(number)
        if option.holder == "unit" and option.limit and option.limit.per_models:  # one model can hold them all
            return times < self.size // option.limit.per_models
        if option.times is not None:
            return times < option.times
        if each := [item.name for rule in option.conditions if rule.kind == "per_item" for item in rule.items]:
            return times < items[each[0]]
        return times < max((start[item.name] or items[item.name] + times for item in option.replaces), default=1)

    def _exclusive_options(self, number: int) -> Iterator[int]:
        """The options that are for other models than this one is: "1 Vigilant…", "1 other Vigilant…"."""
        options = self.unit.options or []
        before = number
        while before and options[before].others:
            before -= 1
            yield before
        after = number + 1
        while after < len(options) and options[after].others:
            yield after
            after += 1

    def _after(self, state: _State, items: Counter[str], step: _Step) -> _State | None:
        if not _is_open(step, items):
            return None
        changed = dict(items)
        for name, count in step.lost:
            changed[name] -= count
        for name, count in step.gained:
            changed[name] = changed.get(name, 0) + count
            if changed[name] > self.at_hand[name] and name not in self.replaceable:
                return None
        # An option's limit counts models, however often each takes it.
        again = step.option in state.taken and self.options[step.option].holder != "unit"
        quotas = (quota for quota in step.quotas if not (again and quota.item == ""))
        taken = tuple(sorted((*state.taken, step.option)))
        return _State(kit_of(changed), taken, state.rules | step.rules, tuple(sorted((*state.quotas, *quotas))))

    def _is_done(self, state: _State, items: Counter[str], options: dict[int, Option]) -> bool:
        if any(option.required and number not in state.taken for number, option in options.items()):
            return False
        footnotes = [rule.names for rule in state.rules if rule.kind == "one_option"]
        return len(footnotes) == len(set(footnotes)) and all(self._holds(rule, items, state) for rule in state.rules)

    def _holds(self, rule: _Rule, items: Counter[str], state: _State) -> bool:
        counts = [items[name] for name in rule.names]
        match rule.kind:
            case "cannot_replace":
                return all(counts)
            case "not_equipped":
                return not any(counts)
            case "not_together":
                return not all(counts)
            case "max_per_model":
                return all(count <= rule.number for count in counts)
            case "per_item":
                return state.taken.count(rule.number) <= sum(counts)
            case "max_ranged_weapons":
                return len(self._ranged(items)) <= rule.number
            case "pistol_pairing":
                ranged = self._ranged(items)
                return len(ranged) < 2 or sorted(ranged) == [False, True]
        return True

    def _ranged(self, items: Counter[str]) -> list[bool]:
        """For each ranged weapon carried, whether it is a pistol."""
        return [
            any(ability.name in _PISTOL for profile in weapon.profiles for ability in profile.abilities)
            for weapon in self.unit.weapons or ()
            if weapon.kind == "ranged"
            for _ in range(items[weapon.name])
        ]


def parsed_choices(option: Option) -> list[Choice]:
    return [choice for choice in option.choices if "parsed" in (option.status, choice.status)]


def _given_up(option: Option) -> list[Item]:
    return option.replaces + [item for choice in option.choices for item in choice.replaces or ()]


def _suits_size(option: Option, size: int) -> bool:
    sizes = (condition for condition in option.conditions if condition.kind == "unit_size")
    return all((condition.minimum or 0) <= size <= (condition.maximum or size) for condition in sizes)


def _picks(option: Option, choices: list[Choice], budget: StepBudget) -> Iterator[tuple[Choice, ...]]:
    choose = combinations if option.no_duplicates else combinations_with_replacement
    for number in range(1, option.picks_maximum + 1):
        for picked in choose(choices, number):
            budget.spend(_STEP_COST * number)
            if option.picks_minimum <= sum(choice.picks for choice in picked) <= option.picks_maximum:
                yield picked


def _lost(items: list[Item], start: Counter[str]) -> Counter[str]:
    """What a model gives up. An item with no number ("its cannons") stands for as many as it started with."""
    return Counter({item.name: item.count or start[item.name] or 1 for item in items})


def _rules(condition: Condition, choice: Choice, option: int) -> Iterator[_Rule]:
    gained = [item.name for item in choice.items]
    names = tuple(item.name for item in condition.items) or tuple(gained)
    match condition.kind:
        case "one_option":
            yield _Rule(condition.kind, (condition.text or "",), option)
        case "per_item":
            yield _Rule(condition.kind, names, option)
        case "not_equipped":  # "If it has no storm bolter, its flamer can be replaced with one"
            yield _Rule(condition.kind, tuple(name for name in names if name not in gained), 0)
        case "cannot_replace" | "not_together" | "max_per_model" | "max_ranged_weapons" | "pistol_pairing":
            yield _Rule(condition.kind, names, condition.maximum or 0)


def _is_open(step: _Step, items: Counter[str]) -> bool:
    """Whether a model with these items has what the step takes from it and asks of it."""
    for condition in step.conditions:
        if condition.kind == "equipped" and not counted(condition.items) <= items:
            return False
        if condition.kind == "not_equipped" and any(items[item.name] for item in condition.items):
            return False
    return all(items[name] >= count for name, count in step.lost)


def _build(
    state: _State, items: Counter[str], options: dict[int, Option], steps: dict[int, list[_Step]]
) -> ModelLoadout:
    shared = {number for number, option in options.items() if option.limit and option.limit.kind == "all"}
    taken = shared.intersection(state.taken)
    declined = {number for number in shared - taken if any(_is_open(step, items) for step in steps[number])}
    return ModelLoadout(state.kit, state.quotas, frozenset(taken), frozenset(declined))
