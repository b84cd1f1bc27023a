"""Where a datasheet's data stops short of deciding whether some wargear is legal."""

from collections import Counter
from collections.abc import Collection, Iterator

from warsheet.army.builds import sound_choices
from warsheet.army.names import given_items, item_named
from warsheet.games.wh40k.wargear import ARMY_DRONES
from warsheet.model.wh40k import Datasheet
from warsheet.names import stem


def accessories(unit: Datasheet, listed: Counter[str], size: int) -> Counter[str]:
    """How many of each listed item come with the unit, although no loadout or option gives them."""
    loose_ends = listed.keys() - {item.name for item in given_items(unit)}
    return Counter({name: _standard_issue(unit, name, listed, size) for name in loose_ends}) & listed


def _standard_issue(unit: Datasheet, name: str, listed: Counter[str], size: int) -> int:
    """Apps list some of a unit's abilities as wargear, and the weapons that its abilities and drones bring."""
    own = [ability for ability in unit.abilities or () if ability.kind not in ("core", "faction", "weapon")]
    if any(ability.base_name == name and ability.kind != "wargear" for ability in own):
        return size
    brought = _from_drones(name, listed)
    if any(weapon.name == name for weapon in unit.weapons or ()):
        sources = (ability for ability in own if _mentions(f"{ability.name} {ability.text}", [name]))
        brought += sum(listed[source.base_name or ""] if source.kind == "wargear" else 1 for source in sources)
    return brought or int(_is_fixed(unit) and item_named(unit, name) == name)


def _from_drones(name: str, listed: Counter[str]) -> int:
    return sum(listed[drone] for drone, weapon in ARMY_DRONES.items() if weapon and stem(weapon) == stem(name))


def _is_fixed(unit: Datasheet) -> bool:
    """A card with nothing to choose from can only mean its unit to have all that it prints."""
    return unit.options == [] and all(line.status == "parsed" for line in unit.loadouts or ())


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
