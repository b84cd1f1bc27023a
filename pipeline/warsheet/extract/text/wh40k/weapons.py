"""A 40k card's weapon table, and the abilities that run on from a weapon's name."""

import re
from functools import lru_cache

from warsheet.extract.text.cells import DICE, ROLL, column
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.weapons import WeaponCells, WeaponTable
from warsheet.games.keywords import SHARED_KEYWORDS
from warsheet.games.wh40k.headings import MELEE_COLUMNS, RANGED_COLUMNS
from warsheet.games.wh40k.vocabulary import (
    DATASHEET_WEAPON_ABILITIES,
    NEEDS_CONDITION,
    WEAPON_ABILITIES,
    WHOLE_WEAPON_NAMES,
)
from warsheet.model.drafts import DatasheetDraft, WeaponRow
from warsheet.names import excerpt, fold

_VALUES = (
    column(ROLL, rf"{DICE}|[1-9]|[1-4]\d"),
    column(r"\d\+\*?|N/A|[-–*]", r"[2-6]\+|N/A|-"),
    column(ROLL, rf"{DICE}|[1-9]|[12]\d|3\d"),
    column(r"[-–]?\d|[-–*]", r"0|-[1-6]"),
    column(ROLL, rf"{DICE}|[1-9]|1\d|2[0-4]"),
)
_RANGE = column(r'(?:\d{1,3}(?:-\d{1,3})?|\d?D\d)"|N/A', r'(?:\d{1,2}"?-)?[1-9]\d{0,2}"|N/A')
_MELEE = column("Melee", "Melee")
# A row can stand under the wrong heading.
_LAYOUTS = ((_RANGE, *_VALUES), (_MELEE, *_VALUES))
# Without the name's second copy, the end of "melta 2" cannot be told from the start of a glued range.
_OPEN_NAME = re.compile(
    r'(?:\b(?:melta|rapid ?fire|sustained ?hits|cleave)|["/]|Melee|(?<!melta|.fire|.hits|leave|blast) \d+)$',
    re.IGNORECASE,
)
TABLE = WeaponTable(
    {"ranged": RANGED_COLUMNS, "melee": MELEE_COLUMNS},
    {"ranged": _LAYOUTS, "melee": _LAYOUTS},
    _OPEN_NAME,
    re.compile(f" (?:{'|'.join((*WEAPON_ABILITIES, *DATASHEET_WEAPON_ABILITIES))})", re.IGNORECASE),
)

_PARAMETER = r"\d?D\d(?:\+\d)?|\d{1,2}\+?"
_TARGET = "|".join([*(keyword.replace(" ", " ?") for keyword in SHARED_KEYWORDS if " " in keyword), "[a-z’]+"])
_CONDITION = rf": ?(?:non-)?(?:{_TARGET})(?:/(?:{_TARGET}))*"
_DASH = re.compile(r" [–—-] ")
_RANGED_ONLY = frozenset({"assault", "blast", "heavy", "pistol", "torrent", "melta", "conversion"})
_ALSO_NAMES = frozenset({"pistol", "lance", "blast", "torrent", "assault", "melta"})  # abilities that can end a name


