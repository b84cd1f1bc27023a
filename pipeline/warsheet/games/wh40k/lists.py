"""How the 40k app and New Recruit word an army list."""

import re

from warsheet.games.game import folded
from warsheet.model.base import GameId

TOURNAMENT_HEADER = re.compile(r"\+ [A-Za-z ]{1,40}:")  # how each of its lines starts
# New Recruit's own form: "Xenos - Mirefolk - My list - [1985 pts]", "++ Army Roster ++ [1985 pts]".
ROSTER_TITLE = re.compile(r"(?P<names>.+) - \[(?P<points>[\d,. ]{1,7}) ?pts\]", re.IGNORECASE)
FORCE_HEADING = re.compile(r"\+\+ .+ \+\+(?: \[[^\[\]]*\])?")
SETTINGS_HEADING = "configuration"
LIST_SIGN = re.compile(
    r"Exported with App Version|FACTION KEYWORD:|Warlord$|(?:Char\d+: )?\d+x .*\(\d+ ?pts\)|Battle Size:|Army Roster"
    r"|(?:CHARACTERS?|BATTLELINE|OTHER DATASHEETS)$|(?:Strike Force|Incursion|Onslaught) \(",
    re.IGNORECASE,
)
EDITION_SIGNS: dict[GameId, re.Pattern[str]] = {
    "wh40k-11e": re.compile(
        r"Detachment Points?[)\]]|^Force Dispositions?:|^Attached as:|App Version: v?2\.", re.IGNORECASE
    ),
    "wh40k-10e": re.compile(r"App Version: v?1\.", re.IGNORECASE),
}

HEADINGS = folded("""
    Character, Characters, Epic Hero, Epic Heroes, Battleline, Dedicated Transport, Dedicated Transports
    Other Datasheet, Other Datasheets, Allied Unit, Allied Units, Fortification, Fortifications, Attached Units
    Infantry, Swarm, Beast, Mounted, Monster, Vehicle, Aircraft, Configuration, Uncategorized
""")
ATTACHED_HEADING = re.compile(r"Attached unit \d{1,3}", re.IGNORECASE)
BATTLE_SIZE = re.compile(
    r"(?:\d\. )?(?P<name>Combat Patrol|Incursion|Strike Force|Onslaught)"
    r"(?: ?[(\[](?P<limit>\d[\d,. ]{0,6}?) ?(?:p(?:oin)?ts?)(?: limit)?[)\]])?",
    re.IGNORECASE,
)
DETACHMENT_SEPARATOR = re.compile(r"(,? and |, | \+ | & )", re.IGNORECASE)
DETACHMENT_POINTS = re.compile(r"[(\[](?P<points>\d{1,2}) Detachment Points?[)\]]", re.IGNORECASE)
FORCE_DISPOSITIONS = folded("Take and Hold, Purge the Foe, Disruption, Reconnaissance, Priority Assets")

# The labels of a header, folded.
FACTION_LABELS = folded("Faction Keyword, Faction Keywords, Faction, Faction Used, Factions Used")
DETACHMENT_LABELS = folded("Detachment, Detachments, Detachment Used, Detachments Used, Detachment Choice")
TOTAL_LABELS = folded("Total Army Points, Army Points, Total Points")
LIMIT_LABEL, SIZE_LABEL, WARLORD_LABEL = "pointslimit", "battlesize", "warlord"
ENHANCEMENT_LABELS = folded("Enhancement, Enhancements, Upgrade, Upgrades")
# These say nothing that a rule of mustering is about. In the tournament header, neither does any other label.
IDLE_LABELS = folded("""
    Force Disposition, Force Dispositions, List Name, Player, Player Name, Team, Team Name, Number of Units, Secondary
""")
# "Char5: Lamplighter - Wick Sergeant"
UNIT_REFERENCE = re.compile(r"(?:(?P<tag>[A-Za-z]+\d+): )?(?P<unit>.+?)(?: - .+)?", re.IGNORECASE)
HEADER_ENHANCEMENT = re.compile(r"(?P<name>.+?) \(on (?P<bearer>.+)\)", re.IGNORECASE)

# The start of a unit's line, however it goes on: "Char1: 10x Lantern Guard (100 pts".
UNIT_START = re.compile(
    r"(?:[A-Za-z]{2,12}\d{1,3}: )?(?P<count>\d{1,4} ?[x×] )?(?P<name>[^(\[:]+?) ?"
    r"(?:(?P<price>[(\[]\d[\d,]{0,5} ?p(?:oin)?t)|[(\[:]|$)",
    re.IGNORECASE,
)

# The lines below a unit that are neither models nor wargear.
WARLORD = "warlord"
MARKS = folded("Warlord, Invulnerable Save")
ROLE = re.compile(
    r"Attached as: ?(?P<role>Leader|Support|Bodyguard|(?:Dedicated )?Transport)(?: ?\((?P<keywords>[^()]*)\))?",
    re.IGNORECASE,
)
# New Recruit names each attachment at both ends: "Leading Brine Crew[2]", "Attached to Tide Captain".
LEADING = re.compile(r"(?:Leading|Supporting):? (?P<unit>.+?)(?: ?\[(?P<copy>\d{1,2})\])?", re.IGNORECASE)
LED_BY = re.compile(r"(?:Attached to|Led by|Supported by):? (?P<unit>.+?)(?: ?\[\d{1,2}\])?", re.IGNORECASE)
KEYWORD_NOTE = re.compile(r"\**This Datasheet also has the (?P<keyword>.+) keyword\.?", re.IGNORECASE)
KEYWORD_LABEL = re.compile(r".*\b(?:Keywords?|Marks? of Chaos|Allegiance)", re.IGNORECASE)
KEYWORD_CHOICE = re.compile(r"(?:Mark of )?(?P<keyword>Khorne|Nurgle|Slaanesh|Tzeentch|Chaos Undivided)", re.IGNORECASE)
SELECTED_CHARACTER = re.compile(r"(?:[^:]+ )?Character(?: Keyword)?", re.IGNORECASE)  # "Night Watch Character"
GEAR_LABELS = folded("Heavy weapon, Special weapon")  # for a model that carries one
ENHANCED_WEAPON = re.compile(r".+ upgrade")  # New Recruit's note on the weapon that an enhancement improves
LEGENDS_MARK = re.compile(r" ?[\[(]Legends[\])]", re.IGNORECASE)
