"""Price an Age of Sigmar army, and check every rule of mustering."""

from collections import Counter
from collections.abc import Mapping, Sequence

from warsheet.army.aos.army import Army, ArmyUnit, UnitGroup
from warsheet.army.aos.regiments import check_regiment, check_renown, hero_of
from warsheet.army.aos.units import check_own_unit
from warsheet.army.restrictions import Applied, broken_limits, card_restrictions, check_exclusions, of_kind
from warsheet.games.aos import army as rules
from warsheet.games.aos.factions import AOS_NO_ARMIES
from warsheet.games.aos.profiles import UNIQUE
from warsheet.model.aos import Warscroll
from warsheet.model.roster import Verdict
from warsheet.names import stem


def check_army(army: Army, warscrolls: Sequence[Warscroll]) -> None:
    """The verdicts go into the judgements of the army and its units. `warscrolls` are all of its faction's."""
    companions = _companions(warscrolls)
    _check_choices(army)
    for group in army.groups:
        if group.kind == "renown":
            check_renown(group, army)
            continue
        for unit in group.units:
            check_own_unit(unit, army)
        _check_companions(group, companions)
        if group.kind == "regiment":
            check_regiment(group, army)
        elif group.kind == "terrain":
            _check_terrain(group, army)
    _check_general(army)
    _check_points(army)
    _check_regiment_count(army)
    _check_unique(army)
    _check_enhancement_tables(army)
    _check_restrictions(army)


def _check_choices(army: Army) -> None:
    """An Army of Renown can use another faction's lores."""
    result, formation = army.judgement, army.formation
    if formation and not army.army_of_renown:
        if formation.faction != army.faction:
            result.illegal(f"{formation.name} is a formation of another faction ({formation.faction})")
        for lore in army.lores:
            if lore.faction != army.faction and lore.faction not in AOS_NO_ARMIES:
                result.illegal(f"{lore.name} is a lore of another faction ({lore.faction})")
    for kind, count in Counter(lore.kind for lore in army.lores).items():
        if count > 1:
            result.illegal(f"the army has {count} {kind} lores; the most is 1")


def _companions(warscrolls: Sequence[Warscroll]) -> dict[str, str]:
    """A unit that a hero's regiment requires can be taken nowhere else. This gives the hero, by the unit's name."""
    return {
        stem(name): hero.name
        for hero in warscrolls
        for slot in hero.regiment_slots or ()
        if slot.minimum and slot.keywords
        for clause in slot.keywords.clauses
        for name in clause.all_of
    }


def _check_companions(group: UnitGroup, companions: Mapping[str, str]) -> None:
    names = [unit.card.name for unit in group.units]
    for unit in group.units:
        hero = companions.get(stem(unit.card.name))
        if hero and hero not in names:
            unit.judgement.add(
                "illegal" if group.is_whole else "unknown", f"can be taken only in the regiment of {hero}"
            )


def _check_terrain(group: UnitGroup, army: Army) -> None:
    """Any other unit under this heading has lost its own, so nothing shows which regiment it is in."""
    names = Counter(unit.card.name for unit in group.units)
    for unit in group.units:
        if not unit.has(rules.FACTION_TERRAIN):
            army.judgement.doubt_whole_list(f"{unit.card.name} stands among the faction's terrain, but is none")
        elif names[unit.card.name] > 1:
            unit.judgement.unknown("stands twice, and the dataset does not say how many the army can have")


def _check_general(army: Army) -> None:
    army.judgement.check_one_warlord("general")
    own = [unit for group in army.groups if group.kind == "regiment" for unit in group.units]
    warmaster = next((unit for unit in own if unit.has(rules.WARMASTER)), None)
    for general in (unit for unit in army.units if unit.judgement.is_warlord):
        if general not in own:
            general.judgement.illegal("the general must lead one of the army's own regiments")
        elif warmaster and not general.has(rules.WARMASTER):
            general.judgement.illegal(f"{warmaster.card.name} is a {rules.WARMASTER}, so the general must be one")


def _check_points(army: Army) -> None:
    result = army.judgement
    points = result.known_points + army.unpriced_points
    if result.points_limit is None:
        result.unknown("the list names no points limit")
    elif points > result.points_limit:
        result.illegal(f"the army costs {points:,} points; the most is {result.points_limit:,}")


def _check_regiment_count(army: Army) -> None:
    result, kinds = army.judgement, Counter(group.kind for group in army.groups)
    if not kinds["regiment"]:
        result.add(result.if_absent, "the army has no regiment")
    if kinds["regiment"] > rules.MOST_REGIMENTS:
        result.illegal(f"the army has {kinds['regiment']} regiments; the most is {rules.MOST_REGIMENTS}")
    if (found := sum(group.renown is not None for group in army.groups)) > rules.MOST_REGIMENTS_OF_RENOWN:
        result.illegal(f"the army has {found} Regiments of Renown; the most is {rules.MOST_REGIMENTS_OF_RENOWN}")


def _check_unique(army: Army) -> None:
    copies: Counter[str] = Counter()
    for unit in army.units:
        name = stem(rules.SEASON.sub("", unit.card.name))
        copies[name] += 1
        if unit.has(UNIQUE) and copies[name] > rules.UNIQUE_COPIES:
            unit.judgement.illegal(f"is {UNIQUE}, and the army has it already")


def _check_enhancement_tables(army: Army) -> None:
    taken: Counter[tuple[str, str | None]] = Counter()
    for unit in army.units:
        # Two of one kind on one unit are that unit's fault, and count once here.
        for (category, table), one in {(one.category, one.table): one for one in unit.enhancements}.items():
            taken[category, table] += 1
            stated = one.army_restrictions or ()
            most = max((limit.count or 0 for limit in stated), default=rules.ENHANCEMENTS_FROM_A_TABLE)
            if taken[category, table] > most:
                verdict: Verdict = "unknown" if any(limit.lacks for limit in stated) else "illegal"
                unit.judgement.add(verdict, f"the army can have only {most} from {table or category}")


def _check_restrictions(army: Army) -> None:
    units = army.units
    applied = [
        one
        for unit in {unit.card.id: unit for unit in units}.values()
        for one in card_restrictions(unit, unit.card.army_restrictions, unit.card.name, units)
    ]
    check_exclusions(applied)
    for one in broken_limits(applied, units):
        one.report(army.judgement)
    for group in army.groups:
        if group.kind != "renown" and group.is_whole:
            _check_in_regiment(group, applied)


def _check_in_regiment(group: UnitGroup, applied: Sequence[Applied[ArmyUnit]]) -> None:
    hero = hero_of(group) if group.kind == "regiment" else None
    for one in of_kind(applied, "regiment_of"):
        for unit in group.units:
            if one.card and unit.card.id == one.card.card.id and hero not in one.units:
                one.report(unit.judgement)
    for one in of_kind(applied, "regiment_limit"):
        limit, limited = one.restriction, [unit for unit in group.units if unit in one.units]
        if hero and (limit.if_any is None or hero.passes(limit.if_any)):
            for unit in limited[limit.count :]:
                one.report(unit.judgement)
