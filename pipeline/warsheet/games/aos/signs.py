"""What shows that an input is Age of Sigmar. The signs of text are in the notation of `game.signs`."""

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
