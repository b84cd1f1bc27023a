"""Break one rule of mustering in a real, legal list. Each planter gives the new lines, or None if it cannot."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import warsheet
from warsheet import Roster
from warsheet.army.defaults import default_loadout
from warsheet.army.eligibility import may_bear
from warsheet.games.wh40k.army import MUSTERING
from warsheet.model.roster import RosterUnit

Lines = list[str]
_OF_A_UNIT = ("•", "◦", "* ", "Enhancement", *"123456789")
_MARK = re.compile(r"[•*] ?(?:Warlord|General)\s*$|Warlord, |, Warlord|^\+ WARLORD.*")
_NOT_COPIED = re.compile(r"Attached as|Enhancement|^[•*] ?(?:Warlord|General)\s*$")


def end_of(unit: RosterUnit, roster: Roster, lines: Lines) -> int:
    """Where a unit's own lines stop: at the next unit, or at anything that is neither bulleted nor counted."""
    limit = min((other.line - 1 for other in roster.units if other.line > unit.line), default=len(lines))
    return next((at for at in range(unit.line, limit) if not lines[at].lstrip().startswith(_OF_A_UNIT)), limit)


@dataclass
class RealList:
    data: warsheet.Dataset
    roster: Roster
    lines: Lines
    random: Random

    def own(self, kind: type, faction: str | None = None) -> list:
        return self.data.all(kind, game=self.roster.game, faction=faction or self.roster.faction)

    def units_with(self, keyword: str | None = None, *without: str) -> list[RosterUnit]:
        cards = [(unit, self.data[unit.id]) for unit in self.roster.units if "/unit/" in unit.id]
        return [
            unit
            for unit, card in cards
            if keyword in (None, *card.keywords) and set(without).isdisjoint(card.keywords) and unit.points
        ]

    def copy_of(self, unit: RosterUnit) -> Lines:
        block = self.lines[unit.line - 1 : end_of(unit, self.roster, self.lines)]
        names = [self.data[id_].name.lower() for id_ in unit.enhancements]
        kept = (line for line in block if not _NOT_COPIED.search(line) and line.lower().lstrip("• ") not in names)
        return [_MARK.sub("", line) for line in kept]

    def marking(self, marks: list[tuple[RosterUnit, str]], lines: Lines | None = None) -> Lines:
        """The list with a line added below each of these units."""
        lines = list(lines or self.lines)
        for unit, mark in marks:
            lines[unit.line - 1] += f"\n• {mark}"
        return lines

    def adding(self, added: Lines, lines: Lines | None = None) -> Lines:
        """The list with more units. They may pass the points limit, which the benchmark then disregards."""
        lines = lines or self.lines
        end = end_of(self.roster.units[-1], self.roster, self.lines)
        heading = [] if self.roster.game == "aos-4e" else ["OTHER DATASHEETS"]
        return [*lines[:end], *heading, *added, *lines[end:]]

    def unmarked(self) -> Lines:
        return [_MARK.sub("", line) for line in self.lines]

    def with_detachment(self, name: str) -> Lines | None:
        first = self.data[self.roster.choices[0]].name.lower()
        at = next((at for at, line in enumerate(self.lines) if first in line.lower().replace("'", "’")), None)
        if at is None:
            return None
        line = re.sub(r"^(\+ DETACHMENT: )?", rf"\g<1>{name}, ", self.lines[at])
        return [*self.lines[:at], re.sub(r"\(\d Detachment", "(9 Detachment", line), *self.lines[at + 1 :]]

    def pick(self, options: list):
        return self.random.choice(options) if options else None


def _block_of(card: warsheet.Datasheet) -> Lines:
    """A unit with its default wargear, as the app prints it."""
    lines = [f"{card.name} (100 points)"]
    for group in default_loadout(card) or ():
        lines += [f"• {group.count}x {group.name}", *(f"  ◦ {n}x {name}" for name, n in group.wargear.items())]
    return lines


def too_many_points(real: RealList) -> Lines | None:
    """Only a list that states its limit has one."""
    unit, limit = real.pick(real.units_with(None, "EPIC HERO", "UNIQUE", "CHARACTER")), real.roster.points_limit
    if not (unit and limit):
        return None
    heading = ["Auxiliary Units"] if real.roster.game == "aos-4e" else []
    copies = (limit - real.roster.points) // max(unit.points - 60, 10) + 1
    return real.adding(heading + real.copy_of(unit) * copies)


def no_warlord(real: RealList) -> Lines:
    return real.unmarked()


