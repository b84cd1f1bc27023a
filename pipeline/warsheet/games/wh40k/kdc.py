"""What the 40kdc community schemas call the things of the game."""

# Where 40kdc's id is not Wahapedia's.
FACTION_IDS = {
    "emperor-s-children": "emperors-children",
    "imperial-agents": "agents-of-the-imperium",
    "space-marines": "adeptus-astartes",
    "t-au-empire": "tau-empire",
}
# The schema requires a number, and these are the ones that 40kdc's own data uses.
MOVES = {"-": 0, '20+"': 20}
OBJECTIVE_CONTROLS = {"-": 0}
# By diameter in mm. 40kdc's own data has the larger, oval flying bases as plain ovals.
FLYING_BASES: dict[float, str] = {32: "small", 60: "large"}
ROLES = {
    "Characters": "character",
    "Battleline": "battleline",
    "Dedicated Transports": "dedicated-transport",
    "Fortifications": "fortification",
}
# The first that a unit has counts.
ROLES_BY_KEYWORD = {
    "EPIC HERO": "epic-hero",
    "CHARACTER": "character",
    "BATTLELINE": "battleline",
    "DEDICATED TRANSPORT": "dedicated-transport",
    "FORTIFICATION": "fortification",
}
# The conditions of an Imperial Agent's two prices, and the armies that pay the second.
OWN_ARMY, ALLIED, ALLIED_HOST = "AGENTS OF THE IMPERIUM Detachment", "Assigned Agent", "imperium"
# 40kdc's catalogue of weapon keywords. A reference to any other would resolve to nothing.
NEED_VALUE = frozenset({"cleave", "melta", "rapid-fire", "sustained-hits"})
NEED_THRESHOLD = frozenset({"anti"})
NEED_TARGET = NEED_THRESHOLD | {"hunter"}
CATALOGUE = NEED_VALUE | NEED_TARGET | {
    "assault", "blast", "bubblechukka", "close-quarters", "conversion", "dead-choppy", "devastating-wounds",
    "extra-attacks", "harpooned", "hazardous", "heavy", "hooked", "ignores-cover", "impaled", "indirect-fire", "lance",
    "lethal-hits", "linked-fire", "one-shot", "overcharge", "pistol", "plasma-warhead", "precision", "psychic",
    "psychic-assassin", "reverberating-summons", "snagged", "torrent", "twin-linked",
}  # fmt: skip
