"""How the Age of Sigmar app words an army list, and the rules of mustering that no warscroll states."""

import re

from warsheet.games.game import folded

APP_FOOTER = re.compile(r"Created with Warhammer Age of Sigmar", re.IGNORECASE)
APP_VERSION = re.compile(r"App: ?v?\d", re.IGNORECASE)
GENERALS_REGIMENT = re.compile(r"General’?s Regiment", re.IGNORECASE)
REGIMENT = re.compile(rf"{GENERALS_REGIMENT.pattern}|Regiment \d{{1,2}}", re.IGNORECASE)
RENOWN = re.compile(r"Regiments? of Renown", re.IGNORECASE)
HEADING = re.compile(
    rf"({REGIMENT.pattern}|{RENOWN.pattern}|Auxiliary Units?|Auxiliaries|Faction Terrain):?", re.IGNORECASE
)
LIST_SIGN = re.compile(rf"{APP_FOOTER.pattern}|{HEADING.pattern}$|Grand Alliance \w+ \|", re.IGNORECASE)

TOTAL = re.compile(r"(\d[\d,.]{0,6}) ?/ ?\d[\d,.]{0,6} ?(?:pts|points)\b", re.IGNORECASE)
LORE = re.compile(r"(?P<kind>Spell|Prayer|Manifestation) Lore ?[-–—:] ?(?P<name>.+)", re.IGNORECASE)
# These can stand on a line of their own, or run into the formation's.
BATTLEPACK = re.compile(r" ?(?:General’?s Handbook\b.*|Army of Renown$)", re.IGNORECASE)
UNCHECKED_LINE = re.compile(r"(?:Drops|Auxiliaries|Wounds|(?:Battle )?Tactics?(?: Cards?)?) ?:", re.IGNORECASE)

GENERAL, REINFORCED = "general", "reinforced"
LEGENDS_MARK = re.compile(r"Legends", re.IGNORECASE)
# A season's version of a warscroll counts as the same unit. The app prints its mark before or after the name.
SEASON = re.compile(r"^(?P<before>Scourge of \w+):? | ?[\[(](?P<after>Scourge of \w+)[\])]$", re.IGNORECASE)

REGIMENT_SIZE, GENERALS_REGIMENT_SIZE = 3, 4  # units beside the hero who leads it
HERO_ENHANCEMENTS = folded("Heroic Traits, Artefacts of Power")

NOT_CHECKED = (
    "the points limit",
    "the number of regiments",
    "copies of a unit or enhancement",
    "the choice of general",
    "battle tactics",
    "an Army of Renown's own restrictions",
    "limits in a battle profile's notes",
    "whether Legends are allowed",
)
