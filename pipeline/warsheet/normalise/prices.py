"""A datasheet's points."""

import re
from collections import Counter
from math import gcd

from warsheet.games.wh40k.headings import OPTIONS
from warsheet.model.drafts import PriceRow
from warsheet.model.wargear import Copies, Price
from warsheet.names import excerpt
from warsheet.normalise.armoury import Armoury
from warsheet.normalise.context import Context
from warsheet.normalise.values import whole_number

_COPIES = re.compile(r"YOUR (?:(\d{1,2})\w\w ?(?:(\+)|(?:TO|AND|&|-) ?(\d{1,2})\w\w)? )?UNITS? COSTS?")
_SIZE = re.compile(r"(\d{1,3})(?:-(\d{1,3}))? models?(?: \((.+)\))?")
_COUNTS = re.compile(r"(?:^|, | and )(\d{1,3}) (?=\D)")
_RANGE = re.compile(r"\d-\d")


def prices(rows: tuple[PriceRow, ...], armoury: Armoury, context: Context) -> list[Price] | None:
    """A row without a cost is a heading, and says something about the prices below it."""
    found: list[Price] = []
    copies = condition = None
    models: list[str] = []
    is_wargear = False
    for text, printed in _without_repeats(rows):
        cost = whole_number(printed.removeprefix("+")) if printed else None
        if printed and cost is None:
            context.report("odd-value", f"the cost {excerpt(printed)} is not a number, so the prices are left out")
            return None
        if cost is not None:
            price = _price(text, cost, is_wargear, armoury)
            if price.kind != "wargear":
                update = {"copies": copies, "condition": price.condition or condition, "composition": ", ".join(models)}
                price = price.model_copy(update={field: value for field, value in update.items() if value})
            found.append(price)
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
    return _distinct(found, context)


def _copies(heading: re.Match[str]) -> Copies | None:
    first, onwards, last = heading.groups()
    return Copies(first=int(first), last=None if onwards else int(last or first)) if first else None


def _distinct(found: list[Price], context: Context) -> list[Price] | None:
    distinct = list({price.model_dump_json(): price for price in found}.values())
    if len({price.model_dump_json(exclude={"cost"}) for price in distinct}) < len(distinct):
        context.report("conflict", "one size has two costs and nothing tells them apart, so the prices are left out")
        return None
    return distinct or None


def _price(text: str, cost: int, is_wargear: bool, armoury: Armoury) -> Price:
    if is_wargear or text.startswith("per "):
        item = armoury.item(text.removeprefix("per "), None)
        return Price(text=text, kind="wargear", models=None, cost=cost, wargear=item.name if item.kind else None)
    if size := _SIZE.fullmatch(text):
        most = int(size[2]) if size[2] else None
        return Price(text=text, kind="unit", models=int(size[1]), models_maximum=most, cost=cost, condition=size[3])
    if text[:1].isdigit():  # "1 Spanner and 4 Burna Boyz"
        counts = [] if _RANGE.search(text) else _COUNTS.findall(text)
        return Price(text=text, kind="unit", models=sum(map(int, counts)) or None, cost=cost)
    return Price(text=text, kind="extra", models=None, cost=cost)


def _without_repeats(rows: tuple[PriceRow, ...]) -> list[PriceRow]:
    """The 11th-edition export can print a block of rows several times, shuffled together: A A B A B C B C C is A B C.

    Each printing keeps the block's order. So a row is either the next one of a printing that lags behind, or new.
    If the printings do not all reach the end, the rows were no such shuffle and are kept as they are.
    """
    printings = gcd(*Counter(rows).values())
    block: list[PriceRow] = []
    lagging = Counter([0] * (printings - 1))  # for each place in the block, how many printings await its row
    for row in rows:
        awaited = [place for place in lagging if place < len(block) and block[place] == row]
        if awaited:
            place = max(awaited)
            lagging -= Counter([place])
            lagging[place + 1] += 1
        else:
            block.append(row)
    return block if all(place == len(block) for place in lagging) else list(rows)
