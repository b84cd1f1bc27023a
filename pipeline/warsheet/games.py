"""The games and their factions."""

from typing import NamedTuple

from warsheet.names import faction_slug, fold


class Game(NamedTuple):
    """A game and edition."""

    id: str
    title: str
    address: str
    lists: tuple[str, ...]

    @property
    def is_aos(self) -> bool:
        return self.id.startswith("aos")


SITE = "https://wahapedia.ru"
ATTRIBUTION = "Powered by Wahapedia. Warhammer 40,000, Age of Sigmar and their rules belong to Games Workshop."

_WH40K_LISTS = ("units", "rules", "enhancements", "detachments", "stratagems", "fragments")
_AOS_LISTS = ("units", "rules", "enhancements", "formations", "lores", "regiments", "fragments")
WH40K_10E = Game("wh40k-10e", "Warhammer 40,000, 10th edition", "wh40k10ed", _WH40K_LISTS)
WH40K_11E = Game("wh40k-11e", "Warhammer 40,000, 11th edition", "wh40k11ed", _WH40K_LISTS)
AOS_4E = Game("aos-4e", "Age of Sigmar, 4th edition", "aos4", _AOS_LISTS)
GAMES = {game.id: game for game in (WH40K_10E, WH40K_11E, AOS_4E)}


class KnownFaction(NamedTuple):
    """A faction, by Wahapedia's code for it and the faction keywords that only its cards carry."""

    code: str
    name: str
    keywords: tuple[str, ...]


def _factions(table: str) -> tuple[KnownFaction, ...]:
    rows = ([cell.strip() for cell in row.split("|")] for row in table.strip().splitlines())
    return tuple(KnownFaction(code, name, (*keywords, name.upper())) for code, name, *keywords in rows)


# An unlisted faction is read all the same. These tables only help a document that does not name its faction.
WH40K_FACTIONS = _factions("""
    AS  | Adepta Sororitas
    AC  | Adeptus Custodes
    AdM | Adeptus Mechanicus
    TL  | Adeptus Titanicus
    AE  | Aeldari | ASURYANI | HARLEQUINS | YNNARI
    AM  | Astra Militarum
    CD  | Chaos Daemons | LEGIONES DAEMONICA
    QT  | Chaos Knights
    CSM | Chaos Space Marines | HERETIC ASTARTES
    DG  | Death Guard | PLAGUE LEGIONS
    DRU | Drukhari
    EC  | Emperor’s Children | LEGIONS OF EXCESS
    GC  | Genestealer Cults
    GK  | Grey Knights
    AoI | Imperial Agents | AGENTS OF THE IMPERIUM
    QI  | Imperial Knights
    LoV | Leagues of Votann
    NEC | Necrons
    ORK | Orks
    SM  | Space Marines | ADEPTUS ASTARTES
    TS  | Thousand Sons | SCINTILLATING LEGIONS
    TYR | Tyranids
    TAU | T’au Empire
    UN  | Unaligned Forces | UNALIGNED
    WE  | World Eaters | BLOOD LEGIONS
""")
AOS_FACTIONS = _factions("""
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
# A Space Marines card's other faction keyword is its chapter.
CHAPTER_PARENT = "ADEPTUS ASTARTES"

_BY_NAME = {fold(faction.name): faction.name for faction in WH40K_FACTIONS + AOS_FACTIONS}
_BY_KEYWORD = {fold(word): faction.name for faction in WH40K_FACTIONS + AOS_FACTIONS for word in faction.keywords}


def factions_of(game: Game) -> tuple[KnownFaction, ...]:
    return AOS_FACTIONS if game.is_aos else WH40K_FACTIONS


def known_faction(name: str) -> str | None:
    """The usual spelling of a faction's name or address, if it is a known one."""
    return _BY_NAME.get(fold(name))


def faction_by_code(game: Game, code: str) -> str | None:
    code = "SM" if code.startswith("CH") else code  # CHBT, CHDA: the chapters' colours
    return next((faction.name for faction in factions_of(game) if faction.code == code), None)


def faction_by_keywords(keywords: tuple[str, ...]) -> str | None:
    """The one faction that these faction keywords point to."""
    found = {_BY_KEYWORD[key] for key in map(fold, keywords) if key in _BY_KEYWORD}
    return found.pop() if len(found) == 1 else None


def unit_address(game: Game, faction: str | None, page: str | None) -> str | None:
    return f"{SITE}/{game.address}/factions/{faction_slug(faction)}/{page}" if faction and page else None
