"""Resolve the names in a sentence against a unit's own weapons, wargear and models."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal, TypeAlias

from warsheet.games.wh40k.wargear import ARMY_DRONES
from warsheet.model.base import Json
from warsheet.model.wargear import Item
from warsheet.names import fold, singular, stem, words
from warsheet.near_names import fits, is_slip, only
from warsheet.normalise.values import COUNT, count

# A card can print a count twice: "one 1 chainfist".
_COUNTED = re.compile(rf"(?:(?:one (?=1 ))?({COUNT})x? |(an?) )?(?:additional |its )?(.+)", re.IGNORECASE | re.DOTALL)
_JOINT = re.compile(r"([,;] (?:and )?| and )")
_MODEL_WORD = re.compile(r"(?:^| )models?$", re.IGNORECASE)
_DETERMINER = re.compile(r"^(?:every|each|the) ")
_MOST_JOINTS = 24
_Kind: TypeAlias = Literal["weapon", "wargear", "army"]


class OwnNames:
    """A unit's own names. A misprinted one is inferred only among those that `narrow_guesses` leaves."""

    def __init__(self, name: str | None, weapons: list[Json], abilities: list[Json], models: list[Json]) -> None:
        self.items: dict[str, tuple[str, _Kind]] = {stem(drone): (drone, "army") for drone in ARMY_DRONES}
        self._equipment = {weapon["name"] for weapon in weapons}
        for ability in abilities:
            printed, base = ability["name"], ability["base_name"]
            if printed and base and ability["kind"] not in ("core", "faction"):
                self.items[stem(printed)] = self.items[stem(base)] = base, "wargear"
                if ability["kind"] == "wargear":
                    self._equipment.add(base)
        self.items |= {stem(weapon["name"]): (weapon["name"], "weapon") for weapon in weapons}
        self._weapons = weapons
        self.models = {stem(model["name"]): model["name"] for model in models}
        self._characters = {
            stem(one): model["name"] for model in models for one in _JOINT.split(model["detail"] or "")[::2]
        }
        self.unit = stem(name or "")
        self._given: Collection[str] = ()
        self._never_given: Collection[str] = ()

    def narrow_guesses(self, given: Iterable[str], unread: str) -> None:
        """Learn which items the card's sentences give to a model by their right names.

        An unknown name that is given must then mean one of the rest, and one that is given up, one of these.
        What the `unread` sentences mention may be given there.
        """
        self._given = self._equipment.intersection(given)
        self._never_given = {name for name in self._equipment.difference(self._given) if stem(name) not in stem(unread)}

    def gained(self, text: str) -> list[Item]:
        """Items that a model receives: one of each, unless a number is printed."""
        return self._listed_items(text, 1, self._never_given)

    def carried(self, text: str) -> list[Item]:
        """Items that a model already has."""
        return self._listed_items(text, None, self._given)

    def item(self, text: str) -> Item:
        """One item that a model already has."""
        return self._item(text, None, self._given)

    def of_kind(self, kind: str) -> list[Item]:
        """The unit's ranged or melee weapons."""
        names = (weapon["name"] for weapon in self._weapons if weapon["kind"] == kind)
        return [Item(name=name, count=None, kind="weapon") for name in names]

    def _item(self, text: str, default: int | None, likely: Collection[str]) -> Item:
        found = _COUNTED.fullmatch(text.strip() or "?")
        assert found is not None
        number, article, written = found.groups()
        amount = count(number) if number else 1 if article else default
        key = stem(written)
        if key not in self.items and stem(text) in self.items:  # "Two-handed axe", "An Axe for Hire"
            key, amount = stem(text), default
        if key in self.items:
            name, kind = self.items[key]
            return _known_item(name, amount, kind)
        meant = only(known for known in self.items if is_slip(key, known))
        meant = meant or only(stem(name) for name in likely if _could_mean(written, name))
        if meant is None:
            return Item(name=written, count=amount, kind=None)
        name, kind = self.items[meant]
        return Item(name=name, count=amount, kind=kind, inferred_from=None if fold(written) == fold(name) else written)

    def _listed_items(self, text: str, default: int | None, likely: Collection[str]) -> list[Item]:
        """The items in a list with "and" or commas. A name can hold those too, so the longest known one is taken."""
        parts = _JOINT.split(text, maxsplit=_MOST_JOINTS)

        items: list[Item] = []
        start = 0
        while start < len(parts):
            end, item = self._longest(parts, start, default, likely)
            items.append(item)
            start = end + 1
        return items

    def _longest(self, parts: list[str], start: int, default: int | None, likely: Collection[str]) -> tuple[int, Item]:
        """The item at `start`, and where it ends. If none resolves, it is the first part alone."""
        for among in ((), likely) if likely else ((),):
            for end in range(len(parts), start, -2):
                if (item := self._item("".join(parts[start:end]), default, among)).kind:
                    return end, item
        return start + 1, item

    def model_called(self, name: str) -> str | None:
        """The model whose line lists a character of this name."""
        return self._characters.get(stem(name)) if stem(name) else None

    def models_meant(self, text: str) -> list[str] | None:
        """The composition's names for the models meant: `[]` for any model, None if it names none of them."""
        name = _MODEL_WORD.sub("", text)
        key = stem(name)
        if not key:
            return []
        if key in self.models or stem(text) in self.models:
            return [self.models.get(key) or self.models[stem(text)]]
        if 0 < name.count(" and ") < _MOST_JOINTS:
            parts = [self.models_meant(_DETERMINER.sub("", part)) for part in name.split(" and ")]
            return [model for part in parts for model in part or ()] if all(parts) else None
        if key == self.unit and len(self.models) == 1:
            return list(self.models.values())
        model = only(model for known, model in self.models.items() if is_slip(key, known)) or self._shortened(name)
        return [model] if model else None

    def _shortened(self, name: str) -> str | None:
        """The model that a shortened name means: "The Sergeant" is the Scout Sergeant, "Kasrkin Trooper" a Trooper.

        Only a title may stand before a known name. Other words there could narrow who is meant.
        """
        mine = [singular(word) for word in words(name)]
        untitled = mine[1:] if name[:1].isupper() and stem(name.split()[0]) not in self.models else None
        theirs = {model: [singular(word) for word in words(model)] for model in self.models.values()}
        ending = (model for model, own in theirs.items() if own[-len(mine) :] == mine or own == untitled)
        within = (model for model, own in theirs.items() if set(mine) <= set(own))
        return only(ending) or only(within)


@lru_cache(maxsize=8192)
def _known_item(name: str, amount: int | None, kind: _Kind) -> Item:
    return Item(name=name, count=amount, kind=kind)


def _could_mean(written: str, name: str) -> bool:
    """Whether these words may be a loose form of this one name. Words that list two items never are."""
    return " or " not in written and len(_JOINT.findall(written)) <= len(_JOINT.findall(name)) and fits(written, name)
