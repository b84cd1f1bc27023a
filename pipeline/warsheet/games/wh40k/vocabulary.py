"""Names that 40k uses. Structure is recognised first; these lists settle what it leaves open."""

from warsheet.games.game import folded, listed
from warsheet.names import fold

WEAPON_ABILITIES = listed("""
    Anti, Assault, Blast, Cleave, Close-quarters, Conversion, Devastating Wounds, Extra Attacks, Hazardous, Heavy
    Hunter, Ignores Cover, Indirect Fire, Lance, Lethal Hits, Melta, One Shot, Pistol, Precision, Psychic
    Rapid Fire, Sustained Hits, Torrent, Twin-linked
""")
NEEDS_CONDITION = folded("Hunter")  # alone, it is a word of a name
# Defined on the datasheets that use them.
DATASHEET_WEAPON_ABILITIES = listed("""
    Bubblechukka, C’tan Power, Dead Choppy, Harpooned, Hooked, Impaled, Linked Fire, Overcharge, Plasma Warhead
    Psychic Assassin, Reverberating Summons, Snagged
""")
CORE_ABILITIES = listed("""
    Damaged, Deadly Demise, Deep Strike, Feel No Pain, Fights First, Firing Deck, Hover, Infiltrators, Leader
    Lone Operative, Scouts, Stealth, Super-heavy Walker, Support
""")
# The rule that defines a weapon ability, where the two names differ.
RULE_FOR_ABILITY = {"psychic": "Psychic Weapons and Abilities", "anti": "Anti-X (+1 Rend)"}

# Weapon names whose last word is also an ability. Used when the card's own text does not settle it.
WHOLE_WEAPON_NAMES = folded("""
    Abyssal lance, Arc lance, Astral Blast, Astropathic Blast, Bio-plasma torrent, Bright lance, Cerastus shock lance
    Dark lance, Death Rider hunting lance, Eldritch lance, Frag lance, Goad lance, Hunting lance, Interceptor lance
    Laser lance, Mind Assault, Psychic Blast, Psychoclastic torrent, Seismic assault, Star lance, Taser lance
    Transmogrifying Blast, Venatari lance, euphonic blast
""")

CORE_RULES = frozenset(map(fold, WEAPON_ABILITIES + CORE_ABILITIES)) - folded("Super-heavy Walker") | folded("""
    Actions, Advance Moves, Advance Move, Aircraft, Allocate Attack, Attached Units, Aura Abilities, Battle Honours
    Battle-shock, Below Half-strength, Benefit of Cover, Big Guns Never Tire, Charge Bonus, Charge Move
    Charging with a Unit, Coherency, Consolidate, Critical Hit, Critical Wound, D33, Desperate Escape Tests, Destroyed
    Disembark, Embark, Engagement, Engagement Range, Fall Back Moves, Fall-back Move, Flying, Hazard Rolls, Hidden
    Hit Roll, Hit Rolls, Inflict Damage, Ingress Move, Invulnerable Saves, Leadership Tests, Model Fully Visible
    Model Visible, Mortal Wounds, Normal Move, Normal Moves, Objective Markers, Pile In, Pivots, Plunging Fire
    Psychic Weapons and Abilities, Re-rolls, Reinforcements, Remain Stationary, Roll-offs, Save Rolls, Saving Throw
    Select Warlord, Shoot Again, Starting Strength, Strategic Reserves, Surge Move, Transport Capacity, Unit Coherency
    Unit Fully Visible, Unit Visible, Wound Roll, Wound Rolls
""")
ARMY_RULES = folded("""
    Acts of Faith, Assigned Agents, Battle Focus, Blessings of Khorne, Bondsman, Cabal of Sorcerers, Code Chivalric
    Corsairs and Travelling Players, Cult Ambush, Cult of the Dark Gods, Curse of the Wulfen, Daemonic Pact
    Dark Pacts, Disparate Paths, Doctrina Imperatives, Dreadblades, Eye of the Ancestors, For the Greater Good
    Freeblades, Gate of Infinity, Harbingers of Dread, Heirs of Sigismund, Kill Team, Kill Teams, Martial Ka’tah
    Mission Tactics, Nurgle’s Gift (Aura), Oath of Moment, Pact of Blood, Pact of Decay, Pact of Excess
    Pact of Sorcery, Power from Pain, Prioritised Efficiency, Reanimation Protocols, Sagas, Shadow in the Warp
    Sons of Russ, Space Marine Chapters, Strands of Fate, Super-heavy Walker, Synapse, Teleport Assault, Templar Vows
    The Shadow of Chaos, The Sons of Sanguinius, The Unforgiven, Thrill Seekers, Voice of Command, Waaagh!
""")

CHARACTER, EPIC_HERO, INFANTRY, TRANSPORT = "CHARACTER", "EPIC HERO", "INFANTRY", "TRANSPORT"
CHARACTER_ROLES = ("Leader", "Warlord")  # only a CHARACTER can have these, but not each one has
# Words before a unit's keywords that tell its state in a game.
STATES = listed("""
    additional, destroyed, different, eligible, embarked, engaged, friendly, hidden, other, unengaged, visible
""")
# Likewise, but capitalised as keywords are.
UNIT_STATES = listed("Attached, Battle-shocked, Bodyguard, Reserve, Reserves")
DAMAGED_ABILITY = "Damaged"  # in 11th edition it stands for the DAMAGED section

PHASES = ("command", "movement", "shooting", "charge", "fight")
PHASE_OF_STEP = {"reinforcements": "movement", "battle-shock": "command"}

STRATAGEM_CATEGORIES = listed("Battle Tactic, Epic Deed, Strategic Ploy, Wargear")
# What a stratagem's type line names when it belongs to no detachment, and the game mode that this means.
CORE_SCOPES = {"core": None, "corestratagem": None, "boardingactions": "boarding-actions", "challenger": "challenger"}
