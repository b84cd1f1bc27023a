"""Names that Age of Sigmar uses. Structure is recognised first; these lists settle what it leaves open."""

import re

from warsheet.games.game import folded, listed
from warsheet.model.aos import LoreKind

AOS_CORE_RULES = folded("""
    Anti-X (+1 Rend), Charge (+1 Damage), Combat attacks, Companion, Cover, Crit (2 Hits), Crit (Auto-wound)
    Crit (Mortal), Determine Damage, Hit Roll, Impassable, Obscuring, Place of Power, Roll-off, Save Roll
    Shoot in Combat, Shooting attacks, Unstable, Wound Roll
""")
AOS_CORE_ABILITIES = folded("""
    Activate Place of Power, All-out Attack, All-out Defence, At the Double, Banish Manifestation, Champion, Charge
    Counter-charge, Covering Fire, Deploy Faction Terrain, Deploy Regiment, Deploy Unit, Fight, Fly
    Forward to Victory, Guarded Hero, Magical Intervention, Musician, Normal Move, Power Through, Rally, Redeploy
    Retreat, Run, Sacred Rites, Shoot, Standard Bearer, Unbind, Ward Save
""")
AOS_UNIT_TYPES = listed("HERO, INFANTRY, CAVALRY, MONSTER, WAR MACHINE, BEAST, MANIFESTATION, FACTION TERRAIN")
MANIFESTATION = "MANIFESTATION"
# An ability with one of these keywords has a casting or chanting value in its corner.
COST_KINDS = {"SPELL": "spell", "PRAYER": "prayer"}
# A weapon ability with no separator before it, where a dump ran it into the weapon's name.
WEAPON_ABILITY_START = re.compile(r" (?=Anti-|Crit \(|Charge \(|Shoot in Combat|Companion(?:,|$))")
ANTI = "Anti"
WEAPON_ABILITY = re.compile(rf"(?:{ANTI}-(.+?)|(.+?))(?: ?\((.+)\))?", re.DOTALL)

# The categories of a faction's rules. Any other holds enhancements.
BATTLE_TRAITS = "Battle Traits"
SPEARHEAD_TRAITS = "Regiment Abilities"
BATTLE_FORMATIONS = "Battle Formations"
TRAIT_CATEGORIES = (BATTLE_TRAITS, SPEARHEAD_TRAITS, "")
LORE_CATEGORIES: dict[str, LoreKind] = {
    "Spell Lore": "spell",
    "Prayer Lore": "prayer",
    "Manifestation Lore": "manifestation",
}
# A heading with one of these beneath it is no category, but an Army of Renown or a Spearhead.
ARMY_CATEGORIES = (BATTLE_TRAITS, SPEARHEAD_TRAITS, "Heroic Traits")
PATH_TO_GLORY = "Path to Glory"
STOCK_INTRODUCTION = re.compile(
    r".{1,80} can use the following abilit\w+:|(?:You can p|P)ick 1 of the following .{1,200}"
)