@lru_cache(maxsize=256)
def _ability_pattern(own: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for any weapon ability, and their spellings. Spaces are optional: "hazardousrapidfire2"."""
    names = sorted({*WEAPON_ABILITIES, *DATASHEET_WEAPON_ABILITIES, *own} - {"Anti"}, key=len, reverse=True)
    known = "|".join(re.escape(name).replace(r"\ ", " ?").replace(r"\-", "[- ]?") for name in names)
    named = rf"(?P<name>{known})(?: ?(?P<value>{_PARAMETER}))?(?P<condition>{_CONDITION})?"
    pattern = rf"[ ,]*(?:(?P<anti>anti-[^\d]{{2,40}}?) ?(?P<roll>\d\+)|{named})"
    return re.compile(pattern, re.IGNORECASE), {fold(name): name for name in names}


def with_abilities(reading: DumpReading, rows: list[WeaponCells], draft: DatasheetDraft) -> tuple[WeaponRow, ...]:
    """The weapons, with abilities apart from names. If any has them in brackets, the others have none."""
    if any(row.weapon.abilities is not None for row in rows):
        return tuple(row.weapon._replace(abilities=row.weapon.abilities or ()) for row in rows)
    mentions = " ".join((*(draft.loadouts or ()), *(line.text for line in draft.options or ()))).lower()
    own = tuple(ability.name for ability in draft.abilities or () if ability.kind == "weapon" and ability.name)
    weapons = []
    for weapon, run in rows:
        name, abilities = _split(weapon, mentions, own)
        if abilities and _is_in_doubt(name, abilities[0], mentions):
            message = (
                f"{excerpt(weapon.name)} is taken to be a weapon with {abilities[0]}; that may be part of its name"
            )
            reading.extraction.report("inferred", message, reading.line(run))
        weapons.append(weapon._replace(name=name, abilities=abilities))
    return tuple(weapons)


def _split(row: WeaponRow, mentions: str, own: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """Cut "Stinger pistol anti-infantry 2+ pistol" into a name and abilities.

    Abilities are taken off the end for as long as they could be abilities. Then the first is given back while the
    card's own text, or what is known of weapons, shows it to be the name's last word.
    """
    text = row.name
    earliest = max((dash.end() for dash in _DASH.finditer(text)), default=0)
    cuts = [gap.start() for gap in re.finditer(" ", text) if gap.start() > earliest]
    cuts += (
        found.start() for found in _ability_pattern(own)[0].finditer(text, earliest + 3) if _is_run_in(found, mentions)
    )
    tails = ((end, _abilities(text[end:], own)) for end in sorted(cuts))
    end, abilities = next((pair for pair in tails if pair[1]), (len(text), []))
    while abilities:
        longer = text.index(abilities[0][0], end) + len(abilities[0][0])
        if not _belongs_to_name(text[earliest:longer], abilities, row.kind, mentions):
            break
        end, abilities = longer, abilities[1:]
    return text[:end].rstrip(","), tuple(spelt for _, spelt in abilities)


def _is_run_in(found: re.Match[str], mentions: str) -> bool:
    """Whether an ability ran into the name's last word ("spinnertorrent"), and is no part of it ("Sunblast")."""
    text = found.string.lower()
    if not text[found.start() - 1].isalpha() or text in mentions:
        return False
    return fold(found[0]) not in _ALSO_NAMES or found.end() < len(text) or text[: found.start()] in mentions


def _abilities(tail: str, own: tuple[str, ...]) -> list[tuple[str, str]]:
    """The abilities in these words, each as printed and with its spaces; none if anything else is there."""
    pattern, spellings = _ability_pattern(own)
    abilities, position = [], 0
    while position < len(tail):
        found = pattern.match(tail, position)
        if found is None or (fold(found["name"] or "") in NEEDS_CONDITION and not found["condition"]):
            return []
        parts = (found["anti"], found["roll"]) if found["anti"] else (spellings[fold(found["name"])], found["value"])
        abilities.append((found[0].strip(" ,"), " ".join(filter(None, parts)) + (found["condition"] or "")))
        position = found.end()
    return abilities


def _belongs_to_name(longer: str, abilities: list[tuple[str, str]], kind: str, mentions: str) -> bool:
    """Whether the first of these abilities ends the name, which would then be `longer`."""
    first, *others = (fold(spelt.rstrip("0123456789D+ ")) for _, spelt in abilities)
    if " " in abilities[0][1] or first.startswith("anti"):
        return False
    if first in others or (first == "pistol" and "closequarters" in others) or fold(longer) in WHOLE_WEAPON_NAMES:
        return True
    if (first == "lance" and kind == "ranged") or (first in _RANGED_ONLY and kind == "melee") or first == "melta":
        return True
    not_a_row = f"(?! {re.escape(abilities[1][0].lower())})" if others else ""
    return bool(re.search(rf"\b{re.escape(longer.lower())}s?\b{not_a_row}", mentions))


def _is_in_doubt(name: str, first: str, mentions: str) -> bool:
    """Whether the first ability could end the name, and nothing on the card settles it."""
    word = fold(first)
    return word in _ALSO_NAMES and word not in fold(name) and not _DASH.search(name) and name.lower() not in mentions
