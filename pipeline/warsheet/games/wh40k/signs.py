"""What shows that an input is 40k, and of which edition."""

from warsheet.games.wh40k.headings import COMPOSITION

# Plain strings, since searching for one is many times faster than a pattern.
PAGE_SIGNS_10E = ("dsH2Header", "str10Wrap", "EnhancementsPts")
PAGE_SIGNS_11E = ("dsCoreArmy", "str11Wrap", "ColFlat", "dsUnitCostHeader")
WH40K_SIGNS = ("datasheet", COMPOSITION, "WHEN:", "1CP", "FACTION KEYWORDS", "Melee", "Stratagem")
SIGNS_11E = (
    "UNIT COSTS",
    "UNITS COST",
    "CORE ABILITIES",
    "ARMY RULES",
    "INSV",
    "/wh40k11ed/factions/",
    "(11th edition",
)
SIGNS_10E = ("CORE:", "FACTION:", "INVULNERABLE SAVE", "/wh40k10ed/factions/", "(10th edition")
SURE_SIGNS_10E = (COMPOSITION, "FACTION:")  # together
COLUMNS_11E = ("is_support", "force_disposition", "support_leader")
