"""The core rules of mustering an Age of Sigmar army. What a battle profile adds is in the dataset."""

import re

from warsheet.games.game import folded

MOST_REGIMENTS = 5
REGIMENT_SIZE, GENERALS_REGIMENT_SIZE = 3, 4  # units beside the hero who leads it
MOST_REGIMENTS_OF_RENOWN = 1
UNIQUE_COPIES = 1
ENHANCEMENTS_FROM_A_TABLE = 1
HERO_ENHANCEMENTS = folded("Heroic Traits, Artefacts of Power")
WARMASTER = "WARMASTER"  # if the army has such units, one of them is its general
# A season's version of a warscroll counts as the same unit. Its mark stands before or after the name.
SEASON = re.compile(r"^(?P<before>Scourge of \w+):? | ?[\[(](?P<after>Scourge of \w+)[\])]$", re.IGNORECASE)

NOT_CHECKED = ("an event's or battlepack's own rules", "whether Legends are allowed")
FACTION_TERRAIN = "FACTION TERRAIN"
