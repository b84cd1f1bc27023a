"""The factions of Age of Sigmar."""

from warsheet.games.game import factions, listed

AOS_FACTIONS = factions("""
    BoC | Beasts of Chaos
    BoK | Blades of Khorne
    BS  | Bonesplitterz
    CoS | Cities of Sigmar
    DoK | Daughters of Khaine
    DoT | Disciples of Tzeentch
    EnS | Endless Spells
    FE  | Flesh-eater Courts
    FY  | Fyreslayers
    GG  | Gloomspite Gitz
    HS  | Hedonites of Slaanesh
    HoH | Helsmiths of Hashut
    ID  | Idoneth Deepkin
    IJ  | Ironjawz
    KO  | Kharadron Overlords
    KB  | Kruleboyz
    LRL | Lumineth Realm-lords
    MoN | Maggotkin of Nurgle
    NT  | Nighthaunt
    OM  | Ogor Mawtribes
    OB  | Ossiarch Bonereapers
    SN  | Seraphon
    ST  | Skaven
    StD | Slaves to Darkness
    SoB | Sons of Behemat
    SG  | Soulblight Gravelords
    SE  | Stormcast Eternals
    SY  | Sylvaneth
""")
ALLIANCES = listed("ORDER, CHAOS, DEATH, DESTRUCTION")
# The site files the manifestations that every army can summon under a faction of their own.
AOS_NO_ARMIES = frozenset({"endless-spells"})
