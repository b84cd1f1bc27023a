"""The wargear that a list gives a unit, beside the models that must carry it."""

from collections import Counter
from dataclasses import dataclass, replace

from warsheet.army.defaults import DefaultModel, kit_of
from warsheet.army.groups import ModelGroup
from warsheet.army.wargear.builds import BuildFinder, ModelLoadout
from warsheet.army.wargear.option_sets import OptionSet


@dataclass(frozen=True)
class ListedWargear:
    finder: BuildFinder
    armed: Counter[DefaultModel]
    groups: tuple[ModelGroup, ...]
    loose: Counter[str]  # wargear that any model may carry

    @property
    def counts(self) -> Counter[str]:
        return Counter(default.model for default in self.armed.elements())

    @property
    def builds(self) -> dict[DefaultModel, list[ModelLoadout]]:
        return {default: self.finder.builds(default) for default in self.armed}


def wargear_of_set(
    option_set: OptionSet,
    finder: BuildFinder,
    armed: Counter[DefaultModel],
    groups: tuple[ModelGroup, ...],
    loose: Counter[str],
) -> ListedWargear:
    """The part of a unit's wargear that one set of options is about."""
    defaults = Counter(DefaultModel(model, kit_of(option_set.own(dict(kit)))) for model, kit in armed.elements())
    own = tuple(replace(group, wargear=option_set.own(group.wargear)) for group in groups)
    return ListedWargear(finder, defaults, own, option_set.own(loose))
