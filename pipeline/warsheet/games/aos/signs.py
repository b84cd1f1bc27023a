"""What shows that an input is Age of Sigmar. The signs of text are in the notation of `game.signs`."""

import re

from warsheet.games.game import signs

AOS_PAGE_SIGNS = ("wsHeaderIn", "abBody")

# Of any edition.
AOS_FAMILY_SIGNS = signs("""
    warscroll, battle profile, unit size:, base size:, is armed with, hero phase, combat phase, casting value
    chanting value, save roll, ward roll, unbind, age of sigmar
""")
AOS_SIGNS = AOS_FAMILY_SIGNS + signs("""
    declare:, effect:, passive, reaction:, used by:, atk hit wnd, rnd dmg, rng atk, mortal damage
    health characteristic, move health, control score, combat range
    deployment phase, end of any turn, end of your turn, end of enemy turn, start of any turn, start of your turn
    (army), crit (, regiment options, can be reinforced, battle formation, /aos4/factions/, (4th edition
""")
AOS_SURE_SIGNS = ("Can be reinforced", "Effect:")  # together, as printed

# Where dumps were put one after another, these tell whose words are whose.
AOS_TOOLTIP_SIGNS = (re.compile(r"warscrolls(?: \(.{1,80}?\))?:"), re.compile("Universal Core Abilities"))
AOS_RULE_SIGN = re.compile(r"Declare: Pick")
AOS_OPENING_SIGN = re.compile(r"\b\d\d?\.\d [A-Z]|Passive|Once Per|Reaction:|(?:Your|Any|Enemy) [A-Z][a-z]+ Phase")
