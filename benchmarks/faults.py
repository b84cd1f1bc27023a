"""Plant one fault in one unit of a real army list. Each planter gives the unit's new lines, or None if it cannot."""

import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import warsheet
from warsheet.model.roster import Roster, RosterUnit
from warsheet.names import stem

_COUNTED = re.compile(r"([•◦] )?(\d+)x ([^:(]+)")
_INLINE_SIZE = re.compile(r"(\d+)x (.+ pts\): )\1 with ")


class RealUnit(NamedTuple):
    """A legal unit, and its lines."""

    army: list[warsheet.Record]  # all of the faction
    record: warsheet.Datasheet | warsheet.Warscroll
    roster: Roster
    unit: RosterUnit
    lines: list[str]
    random: Random

    def weapons(self) -> set[str]:
        return {stem(weapon.name) for weapon in self.record.weapons or ()}

    def adding(self, line: str) -> list[str]:
        return [*self.lines, line]


def weapon_too_many(real: RealUnit) -> list[str] | None:
    """One more of a weapon that the unit has, with nothing given up for it."""
    names = [item.name for models in real.unit.models for item in models.wargear if stem(item.name) in real.weapons()]
    counted = [(at, found) for at, line in enumerate(real.lines) if (found := _COUNTED.fullmatch(line))]
    counted = [(at, found) for at, found in counted if stem(found[3]) in real.weapons()]
    if not counted:
        return real.adding(f"• 1x {real.random.choice(names)}") if names else None
    at, found = real.random.choice(counted)
    return [*real.lines[:at], f"{found[1] or ''}{int(found[2]) + 1}x {found[3]}", *real.lines[at + 1 :]]


def weapon_of_another_unit(real: RealUnit) -> list[str] | None:
    units = [unit for unit in real.army if isinstance(unit, type(real.record))]
    names = sorted({w.name for unit in units for w in unit.weapons or () if stem(w.name) not in real.weapons()})
    return real.adding(f"• 1x {real.random.choice(names)}") if names else None


def size_out_of_range(real: RealUnit) -> list[str] | None:
    """One model more than the largest size that has a price, armed like the others."""
    sizes = [price.models_maximum or price.models or 0 for price in real.record.points or ()]
    counts = [models.count or 0 for models in real.unit.models]
    more = max(sizes, default=0) + 1 - sum(counts)
    if found := _INLINE_SIZE.match(real.lines[0]):
        size = int(found[1]) + more
        return [f"{size}x {found[2]}{size} with {real.lines[0][found.end() :]}", *real.lines[1:]]
    most = f"{max(counts)}x "
    if max(counts) == 1 or more < 1 or not any(most in line for line in real.lines[1:]):
        return None
    grown = re.compile(rf"\b{max(counts)}(?=x | with )")
    return [real.lines[0], *(grown.sub(str(max(counts) + more), line) for line in real.lines[1:])]


def wrong_bearer(real: RealUnit) -> list[str] | None:
    """An enhancement of the list's detachment that Wahapedia's own link table denies to the unit."""
    own = [one for one in real.army if isinstance(one, warsheet.Enhancement) and one.detachment in real.roster.choices]
    denied = [one for one in own if one.id not in real.record.enhancements]
    if real.unit.enhancements or not denied:
        return None
    return real.adding(f"• Enhancement: {real.random.choice(denied).name}")


def _is_hero(real: RealUnit) -> bool:
    return "HERO" in real.record.keywords


def reinforced_hero(real: RealUnit) -> list[str] | None:
    return real.adding("• Reinforced") if _is_hero(real) else None


def artefact_on_wrong_bearer(real: RealUnit) -> list[str] | None:
    """On a unit that is no hero, or is UNIQUE."""
    enhancements = [one for one in real.army if isinstance(one, warsheet.AosEnhancement)]
    names = [one.name for one in enhancements if one.category == "Artefacts of Power" and not one.formation]
    if _is_hero(real) and "UNIQUE" not in real.record.keywords:
        return None
    return real.adding(f"• {real.random.choice(names).title()}")


def option_too_many(real: RealUnit) -> list[str] | None:
    options = [option for option in real.record.weapon_options if option.per_models]
    if not options:
        return None
    option = real.random.choice(options)
    most = option.models * real.unit.models[0].count // option.per_models
    return real.adding(f"• {most + 1} {' and '.join(option.choices[0].items)}")


Planter = Callable[[RealUnit], list[str] | None]
PLANTERS: dict[str, dict[str, Planter]] = {
    "wh40k-10e": {
        "a weapon too many": weapon_too_many,
        "a weapon of another unit": weapon_of_another_unit,
        "a size out of range": size_out_of_range,
        "an enhancement on the wrong bearer": wrong_bearer,
    },
    "aos-4e": {
        "a weapon too many": option_too_many,
        "a weapon of another unit": weapon_of_another_unit,
        "an enhancement on the wrong bearer": artefact_on_wrong_bearer,
        "a reinforced hero": reinforced_hero,
    },
}
