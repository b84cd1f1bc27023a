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

STAT_LABELS = ("M", "T", "SV", "W", "LD", "OC")
RANGED_COLUMNS = ("RANGE", "A", "BS", "S", "AP", "D")
MELEE_COLUMNS = ("RANGE", "A", "WS", "S", "AP", "D")
WEAPON_HEADINGS = ("RANGED WEAPONS", "MELEE WEAPONS", "RANGE")

SHARED_ABILITIES: dict[str, AbilityKind] = {
    "CORE": "core",
    "CORE ABILITIES": "core",
    "FACTION": "faction",
    "ARMY RULES": "faction",
}
ABILITY_SECTIONS: dict[str, AbilityKind] = {"": "weapon", ABILITIES: "unit", WARGEAR_ABILITIES: "wargear"}
DAMAGED = re.compile(r"DAMAGED: ?(.{1,12}?) WOUNDS? REMAINING")
UNIT_COST = re.compile(r"YOUR (?:.{1,20} )?UNITS? COSTS?")
COST_HEADING = re.compile(rf"{UNIT_COST.pattern}|{OPTIONS}|.{{3,40}} Detachment|Assigned Agent")
REMARKS = ("Designer’s Note", "Designers Note", "Example", "Note")
STRATAGEM_LABEL = re.compile(r"(WHEN|TARGETS?|EFFECT|RESTRICTIONS?) ?: ?")
INVULNERABLE_SAVE = re.compile(r"(?:INVULNERABLE SAVE|INSV) ?\*? ?", re.IGNORECASE)
UNIT_LIST = re.compile(r"This (?:model|unit) can be (?:attached to|led by|supported by) the following unit(s)?:?")
MODEL_GROUPS = ("ALL OTHER MODELS", "OTHER MODELS", "ALL MODELS")  # as keyword lines name them
# What follows a stratagem's entry under a card, by its owner.
BADGES = {"boardingactions": "BA", "core": "C"}
BEARER_SIGN = re.compile(r"\bbearer\b|\b(?:model|unit)s? only\b")  # of an enhancement
BEARER_OPENING = re.compile(r" model only\. ")
GIVES_WEAPON = re.compile(r"(?:weapons?|profiles?)(?: below)?: ?$")
# The keyword by which a faction's rules mean its own units, where that is not its name. None: they have several.
OWN_KEYWORDS = {
    "Aeldari": None,
    "Chaos Daemons": "LEGIONES DAEMONICA",
    "Chaos Space Marines": "HERETIC ASTARTES",
    "Imperial Agents": "AGENTS OF THE IMPERIUM",
    "Space Marines": "ADEPTUS ASTARTES",
    "Unaligned Forces": None,
}
ARMY_RULE_SIGN = "your Army Faction is"
OWN_SIDE = re.compile(r"([A-Z][A-Z’ ]{3,40}) (?:models? only|units? from your army)")
# Rules of their own that also head a part of another rule, which they name here.
SUBHEADINGS = {"desperateescapetests": "fallbackmoves"}
# Only a faction page has this between two other headings or sentences.
PART_HEADING = re.compile(
    r"(?<![a-z] )(?:Detachment Rules?|Army Rules|Stratagems|Enhancements) (?=[A-Z‘’])|[a-z] Detachment Rules? [A-Z‘’]"
)
TRIGGERED_RULE = re.compile(r"[A-Z’ -]{3,40}(?:TRIGGER|EFFECT):")  # a part of an army rule, with a tooltip of its own
