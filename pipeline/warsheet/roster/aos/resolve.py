"""Turn an Age of Sigmar list into an army of the dataset's records, and have it judged."""

import re
from collections.abc import Callable, Iterator

from warsheet.army.aos.army import Army, ArmyUnit, GroupKind, UnitGroup, keywords_of
from warsheet.army.aos.check import check_army
from warsheet.army.aos.weapons import weapon_named
from warsheet.army.judgements import ListJudgement, UnitJudgement
from warsheet.games.aos import lists
from warsheet.games.aos.army import NOT_CHECKED, SEASON
from warsheet.model.aos import AosEnhancement, Regiment, Warscroll
from warsheet.model.roster import Verdict
from warsheet.names import excerpt, stem
from warsheet.roster.aos.header import HeaderResolver
from warsheet.roster.aos.read import ListedGroup, ListedUnit, read_list
from warsheet.roster.catalogue import Catalogue, Index, prefer
from warsheet.roster.lines import ListLine, priced

_COUNTED_WEAPON = re.compile(r"(?:(?P<count>\d{1,3}) ?[x×]? )?(?P<name>.*)", re.DOTALL)  # "2 Eel Spear", "2x Eel Spear"
_HEADINGS: dict[GroupKind, re.Pattern[str]] = {"regiment": lists.REGIMENT, "terrain": lists.TERRAIN}
_OTHER_MODES = re.compile(r"/(?:spearhead|path-to-glory)/")


