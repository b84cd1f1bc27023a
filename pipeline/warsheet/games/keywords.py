"""Keywords and roles, which the games use alike."""

from warsheet.games.aos.factions import AOS_FACTIONS
from warsheet.games.game import folded, listed
from warsheet.games.wh40k.factions import CHAPTERS, WH40K_FACTIONS

FACTION_KEYWORDS = (*(word for faction in WH40K_FACTIONS + AOS_FACTIONS for word in faction.keywords), *CHAPTERS)
# Keywords that many units share. They never name a unit, and they split a run such as ORKS INFANTRY CHARACTER.
SHARED_KEYWORDS = listed("""
    AELDARI, AIRCRAFT, ARTILLERY, BATTLELINE, BATTLESUIT, BEAST, CHAOS, CHARACTER, DAEMON, DEDICATED TRANSPORT
    EPIC HERO, EXPLOSIVES, FLY, FORTIFICATION, FRAME, GRAVIS, GREAT DEVOURER, GRENADES, IMPERIUM, INFANTRY, JUMP PACK
    KHORNE, MONSTER, MOUNTED, NURGLE, OFFICER, PHOBOS, PSYKER, REGIMENT, SLAANESH, SMOKE, SQUADRON, SWARM, SYNAPSE
    TACTICUS, TERMINATOR, TITANIC, TOWERING, TRANSPORT, TZEENTCH, VEHICLE, WALKER, WARLORD
    CAVALRY, HERO, PRIEST, UNIQUE, WAR MACHINE, WIZARD
""")
ROLES = folded("""
    Characters, Battleline, Dedicated Transports, Fortifications, Other, Epic Heroes, Hero, Infantry, Infantry Hero
    Cavalry, Cavalry Hero, Monster, Monster Hero, War Machine, War Machine Hero, Beast, Beast Hero, Endless Spell
    Invocation, Manifestation, Faction Terrain, Regiment of Renown, Regiments of Renown
    Infantry Character, Infantry Epic Hero, Monster Character, Monster Epic Hero, Mounted, Mounted Character
    Mounted Epic Hero, Titanic, Transport, Vehicle, Vehicle Character, Vehicle Epic Hero, Walker
""")
