"""What shows that an input is 40k, and of which edition. The signs of text are in the notation of `game.signs`."""

import re

from warsheet.games.game import signs

# Plain strings, since searching for one is many times faster than a pattern.
PAGE_SIGNS_10E = ("dsH2Header", "str10Wrap", "EnhancementsPts")
PAGE_SIGNS_11E = ("dsCoreArmy", "str11Wrap", "ColFlat", "dsUnitCostHeader")

# Of any edition.
WH40K_FAMILY_SIGNS = signs("""
    datasheet, stratagem, 1CP, 2CP, detachment, faction keywords, wargear options, is equipped with:, command phase
    fight phase, engagement range, from your army, mortal wound, invulnerable save, saving throw, the bearer, model only
    rapid fire, deep strike, warhammer 40
""")
# Of the 10th and the 11th.
WH40K_SIGNS = WH40K_FAMILY_SIGNS + signs("""
    unit composition, range A BS S AP D, range A WS S AP D, M T Sv W Ld OC, + OC, when:, target:, restrictions:
    battle-shock, objective control, detachment rule, enhancement, core:, faction:, lethal hits, sustained hits
    devastating wounds, feel no pain, deadly demise, can be attached to the following
""")
SURE_SIGNS_10E = ("UNIT COMPOSITION", "FACTION:")  # together, as printed

# The 11th edition repeats the 10th's faction rules, stratagems, Boarding Actions and flavour text word for word. Only
# the core rules, which a page holds in its tooltips, and a card's labels are the 10th's alone.
SIGNS_10E = signs("""
    /wh40k10ed/factions/, /wh40k10ed/the-rules/core-rules/#, (10th edition
    core – battle tactic, core – strategic ploy, core – epic deed, core – wargear
    in their profile are known as, listed in their abilities, known as their bodyguard units
    once you have taken battle-shock tests
""")
SIGNS_11E = signs("""
    /wh40k11ed/factions/, /wh40k11ed/the-rules/core-rules/#, (11th edition, 11th edition], 1DP, 2DP, 3DP
    your unit costs, st unit costs, nd unit costs, + unit costs, nd units cost, rd units cost
    ability always takes the form, attacks have [, [cleave, [close-quarters], ingress move, snap shooting, hazard roll
    battle-shock roll, leadership roll, detection range, is unengaged, friendly unengaged, unengaged unit
""")
# In other letter case these are ordinary words, or the other edition's, so they count only as printed.
LABELS_10E = ("CORE:", "FACTION:", "INVULNERABLE SAVE", "T Sv W Ld", *(f"Sv {save}+ W" for save in range(2, 8)))
LABELS_11E = ("CORE ABILITIES", "ARMY RULES", "INSV")
COLUMNS_11E = ("is_support", "force_disposition", "support_leader")

# Where dumps were put one after another, these tell whose words are whose.
TOOLTIP_SIGNS = (
    re.compile(r"datasheets(?<!these datasheets)(?<!following datasheets)(?: \(.{1,80}?\))?:"),
    re.compile("WHEN: "),
)
OPENING_SIGN = re.compile(r"Army Faction|Detachment|Stratagem|\d ?CP|Engagement Range|Army Rules")
CARD_LABELS = {11: LABELS_11E, 10: ("CORE:", "FACTION:")}  # by edition
