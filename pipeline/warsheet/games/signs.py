"""The words that the rules of all these games have in common. They back up a game's own signs, and decide nothing."""

from warsheet.games.game import signs

SHARED_SIGNS = signs("""
    keywords, melee weapons, ranged weapon, movement phase, shooting phase, charge phase, battle round, enemy unit
    friendly unit, this unit, this model, wholly within, once per battle, once per turn, hit roll, wound roll
    battlefield, characteristic, abilities
""")
