"""The chapters of a 40k faction page. The names are folded."""

import re

from warsheet.games.chapters import CAMPAIGNS, PageLayout, Sign
from warsheet.games.game import folded

ARMY_RULE_PARTS = folded("Army Rule, Army Rules")
DETACHMENT_RULE_PARTS = folded("Detachment Rule, Detachment Rules")
ENHANCEMENTS_PART = "enhancements"
DETACHMENT_PARTS = DETACHMENT_RULE_PARTS | {ENHANCEMENTS_PART, "stratagems"}
# These head a part of the page, and name no rule.
PARTS = DETACHMENT_PARTS | ARMY_RULE_PARTS
BOARDING_ACTIONS = "boardingactions"
BOARDING_RULES = folded("Mustering a Boarding Patrol, Rules Adaptations, Forming Boarding Squads")
FACTION_PAGE = PageLayout(
    main=CAMPAIGNS | {BOARDING_ACTIONS},
    listed=ARMY_RULE_PARTS,
    parts=DETACHMENT_PARTS | BOARDING_RULES,
    signs=(
        Sign("Detachments you can select from", "Introduction", is_main=False),
        Sign("rules for playing Crusade battles", "Crusade Rules"),
        Sign("numerous Boarding Actions Detachments", "Boarding Actions"),
    ),
)

DETACHMENT_SUFFIX = " Detachment"  # after its name in a tooltip
DETACHMENT_POINTS_SUFFIX = "DP"
DETACHMENT_POINTS = re.compile(rf"(\d) ?{DETACHMENT_POINTS_SUFFIX}\b")
FORCE_DISPOSITION_LABEL = "Force Disposition: "

# Headings of the notes beside a detachment's rule.
NOTE_HEADINGS = folded("Keywords, Restrictions")
# By these words a rule says that headed parts follow.
ANNOUNCES_PARTS = re.compile(r"\bbelow\b(?! (?:its|their|half))|\b(?:one|two|each|any) of the following (?!unit)|:$")
# What opens a part of a detachment, and says nothing but whose part it is.
STOCK_SENTENCE = re.compile(
    r"If (?:your Army Faction is|you are using the) [^.]{1,100}, "
    r"you can use (?:this|these) [^.]{1,80} (?:Detachment rules?|Enhancements|Stratagems)\."
)
# On the core rules page, these explain the colours of its pictures.
PICTURE_KEYS = folded("Mission Map Key, Stratagems Key")
