"""The chapters of an Age of Sigmar faction page, and the phrases around its cards. Chapters' names are folded."""

FACTION_RULES = "factionrules"
BATTLE_TRAITS = "battletraits"
SPEARHEAD = "spearhead"

SPEARHEAD_BANNER = "SPEARHEAD"
REGIMENT_BANNER = "REGIMENT OF RENOWN"
POINTS_LABEL = "Points"

# How a tooltip's heading starts if its abilities are core ones.
UNIVERSAL_HEADING = "Universal"
# How a tooltip starts that holds links to warscrolls, and no rule.
LINK_LISTS = ("Those HEROES can join", "This HERO can join", "Alternative models")
