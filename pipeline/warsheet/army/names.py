"""Find a datasheet's models and items by the names that army lists give them."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from warsheet.model.wargear import Item, ModelCount
from warsheet.model.wh40k import Datasheet
from warsheet.names import SMALL_WORDS, singular, words
from warsheet.near_names import is_slip, only, roots

# List builders name a model after its gear: "Trooper w/ flamer", "Trooper (flamer)".
_VARIANT = re.compile(r" (?:w/|with |\(|[-–] ).*", re.IGNORECASE)
_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)
_LONGEST_NAME = 200


def model_named(unit: Datasheet, text: str) -> str | None:
    """The composition's name for a model; None if the text names none, or several."""
    models = [model for line in unit.composition or () for model in line.models]
    names = {name_key(name): model.name for model in models for name in (model.detail or "").split(", ") if name}
    names |= {name_key(model.name): model.name for model in models}
    if len(set(names.values())) == 1:
        names.setdefault(name_key(unit.name), models[0].name)
    text = text[:_LONGEST_NAME]
    for written in (text, _VARIANT.sub("", text)):
        if found := _look_up(written, names):
            return found
    if item_named(unit, text):  # "Scout sniper rifle" is no Scout
        return None
    return _by_words(_VARIANT.sub("", text), models)


def _by_words(text: str, models: list[ModelCount]) -> str | None:
    """The model of which the text is a short form, or else the fullest one of which it is a long form."""
    mine = roots(text)
    if longer := [model for model in models if mine and mine <= roots(model.name)]:
        # A "Devastator" is one of the Devastator Marines, and not the Devastator Sergeant.
        return only(model.name for model in longer) or only(model.name for model in longer if model.maximum > 1)
    shorter = [model.name for model in models if roots(model.name) <= mine]
    return only(name for name in shorter if all(roots(other) <= roots(name) for other in shorter))


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Like `stem`, and blind to small words too: "The Staff & Blade" is "Staff and blade"."""
    return "".join(singular(word) for word in words(name[:_LONGEST_NAME]) if word not in SMALL_WORDS)


def item_named(unit: Datasheet, text: str) -> str | None:
    """The datasheet's name for a weapon or piece of wargear; None if it has no such item."""
    return _look_up(text, _item_names(unit))


def _look_up(text: str, names: Mapping[str, str]) -> str | None:
    key = name_key(text)
    return names.get(key) or only(name for known, name in names.items() if is_slip(key, known))


def given_items(unit: Datasheet) -> list[Item]:
    """Every item that a loadout or option gives to a model."""
    items = [item for line in unit.loadouts or () for item in line.items]
    return items + [item for option in unit.options or () for choice in option.choices for item in choice.items]


def _item_names(unit: Datasheet) -> dict[str, str]:
    """Each item's name, by the key of each way in which the card writes it."""
    given = given_items(unit)
    spellings = [(written, item.name) for item in given for written in (item.inferred_from, item.name) if written]
    for ability in unit.abilities or ():
        if ability.kind not in ("core", "faction", "weapon") and ability.name and ability.base_name:
            spellings += [(ability.name, ability.base_name), (ability.base_name, ability.base_name)]
    for weapon in unit.weapons or ():
        spellings += [(f"{weapon.name} {profile.name or ''}", weapon.name) for profile in weapon.profiles]
        spellings.append((weapon.name, weapon.name))
    return {name_key(spelling): name for spelling, name in spellings}


def own_wargear(unit: Datasheet, listed: Mapping[str, int], elsewhere: Container[str] = ()) -> Counter[str]:
    """The same wargear under the datasheet's names. What it does not have keeps the name that it came with."""
    names = _item_names(unit)
    wargear: Counter[str] = Counter()
    for text, count in listed.items():
        name = _look_up(text, names)
        if name and name_key(text) not in names and text in elsewhere:  # another unit's item is no misspelling
            name = None
        parts = [name] if name else [_look_up(part, names) for part in _AND.split(text[:_LONGEST_NAME])]
        for part in parts if all(parts) else [text]:
            wargear[part or text] += count
    return +wargear


class _AnySpelling:
    def __init__(self, names: Iterable[str]) -> None:
        self._keys = frozenset(map(name_key, names))

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name_key(name) in self._keys


def wargear_names(units: Iterable[Datasheet]) -> Container[str]:
    """All that these units have, for `check_unit` to tell another unit's item from an unknown spelling."""
    return _AnySpelling(thing.name for unit in units for thing in (*given_items(unit), *(unit.weapons or ())))
