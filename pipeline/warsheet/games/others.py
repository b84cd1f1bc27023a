"""The games and editions on Wahapedia that are not read. They are known only so that they can be refused by name."""

from typing import NamedTuple

from warsheet.games.aos.signs import AOS_FAMILY_SIGNS
from warsheet.games.game import signs
from warsheet.games.wh40k.signs import WH40K_FAMILY_SIGNS


class OtherGame(NamedTuple):
    title: str
    address: str  # how its part of Wahapedia's addresses starts
    signs: tuple[bytes, ...]  # of its text
    columns: tuple[str, ...] = ()  # that only its export has


_NINTH = signs("""
    power rating, M WS BS S T W A Ld Sv, range type S AP D, psychic phase, morale phase, morale test, warp charge
    deny the witch, combat attrition, warlord trait, requisition stratagem, battle-forged, objective secured
    use this stratagem in, use this stratagem at, use this stratagem when, use this stratagem before
    use this stratagem after, /wh40k9ed/factions/, (9th edition
""")
_THIRD = signs("""
    bravery, to hit to wound, range attacks, missile weapons, battleshock, mortal wound, wounds characteristic
    battlefield role, pitched battle, command trait, grand strategy, battalion, heroic action, /aos3/factions/
""")
_KILL_TEAM = signs("""
    kill team, operative, friendly operative, enemy operative, turning point, killzone, strategy ploy, firefight ploy
    tactical ploy, strategic gambit, conceal order, engage order, control range, attack dice, defence dice, APL move
    atk hit dmg, 1AP, 1CP, critical success, normal success, activation, shoot action
""")
_HORUS_HERESY = signs("""
    horus heresy, legiones astartes, M WS BS S T W I A Ld, range Str AP type, unit type, special rules, rite of war
    unit composition, dedicated transport, assault phase, warlord trait, pinning
""")

OTHER_GAMES = (
    OtherGame(
        "Warhammer 40,000, 9th edition",
        "wh40k9ed",
        WH40K_FAMILY_SIGNS + _NINTH,
        ("power_points", "is_subfaction", "subfaction_id", "models_per_unit", "wargear_id"),
    ),
    OtherGame("Age of Sigmar, 3rd edition", "aos3", AOS_FAMILY_SIGNS + _THIRD, ("bravery",)),
    OtherGame("Kill Team", "kill-team", _KILL_TEAM),
    OtherGame("The Horus Heresy", "horus-heresy", _HORUS_HERESY),
)
