"""The headings and labels of a 40k datasheet and of the rules around it."""

import re

from warsheet.model.wh40k import AbilityKind

OPTIONS = "WARGEAR OPTIONS"
ABILITIES = "ABILITIES"
WARGEAR_ABILITIES = "WARGEAR ABILITIES"
COMPOSITION = "UNIT COMPOSITION"
TRANSPORT = "TRANSPORT"
LEADER, SUPPORT = "LEADER", "SUPPORT"
LED_BY, SUPPORTED_BY = "LED BY", "SUPPORTED BY"
LIST_SECTIONS = (LEADER, SUPPORT, LED_BY, SUPPORTED_BY)
FACTION_KEYWORDS_LABEL = "FACTION KEYWORDS"
# What Wahapedia lists under a card.
STRATAGEMS, DETACHMENT_ABILITY, ENHANCEMENTS = "STRATAGEMS", "DETACHMENT ABILITY", "ENHANCEMENTS"
CARD_HEADINGS = frozenset({OPTIONS, ABILITIES, WARGEAR_ABILITIES, COMPOSITION, LED_BY, SUPPORTED_BY, STRATAGEMS,
                           DETACHMENT_ABILITY, ENHANCEMENTS, "BATTLE PROFILE"})  # fmt: skip

STAT_LABELS = ("M", "T", "SV", "W", "LD", "OC")
RANGED_COLUMNS = ("RANGE", "A", "BS", "S", "AP", "D")
MELEE_COLUMNS = ("RANGE", "A", "WS", "S", "AP", "D")

SHARED_ABILITIES: dict[str, AbilityKind] = {
    "CORE": "core",
    "CORE ABILITIES": "core",
    "FACTION": "faction",
    "ARMY RULES": "faction",
}
ABILITY_SECTIONS: dict[str, AbilityKind] = {"": "weapon", ABILITIES: "unit", WARGEAR_ABILITIES: "wargear"}
DAMAGED = re.compile(r"DAMAGED: ?(.{1,12}?) WOUNDS? REMAINING")
COST_HEADING = re.compile(rf"YOUR (?:.{{1,20}} )?UNITS? COSTS?|{OPTIONS}|.{{3,40}} Detachment|Assigned Agent")
REMARKS = ("Designer’s Note", "Designers Note", "Example", "Note")
DETACHMENT_LINE = re.compile(r"([A-Z0-9‘’][^.:]{1,60}) Detachment")
STRATAGEM_LABEL = re.compile(r"(WHEN|TARGETS?|EFFECT|RESTRICTIONS?) ?: ?")
