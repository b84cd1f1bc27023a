"""Where a datasheet's data stops short of deciding whether some wargear is legal."""

from collections import Counter
from collections.abc import Collection, Iterator

from warsheet.dataset.army.builds import sound_choices
from warsheet.dataset.army.names import given_items, item_named
from warsheet.games.wh40k.wargear import ARMY_DRONES
from warsheet.model.wh40k import Datasheet
from warsheet.names import stem


def accessories(unit: Datasheet, listed: Counter[str], size: int) -> Counter[str]:
    """How many of each listed item come with the unit, although no loadout or option gives them."""
    given = {item.name for item in given_items(unit)}
    brought: Counter[str] = Counter()
    for drone, weapon in ARMY_DRONES.items():
        brought[stem(weapon or "")] += listed[drone]
    # A card with nothing to choose from can only mean its models to have all that it prints.
    is_fixed = unit.options == [] and all(line.status == "parsed" for line in unit.loadouts or ())
    abilities = [
        stem(f"{a.name} {a.text}") for a in unit.abilities or () if a.kind not in ("core", "faction", "weapon")
    ]
    weapons = {weapon.name for weapon in unit.weapons or ()}
    allowed: Counter[str] = Counter()
    for name in listed.keys() - given:
        if name in weapons and any(stem(name) in ability for ability in abilities):
            allowed[name] = size
        else:
            allowed[name] = size if is_fixed and item_named(unit, name) == name else brought[stem(name)]
    return allowed & listed


def open_options(unit: Datasheet, listed: Collection[str]) -> Iterator[str]:
    """Each option that is not understood and could be what allows one of these items."""
    if unit.options is None:
        yield "its datasheet's options are missing"
    if unit.option_notes and _mentions(unit.option_notes, listed):
        yield "a note among its options is not understood"
    for number, option in enumerate(unit.options or (), 1):
        sound = sound_choices(option)
        unsound = [item.name for choice in option.choices if choice not in sound for item in choice.items]
        words = " ".join(unsound) if sound else option.text
        if option.status != "parsed" and (words is None or _mentions(words, listed)):
            yield f"option {number} is not wholly understood"


def _mentions(text: str, names: Collection[str]) -> bool:
    return any(stem(name) in stem(text) for name in names)
