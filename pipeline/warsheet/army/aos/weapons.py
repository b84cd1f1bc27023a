"""Whether a unit can take the weapons that an Age of Sigmar list gives it. The app lists only the options."""

from collections import Counter

from warsheet.army.judgements import UnitJudgement
from warsheet.model.aos import Warscroll, WeaponOption
from warsheet.names import stem


def _spellings(items: list[str], others: set[str]) -> set[str]:
    """The app names a choice by all its items in any order, or by one that the option's other choices lack."""
    together = {stem(" and ".join(order)) for order in (items, items[::-1])}
    return together | {stem(item) for item in items if item not in others}


def _choice_named(unit: Warscroll, name: str) -> tuple[int, str] | None:
    """Which option offers this, and the card's name for it."""
    options = unit.weapon_options or []
    for at, option in enumerate(options):
        for choice in option.choices:
            others = {item for one in options for other in one.choices if other is not choice for item in other.items}
            if stem(name) in _spellings(choice.items, others):
                return at, " and ".join(choice.items)
    return None


def weapon_named(unit: Warscroll, name: str) -> str | None:
    if choice := _choice_named(unit, name):
        return choice[1]
    return next((weapon.name for weapon in unit.weapons or () if stem(weapon.name) == stem(name)), None)


def _most(option: WeaponOption, size: int) -> int:
    if option.models is None:
        return size
    return option.models * (size // option.per_models if option.per_models else 1)


def check_weapons(unit: Warscroll, size: int | None, taken: Counter[str], judgement: UnitJudgement) -> None:
    """Check how many models take each option. `taken` has the counts, by the card's names."""
    options = unit.weapon_options or []
    is_sure = unit.weapon_options is not None and all(option.status == "parsed" for option in options)
    by_option: dict[int, Counter[str]] = {}
    for name, count in taken.items():
        choice = _choice_named(unit, name)
        if size is None or not (is_sure or (choice and options[choice[0]].status == "parsed")):
            judgement.unknown(f"the dataset does not say how many models can take {name}")
        elif choice:
            by_option.setdefault(choice[0], Counter())[name] = count
        elif count > size:
            judgement.illegal(f"has {count} × {name}; the most is {size}")
    for at, chosen in by_option.items():
        if size and chosen.total() > (most := _most(options[at], size)):
            judgement.illegal(f"has {chosen.total()} × {' or '.join(chosen)}; the most is {most}")