def two_warlords(real: RealList) -> Lines | None:
    is_aos = real.roster.game == "aos-4e"
    other = real.pick([unit for unit in real.units_with("HERO" if is_aos else "CHARACTER") if not unit.warlord])
    return other and real.marking([(other, "General" if is_aos else "Warlord")])


def warlord_is_no_character(real: RealList) -> Lines | None:
    plain = [unit for unit in real.units_with("INFANTRY", "CHARACTER") if unit.group != "CHARACTERS"]
    return real.marking([(real.pick(plain), "Warlord")], real.unmarked()) if plain else None


def _with_restriction(real: RealList, kind: str) -> warsheet.Datasheet | None:
    chapters = {None, *(real.data[unit.id].chapter for unit in real.roster.units)}
    cards = [card for card in real.own(warsheet.Datasheet) if card.chapter in chapters and not card.ally]
    return real.pick([card for card in cards if any(one.kind == kind for one in card.army_restrictions)])


def warlord_who_cannot_be(real: RealList) -> Lines | None:
    card = _with_restriction(real, "not_warlord")
    return card and real.adding([*_block_of(card), "• Warlord"], real.unmarked())


def another_must_be_warlord(real: RealList) -> Lines | None:
    card = _with_restriction(real, "warlord")
    warlord = next(real.data[unit.id] for unit in real.roster.units if unit.warlord)
    return (
        None
        if not card or any(one.kind == "warlord" for one in warlord.army_restrictions)
        else real.adding(_block_of(card))
    )


def _copies(real: RealList, units: list[RosterUnit], total: int) -> Lines | None:
    unit = real.pick(units)
    return unit and real.adding(real.copy_of(unit) * (total - sum(other.id == unit.id for other in real.roster.units)))


def too_many_copies(real: RealList) -> Lines | None:
    units = real.units_with(None, "BATTLELINE", "DEDICATED TRANSPORT", "EPIC HERO")
    listed_as_battleline = {unit.id for unit in real.roster.units if unit.group == "BATTLELINE"}
    return _copies(real, [unit for unit in units if unit.id not in listed_as_battleline], 4)


def too_many_battleline(real: RealList) -> Lines | None:
    return _copies(real, real.units_with("BATTLELINE") + real.units_with("DEDICATED TRANSPORT"), 7)


def epic_hero_twice(real: RealList) -> Lines | None:
    return _copies(real, real.units_with("EPIC HERO"), 2)


def _bearers(real: RealList) -> list[tuple[warsheet.Enhancement, warsheet.Datasheet]]:
    """Each enhancement of the army's detachments that counts towards its limit, with a unit that can bear it."""
    stated = ((rule, one) for rule in real.own(warsheet.Rule) for one in rule.army_restrictions or ())
    free = {rule.detachment for rule, one in stated if one.kind == "uncounted_enhancements"}
    own = [one for one in real.own(warsheet.Enhancement) if one.detachment in set(real.roster.choices) - free]
    cards = [card for card in real.own(warsheet.Datasheet) if not (card.chapter or card.ally or card.legends)]
    pairs = ((one, next((card for card in cards if may_bear(one, card)), None)) for one in own)
    return [(one, card) for one, card in pairs if card]


def _enhanced(pairs: list[tuple[warsheet.Enhancement, warsheet.Datasheet]]) -> Lines:
    return [line for one, card in pairs for line in (*_block_of(card), f"• Enhancement: {one.name}")]


def too_many_enhancements(real: RealList) -> Lines | None:
    taken = {id_ for unit in real.roster.units for id_ in unit.enhancements}
    pairs = _bearers(real)
    is_enough = len(pairs) > MUSTERING[real.roster.game].sizes[-1].enhancements
    return real.adding(_enhanced([pair for pair in pairs if pair[0].id not in taken])) if is_enough else None


def enhancement_repeated(real: RealList) -> Lines | None:
    pair = real.pick(_bearers(real))
    return pair and real.adding(_enhanced([pair] * (4 if pair[0].upgrade else 2)))


def two_enhancements_attached(real: RealList) -> Lines | None:
    pair = real.pick(_bearers(real))
    bearer = real.pick([unit for unit in real.roster.units if unit.enhancements and "ttached" in (unit.group or "")])
    if not (pair and bearer):
        return None
    other = next(unit for unit in real.roster.units if unit.group == bearer.group and unit is not bearer)
    return real.marking([(other, f"Enhancement: {pair[0].name}")])


def detachment_too_many(real: RealList) -> Lines | None:
    spent = sum(real.data[id_].detachment_points or 0 for id_ in real.roster.choices)
    others = [one for one in real.own(warsheet.Detachment) if one.id not in real.roster.choices and not one.mode]
    other = real.pick([one for one in others if not one.chapter and spent + (one.detachment_points or 4) > 3])
    return other and real.with_detachment(other.name)


