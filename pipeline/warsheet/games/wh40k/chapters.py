"""The chapters of a 40k faction page. The names are folded."""

from warsheet.games.game import folded

ARMY_RULE_PARTS = folded("Army Rule, Army Rules")
DETACHMENT_RULE_PARTS = folded("Detachment Rule, Detachment Rules")
DETACHMENT_PARTS = DETACHMENT_RULE_PARTS | folded("Enhancements, Stratagems")
# These head a part of the page, and name no rule.
PARTS = DETACHMENT_PARTS | ARMY_RULE_PARTS
BOARDING_ACTIONS = "boardingactions"

DETACHMENT_SUFFIX = " Detachment"  # after its name in a tooltip
DETACHMENT_POINTS_SUFFIX = "DP"
FORCE_DISPOSITION_LABEL = "Force"
