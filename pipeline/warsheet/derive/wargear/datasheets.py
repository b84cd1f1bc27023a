"""A datasheet's loadouts, options and prices as data. They refer to its weapons, abilities and models by name."""

from collections.abc import Iterator

from warsheet.derive.wargear.loadouts import loadout
from warsheet.derive.wargear.models import stat_line_links, with_prerequisites
from warsheet.derive.wargear.options.grammar import parse_option
from warsheet.derive.wargear.own_names import OwnNames
from warsheet.derive.wargear.prices import resolve_price
from warsheet.model.base import Json
from warsheet.model.wargear import Loadout, Option


def wargear_fields(unit: Json) -> Json:
    models = [model for line in unit["composition"] or () for model in line["models"]]
    own_names = OwnNames(unit["name"], unit["weapons"] or [], unit["abilities"] or [], models)
    loadouts, options = _sentences(unit, own_names)
    stat_lines = [line["name"] for line in unit["models"] or ()]
    return {
        "composition": unit["composition"] and with_prerequisites(unit["composition"], unit["composition_notes"]),
        "stat_line_links": stat_line_links([model["name"] for model in models], stat_lines),
        "loadouts": unit["loadouts"] and [line.model_dump() for line in loadouts],
        "options": unit["options"] and [option.model_dump() for option in options],
        "points": unit["points"] and [resolve_price(price, own_names) for price in unit["points"]],
    }


def _sentences(unit: Json, own_names: OwnNames) -> tuple[list[Loadout], list[Option]]:
    """A unit's loadouts and options. Those with an unknown name are read again, once the others are known."""
    loadouts = [loadout(line["text"] or "", own_names) for line in unit["loadouts"] or ()]
    options = [parse_option(option["text"] or "", own_names) for option in unit["options"] or ()]
    # What is gained comes first, since an inferred item can be given up in turn.
    for _ in ("gained", "given up"):
        own_names.narrow_guesses(_given(loadouts, options), unread=" ".join(_unread(loadouts, options)))
        if not any(map(_is_partial, loadouts)) and not any(map(_is_partial, options)):
            break
        loadouts = [loadout(old.text or "", own_names) if _is_partial(old) else old for old in loadouts]
        options = [parse_option(old.text or "", own_names) if _is_partial(old) else old for old in options]
    return loadouts, options


def _is_partial(sentence: Loadout | Option) -> bool:
    return sentence.status == "partial"


def _given(loadouts: list[Loadout], options: list[Option]) -> Iterator[str]:
    yield from (item.name for line in loadouts for item in line.items)
    yield from (item.name for option in options for choice in option.choices for item in choice.items)


def _unread(loadouts: list[Loadout], options: list[Option]) -> Iterator[str]:
    yield from (line.text or "" for line in loadouts if line.status == "unparsed")
    yield from (option.text or "" for option in options if option.status == "unparsed")
