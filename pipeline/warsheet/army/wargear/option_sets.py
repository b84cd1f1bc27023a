"""Cut a unit's options into sets that have nothing to do with each other, such as its guns and its drones.

Each set is checked alone, so the ways to take them add up where they would otherwise multiply.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from warsheet.army.defaults import counted
from warsheet.model.wargear import Option
from warsheet.model.wh40k import Datasheet

_Subject = str | int  # an item's name, an option's place, or a kind of condition


class OptionSet(NamedTuple):
    """Some of a unit's options, and the items that they are about."""

    options: dict[int, Option]  # by their places on the card
    others: frozenset[_Subject]  # what belongs to other sets

    def own(self, wargear: Mapping[str, int]) -> Counter[str]:
        return Counter({name: count for name, count in wargear.items() if name not in self.others})


def option_sets(unit: Datasheet, listed: Collection[str]) -> list[OptionSet]:
    """The unit's options in sets that share no item. A set stands alone only if all models are alike in it.

    Lists leave out wargear that is no weapon and that no option is about, so that is in no set unless it is `listed`.
    """
    options = dict(enumerate(unit.options or ()))
    sets: list[set[_Subject]] = []
    for number, option in options.items():
        subjects = set(_subjects(unit, number, option))
        sets = [tied for tied in sets if tied.isdisjoint(subjects)] + [
            subjects.union(*(t for t in sets if t & subjects))
        ]
    default = [item for line in unit.loadouts or () for item in line.items]
    checked = frozenset[_Subject](listed).union(*sets, (item.name for item in default if item.kind != "wargear"))
    everything = checked.union(item.name for item in default)
    apart = [tied for tied in sets if _is_alike(unit, tied)]
    return [
        OptionSet({number: option for number, option in options.items() if number in tied}, everything - tied)
        for tied in (checked.difference(*apart), *apart)
    ]


def _subjects(unit: Datasheet, number: int, option: Option) -> Iterator[_Subject]:
    yield from (number, number - 1) if option.others else (number,)
    yield from (item.name for item in option.replaces)
    for choice in option.choices:
        yield from (item.name for item in (*choice.items, *(choice.replaces or ())))
        for condition in (*option.conditions, *choice.conditions):
            yield from (item.name for item in condition.items)
            if condition.kind == "one_option":
                yield condition.kind
            elif condition.kind in ("max_ranged_weapons", "pistol_pairing"):
                yield from (weapon.name for weapon in unit.weapons or () if weapon.kind == "ranged")


def _is_alike(unit: Datasheet, tied: set[_Subject]) -> bool:
    kits = [counted(item for item in line.items if item.name in tied) for line in unit.loadouts or ()]
    is_for_all = all(option.models == [] for number, option in enumerate(unit.options or ()) if number in tied)
    return is_for_all and all(kit == kits[0] for kit in kits)
