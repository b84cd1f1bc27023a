"""All that a 40k datasheet says of its models, their wargear and their prices."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from warsheet.model.base import Json
from warsheet.model.drafts import DatasheetDraft, OptionLine
from warsheet.model.wargear import CompositionLine, Loadout, Option, Price, StatLineLink
from warsheet.model.wh40k import Ability, Weapon
from warsheet.names import excerpt
from warsheet.normalise.armoury import Armoury
from warsheet.normalise.composition import composition, stat_line_links, with_prerequisites
from warsheet.normalise.context import Context
from warsheet.normalise.loadouts import loadout
from warsheet.normalise.options.grammar import parse_option
from warsheet.normalise.options.nesting import group_options
from warsheet.normalise.prices import prices, resolve_price

_OFFER = re.compile(r"[^:]{1,160} can be equipped with ")


class Card(NamedTuple):
    """The parts of a datasheet that refer to each other by name, before the names are resolved."""

    name: str | None
    stat_lines: list[str | None]
    weapons: list[Weapon]
    abilities: list[Ability]
    composition: list[CompositionLine] | None
    composition_notes: str | None
    loadouts: list[str] | None
    options: list[str] | None
    points: list[Price] | None


class Resolved(TypedDict):
    composition: list[CompositionLine] | None
    stat_line_links: list[StatLineLink] | None
    loadouts: list[Loadout] | None
    options: list[Option] | None
    points: list[Price] | None


class WargearFields(Resolved):
    composition_notes: str | None
    option_notes: str | None


def wargear_fields(
    draft: DatasheetDraft, weapons: list[Weapon] | None, abilities: list[Ability] | None, context: Context
) -> WargearFields:
    sentences, notes = _mended_loadouts(draft)
    offers = [text for text in sentences if _OFFER.match(text)]  # an option that stands among the loadouts
    grouped = group_options(draft.options or tuple(map(OptionLine, offers)))
    printed = {option.rstrip(".") for option in grouped.options}
    loadouts = [text for text in (*sentences, *grouped.loadouts) if text.rstrip(".") not in printed]
    card = Card(
        name=draft.name,
        stat_lines=[line.name for line in draft.models or ()],
        weapons=weapons or [],
        abilities=abilities or [],
        composition=composition(draft.composition or ()) or None,
        composition_notes=notes,
        loadouts=loadouts or (None if draft.loadouts is None else []),
        options=grouped.options or (None if draft.options is None else []),
        points=prices(draft.points, context) if draft.points else None,
    )
    return {**resolve(card), "composition_notes": notes, "option_notes": "\n\n".join(grouped.notes) or None}


def _mended_loadouts(draft: DatasheetDraft) -> tuple[list[str], str | None]:
    """The loadouts and the notes. After a line break in its list, the rest of a loadout looks like a note."""
    sentences, notes = list(draft.loadouts or ()), draft.composition_notes
    if sentences and notes and sentences[-1].endswith(";"):
        rest, _, notes = notes.partition("\n\n")
        sentences[-1] += f" {rest}"
    return sentences, notes or None


def resolve(card: Card) -> Resolved:
    models = [model for line in card.composition or () for model in line.models]
    armoury = Armoury(card.name, card.weapons, card.abilities, models)
    loadouts, options = _sentences(card, armoury)
    return {
        "composition": card.composition and with_prerequisites(card.composition, card.composition_notes),
        "stat_line_links": stat_line_links(models, card.stat_lines),
        "loadouts": None if card.loadouts is None else loadouts,
        "options": None if card.options is None else options,
        "points": card.points and [resolve_price(price, armoury) for price in card.points],
    }


def _sentences(card: Card, armoury: Armoury) -> tuple[list[Loadout], list[Option]]:
    """Where a name is not found, the sentences are read again, knowing which items the others account for."""
    loadouts = [loadout(text, armoury) for text in card.loadouts or ()]
    options = [parse_option(text, armoury) for text in card.options or ()]
    # What is gained comes first, since an inferred item can be given up in turn.
    for _ in ("gained", "given up"):
        armoury.expect(_given(loadouts, options), unread=" ".join(_unread(loadouts, options)))
        if not any(map(_is_open, loadouts)) and not any(map(_is_open, options)):
            break
        loadouts = [loadout(old.text or "", armoury) if _is_open(old) else old for old in loadouts]
        options = [parse_option(old.text or "", armoury) if _is_open(old) else old for old in options]
    return loadouts, options


def _is_open(sentence: Loadout | Option) -> bool:
    return sentence.status == "partial"


def _given(loadouts: list[Loadout], options: list[Option]) -> Iterator[str]:
    yield from (item.name for line in loadouts for item in line.items)
    yield from (item.name for option in options for choice in option.choices for item in choice.items)


def _unread(loadouts: list[Loadout], options: list[Option]) -> Iterator[str]:
    yield from (line.text or "" for line in loadouts if line.status == "unparsed")
    yield from (option.text or "" for option in options if option.status == "unparsed")


def wargear_gaps(name: str, unit: Json) -> Iterator[tuple[str, str]]:
    """The code and message for each name that was inferred, and each that leads nowhere."""
    inferred = {item["inferred_from"]: item["name"] for item in _items(unit) if item["inferred_from"]}
    for written, meant in inferred.items():
        yield "inferred", f"{name}: {excerpt(written)} is taken to be its {meant}"
    for link in unit.get("stat_line_links") or ():
        if link["status"] != "parsed":
            yield "unlinked", f"{name}: no stat line is known to be that of {link['model']}"
    for price in unit.get("points") or ():
        if price.get("status") == "partial":
            what = "an item" if price["kind"] == "wargear" else "a model or condition"
            yield "unlinked", f"{name}: the price “{price['text']}” names {what} that its card does not have"
    if unknown := [drone["name"] for drone in unit.get("drones") or () if drone["status"] != "parsed"]:
        yield "unlinked", f"{name}: no source has the rules of its {', '.join(unknown)}"


def _items(unit: Json) -> Iterator[Json]:
    for line in unit.get("loadouts") or ():
        yield from line["items"]
    for option in unit.get("options") or ():
        for part in (option, *option["choices"]):
            yield from (*part.get("items", ()), *(part["replaces"] or ()))
            yield from (item for condition in part["conditions"] for item in condition["items"])
