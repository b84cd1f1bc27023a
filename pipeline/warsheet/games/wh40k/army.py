"""The core rules of mustering a 40k army. What a faction, detachment or card adds is in the dataset."""

import re
from typing import NamedTuple

from warsheet.games.game import folded, listed

BATTLELINE, DEDICATED_TRANSPORT = "BATTLELINE", "DEDICATED TRANSPORT"
BATTLE_SIZE_NAMES = ("Incursion", "Strike Force", "Onslaught")
MARKS_OF_CHAOS = listed("KHORNE, NURGLE, SLAANESH, TZEENTCH, CHAOS UNDIVIDED")


class BattleSize(NamedTuple):
    name: str
    points: int
    enhancements: int
    copies: int  # of one datasheet
    detachment_points: int | None = None  # None where an army has one detachment, whatever it costs


class MusteringRules(NamedTuple):
    sizes: tuple[BattleSize, ...]  # from the smallest
    usual_points: int = 2000  # a list that names no battle size is not taken to be of a larger one
    doubled_copies: tuple[str, ...] = (BATTLELINE, DEDICATED_TRANSPORT)
    epic_hero_copies: int = 1
    upgrade_copies: int = 1  # how often an enhancement that is an upgrade can be taken. It counts once.
    lone_detachment_points: int = 0  # a detachment that costs up to this can stand alone at any size
    warlord_is_own: bool = False  # no ally can be the Warlord, whatever rule admits it
    attaches_when_mustering: bool = False  # so an attached unit has one enhancement, and no support unit is alone


MUSTERING = {
    "wh40k-10e": MusteringRules(
        sizes=(
            BattleSize("Incursion", points=1000, enhancements=3, copies=3),
            BattleSize("Strike Force", points=2000, enhancements=3, copies=3),
            BattleSize("Onslaught", points=3000, enhancements=3, copies=3),
        ),
    ),
    "wh40k-11e": MusteringRules(
        sizes=(
            BattleSize("Incursion", points=1000, enhancements=2, copies=2, detachment_points=2),
            BattleSize("Strike Force", points=2000, enhancements=4, copies=3, detachment_points=3),
        ),
        upgrade_copies=3,
        lone_detachment_points=3,
        warlord_is_own=True,
        attaches_when_mustering=True,
    ),
}

# The faction keyword of an army, where it is not the faction's name.
ARMY_KEYWORDS = {
    "aeldari": "ASURYANI",
    "chaos-daemons": "LEGIONES DAEMONICA",
    "chaos-space-marines": "HERETIC ASTARTES",
    "imperial-agents": "AGENTS OF THE IMPERIUM",
    "space-marines": "ADEPTUS ASTARTES",
}

_IMPERIUM = listed("AGENTS OF THE IMPERIUM, IMPERIAL KNIGHTS, ADEPTUS TITANICUS")
_CHAOS = listed("CHAOS KNIGHTS, ADEPTUS TITANICUS")
_CULT_MARINES = listed("KHORNE BERZERKERS, RUBRIC MARINES, PLAGUE MARINES, NOISE MARINES")
# The units that some rule lets join each faction. This admits none of them: it tells a unit whose rule the dataset
# lacks, which is `unknown`, from one that no rule admits, which is `illegal`.
POSSIBLE_ALLIES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("adepta-sororitas", "adeptus-custodes", "adeptus-mechanicus", "astra-militarum"), _IMPERIUM),
    **dict.fromkeys(("grey-knights", "imperial-agents", "space-marines"), _IMPERIUM),
    "adeptus-titanicus": _IMPERIUM,
    "aeldari": ("HARLEQUINS", "YNNARI"),
    "chaos-daemons": (*_CHAOS, "HERETIC ASTARTES"),
    "chaos-knights": (*_CHAOS, "LEGIONES DAEMONICA", "DAMNED"),
    "chaos-space-marines": (*_CHAOS, *_CULT_MARINES, "LEGIONES DAEMONICA"),
    "death-guard": (*_CHAOS, "PLAGUE LEGIONS"),
    "drukhari": ("HARLEQUINS", "ANHRATHE"),
    "emperor-s-children": (*_CHAOS, "LEGIONS OF EXCESS"),
    "genestealer-cults": ("ASTRA MILITARUM", "VANGUARD INVADER"),
    "imperial-knights": (*_IMPERIUM, "SKITARII", "TECH-PRIEST"),
    "thousand-sons": (*_CHAOS, "SCINTILLATING LEGIONS"),
    "world-eaters": (*_CHAOS, "BLOOD LEGIONS"),
}
ANYONES_ALLY = "UNALIGNED FORCES"
# The rule by which a Boarding Actions detachment picks its units. It replaces all of the above, and is not read.
BOARDING_PATROL_RULE = "Mustering a Boarding Patrol"

NOT_CHECKED = ("an event's own rules", "whether Legends are allowed")

# A rule with these words opens more units to a leader than its card lists.
WIDER_ATTACHMENT = re.compile(r"\b(?:can|must) (?:also |instead )?(?:be attached|attach|join)\b", re.IGNORECASE)

# A source can lack the sentence that keeps one of these detachments to its chapter. Another chapter is then in doubt.
CHAPTERS_DETACHMENTS = {
    "BLACK TEMPLARS": folded("""
        Companions of Vehemence, Godhammer Assault Force, Vindication Task Force, Wrathful Procession
    """),
    "BLOOD ANGELS": folded("""
        Angelic Inheritors, Liberator Assault Group, Rage-cursed Onslaught, The Angelic Host
        The Lost Brethren
    """),
    "DARK ANGELS": folded("""
        Company of Hunters, Inner Circle Task Force, Lion’s Blade Task Force, Unforgiven Task Force
        Wrath of the Rock
    """),
    "DEATHWATCH": folded("Black Spear Task Force"),
    "IMPERIAL FISTS": folded("Emperor’s Shield"),
    "IRON HANDS": folded("Hammer of Avernii"),
    "RAVEN GUARD": folded("Shadowmark Talon"),
    "SALAMANDERS": folded("Forgefather’s Seekers"),
    "SPACE WOLVES": folded("""
        Champions of Fenris, Saga of the Beastslayer, Saga of the Bold, Saga of the Great Wolf
        Saga of the Hunter
    """),
    "ULTRAMARINES": folded("Blade of Ultramar, Reclamation Force"),
    "WHITE SCARS": folded("Spearpoint Task Force"),
}
