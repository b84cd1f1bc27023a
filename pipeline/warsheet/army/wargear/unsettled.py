"""Where a datasheet's data stops short of deciding whether some wargear is legal."""

from collections import Counter
from collections.abc import Collection, Iterator

from warsheet.army.names import given_items, item_named
from warsheet.army.wargear.builds import parsed_choices
from warsheet.games.wh40k.wargear import ARMY_DRONES
from warsheet.model.wh40k import Datasheet
from warsheet.names import stem


def accessories(unit: Datasheet, listed: Counter[str], size: int) -> Counter[str]:
    """How many of each listed item come with the unit, although no loadout or option gives them."""
    ungiven = listed.keys() - {item.name for item in given_items(unit)}
    return Counter({name: _free_copies(unit, name, listed, size) for name in ungiven}) & listed


def _free_copies(unit: Datasheet, name: str, listed: Counter[str], size: int) -> int:
    """How many of an item the unit has without any option.

    Apps list some of a unit's abilities as wargear, and the weapons that its abilities and drones bring.
    """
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
    """Whether the card offers no choice, so that the unit has every item that it prints."""
    return unit.options == [] and all(line.status == "parsed" for line in unit.loadouts or ())


def unparsed_options(unit: Datasheet, listed: Collection[str]) -> Iterator[str]:
    """Each option that is not understood and could be what allows one of these items."""
    if unit.options is None:
        yield "its datasheet's options are missing"
    if unit.option_notes and _mentions(unit.option_notes, listed):
        yield "a note among its options is not understood"
    for number, option in enumerate(unit.options or (), 1):
        parsed = parsed_choices(option)
        unparsed = [item.name for choice in option.choices if choice not in parsed for item in choice.items]
        words = " ".join(unparsed) if parsed else option.text
        if option.status != "parsed" and (words is None or _mentions(words, listed)):
            yield f"option {number} is not wholly understood"


def _mentions(text: str, names: Collection[str]) -> bool:
    return any(stem(name) in stem(text) for name in names)
