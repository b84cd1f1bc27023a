"""The limits that a unit's models share."""

from collections import Counter
from typing import NamedTuple

from warsheet.model.wargear import Choice, Condition, Option

ANY_OPTION = -1


class Quota(NamedTuple):
    """So many of something in the whole unit."""

    option: int  # its place among the unit's options; `ANY_OPTION` for a cap on an item wherever it comes from
    item: str  # the choice that is capped; empty for the models that take the option
    most: int


def quotas_of(number: int, option: Option, picked: tuple[Choice, ...], counts: Counter[str]) -> tuple[Quota, ...]:
    """What one model uses up by taking an option with these choices."""
    size = counts.total()
    quotas = []
    if (limit := option.limit) and limit.count is not None:
        among = sum(counts[model] for model in limit.counted) if limit.counted else size
        quotas.append(Quota(number, "", limit.count * (among // limit.per_models if limit.per_models else 1)))
    for choice in picked:
        item = " and ".join(item.name for item in choice.items)
        # Where each model picks only one, "no duplicates" can only be said of the unit.
        if option.no_duplicates and option.picks_maximum == 1:
            quotas.append(Quota(number, item, 1))
        for condition in (*option.conditions, *choice.conditions):
            if condition.kind == "max_per_unit":
                quotas.append(Quota(ANY_OPTION, item, _cap(condition, size)))
    return tuple(quotas)


def _cap(condition: Condition, size: int) -> int:
    if condition.raised_maximum is not None and size == condition.unless_models:
        return condition.raised_maximum
    return (condition.maximum or 0) * (size // condition.per_models if condition.per_models else 1)
