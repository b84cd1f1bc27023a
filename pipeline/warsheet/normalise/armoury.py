"""Resolve the names in a sentence against a unit's own weapons, wargear and models."""

import re
from collections.abc import Iterable
from typing import Literal

from warsheet.games.wh40k.vocabulary import ARMY_WARGEAR
from warsheet.model.wargear import Item
from warsheet.model.wh40k import Ability, Weapon
from warsheet.names import singular, stem, words
from warsheet.normalise.values import COUNT, count

_COUNTED = re.compile(rf"(?:({COUNT})x? |(an?) )?(?:additional |its )?(.+)", re.IGNORECASE | re.DOTALL)
_JOINT = re.compile(r"([,;] (?:and )?| and )")
_MODEL_WORD = re.compile(r"(?:^| )models?$", re.IGNORECASE)
_DETERMINER = re.compile(r"^(?:every|each|the) ")
_MOST_PIECES = 24
_SHORTEST_MISSPELT = 7


def _is_slip(one: str, other: str) -> bool:
    """One letter wrong, missing, added or swapped: "heliforged" for "hellforged"."""
    if abs(len(one) - len(other)) > 1 or len(one) < _SHORTEST_MISSPELT:
        return False
    same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    a, b = one[same:], other[same:]
    if (a[:1] + b[:1]).strip("abcdefghijklmnopqrstuvwxyz"):  # a number is never a slip
        return False
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _only(candidates: Iterable[str]) -> str | None:
    found = set(candidates)
    return found.pop() if len(found) == 1 else None


class Armoury:
    def __init__(self, name: str | None, weapons: list[Weapon], abilities: list[Ability], models: list[str]) -> None:
        self.items: dict[str, tuple[str, Literal["weapon", "wargear", "army"]]] = {
            stem(drone): (drone, "army") for drone in ARMY_WARGEAR
        }
        for ability in abilities:
            if ability.base_name and ability.kind not in ("core", "faction"):
                self.items[stem(ability.base_name)] = ability.base_name, "wargear"
        self.items |= {stem(weapon.name): (weapon.name, "weapon") for weapon in weapons}
        self.models = {stem(model): model for model in models}
        self.unit = stem(name or "")

    def item(self, text: str, default: int | None) -> Item:
        """One item with its count, if it has one."""
        found = _COUNTED.fullmatch(text.strip() or "?")
        assert found is not None
        number, article, name = found.groups()
        amount = count(number) if number else 1 if article else default
        key = stem(name)
        if key not in self.items and stem(text) in self.items:  # "Two-handed axe", "An Axe for Hire"
            key, amount = stem(text), default
        if key not in self.items:
            key = _only(known for known in self.items if _is_slip(key, known)) or key
        name, kind = self.items.get(key, (name, None))
        return Item(name=name, count=amount, kind=kind)

    def bundle(self, text: str, default: int | None) -> list[Item]:
        """Items joined by "and" or commas. A name can hold one too, so the longest name that resolves comes first."""
        pieces = _JOINT.split(text, maxsplit=_MOST_PIECES)
        items: list[Item] = []
        start = 0
        while start < len(pieces):
            tries = ((end, self.item("".join(pieces[start:end]), default)) for end in range(len(pieces), start, -2))
            end, item = next((pair for pair in tries if pair[1].kind), None) or (
                start + 1,
                self.item(pieces[start], default),
            )
            items.append(item)
            start = end + 1
        return items

    def who(self, text: str) -> list[str] | None:
        """The composition's names for the models meant: `[]` for any model, None if it names none of them."""
        name = _MODEL_WORD.sub("", text)
        key = stem(name)
        if not key:
            return []
        if key in self.models or stem(text) in self.models:
            return [self.models.get(key) or self.models[stem(text)]]
        if 0 < name.count(" and ") < _MOST_PIECES:
            parts = [self.who(_DETERMINER.sub("", part)) for part in name.split(" and ")]
            return [model for part in parts for model in part or ()] if all(parts) else None
        if key == self.unit and len(self.models) == 1:
            return list(self.models.values())
        model = _only(model for known, model in self.models.items() if _is_slip(key, known)) or self._shortened(name)
        return [model] if model else None

    def _shortened(self, name: str) -> str | None:
        """ "The Sergeant" is the Scout Sergeant; and a "Kasrkin Trooper" is one of the Troopers.

        Only a title may stand before a known name. Other words there could narrow who is meant.
        """
        mine = [singular(word) for word in words(name)]
        untitled = mine[1:] if name[:1].isupper() and stem(name.split()[0]) not in self.models else None
        theirs = {model: [singular(word) for word in words(model)] for model in self.models.values()}
        ending = (model for model, own in theirs.items() if own[-len(mine) :] == mine or own == untitled)
        within = (model for model, own in theirs.items() if set(mine) <= set(own))
        return _only(ending) or _only(within)
