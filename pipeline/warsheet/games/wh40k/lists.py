"""How the 40k app and the tournament form word an army list, and the rules of mustering that no datasheet states."""

import re

from warsheet.games.game import folded
from warsheet.model.base import GameId

APP_FOOTER = re.compile(r"Exported with App Version", re.IGNORECASE)
TOURNAMENT_HEADER = "+ "  # how each of its lines starts
LIST_SIGN = re.compile(
    rf"{APP_FOOTER.pattern}|FACTION KEYWORD:|Warlord$|(?:Char\d+: )?\d+x .*\(\d+ ?pts\)"
    r"|(?:CHARACTERS?|BATTLELINE|OTHER DATASHEETS)$|(?:Strike Force|Incursion|Onslaught) \(",
    re.IGNORECASE,
)
EDITION_SIGNS: dict[GameId, re.Pattern[str]] = {
    "wh40k-11e": re.compile(
        r"Detachment Points?\)|Force Dispositions?:|Attached as:|App Version: v?2\.", re.IGNORECASE
    ),
    "wh40k-10e": re.compile(r"App Version: v?1\.", re.IGNORECASE),
}

HEADINGS = folded("""
    Character, Characters, Epic Hero, Epic Heroes, Battleline, Dedicated Transport, Dedicated Transports
    Other Datasheet, Other Datasheets, Allied Unit, Allied Units, Fortification, Fortifications, Attached Units
""")
ATTACHED_HEADING = re.compile(r"Attached unit \d{1,3}", re.IGNORECASE)
BATTLE_SIZES = folded("Combat Patrol, Incursion, Strike Force, Onslaught")
DETACHMENT_SEPARATOR = re.compile(r"( and |, | \+ | & )", re.IGNORECASE)

# The labels of a header, folded.
FACTION_LABELS = folded("Faction Keyword, Faction Keywords, Faction, Faction Used, Factions Used")
DETACHMENT_LABELS = folded("Detachment, Detachments, Detachment Used, Detachments Used")
TOTAL_LABELS = folded("Total Army Points, Army Points, Total Points")
ENHANCEMENT_LABELS = folded("Enhancement, Enhancements")
# "Saintly Lamp (on Char5: Lamplighter - Wick Sergeant)"
HEADER_ENHANCEMENT = re.compile(
    r"(?P<name>.+?) \(on (?:(?P<tag>[A-Za-z]+\d+): )?(?P<unit>.+?)(?: - .+)?\)", re.IGNORECASE
)

# The lines below a unit that are neither models nor wargear.
MARKS = folded("Warlord, Invulnerable Save")
ATTACHMENT_LABEL = "attachedas"
BODYGUARD = "bodyguard"
LEADING_KEYWORD = "CHARACTER"
KEYWORD_LABEL = re.compile(r".*\b(?:Keywords?|Mark of Chaos|Allegiance)", re.IGNORECASE)
CHOSEN_KEYWORDS = folded("Khorne, Nurgle, Slaanesh, Tzeentch, Chaos Undivided")
GEAR_LABELS = folded("Heavy weapon, Special weapon")  # for a model that carries one
LEGENDS_MARK = re.compile(r" ?[\[(]Legends[\])]", re.IGNORECASE)
# A rule with these words opens more units to a leader than its card lists.
WIDER_ATTACHMENT = re.compile(r"\b(?:can|must) (?:also )?(?:be attached|attach|join)\b", re.IGNORECASE)

_IMPERIUM = ("imperial-agents", "imperial-knights", "adeptus-titanicus")
_CHAOS = ("chaos-daemons", "chaos-knights", "adeptus-titanicus")
_CULTS = ("death-guard", "emperor-s-children", "thousand-sons", "world-eaters")
# The factions whose units an army can take under some rule, by the army's faction. How many is not checked.
ALLIES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("adepta-sororitas", "adeptus-custodes", "adeptus-mechanicus", "astra-militarum"), _IMPERIUM),
    **dict.fromkeys(("grey-knights", "imperial-agents", "space-marines"), _IMPERIUM),
    **dict.fromkeys(_CULTS, _CHAOS),
    "aeldari": ("drukhari",),
    "chaos-daemons": (*_CHAOS, "chaos-space-marines"),
    "chaos-knights": (*_CHAOS, "chaos-space-marines"),
    "chaos-space-marines": (*_CHAOS, *_CULTS),
    "drukhari": ("aeldari",),
    "genestealer-cults": ("astra-militarum", "tyranids"),
    "imperial-knights": (*_IMPERIUM, "adeptus-mechanicus"),
}
# These have their own cards for some daemons. Another army that summons one takes the daemons' card.
BORROWERS = _CULTS
ANYONES_ALLY = "unaligned-forces"

NOT_CHECKED = (
    "the points limit",
    "copies of a unit or enhancement",
    "the Warlord",
    "limits on allies",
    "a detachment's own restrictions and cost",
    "how many leaders share a unit",
    "transports",
    "whether Legends are allowed",
)
