"""A datasheet's points."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from itertools import groupby
from math import gcd

from warsheet.games.wh40k.headings import OPTIONS
from warsheet.model.drafts import PriceRow
from warsheet.model.wargear import Copies, Price
from warsheet.names import excerpt
from warsheet.normalise.context import Context
from warsheet.normalise.values import whole_number

_COPIES = re.compile(r"YOUR (?:(\d{1,2})\w\w ?(?:(\+)|(?:TO|AND|&|-) ?(\d{1,2})\w\w)? )?UNITS? COSTS?")
_SIZE = re.compile(r"(\d{1,3})(?:-(\d{1,3}))? models?(?: \((.+)\))?")
_COUNTS = re.compile(r"(?:^|, | and )(\d{1,3}) (?=\D)")
_RANGE = re.compile(r"\d-\d")


def prices(rows: tuple[PriceRow, ...], context: Context) -> list[Price] | None:
    """The prices as printed. A row without a cost is a heading, and says something about the prices below it."""
    found: list[Price] = []
    copies = condition = None
    models: list[str] = []
    is_wargear = False
    rows_once = _without_repeats(rows)
    for (text, printed), below in zip(rows_once, [*rows_once[1:], None], strict=False):
        cost = whole_number(printed.removeprefix("+")) if printed else None
        if printed and cost is None:
            context.report(
                "odd-value", f"the cost {excerpt(printed)} is not a number, so the prices are left out", field="points"
            )
            return None
        if cost is not None:
            price = _price(text, cost, is_wargear)
            if price.kind != "wargear":
                update = {"copies": copies, "condition": price.condition or condition, "composition": ", ".join(models)}
                update = {field: value for field, value in update.items() if value}
                price = price.model_copy(update=update) if update else price
            found.append(price)
            if below is None or below.text != text:  # else it is another cost of the same models
                models = []
        elif heading := _COPIES.fullmatch(text):
            copies, is_wargear = _copies(heading), False
        elif text == OPTIONS:
            is_wargear = True
        elif _SIZE.fullmatch(text):
            context.report("odd-value", f"the size {excerpt(text)} has no cost, so it is left out")
        elif text[:1].isdigit():
            models.append(text)
        else:
            condition, copies, is_wargear = text, None, False
    return _distinct(_with_compositions(found), context)


def _with_compositions(found: list[Price]) -> list[Price]:
    """Models are printed only in the first tier. A later one with the same sizes in the same order has the same."""
    first_with: dict[tuple[str, ...], list[Price]] = {}
    completed: list[Price] = []
    for _, rows in groupby(found, lambda price: (price.kind, price.copies, price.condition)):
        tier = list(rows)
        first = first_with.setdefault(tuple(price.text for price in tier), tier)
        completed += (
            price
            if price.composition or price is model
            else price.model_copy(update={"composition": model.composition})
            for price, model in zip(tier, first, strict=True)
        )
    return completed


def _copies(heading: re.Match[str]) -> Copies | None:
    first, onwards, last = heading.groups()
    return Copies(first=int(first), last=None if onwards else int(last or first)) if first else None


def _distinct(found: list[Price], context: Context) -> list[Price] | None:
    """Each price once. Those that differ only in their cost are all kept, and marked."""
    if len({price.text for price in found}) == len(found):
        return found or None
    costs: dict[str, dict[int, Price]] = defaultdict(dict)
    for price in found:
        costs[price.model_dump_json(exclude={"cost"})].setdefault(price.cost, price)
    distinct: list[Price] = []
    for rivals in costs.values():
        first, *others = (rivals[cost] for cost in sorted(rivals))
        if others:
            listed = " and ".join(map(str, sorted(rivals)))
            message = f"{excerpt(first.text)} costs both {listed}, so these prices are marked as disputed"
            context.report("conflict", message, field="points")
        distinct += (price.model_copy(update={"disputed": True}) if others else price for price in (first, *others))
    return distinct or None


def _price(text: str, cost: int, is_wargear: bool) -> Price:
    if is_wargear or text.startswith("per "):
        return Price(text=text, kind="wargear", models=None, cost=cost)
    if size := _SIZE.fullmatch(text):
        most = int(size[2]) if size[2] else None
        return Price(text=text, kind="unit", models=int(size[1]), models_maximum=most, cost=cost, condition=size[3])
    if text[:1].isdigit():  # "1 Spanner and 4 Burna Boyz"
        counts = [] if _RANGE.search(text) else _COUNTS.findall(text)
        return Price(text=text, kind="unit", models=sum(map(int, counts)) or None, cost=cost, composition=text)
    return Price(text=text, kind="extra", models=None, cost=cost)


def _without_repeats(rows: tuple[PriceRow, ...]) -> list[PriceRow]:
    """The 11th-edition export can print a block of rows several times, shuffled together: A A B A B C B C C is A B C.

    Where the printings differ in a cost, that row stands once for each of its costs.
    """
    block = _unshuffled(rows, lambda row: row) or _unshuffled(rows, lambda row: row.text)
    return [row for printed in block for row in dict.fromkeys(printed)] if block else list(rows)


def _unshuffled(rows: tuple[PriceRow, ...], key: Callable[[PriceRow], Hashable]) -> list[list[PriceRow]] | None:
    """For each place in the block, its row in every printing. None if the rows are no such shuffle.

    Each printing keeps the block's order. So a row is either the next one of a printing that lags behind, or new.
    """
    if (printings := gcd(*Counter(map(key, rows)).values())) <= 1:
        return None
    block: list[list[PriceRow]] = []
    lagging = Counter([0] * (printings - 1))  # for each place in the block, how many printings await its row
    for row in rows:
        awaited = [place for place in lagging if place < len(block) and key(block[place][0]) == key(row)]
        if awaited:
            place = max(awaited, key=lambda place: (row in block[place], place))
            block[place].append(row)
            lagging -= Counter([place])
            lagging[place + 1] += 1
        else:
            block.append([row])
    return block if all(place == len(block) for place in lagging) else None
