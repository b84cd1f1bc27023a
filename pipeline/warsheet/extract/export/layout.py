"""The export's tables and columns.

A table is of no use without the columns before the semicolon. A column with a question mark exists only at some
dates or in one edition, so its absence is not reported.
"""

from warsheet.games import WH40K_11E, Game

_SHARED = {
    "Factions": "id name; link",
    "Last_update": "last_update;",
    "Source": "id name; type edition version errata_date errata_link",
}
WH40K_TABLES = _SHARED | {
    "Abilities": "id name; legend faction_id description",
    "Datasheets": "id name faction_id; source_id legend role loadout transport virtual is_support? leader_head "
    "leader_footer damaged_w damaged_description link",
    "Datasheets_abilities": "datasheet_id ability_id name description type parameter; line model",
    "Datasheets_detachment_abilities": "datasheet_id detachment_ability_id;",
    "Datasheets_enhancements": "datasheet_id enhancement_id;",
    "Datasheets_keywords": "datasheet_id keyword is_faction_keyword; model",
    "Datasheets_leader": "leader_id attached_id;",
    "Datasheets_models": "datasheet_id m t sv w ld oc; line name inv_sv inv_sv_descr base_size base_size_descr",
    "Datasheets_models_cost": "datasheet_id description cost; line",
    "Datasheets_options": "datasheet_id description; line button",
    "Datasheets_stratagems": "datasheet_id stratagem_id;",
    "Datasheets_unit_composition": "datasheet_id description; line",
    "Datasheets_wargear": "datasheet_id name description range type a bs_ws s ap d; line line_in_wargear dice",
    "Detachment_abilities": "id faction_id name detachment; legend description detachment_id?",
    "Detachments": "id faction_id name; legend type dp? force_disposition?",
    "Detachments_chapter_dp": "detachment_id keyword dp;",
    "Enhancements": "id faction_id name detachment; legend description cost detachment_id? upgrade? support_leader?",
    "Stratagems": "id faction_id name type cp_cost detachment; legend turn phase description detachment_id?",
}
_ABILITY = "line legend ability_type is_reaction condition keywords ability_phase points_type points"
AOS_TABLES = _SHARED | {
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
# Exports before late 2025 have no table of detachments; their rows name them all the same.
LATER_TABLES = ("Detachments", "Detachments_chapter_dp")


def tables_of(game: Game) -> dict[str, str]:
    if game.is_aos:
        return AOS_TABLES
    return {name: spec for name, spec in WH40K_TABLES.items() if game is WH40K_11E or name != "Detachments_chapter_dp"}
