"""The tables and columns of the Age of Sigmar export, in the notation of `Game.tables`."""

from warsheet.games.site import SHARED_TABLES

_ABILITY = "line legend ability_type is_reaction condition keywords ability_phase points_type points"
AOS_TABLES = SHARED_TABLES | {
    "Faction_abilities": f"faction_id type_name subtype_name name description; type_id subtype_id {_ABILITY}",
    "Faction_ability_subtypes": "faction_id id name type_id; description legend",
    "Faction_ability_types": "faction_id id name; description",
    "Warscrolls": "id name faction_id role virtual; source_id legend regiment_options notes description "
    "no_reinforced link move save control health ward unitsize cost",
    "Warscrolls_RoRfactions": "warscroll_id faction_id;",
    "Warscrolls_abilities": f"warscroll_id name description; {_ABILITY}",
    "Warscrolls_bases": "warscroll_id base; line model",
    "Warscrolls_keywords": "warscroll_id keyword is_faction_keyword parameter;",
    "Warscrolls_organisation": "warscroll_id unit; line size",
    "Warscrolls_weapons": "warscroll_id name rng atk hit wnd rnd dmg type abilities; line has_battle_damage",
}
STAT_COLUMNS = ("move", "health", "save", "control")
PROFILE_COLUMNS = ("rng", "atk", "hit", "wnd", "rnd", "dmg")

REGIMENT_ROLE = "Regiment of Renown"
# A virtual warscroll is another mode's: a Spearhead version, or the blank hero of the Anvil of Apotheosis.
SPEARHEAD_NOTE = "Spearhead"
BLANK_HERO_ENDING = " Hero"
BASE_SEPARATOR = "OR"  # a row of its own between two sets of bases
REACTION = "Reaction"
SPANNING_CELL = "See below"
