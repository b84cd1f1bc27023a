"""Find a datasheet's models and items by the names that army lists give them."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping

from warsheet.dataset.army.spelling import is_slip, only
from warsheet.model.wargear import Item
from warsheet.model.wh40k import Datasheet
from warsheet.names import singular, stem, words

# List builders name a model after its gear: "Trooper w/ flamer", "Trooper (flamer)".
_VARIANT = re.compile(r" (?:w/|with |\(|[-–] ).*", re.IGNORECASE)
_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)
_LONGEST_NAME = 200


def model_named(unit: Datasheet, text: str) -> str | None:
    """The composition's name for a model; None if the text names none, or several."""
    models = [model for line in unit.composition or () for model in line.models]
    names = {stem(model.name): model.name for model in models}
    names = {stem(name): model.name for model in models for name in (model.detail or "").split(", ") if name} | names
    if len(set(names.values())) == 1:
        names.setdefault(stem(unit.name), models[0].name)
    text = text[:_LONGEST_NAME]
    for written in (text, _VARIANT.sub("", text)):
        if found := _look_up(written, names):
            return found
    if item_named(unit, text):  # "Scout sniper rifle" is no Scout
        return None
    return _by_words(_VARIANT.sub("", text), set(names.values()))


def _by_words(text: str, models: set[str]) -> str | None:
    """The one model of which the text is a short form, or else the fullest one of which it is a long form."""
    mine = _roots(text)
    if longer := [model for model in models if mine and mine <= _roots(model)]:
        return only(longer)
    shorter = [model for model in models if _roots(model) <= mine]
    return only(model for model in shorter if all(_roots(other) <= _roots(model) for other in shorter))


def _roots(name: str) -> set[str]:
    return {singular(word) for word in words(name)}


def item_named(unit: Datasheet, text: str) -> str | None:
    """The datasheet's name for a weapon or piece of wargear; None if it has no such item."""
    return _look_up(text, _item_names(unit))


def _look_up(text: str, names: Mapping[str, str]) -> str | None:
    key = stem(text[:_LONGEST_NAME])
    return names.get(key) or only(name for known, name in names.items() if is_slip(key, known))


def given_items(unit: Datasheet) -> list[Item]:
    """Every item that a loadout or option gives to a model."""
    items = [item for line in unit.loadouts or () for item in line.items]
    return items + [item for option in unit.options or () for choice in option.choices for item in choice.items]


def _item_names(unit: Datasheet) -> dict[str, str]:
    """Each item's name, by the stem of each way in which the card writes it."""
    given = given_items(unit)
    spellings = [(item.inferred_from or item.name, item.name) for item in given] + [(i.name, i.name) for i in given]
    for ability in unit.abilities or ():
        if ability.kind == "wargear" and ability.name and ability.base_name:
            spellings += [(ability.name, ability.base_name), (ability.base_name, ability.base_name)]
    for weapon in unit.weapons or ():
        spellings += [(f"{weapon.name} {profile.name or ''}", weapon.name) for profile in weapon.profiles]
        spellings.append((weapon.name, weapon.name))
    return {stem(spelling): name for spelling, name in spellings}


def own_wargear(unit: Datasheet, listed: Mapping[str, int], elsewhere: Container[str] = ()) -> Counter[str]:
    """The same wargear under the datasheet's names. What it does not have keeps the name that it came with."""
    names = _item_names(unit)
    wargear: Counter[str] = Counter()
    for text, count in listed.items():
        # The name of another unit's item is no misspelling.
        name = names.get(stem(text)) if stem(text) in elsewhere else _look_up(text, names)
        parts = [name] if name else [_look_up(part, names) for part in _AND.split(text[:_LONGEST_NAME])]
        for part in parts if all(parts) else [text]:
            wargear[part or text] += count
    return +wargear


def wargear_names(units: Iterable[Datasheet]) -> frozenset[str]:
    """All that these units have, for `check_unit` to tell another unit's item from an unknown spelling."""
    return frozenset(key for unit in units for key in _item_names(unit))
