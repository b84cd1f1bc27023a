"""Keywords and roles, which the games use alike."""

from warsheet.games.aos.factions import AOS_FACTIONS
from warsheet.games.aos.vocabulary import AOS_UNIT_TYPES
from warsheet.games.game import folded, listed
from warsheet.games.wh40k.factions import CHAPTERS, WH40K_FACTIONS
from warsheet.names import fold

FACTION_KEYWORDS = (*(word for faction in WH40K_FACTIONS + AOS_FACTIONS for word in faction.keywords), *CHAPTERS)
# Keywords that many units share. They never name a unit, and they split a run such as ORKS INFANTRY CHARACTER.
SHARED_KEYWORDS = listed("""
    AELDARI, AIRCRAFT, ARTILLERY, BATTLELINE, BATTLESUIT, BEAST, CHAOS, CHARACTER, DAEMON, DEDICATED TRANSPORT
    EPIC HERO, EXPLOSIVES, FLY, FORTIFICATION, FRAME, GRAVIS, GREAT DEVOURER, GRENADES, IMPERIUM, INFANTRY, JUMP PACK
    KHORNE, MONSTER, MOUNTED, NURGLE, OFFICER, PHOBOS, PSYKER, REGIMENT, SLAANESH, SMOKE, SQUADRON, SWARM, SYNAPSE
    TACTICUS, TERMINATOR, TITANIC, TOWERING, TRANSPORT, TZEENTCH, VEHICLE, WALKER, WARLORD
    CAVALRY, HERO, PRIEST, UNIQUE, WAR MACHINE, WIZARD
""")
UNIT_TYPES = frozenset((*AOS_UNIT_TYPES, *listed("AIRCRAFT, MOUNTED, PRIEST, SWARM, VEHICLE, WALKER, WIZARD")))
_SPELLINGS = {fold(keyword): keyword for keyword in (*FACTION_KEYWORDS, *SHARED_KEYWORDS, *AOS_UNIT_TYPES)}
ROLES = folded("""
    Characters, Battleline, Dedicated Transports, Fortifications, Other, Epic Heroes, Hero, Infantry, Infantry Hero
    Cavalry, Cavalry Hero, Monster, Monster Hero, War Machine, War Machine Hero, Beast, Beast Hero, Endless Spell
    Invocation, Manifestation, Faction Terrain, Regiment of Renown, Regiments of Renown
    Infantry Character, Infantry Epic Hero, Monster Character, Monster Epic Hero, Mounted, Mounted Character
    Mounted Epic Hero, Titanic, Transport, Vehicle, Vehicle Character, Vehicle Epic Hero, Walker
""")


def with_spaces(keyword: str) -> str:
    """A known keyword as it is spelt, although it lost its spaces: WARMACHINE."""
    return _SPELLINGS.get(fold(keyword), keyword) if keyword.isalpha() else keyword