class AosResolver:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.header = catalogue, HeaderResolver(catalogue)
        self.units = Index[Warscroll](catalogue.records, self._names("unit"))
        self.regiments = Index[Regiment](catalogue.records, self._names("regiment"))
        self.enhancements = Index[AosEnhancement](catalogue.records, self._names("enhancement"))

    def _names(self, kind: str) -> dict[str, str]:
        return {id_: name for id_, name in self.catalogue.names(kind).items() if not _OTHER_MODES.search(id_)}

    def check(self, lines: list[ListLine]) -> ListJudgement:
        listed = read_list(
            lines, lambda name: self.units.has(_site_name(name)), lambda name: self.catalogue.faction(name) is not None
        )
        result = ListJudgement(
            game=self.catalogue.game,
            stated_points=listed.points,
            points_limit=listed.points_limit,
            other_points=listed.surcharge,
            not_checked=NOT_CHECKED,
        )
        army = Army(judgement=result)
        self.header.resolve(listed, army)
        for line in listed.unread:
            result.report_unread_line(line.number, line.text)
        for group in (group for group in listed.groups if group.units):
            if group.heading is None:
                result.doubt_whole_list(
                    f"the units from line {group.units[0].line} stand under no heading that is known"
                )
            if lists.RENOWN.fullmatch(group.heading or ""):
                self._add_renown(group, army)
            else:
                self._add_group(group, army)
        check_army(army, self.catalogue.all(Warscroll, army.faction))
        result.check_is_whole(army.unpriced_points)
        return result

    def _add_group(self, listed: ListedGroup, army: Army) -> None:
        kinds = (kind for kind, heading in _HEADINGS.items() if heading.fullmatch(listed.heading or ""))
        army.groups.append(UnitGroup(kind=next(kinds, "other")))
        for unit in listed.units:
            self._add_unit(unit, listed.heading, army, _costs_as_stated)

    def _add_renown(self, listed: ListedGroup, army: Army) -> None:
        """Each regiment has a price. Its units follow with none, and one can have the regiment's name."""
        for unit in listed.units:
            if unit.points or unit is listed.units[0]:
                for _ in range(unit.copies):
                    army.groups.append(self._renown(unit, listed.heading, army))
            else:
                regiment = army.groups[-1].renown
                own = {line.id for line in (regiment.units if regiment else None) or ()}
                self._add_unit(unit, listed.heading, army, lambda card, _: card.id in own)  # noqa: B023

    def _renown(self, listed: ListedUnit, heading: str | None, army: Army) -> UnitGroup:
        head = _judgement(listed, heading, army)
        found = self.regiments.find(listed.name, None, head)
        regiment = self.regiments.one(found, "Regiment of Renown", listed.name, None, head)
        head.id, head.points = (regiment.id, 0) if regiment else (None, None)
        return UnitGroup(kind="renown", head=head, renown=regiment)

    def _add_unit(
        self, listed: ListedUnit, heading: str | None, army: Army, fits: Callable[[Warscroll, ListedUnit], bool]
    ) -> None:
        """Add a unit to the army's last group. `fits` chooses among namesakes."""
        group, name = army.groups[-1], _site_name(listed.name)
        faction = None if group.kind == "renown" else army.faction
        name = next(filter(self.units.has, _spellings(name, army)), name)
        for _ in range(listed.copies):
            group.listed.append(judgement := _judgement(listed, heading, army))
            found = prefer(
                self.units.find(name, faction, judgement),
                lambda card: group.kind == "renown" or card.mode is None,
                lambda card: fits(card, listed),
                lambda card: not card.legends,
            )
            if card := self.units.one(found, "unit", name, faction, judgement):
                judgement.id = card.id
                unit = ArmyUnit(
                    judgement=judgement, keywords=keywords_of(card), card=card, is_reinforced=listed.is_reinforced
                )
                group.units.append(unit)
                for text in listed.details:
                    self._take_detail(text, unit, army)
            else:
                judgement.points = 0 if group.kind == "renown" else None
                army.judgement.is_misread |= listed.points is None  # the line may as well be a heading

    def _take_detail(self, text: str, unit: ArmyUnit, army: Army) -> None:
        stated = priced(text)
        parts = _COUNTED_WEAPON.fullmatch(self.header.plain_name(stated.name))
        assert parts is not None
        name, judgement = parts["name"], unit.judgement
        if weapon := weapon_named(unit.card, name):
            unit.weapons[weapon] += int(parts["count"] or 1)
        elif lists.LEGENDS_MARK.fullmatch(name) or name.upper() in (unit.card.keywords or ()):
            return  # New Recruit lists a CHAMPION or MUSICIAN, which every such unit can have
        elif not self.enhancements.has(name) and self._is_weapon(name, unit.card.faction):
            verdict: Verdict = "unknown" if unit.card.weapons is None else "illegal"
            judgement.add(verdict, f"{excerpt(name)} is not among its weapons")
        else:
            owner = army.army_of_renown.id if army.army_of_renown else None
            found = prefer(self.enhancements.find(name, army.faction, judgement), lambda one: one.formation == owner)
            if enhancement := self.enhancements.one(found, "enhancement or weapon", name, army.faction, judgement):
                unit.enhancements.append(enhancement)
                army.unpriced_points += (stated.points or 0) if enhancement.cost is None else 0
            elif stated.points:
                army.judgement.doubt_whole_list(f"{excerpt(text)} has a price, and may be a unit's line")

    def _is_weapon(self, name: str, faction: str | None) -> bool:
        weapons = (weapon for card in self.catalogue.all(Warscroll, faction) for weapon in card.weapons or ())
        return any(stem(weapon.name) == stem(name) for weapon in weapons)


def _judgement(listed: ListedUnit, heading: str | None, army: Army) -> UnitJudgement:
    judgement = UnitJudgement(
        name=listed.name, line=listed.line, group=heading, stated_points=listed.points, is_warlord=listed.is_general
    )
    army.judgement.units.append(judgement)
    return judgement


def _costs_as_stated(card: Warscroll, listed: ListedUnit) -> bool:
    return any(price.cost * (2 if listed.is_reinforced else 1) == listed.points for price in card.points or ())


def _spellings(name: str, army: Army) -> Iterator[str]:
    """A name, and then what the site may call the same unit."""
    yield name
    if army.army_of_renown:  # the app can put the army's name before a unit's
        yield name.removeprefix(f"{army.army_of_renown.name} ")
    if SEASON.match(name):  # the site leaves the epithet out of a season's version
        yield name.partition(", ")[0]


def _site_name(name: str) -> str:
    """The name as the site prints it, with a season's mark first."""
    found = SEASON.search(name)
    return f"{found['after']} {name[: found.start()]}" if found and found["after"] else name
