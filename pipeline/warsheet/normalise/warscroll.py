"""An Age of Sigmar warscroll and its abilities."""

import re
from functools import lru_cache
from typing import Any

from warsheet.games.aos import profiles
from warsheet.games.aos.headings import ABILITY_LABEL
from warsheet.games.aos.vocabulary import ANTI, COST_KINDS, MANIFESTATION, WEAPON_ABILITY, WEAPON_ABILITY_START
from warsheet.model.aos import (
    AbilityCost,
    AosAbility,
    AosModel,
    AosProfile,
    AosWeapon,
    AosWeaponAbility,
    BaseSize,
    WarscrollEntry,
)
from warsheet.model.drafts import AbilityBox, StatLine, WarscrollDraft, WeaponRow
from warsheet.model.wargear import Price
from warsheet.normalise.context import Context, book
from warsheet.normalise.ids import unit_id
from warsheet.normalise.timing_bar import ability_timing
from warsheet.normalise.values import labelled, optional_value, value

_BONUS = re.compile(r"\+(\d) (\w+)")
_BRACKET = re.compile(r" ?\( ?(.*?) ?\)")


def warscroll(draft: WarscrollDraft, context: Context) -> WarscrollEntry:
    context.report_odd_values(draft)
    size, cost = context.number(draft.unit_size, "the unit size"), context.number(draft.points, "the cost")
    points: list[Price] | None = [] if draft.points == "" else None
    if cost is not None:
        points = [Price(text=_size_text(size), kind="unit", models=size, cost=cost)]
    own = keywords(draft.keywords)
    rows = sorted(dict.fromkeys(draft.weapons or ()), key=lambda row: row.kind == "melee")
    bases = [BaseSize(model=model, size=size) for model, size in draft.base_sizes or ()]
    return WarscrollEntry(
        id=unit_id(context, draft),
        name=draft.name,
        flavour=draft.flavour,
        wahapedia_id=draft.wahapedia_id,
        url=draft.url,
        lossy=context.lossy,
        mode=draft.mode,
        role=draft.role,
        book=book(draft.book),
        legends=bool(profiles.LEGENDS_NOTE.search(draft.notes or "")) or draft.legends,
        models=[_model(line, MANIFESTATION in (own or ())) for line in draft.models] if draft.models else None,
        weapons=None if draft.weapons is None else [_weapon(row) for row in rows],
        abilities=None if draft.abilities is None else [ability(box, context) for box in draft.abilities],
        description=draft.description,
        unit_size=size,
        points=points,
        base_sizes=bases or None,
        reinforceable=_reinforceable(draft, size, own or [], context),
        regiment_options=_regiment_options(draft.regiment_options, own or []),
        notes=draft.notes,
        keywords=own,
        faction_keywords=keywords(draft.faction_keywords),
    )


def _reinforceable(draft: WarscrollDraft, size: int | None, own: list[str], context: Context) -> bool | None:
    """The site says yes unless an editor ticks a box. The card's note and the core rules overrule that."""
    notes = draft.notes or ""
    if not draft.reinforceable or profiles.CAN_BE_REINFORCED.search(notes):
        return draft.reinforceable
    if profiles.CANNOT_BE_REINFORCED.search(notes):
        reason = "its note says so"
    elif size == 1:
        reason = "it is a single model"
    elif profiles.UNIQUE in own:
        reason = f"it is {profiles.UNIQUE}"
    else:
        return True
    context.report("inferred", f"{draft.name or 'the unit'} cannot be reinforced, against its profile: {reason}")
    return False


def _regiment_options(printed: str | None, own: list[str]) -> list[str] | None:
    """For a unit that is no hero, the export repeats some of its keywords in this column."""
    if not printed:
        return None
    if printed == profiles.NO_OPTIONS:
        return []
    options = profiles.OPTION_SEPARATOR.split(printed)
    return options if profiles.HERO in own or any(map(profiles.REGIMENT_OPTION.fullmatch, options)) else None


def _size_text(size: int | None) -> str:
    if not size:
        return "unit"
    return "1 model" if size == 1 else f"{size} models"


def keywords(printed: tuple[str, ...] | None) -> list[str] | None:
    if printed is None:
        return None
    return list(dict.fromkeys(_BRACKET.sub(r" (\1)", keyword[:200].upper()) for keyword in printed))


def _model(line: StatLine, is_manifestation: bool) -> AosModel:
    """A manifestation prints its banishment value where others print control. The export leaves off its plus."""
    move, health, save, fourth = line.values
    banished = is_manifestation or fourth.endswith("+")
    return AosModel(
        move=value(move),
        health=value(health),
        save=value(save),
        control=None if banished else value(fourth),
        banishment=value(f"{fourth}+" if fourth.isdecimal() else fourth) if banished else None,
        ward=optional_value(line.extra_save),
        discipline=optional_value(line.discipline),
    )


def _weapon(row: WeaponRow) -> AosWeapon:
    name, abilities = row.name, row.abilities
    if abilities is None:
        name, *run_in = WEAPON_ABILITY_START.split(row.name)
        abilities = tuple(text.strip(", ") for text in run_in)
    attacks, hit, wound, rend, damage = (value(text or "-") for text in row.values[1:])
    profile = AosProfile(
        name=None,
        range=optional_value(row.values[0]),
        attacks=attacks,
        hit=hit,
        wound=wound,
        rend=rend,
        damage=damage,
        abilities=[weapon_ability(text) for text in abilities if text not in ("", "-")],
    )
    return AosWeapon(name=name, kind=row.kind, profiles=[profile], battle_damage=row.battle_damage)


@lru_cache(maxsize=256)
def weapon_ability(text: str) -> AosWeaponAbility:
    found = WEAPON_ABILITY.fullmatch(text[:200])
    assert found is not None
    target, name, effect = found.groups()
    bonus = _BONUS.fullmatch(effect or "")
    return AosWeaponAbility(
        text=text,
        name=name or ANTI,
        target=target,
        effect=effect,
        bonus=int(bonus[1]) if bonus else None,
        characteristic=bonus[2].lower() if bonus else None,
    )


def ability_fields(box: AbilityBox, context: Context) -> dict[str, Any]:
    """The fields of `AbilityText`. Text above the first label opens the part that follows it."""
    stray, parts = labelled(box.text, ABILITY_LABEL)
    if stray:
        first = next(iter(parts), "effect")
        parts[first] = f"{stray}\n\n{parts.get(first, '')}".strip()
    listed = keywords(box.keywords)
    amount = optional_value(box.cost)
    by_keyword = next((kind for keyword, kind in COST_KINDS.items() if keyword in (listed or ())), None)
    return {
        "timing": ability_timing(box.timing) if box.timing else None,
        "cost": None if amount is None else AbilityCost(kind=(box.cost_kind or "").lower() or by_keyword, value=amount),
        "used_by": parts.get("used by"),
        "declare": parts.get("declare"),
        "effect": context.text(parts.get("effect")),
        "keywords": listed,
    }


def ability(box: AbilityBox, context: Context) -> AosAbility:
    name = box.name.upper() if box.name else None
    return AosAbility(name=name, kind="unit", flavour=box.flavour, **ability_fields(box, context))
