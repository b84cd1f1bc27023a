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


def prices(rows: tuple[PriceRow, ...], armoury: Armoury, context: Context) -> list[Price] | None:
    """A row without a cost is a heading, and says something about the prices below it."""
    found: list[Price] = []
    copies = condition = None
    models: list[str] = []
    is_wargear = False
    for text, printed in _one_copy(rows):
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
            first, onwards, last = heading.groups()
            copies = Copies(first=int(first), last=None if onwards else int(last or first)) if first else None
            is_wargear = False
        elif text == OPTIONS:
            is_wargear = True
        elif _SIZE.fullmatch(text):
            context.report("odd-value", f"the size {excerpt(text)} has no cost, so it is left out")
        elif text[:1].isdigit():
            models.append(text)
        else:
            condition, copies, is_wargear = text, None, False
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
        counts = _COUNTS.findall(text) if not re.search(r"\d-\d", text) else []
        return Price(text=text, kind="unit", models=sum(map(int, counts)) or None, cost=cost)
    return Price(text=text, kind="extra", models=None, cost=cost)


def _one_copy(rows: tuple[PriceRow, ...]) -> list[PriceRow]:
    """The 11th-edition export can hold a block three times over, with the copies' rows interleaved."""
    copies = gcd(*Counter(rows).values())
    block: list[PriceRow] = []
    followers = +Counter({0: copies - 1})  # how many further copies have got to each row of the block
    for row in rows:
        at = max((at for at in followers if at < len(block) and block[at] == row), default=None)
        if at is None:
            block.append(row)
        else:
            followers -= Counter([at])
            followers[at + 1] += 1
    return block if all(at == len(block) for at in followers) else list(rows)
