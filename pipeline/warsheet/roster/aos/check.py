"""Price and check an Age of Sigmar list."""

from collections import Counter

from warsheet.games.aos import lists
from warsheet.games.aos.profiles import HERO, UNIQUE
from warsheet.model.aos import AosEnhancement, Regiment, Warscroll
from warsheet.model.roster import RosterItem, RosterModels, Verdict
from warsheet.names import excerpt, fold, stem, title_case
from warsheet.roster.aos.army import Army, ArmyFinder
from warsheet.roster.aos.read import Entry, Group, read_list
from warsheet.roster.aos.regiments import Member, check_regiment, check_renown, keywords_of
from warsheet.roster.aos.weapons import check_weapons, counted_weapon, weapon_named
from warsheet.roster.catalogue import Catalogue, Index, prefer
from warsheet.roster.judgement import ListJudgement, UnitJudgement
from warsheet.roster.lines import Line, priced, without_aside


class AosChecker:
    def __init__(self, catalogue: Catalogue) -> None:
        self.game = catalogue.game
        self.armies = ArmyFinder(catalogue)
        warscrolls = catalogue.index(Warscroll).records
        self.units = Index(unit for unit in warscrolls if unit.mode in (None, "virtual"))
        self.regiments = catalogue.index(Regiment)
        self.enhancements = Index(one for one in catalogue.index(AosEnhancement).records if "/spearhead/" not in one.id)
        self.weapons = {stem(weapon.name) for unit in warscrolls for weapon in unit.weapons or ()}
        # A unit that a hero's regiment requires can be taken nowhere else. This gives the hero, by the unit's name.
        self.companions = {
            stem(name): unit.name
            for unit in self.units.records
            for slot in unit.regiment_slots or ()
            if slot.minimum and slot.keywords
            for clause in slot.keywords.clauses
            for name in clause.all_of
        }

    def check(self, lines: list[Line]) -> ListJudgement:
        listed = read_list(lines, lambda name: bool(self.units.named(_site_name(name))))
        result = ListJudgement(game=self.game, stated_points=listed.points, not_checked=lists.NOT_CHECKED)
        army = self.armies.find(listed, result)
        result.faction = army.faction
        for line in listed.strays:
            result.unknown(f"line {line.number} is not understood: {excerpt(line.text)}")
        has_general = any(group.has_general for group in listed.groups)
        for group in listed.groups:
            if lists.RENOWN.fullmatch(group.heading):
                result.units += self._renown(group, army)
                continue
            members = [self._unit(entry, group, army) for entry in group.entries]
            result.units += (member.judgement for member in members)
            self._check_companions(members)
            if members and lists.REGIMENT.fullmatch(group.heading):
                # Until a general is picked, any regiment may become the general's.
                room = lists.REGIMENT_SIZE if has_general and not group.has_general else lists.GENERALS_REGIMENT_SIZE
                check_regiment(members, room, _failure(army))
        return result

    def _check_companions(self, members: list[Member]) -> None:
        names = [member.unit.name for member in members if member.unit]
        for judgement, unit, _ in members:
            hero = self.companions.get(stem(unit.name)) if unit else None
            if hero and hero not in names:
                verdict: Verdict = "illegal" if len(names) == len(members) else "unknown"
                judgement.add(verdict, f"can be taken only in the regiment of {hero}")

    def _renown(self, group: Group, army: Army) -> list[UnitJudgement]:
        """The regiment has the price. Its units follow with none, and one can have the regiment's name."""
        runs: list[list[Entry]] = []
        for entry in group.entries:
            if not runs or entry.points:
                runs.append([])
            runs[-1].append(entry)
        judgements = []
        for head, *rest in runs:
            judgement = _judgement(head, group)
            found = self.regiments.find(head.name, None, judgement)
            regiment = self.regiments.one(found, "Regiment of Renown", head.name, None, judgement)
            members = [self._renown_unit(entry, group, army, regiment) for entry in rest]
            if regiment:
                judgement.id, judgement.points = regiment.id, regiment.cost
                check_renown(regiment, judgement, members, army.faction)
            judgements += [judgement, *(member.judgement for member in members)]
        return judgements

    def _renown_unit(self, entry: Entry, group: Group, army: Army, regiment: Regiment | None) -> Member:
        judgement = _judgement(entry, group)
        sizes = {line.id: line.unit_size for line in (regiment.units if regiment else None) or ()}
        found = prefer(self.units.find(_site_name(entry.name), None, judgement), lambda unit: unit.id in sizes)
        unit = self.units.one(found, "unit", entry.name, None, judgement)
        judgement.points = 0
        if unit:
            judgement.id = unit.id
            size = sizes.get(unit.id) or unit.unit_size
            self._details(entry, unit, size, army, judgement)
            if entry.reinforced and size == unit.unit_size:
                judgement.illegal("a unit of a Regiment of Renown cannot be reinforced")
        return Member(judgement, unit)

    def _unit(self, entry: Entry, group: Group, army: Army) -> Member:
        judgement = _judgement(entry, group)
        times = 2 if entry.reinforced else 1
        name = _site_name(entry.name)
        if army.renown and not self.units.named(name):  # the app can put the army's name before a unit's
            name = name.removeprefix(f"{army.renown.name} ")
        found = prefer(
            self.units.find(name, army.faction, judgement),
            lambda unit: unit.mode is None,
            lambda unit: any(price.cost * times == entry.points for price in unit.points or ()),
            lambda unit: not unit.legends,
        )
        unit = self.units.one(found, "unit", name, army.faction, judgement)
        if unit is None:
            return Member(judgement, None, entry.general)
        judgement.id = unit.id
        if unit.points is None:
            judgement.remark("the dataset has no price for it")
        else:
            judgement.points = times * sum(price.cost for price in unit.points)
        if army.faction and unit.faction != army.faction:
            judgement.add(_failure(army), f"is a unit of another faction ({unit.faction})")
        if entry.reinforced and unit.reinforceable is None:
            judgement.unknown("the dataset does not say whether it can be reinforced")
        elif entry.reinforced and not unit.reinforceable:
            judgement.illegal("cannot be reinforced")
        self._details(entry, unit, unit.unit_size and times * unit.unit_size, army, judgement)
        return Member(judgement, unit, entry.general)

    def _details(self, entry: Entry, unit: Warscroll, size: int | None, army: Army, judgement: UnitJudgement) -> None:
        weapons: Counter[str] = Counter()
        enhancements: list[AosEnhancement] = []
        for text in entry.details:
            count, name = counted_weapon(without_aside(priced(text).name))
            if weapon := weapon_named(unit, name):
                weapons[weapon] += 1 if count is None else count
            elif stem(name) in self.weapons and not self.enhancements.named(name):
                verdict: Verdict = "unknown" if unit.weapons is None else "illegal"
                judgement.add(verdict, f"{excerpt(name)} is not among its weapons")
            elif lists.LEGENDS_MARK.fullmatch(name):
                continue
            elif enhancement := self._enhancement(name, army, judgement):
                enhancements.append(enhancement)
                _check_bearer(enhancement, unit, army, judgement)
        _pay_for(enhancements, judgement)
        for category, count in Counter(enhancement.category for enhancement in enhancements).items():
            if count > 1:
                judgement.illegal(f"has {count} {category}; the most is 1")
        check_weapons(unit, size, weapons, judgement)
        wargear = [RosterItem(name=name, count=count) for name, count in weapons.items()]
        judgement.models = [RosterModels(name=None, count=size, wargear=wargear)]

    def _enhancement(self, name: str, army: Army, judgement: UnitJudgement) -> AosEnhancement | None:
        owner = army.renown.id if army.renown else None
        found = prefer(self.enhancements.find(name, army.faction, judgement), lambda one: one.formation == owner)
        enhancement = self.enhancements.one(found, "enhancement or weapon", name, army.faction, judgement)
        if enhancement is None:
            return None
        judgement.enhancements.append(enhancement.id)
        if army.faction and (enhancement.faction, enhancement.formation) != (army.faction, owner):
            judgement.add(_failure(army), f"{title_case(enhancement.name)} is an enhancement of another army")
        return enhancement


