"""What a unit's models carry before any option is taken."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from warsheet.army.groups import ModelGroup
from warsheet.army.sizes import compositions, size_ranges
from warsheet.model.wargear import Item, Loadout, Option
from warsheet.model.wh40k import Datasheet

Kit = tuple[tuple[str, int], ...]  # items and their counts, sorted


class DefaultModel(NamedTuple):
    """A model as its datasheet arms it."""

    model: str
    kit: Kit


def default_loadout(unit: Datasheet, size: int | None = None) -> list[ModelGroup] | None:
    """The models of a unit of this size, or of the smallest, with their default wargear.

    Optional models are taken only where the size needs them, and a compulsory option takes its first choice.
    None if the unit cannot have this size, or if its datasheet does not say what each model carries.
    """
    if size is None:
        size = min((sizes.start for sizes in size_ranges(unit)), default=0)
    counts = next(compositions(unit, size, {}), None)
    armed = default_models(unit, counts) if counts else None
    if armed is None:
        return None
    groups = []
    for default, count in armed.items():
        wargear = Counter(dict(default.kit))
        for option in unit.options or ():
            if option.required and option.choices and is_for(option, default.model):
                wargear = wargear - counted(option.replaces) + counted(option.choices[0].items)
        groups.append(ModelGroup(default.model, count, {name: each * count for name, each in wargear.items()}))
    return groups


def is_for(sentence: Loadout | Option, model: str) -> bool:
    return sentence.models == [] or model in (sentence.models or ())


def counted(items: Iterable[Item]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item in items:
        counts[item.name] += item.count or 1
    return counts


def kit_of(items: Mapping[str, int]) -> Kit:
    return tuple(sorted((name, count) for name, count in items.items() if count))


def default_models(unit: Datasheet, counts: Counter[str]) -> Counter[DefaultModel] | None:
    """How many models start with each kit, in the composition's order. None if the datasheet does not tell."""
    if unit.loadouts is None or any(line.models is None for line in unit.loadouts):
        return None
    size = counts.total()
    lines = [line for line in unit.loadouts if (line.unit_minimum or 0) <= size <= (line.unit_maximum or size)]
    armed: Counter[DefaultModel] = Counter()
    for model in dict.fromkeys(model.name for line in unit.composition or () for model in line.models):
        kits = _kits([line for line in lines if is_for(line, model)], counts[model], size)
        if left := counts[model] - kits.total():
            if (kit := _only_kit(unit)) is None:
                return None
            kits[kit] += left
        armed.update({DefaultModel(model, kit): count for kit, count in kits.items()})
    return +armed


def _kits(lines: list[Loadout], models: int, size: int) -> Counter[Kit]:
    """Share out one model's sentences: "one Veteran" comes before "every Veteran", and that before "every model"."""
    extra = counted(item for line in lines if line.additional for item in line.items)
    kits: Counter[Kit] = Counter()
    for line in sorted(lines, key=lambda line: (line.count is None, not line.models)):
        if not line.additional:
            kits[kit_of(counted(line.items) + extra)] += min(models - kits.total(), _bearers(line, size))
    return kits


def _only_kit(unit: Datasheet) -> Kit | None:
    """What a model carries that no sentence arms, where the card leaves nothing to choose from."""
    if unit.weapons == [] or (unit.weapons and len(unit.weapons) == 1 and unit.options == []):
        return kit_of({weapon.name: 1 for weapon in unit.weapons})
    return None


def _bearers(line: Loadout, size: int) -> int:
    if line.count is None:
        return size
    return line.count * (size // line.per_models if line.per_models else 1)
