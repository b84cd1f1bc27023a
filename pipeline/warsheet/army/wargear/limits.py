"""The limits that a unit's models share."""

from collections import Counter
from typing import NamedTuple

from warsheet.model.wargear import Choice, Option

ANY_OPTION = -1


class Quota(NamedTuple):
    """So many of something in the whole unit."""

    option: int  # its place among the unit's options; `ANY_OPTION` for a cap on an item wherever it comes from
    item: str  # the choice that is capped; empty for the models that take the option
    allowed: int
    per_models: int = 0  # `allowed` is for every so many models; 0 if it is for the unit
    counted: tuple[str, ...] = ()

    def most(self, counts: Counter[str]) -> int:
        """How many a unit of these models may have."""
        among = sum(counts[model] for model in self.counted) if self.counted else counts.total()
        return self.allowed * (among // self.per_models if self.per_models else 1)


def quotas_of(number: int, option: Option, picked: tuple[Choice, ...], size: int) -> tuple[Quota, ...]:
    """What one model uses up by taking an option with these choices."""
    quotas = []
    if (limit := option.limit) and limit.count is not None:
        quotas.append(Quota(number, "", limit.count, limit.per_models or 0, tuple(limit.counted)))
    for choice in picked:
        item = " and ".join(item.name for item in choice.items)
        # Where each model picks only one, "no duplicates" can only be said of the unit.
        if option.no_duplicates and option.picks_maximum == 1:
            quotas.append(Quota(number, item, 1))
        for cap in (*option.conditions, *choice.conditions):
            if cap.kind == "max_per_unit":
                most = cap.raised_maximum if size == cap.unless_models else cap.maximum
                quotas.append(Quota(ANY_OPTION, item, most or 0, cap.per_models or 0))
    return tuple(quotas)
