"""40k weapons: profiles gathered under their weapon, and abilities with their parameters."""

import re
from functools import lru_cache

from warsheet.games.wh40k.vocabulary import DATASHEET_WEAPON_ABILITIES, WEAPON_ABILITIES, WHOLE_WEAPON_NAMES
from warsheet.model.drafts import DatasheetDraft, WeaponRow
from warsheet.model.wh40k import Profile, TargetCondition, Weapon, WeaponAbility
from warsheet.names import fold, title_case
from warsheet.normalise.values import optional_value, value

_PROFILE = re.compile(r" (?:[–—-] ?)|[–—] ")
_FULL_STOP = re.compile(r"\.(?: |$)")  # misprinted for a comma
_PARAMETER = r"\d?D\d(?:\+\d)?|\d{1,2}\+?"
_ABILITY = re.compile(rf"(?:anti-(.+?) ?(\d\+)|(.+?)(?: ({_PARAMETER}))?(?: ?: ?(.+))?)", re.IGNORECASE | re.DOTALL)
_KNOWN = frozenset(map(fold, WEAPON_ABILITIES + DATASHEET_WEAPON_ABILITIES)) - {"anti"}
_CONDITION = re.compile(r"(?:non-)?[a-z/]+(?: [a-z/]+)?", re.IGNORECASE)
_RANGED_ONLY = frozenset({"assault", "blast", "heavy", "pistol", "torrent", "melta", "conversion"})
_LONGEST_ABILITY = 6  # words
_LONGEST_NAME = 40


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
    mentions = " ".join((*(draft.loadouts or ()), *(line.text for line in draft.options or ()))).lower()
    own = frozenset(fold(ability.name or "") for ability in draft.abilities or () if ability.kind == "weapon")
    for row in draft.weapons:
        printed, abilities = (
            (row.name, row.abilities) if row.abilities is not None else split_run_in(row, mentions, own)
        )
        name, *rest = _PROFILE.split(printed, maxsplit=1)
        profile = _profile(rest[0].strip() or None if rest else None, row.values, abilities, row.roll)
        profiles = grouped.setdefault((_is_melee(row), fold(name)), (name.strip() or printed, []))[1]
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


def _is_ability(phrase: str, own: frozenset[str]) -> bool:
    ability = weapon_ability(phrase)
    if ability.condition and not _CONDITION.fullmatch(ability.condition.text):
        return False
    if ability.name == "Anti":
        return ability.value is not None and ability.condition is not None
    # A condition is in capitals and has no space, which keeps it from swallowing the next ability.
    if ability.condition and " " in ability.condition.text and not phrase.rpartition(" ")[2].isupper():
        return False
    return fold(ability.name) in _KNOWN or fold(ability.name) in own


def split_run_in(row: WeaponRow, mentions: str, own: frozenset[str]) -> tuple[str, tuple[str, ...]]:
    """Cut "Stinger pistol anti-infantry 2+ pistol" into a name and abilities.

    Abilities are taken off the end for as long as they could be abilities. Then the first is given back while the
    card's own text, or what is known of weapons, shows it to be the name's last word.
    """
    mentions = mentions.replace(f"{row.name.lower()} {row.values[0].lower()}", "")  # a stray copy of the row
    words = row.name.split()[:_LONGEST_NAME]
    dash = max((n for n, word in enumerate(words) if word in ("–", "-", "—")), default=-1)
    abilities: list[str] = []
    while taken := next((size for size in range(1, _LONGEST_ABILITY + 1) if _ends_in(words, size, dash, own)), 0):
        # "psychic assassin" and "lethal hits: non-MONSTER" also end in something shorter.
        taken = max(size for size in range(taken, _LONGEST_ABILITY + 1) if _ends_in(words, size, dash, own))
        abilities.insert(0, " ".join(words[-taken:]).strip(","))
        del words[-taken:]
    while abilities and _belongs_to_name(words[dash + 1 :], abilities, row.kind, mentions):
        words.append(abilities.pop(0))
    return " ".join(words), tuple(abilities)


def _ends_in(words: list[str], size: int, dash: int, own: frozenset[str]) -> bool:
    phrase = " ".join(words[-size:]).strip(",")
    return len(words) - size > dash + 1 and bool(phrase) and _is_ability(phrase, own)


def _belongs_to_name(name: list[str], abilities: list[str], kind: str, mentions: str) -> bool:
    first, *others = (fold(weapon_ability(ability).name) for ability in abilities)
    longer = " ".join((*name, abilities[0]))
    if " " in abilities[0] or first == "anti":
        return False
    if first in others or (first == "pistol" and "closequarters" in others) or fold(longer) in WHOLE_WEAPON_NAMES:
        return True
    if (first == "lance" and kind == "ranged") or (first in _RANGED_ONLY and kind == "melee"):
        return True
    return bool(re.search(rf"\b{re.escape(longer.lower())}s?\b", mentions))
