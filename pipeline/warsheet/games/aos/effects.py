"""The words with which Age of Sigmar states effects."""

from warsheet.games.effect_words import EffectWords
from warsheet.games.game import folded

AOS_WORDS = EffectWords(
    rolls={
        "hit": "hit",
        "wound": "wound",
        "save": "save",
        "ward": "ward",
        "run": "run",
        "charge": "charge",
        "casting": "casting",
        "chanting": "chanting",
        "unbinding": "unbinding",
        "banishment": "banishment",
    },
    characteristics={
        "move": "move",
        "save": "save",
        "health": "health",
        "control": "control",
        "control score": "control_score",
        "control scores": "control_score",
        "power level": "power_level",
        "range": "range",
        "attacks": "attacks",
        "rend": "rend",
        "damage": "damage",
    },
    abbreviations={},
    better_when_lower=frozenset({"save"}),
    core_abilities=("Strike-first", "Strike-last", "Fly"),
    weapon_abilities=folded("Anti, Charge, Crit, Shoot in Combat"),
    weapon_ability=(
        r"(?P<ability>(?:crit|charge|anti-[a-z -]{2,24}) \([^()]{2,16}\)|shoot in combat)",
        ("crit (", "charge (", "anti-", "shoot in combat"),
    ),
    ward=(r"ward \((?P<value>\d\+)\)", ("ward (",)),
)
