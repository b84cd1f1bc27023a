"""Which rules are in force in a 40k army, and by which of them each unit of another faction joins it."""

from warsheet.army.restrictions import Applied, card_restrictions, passing
from warsheet.army.wh40k.army import Army, ArmyUnit
from warsheet.army.wording import in_words
from warsheet.games import GAMES
from warsheet.games.wh40k.army import ANYONES_ALLY, ARMY_KEYWORDS, POSSIBLE_ALLIES
from warsheet.model.restrictions import Restriction
from warsheet.model.wh40k import Datasheet, Rule
from warsheet.names import faction_slug, stem

_UNPLACED = {"status": "partial", "lacks": "nothing shows which detachment the rule belongs to"}


def possible_ally(card: Datasheet, faction: str | None) -> str | None:
    """The keyword or name by which some rule of the game lets this unit join the faction's armies."""
    own = {stem(keyword) for keyword in (card.name, *(card.keywords or ()), *(card.faction_keywords or ()))}
    return next((name for name in (ANYONES_ALLY, *POSSIBLE_ALLIES.get(faction or "", ())) if stem(name) in own), None)


def restrictions_in_force(army: Army) -> list[Applied[ArmyUnit]]:
    """All that the army's rules and cards demand of it. A unit that no rule admits is reported on the way."""
    applied = []
    waiting = [unit for unit in army.units if army.faction and _needs_a_rule(unit, army)]
    for rule in _rules_in_force(army):
        restrictions = [one for one in _restrictions(rule, army) if _conditions_hold(one, army)]
        allies = [unit for unit in waiting if any(_admits(one, unit) for one in restrictions)]
        waiting = [unit for unit in waiting if unit not in allies]
        for one in restrictions:
            if one.allied or rule.faction == army.faction:
                applied.append(Applied(one, rule.name, passing(one.units, allies if one.allied else army.units)))
            elif one.kind is None:  # in another faction's rule, it can concern only that faction's units
                visitors = (unit for unit in army.units if unit.card.faction == rule.faction)
                applied.append(Applied(one, rule.name, passing(one.units, visitors)))
    for unit in waiting:
        _refuse(unit, army)
    for unit in {unit.card.id: unit for unit in army.units}.values():
        own = card_restrictions(unit, unit.card.army_restrictions, unit.card.name, army.units)
        applied += (one for one in own if _conditions_hold(one.restriction, army))
    return applied


def _army_keyword(army: Army) -> str | None:
    """None for a faction that the game's table lacks."""
    known = (one.name for one in GAMES[army.judgement.game].factions if faction_slug(one.name) == army.faction)
    return ARMY_KEYWORDS.get(army.faction or "") or next(known, None)


def _needs_a_rule(unit: ArmyUnit, army: Army) -> bool:
    """Whether the unit lacks the army's faction keyword, or has it only through one of the faction's rules."""
    keyword, card = _army_keyword(army), unit.card
    if not (keyword and card.faction_keywords):
        return card.faction != army.faction or bool(card.ally)
    if card.faction != army.faction or stem(keyword) not in map(stem, card.faction_keywords):
        return True
    # The site prints the army's keyword on the few cards that a rule admits by name and gives it to.
    return card.name.upper() in POSSIBLE_ALLIES.get(army.faction or "", ())


def _admits(restriction: Restriction, unit: ArmyUnit) -> bool:
    return restriction.kind == "allies" and restriction.units is not None and unit.passes(restriction.units)


def _rules_in_force(army: Army) -> list[Rule]:
    """The rules of its detachments, then the army rules that none of them bars."""
    chosen = [detachment.id for detachment in army.detachments]
    own = [rule for rule in army.rules if rule.detachment in chosen]
    barred = {stem(one.name or "") for rule in own for one in rule.army_restrictions or () if one.kind == "barred"}
    return own + [rule for rule in army.rules if rule.detachment is None and stem(rule.name) not in barred]


def _restrictions(rule: Rule, army: Army) -> list[Restriction]:
    cited = (ability.rule for unit in army.units for ability in unit.card.abilities or ())
    if rule.army_restrictions is None and rule.id in cited:
        army.judgement.remark(f"the dataset has no text of {rule.name}")
    if rule.kind == "army" or rule.detachment:
        return rule.army_restrictions or []
    return [one.model_copy(update=_UNPLACED) for one in rule.army_restrictions or ()]


def _conditions_hold(restriction: Restriction, army: Army) -> bool:
    """Those about one attached unit, or the battle size, are tested where that is known."""
    if restriction.if_faction and stem(restriction.if_faction) != stem(_army_keyword(army) or army.faction or ""):
        return False
    if restriction.if_every and not restriction.allied:
        others = (unit for unit in army.units if not _admits(restriction, unit))
        if not all(unit.passes(restriction.if_every) for unit in others):
            return False
    if restriction.if_any and restriction.kind != "leaders":
        is_own_chapter = army.chapter is not None and restriction.if_any.passes([army.chapter])
        if not (is_own_chapter or passing(restriction.if_any, army.units)):
            return False
    warlords = (unit for unit in army.units if unit.is_warlord)
    return not restriction.if_warlord or bool(passing(restriction.if_warlord, warlords))


def _refuse(unit: ArmyUnit, army: Army) -> None:
    """Say why no rule in force admits the unit. That is `unknown` where the dataset may lack the rule that does."""
    stated = [(rule, one) for rule in army.rules for one in rule.army_restrictions or () if one.kind == "allies"]
    closed = next(((rule, one) for rule, one in stated if _admits(one, unit)), None)
    ally = possible_ally(unit.card, army.faction)
    if closed and not army.without_rules:
        rule, one = closed
        unit.judgement.illegal(f"needs {rule.name}, which this army cannot use: {in_words(one)}")
    elif ally and (army.without_rules or not any(_is_about(one, ally) for _, one in stated)):
        unit.judgement.unknown("the dataset lacks the rule by which it could join this army")
    elif unit.card.faction == army.faction or army.has_whole_faction:
        unit.judgement.illegal(f"lacks the army's faction keyword, and no rule lets it join ({unit.card.id})")
    else:
        unit.judgement.unknown(f"was found only in another faction ({unit.card.faction})")


def _is_about(allies: Restriction, keyword: str) -> bool:
    """Whether a rule admits some units with this keyword, so that the dataset has the rule for them."""
    if allies.status != "parsed" or allies.units is None:
        return False
    named = {stem(name) for clause in allies.units.clauses for name in (*clause.all_of, *clause.any_of)}
    return stem(keyword) in named