def _judgement(entry: Entry, group: Group) -> UnitJudgement:
    return UnitJudgement(name=entry.name, line=entry.line, group=group.heading, stated_points=entry.points)


def _site_name(name: str) -> str:
    """The site puts a season's mark first."""
    found = lists.SEASON.search(name)
    return f"{found['after']} {name[: found.start()]}" if found and found["after"] else name


def _failure(army: Army) -> Verdict:
    """An Army of Renown's rules can add keywords and units, and the dataset has them only as text."""
    return "illegal" if army.is_plain else "unknown"


def _pay_for(enhancements: list[AosEnhancement], judgement: UnitJudgement) -> None:
    """Most are free, and the export has no column for the price of the others."""
    judgement.pay(sum(enhancement.cost or 0 for enhancement in enhancements))
    unpriced = [title_case(enhancement.name) for enhancement in enhancements if enhancement.cost is None]
    if unpriced and judgement.points is not None and judgement.points < (judgement.stated_points or 0):
        judgement.remark(f"the dataset has no price for {' or '.join(unpriced)}")


def _check_bearer(enhancement: AosEnhancement, unit: Warscroll, army: Army, judgement: UnitJudgement) -> None:
    name, test = title_case(enhancement.name), enhancement.bearer_keywords
    for_heroes = fold(enhancement.category) in lists.HERO_ENHANCEMENTS
    if unit.keywords is None:
        judgement.unknown(f"the dataset does not say whether it can bear {name}")
    elif UNIQUE in unit.keywords:
        judgement.illegal(f"is {UNIQUE}, so it cannot bear {name}")
    elif for_heroes and HERO not in unit.keywords:
        judgement.illegal(f"is no {HERO}, so it cannot bear {name}")
    elif test and test.status == "parsed":
        if not test.passes(keywords_of(unit)):
            judgement.add(_failure(army), f"cannot bear {name}")
    elif test or not for_heroes:
        judgement.unknown(f"the dataset does not say whether it can bear {name}")
