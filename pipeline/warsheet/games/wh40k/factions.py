"""The factions of 40k, and the chapters of one of them."""

from warsheet.games.game import factions, listed

WH40K_FACTIONS = factions("""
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
CHAPTERS = listed("""
    BLACK TEMPLARS, BLOOD ANGELS, BLOOD RAVENS, DARK ANGELS, DEATHWATCH, IMPERIAL FISTS, IRON HANDS, RAVEN GUARD
    SALAMANDERS, SPACE WOLVES, ULTRAMARINES, WHITE SCARS
""")
# A Space Marines card's other faction keyword is its chapter.
CHAPTER_PARENT = "ADEPTUS ASTARTES"
# This one stands beside it too, and is no chapter.
NO_CHAPTERS = frozenset({CHAPTER_PARENT, "AGENTS OF THE IMPERIUM"})
# These give their keyword to the units that they take from another faction, which are therefore no allies.
ADOPTING_FACTIONS = frozenset({"Chaos Space Marines", "Space Marines"})
# A page's colours are named by the faction's code. The chapters have their own: CHBT, CHDA.
CHAPTER_COLOURS, CHAPTER_PARENT_CODE = "CH", "SM"
