"""The words with which 40k states effects."""

from warsheet.games.effect_words import EffectWords
from warsheet.games.game import listed
from warsheet.games.wh40k.vocabulary import DATASHEET_WEAPON_ABILITIES, WEAPON_ABILITIES
from warsheet.names import fold

WH40K_WORDS = EffectWords(
    rolls={
        "hit": "hit",
        "wound": "wound",
        "save": "save",
        "saving": "save",
        "damage": "damage",
        "advance": "advance",
        "charge": "charge",
        "battle-shock": "battle-shock",
        "leadership": "leadership",
        "hazardous": "hazardous",
        "hazard": "hazardous",
        "desperate escape": "desperate-escape",
    },
    characteristics={
        "move": "move",
        "movement": "move",
        "toughness": "toughness",
        "save": "save",
        "wounds": "wounds",
        "leadership": "leadership",
        "objective control": "objective_control",
        "range": "range",
        "attacks": "attacks",
        "attack": "attacks",
        "ballistic skill": "ballistic_skill",
        "weapon skill": "weapon_skill",
        "strength": "strength",
        "armour penetration": "armour_penetration",
        "damage": "damage",
    },
    abbreviations={
        "M": "move",
        "T": "toughness",
        "Sv": "save",
        "W": "wounds",
        "Ld": "leadership",
        "OC": "objective_control",
        "R": "range",
        "A": "attacks",
        "BS": "ballistic_skill",
        "WS": "weapon_skill",
        "S": "strength",
        "AP": "armour_penetration",
        "D": "damage",
    },
    better_when_lower=frozenset({"save", "leadership", "ballistic_skill", "weapon_skill", "armour_penetration"}),
    core_abilities=listed("""
        Deadly Demise, Deep Strike, Fights First, Firing Deck, Hover, Infiltrators, Lone Operative, Scouts, Stealth
        Super-heavy Walker
    """),
    weapon_abilities=frozenset(map(fold, WEAPON_ABILITIES + DATASHEET_WEAPON_ABILITIES)),
    weapon_ability=(r"\[(?P<ability>[a-z][^\[\]]{2,80})\]", ("[",)),
    ward=(r"feel no pain \(?(?P<value>\d\+)\)?", ("feel no pain",)),
)

# What may stand in brackets after an ability's name without limiting it.
PLAIN_TAGS = frozenset({"Aura", "Psychic"})
