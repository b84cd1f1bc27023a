"""How the Age of Sigmar app, Sigdex and New Recruit word an army list."""

import re

GENERALS_REGIMENT = r"General’?s Regiment"
REGIMENT = re.compile(rf"{GENERALS_REGIMENT}|Regiment \d{{1,2}}", re.IGNORECASE)
RENOWN = re.compile(r"Regiments? of Renown", re.IGNORECASE)
TERRAIN = re.compile(r"Faction Terrain", re.IGNORECASE)
HEADING = re.compile(
    rf"({REGIMENT.pattern}|{RENOWN.pattern}|Auxiliary Units?|Auxiliaries|{TERRAIN.pattern}):?", re.IGNORECASE
)
LIST_SIGN = re.compile(
    rf"Created with (?:Warhammer Age of Sigmar|Sigdex)|{HEADING.pattern}$|Grand Alliance \w+ \||Drops: \d",
    re.IGNORECASE,
)

_NUMBER = r"\d[\d,.]{0,6}"
TOTAL = re.compile(rf"(?P<points>{_NUMBER}) ?/ ?(?P<limit>{_NUMBER}) ?(?:pts|points)\b", re.IGNORECASE)
# The app's first versions printed the total and the limit on lines of their own.
TITLE_WITH_TOTAL = re.compile(rf"\((?P<points>{_NUMBER}) ?(?:pts|points)\)", re.IGNORECASE)
LIMIT = re.compile(rf"(?P<limit>{_NUMBER}) Points Limit", re.IGNORECASE)
SURCHARGE = re.compile(
    r"Auxiliar(?:y|ies): ?\d{1,2}(?: \(\+?(?P<points>\d{1,4})(?: ?(?:pts|points))?\))?", re.IGNORECASE
)
LORE = re.compile(r"(?P<kind>Spell|Prayer|Manifestation) Lore ?[-–—:] ?(?P<name>.+)", re.IGNORECASE)
# These can stand on a line of their own, or run into the formation's.
BATTLEPACK = re.compile(r" ?(?:General’?s Handbook\b.*|Army of Renown$)", re.IGNORECASE)
ABOVE_FACTIONS = re.compile(r"Grand Alliance:? \w+|Orruk Warclans", re.IGNORECASE)
# Sums that follow from the units, and the battlepack's choices.
SUMMARY_LINE = re.compile(r"(?:Drops|Wounds|(?:Battle )?Tactics?(?: Cards?)?) ?:", re.IGNORECASE)

GENERAL, REINFORCED = "general", "reinforced"
LEGENDS_MARK = re.compile(r"Legends", re.IGNORECASE)
