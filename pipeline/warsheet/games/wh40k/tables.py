"""The tables and columns of the 40k export, in the notation of `Game.tables`."""

from warsheet.games.site import SHARED_TABLES
from warsheet.model.wh40k import AbilityKind

WH40K_TABLES = SHARED_TABLES | {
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
    "Enhancements_wargear": "enhancement_id name description range type a bs_ws s ap d; line line_in_wargear dice",
    "Stratagems": "id faction_id name type cp_cost detachment; legend turn phase description detachment_id?",
}
# Other names of columns, by table. The 10th edition's specification gives these.
WH40K_COLUMN_NAMES = {"Datasheets_leader": {"datasheet_id": "leader_id", "attached_datasheet_id": "attached_id"}}
# Exports before late 2025 have no table of detachments; their rows name them all the same.
LATER_TABLES = ("Detachments", "Detachments_chapter_dp")
ELEVENTH_ONLY = ("Detachments_chapter_dp", "Enhancements_wargear")

# By the start of the type, which goes on in Russian: "Special (правая колонка)".
ABILITY_TYPES: dict[str, AbilityKind] = {
    "Core": "core",
    "Faction": "faction",
    "Datasheet": "unit",
    "Wargear profile": "weapon",
    "Wargear": "wargear",
    "Primarch": "selectable",
    "Psychic": "unit",
    "Special": "special",
    "Fortification": "special",
    "Без заголовка": "special",
}
# The 11th edition's core stratagems have no category. Its export still holds the 10th edition's, which have one.
NEW_CORE_TYPE, OLD_CORE_TYPE = "Core Stratagem", "Core – "
BOARDING_TYPE = "Boarding Action"  # how the type of such a detachment starts
