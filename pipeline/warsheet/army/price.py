"""What a unit costs."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from warsheet.army.groups import ModelGroup
from warsheet.army.names import model_named, name_key, own_wargear
from warsheet.army.sizes import compositions, size_ranges
from warsheet.model.wargear import Price
from warsheet.model.wh40k import Datasheet

_MOST_COMPOSITIONS = 1000


def unit_price(
    unit: Datasheet, models: int | Sequence[ModelGroup], *, copy: int = 1, allied: bool = False
) -> int | None:
    """The points for a unit of this size, or of these models with their priced wargear.

    `copy` counts the units of this datasheet in the army, from 1, and `allied` says that the army is another
    faction's. A size between two priced ones costs the larger. None if the prices do not settle it.
    """
    if copy < 1:
        raise ValueError("copy counts from 1")
    groups = [ModelGroup(None, models)] if isinstance(models, int) else models
    size = sum(group.count for group in groups)
    offered = [price for price in unit.points or () if _applies(price, copy, allied)]
    if not _is_priced(unit, offered, size):
        return None
    named: Counter[str] = Counter()
    for group in groups:
        if group.name and (name := model_named(unit, group.name)):
            named += Counter({name: group.count})
    costs = {_cost(offered, size, counts) for counts in _possible_compositions(unit, offered, size, named)}
    cost = costs.pop() if len(costs) == 1 else None
    bought = [price for group in groups for price in _priced_wargear(unit, offered, group)]
    if cost is None or any(price.disputed for price, _ in bought):
        return None
    return cost + sum(price.cost * count for price, count in bought)


def _is_priced(unit: Datasheet, offered: list[Price], size: int) -> bool:
    smallest = min((sizes.start for sizes in size_ranges(unit)), default=1)
    sizes = [_largest_size(price) for price in offered if price.kind == "unit"]
    # "1 model", in a unit of at least five, is one model that is bought singly, and the card does not say which.
    has_stray_price = min(sizes, default=smallest) < smallest
    return size >= smallest and not any(map(_names_unknown_models, offered)) and (size in sizes or not has_stray_price)


def _names_unknown_models(price: Price) -> bool:
    return price.status != "parsed" and (price.kind == "extra" or price.model_counts is not None)


def _possible_compositions(unit: Datasheet, offered: list[Price], size: int, named: Counter[str]) -> list[Counter[str]]:
    """The sets of models that the list can mean: those that are priced as they stand, or else the default one."""
    fitting = list(islice(compositions(unit, size, named), _MOST_COMPOSITIONS))
    printed = [counts for counts in fitting if any(_is_for_exactly(price, counts) for price in offered)]
    return printed or fitting[:1] or [named]


def _priced_wargear(unit: Datasheet, offered: list[Price], group: ModelGroup) -> list[tuple[Price, int]]:
    """Each price that a group's wargear has, and how often. The card need not have the item's profile."""
    prices = {
        name_key(price.wargear or price.text.removeprefix("per ")): price
        for price in offered
        if price.wargear or price.kind == "wargear"
    }
    wargear = own_wargear(unit, group.wargear)
    return [(prices[name_key(name)], count) for name, count in wargear.items() if name_key(name) in prices]


def _applies(price: Price, copy: int, allied: bool) -> bool:
    if price.copies and not price.copies.first <= copy <= (price.copies.last or copy):
        return False
    return price.condition is None or price.allied == allied


def _is_for_exactly(price: Price, counts: Counter[str]) -> bool:
    return price.kind == "unit" and counts == Counter({model.name: model.maximum for model in price.model_counts or ()})


def _cost(offered: list[Price], size: int, counts: Counter[str]) -> int | None:
    """The smallest priced unit that has room for the models, and the models that are bought singly."""
    extras = {model.name: price for price in offered if price.kind == "extra" for model in price.model_counts or ()}
    size -= sum(counts[name] for name in extras)
    core = Counter({name: count for name, count in counts.items() if name not in extras})
    large_enough = [
        price for price in offered if price.kind == "unit" and _largest_size(price) >= size and _holds(price, core)
    ]
    smallest = min(map(_largest_size, large_enough), default=0)
    costs = {None if price.disputed else price.cost for price in large_enough if _largest_size(price) == smallest}
    if len(costs) != 1 or any(price.disputed for name, price in extras.items() if counts[name]):
        return None
    cost = costs.pop()
    return None if cost is None else cost + sum(price.cost * counts[name] for name, price in extras.items())


def _largest_size(price: Price) -> int:
    return price.models_maximum or price.models or 0


def _holds(price: Price, counts: Counter[str]) -> bool:
    if price.model_counts is None:
        return True
    return counts <= Counter({model.name: model.maximum for model in price.model_counts})
