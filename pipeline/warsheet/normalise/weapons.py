"""40k weapons: profiles gathered under their weapon, and abilities with their parameters."""

import re
from functools import lru_cache

from warsheet.games.wh40k.vocabulary import WEAPON_ABILITIES
from warsheet.model.drafts import DatasheetDraft, WeaponRow
from warsheet.model.wh40k import Profile, TargetCondition, Weapon, WeaponAbility
from warsheet.names import fold, title_case
from warsheet.normalise.values import optional_value, value

_PROFILE = re.compile(r" (?:[–—-] ?)|[–—] ")
_FULL_STOP = re.compile(r"\.(?: |$)")  # misprinted for a comma
_PARAMETER = r"\d?D\d(?:\+\d)?|\d{1,2}\+?"
_ABILITY = re.compile(rf"(?:anti-(.+?) ?(\d\+)|(.+?)(?: ({_PARAMETER}))?(?: ?: ?(.+))?)", re.IGNORECASE | re.DOTALL)


@lru_cache(maxsize=2048)
def weapon_ability(printed: str) -> WeaponAbility:
    """One spelling, whether the source has it in lower case, capitals or a mixture."""
    found = _ABILITY.fullmatch(printed[:200])
    assert found is not None
    anti, threshold, name, parameter, condition = found.groups()
    if anti:
        target = _condition(anti)
        spelt = "non-" * target.negated + "/".join(map(title_case, target.keywords))
        return WeaponAbility(text=f"Anti-{spelt} {threshold}", name="Anti", value=value(threshold), condition=target)
    name = next((known for known in WEAPON_ABILITIES if fold(known) == fold(name)), title_case(name))
    amount, limit = optional_value(parameter), _condition(condition) if condition else None
    text = name + (f" {amount.text}" if amount else "") + (f": {limit.text}" if limit else "")
    return WeaponAbility(text=text, name=name, value=amount, condition=limit)


def _condition(text: str) -> TargetCondition:
    bare = text.upper().replace("NON- ", "NON-").removeprefix("NON-")
    negated = len(bare) < len(text)
    keywords = [keyword.strip() for keyword in bare.split("/")]
    return TargetCondition(text="non-" * negated + "/".join(keywords), keywords=keywords, negated=negated)


def weapons(draft: DatasheetDraft) -> list[Weapon] | None:
    if draft.weapons is None:
        return None
    grouped: dict[tuple[bool, str], tuple[str, list[Profile]]] = {}
    for row in draft.weapons:
        name, *rest = _PROFILE.split(row.name, maxsplit=1)
        profile = _profile(rest[0].strip() or None if rest else None, row.values, row.abilities or (), row.roll)
        profiles = grouped.setdefault((_is_melee(row), fold(name)), (name.strip() or row.name, []))[1]
        if profile not in profiles:
            profiles.append(profile)
    ordered = sorted(grouped.items(), key=lambda entry: entry[0][0])
    return [
        Weapon(name=name, kind="melee" if melee else "ranged", profiles=all_) for (melee, _), (name, all_) in ordered
    ]


def _is_melee(row: WeaponRow) -> bool:
    """The range decides, since a row can stand under the wrong heading."""
    reach = row.values[0]
    return reach == "Melee" or (row.kind == "melee" and not reach.endswith('"'))


@lru_cache(maxsize=4096)
def _profile(name: str | None, values: tuple[str, ...], abilities: tuple[str, ...], roll: str | None) -> Profile:
    reach, attacks, skill, strength, penetration, damage = map(value, values)
    return Profile(
        name=name,
        range=reach,
        attacks=attacks,
        skill=skill,
        strength=strength,
        armour_penetration=penetration,
        damage=damage,
        abilities=[
            weapon_ability(ability) for printed in abilities for ability in _FULL_STOP.split(printed) if ability
        ],
        roll=roll,
    )