def detachment_twice(real: RealList) -> Lines | None:
    return real.with_detachment(real.data[real.roster.choices[0]].name)


def unit_of_another_faction(real: RealList) -> Lines:
    faction = "orks" if real.roster.faction == "necrons" else "necrons"
    return real.adding(
        _block_of(real.pick([card for card in real.own(warsheet.Datasheet, faction) if not card.legends]))
    )


def support_alone(real: RealList) -> Lines | None:
    cards = [card for card in real.own(warsheet.Datasheet) if card.leader and card.leader.role == "support"]
    card = real.pick([card for card in cards if not card.chapter and not card.ally])
    return card and real.adding(_block_of(card))


def incursion_limits(real: RealList) -> Lines | None:
    """Three copies are one too many there."""
    unit = real.pick(real.units_with(None, "BATTLELINE", "DEDICATED TRANSPORT", "EPIC HERO"))
    smaller = [re.sub(r"^Strike Force \(.*", "Incursion (1000 points)", line) for line in real.lines]
    return unit and real.adding(real.copy_of(unit) * 3, smaller)


def too_many_regiments(real: RealList) -> Lines | None:
    hero = real.pick(real.units_with("HERO", "UNIQUE"))
    return hero and real.adding([line for at in range(5) for line in (f"Regiment {at + 6}", *real.copy_of(hero))])


def unique_twice(real: RealList) -> Lines | None:
    card = real.pick([card for card in real.own(warsheet.Warscroll) if card.mode is None and "UNIQUE" in card.keywords])
    return card and real.adding(["Auxiliary Units", f"{card.name} (100)", f"{card.name} (100)"])


def two_from_one_table(real: RealList) -> Lines | None:
    taken = [real.data[id_] for unit in real.roster.units for id_ in unit.enhancements]
    first = real.pick([one for one in taken if one.category in ("Heroic Traits", "Artefacts of Power")])
    hero = real.pick(real.units_with("HERO", "UNIQUE"))
    if not (first and hero):
        return None
    alike = [one for one in real.own(warsheet.AosEnhancement) if one.category == first.category]
    table = [one for one in alike if (one.table, one.formation) == (first.table, first.formation)]
    return real.adding(["Auxiliary Units", *real.copy_of(hero), f"• {real.pick(table).name.title()}"])


def two_regiments_of_renown(real: RealList) -> Lines | None:
    regiments = real.data.all(warsheet.Regiment)
    regiments = [one for one in regiments if real.roster.faction in (one.factions or ()) and one.cost]
    return (
        real.adding(["Regiments of Renown", *(f"{one.name} ({one.cost})" for one in regiments[:2])])
        if regiments[1:]
        else None
    )


def surcharge_over_the_limit(real: RealList) -> Lines:
    at = next(at for at, line in enumerate(real.lines) if line.startswith("Drops"))
    over = real.roster.points_limit - real.roster.points + 10
    return [*real.lines[:at], f"Auxiliaries: 2 (+{over} Points)", *real.lines[at:]]


Planter = Callable[[RealList], Lines | None]
_EVERY_GAME: dict[Planter, str] = {too_many_points: "points; the most is"}
_WH40K: dict[Planter, str] = _EVERY_GAME | {
    no_warlord: "names no Warlord",
    two_warlords: "2 Warlords",
    warlord_is_no_character: "only a CHARACTER",
    warlord_who_cannot_be: "cannot be the Warlord",
    another_must_be_warlord: "must be the Warlord",
    too_many_copies: "the army has 4 of",
    too_many_battleline: "the army has 7 of",
    epic_hero_twice: "the army has 2 of",
    too_many_enhancements: "enhancements; the most is",
    enhancement_repeated: "the army can have only",
    detachment_too_many: "detachment",
    unit_of_another_faction: "faction keyword",
}
# Each game's planters, and some words of the problem that each must bring about.
PLANTERS: dict[str, dict[Planter, str]] = {
    "wh40k-10e": _WH40K,
    "wh40k-11e": _WH40K
    | {
        detachment_twice: "taken twice",
        two_enhancements_attached: "only one enhancement",
        support_alone: "must be attached",
        incursion_limits: "the most is 2",
    },
    "aos-4e": _EVERY_GAME
    | {
        no_warlord: "names no general",
        two_warlords: "2 generals",
        too_many_regiments: "regiments; the most is",
        unique_twice: "is UNIQUE",
        two_from_one_table: "the army can have only",
        two_regiments_of_renown: "Regiments of Renown",
        surcharge_over_the_limit: "points; the most is",
    },
}
