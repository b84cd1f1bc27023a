"""An invented Age of Sigmar export with enough in it to muster an army."""

from tests.support import build, write

STALKERS = (
    "Each model in this unit is armed with a Blowpipe and an Eel Spear.<ul>"
    "<li>2/5 models can replace their Eel Spear with a Hook and Line.</li>"
    "<li>1/5 models can replace their weapons with a Mud Maul.</li>"
    "<li>The champion cannot replace their weapons.</li></ul>"
)
NEWT = "This unit is armed with Jaws and 1 of the following options:<ul><li>Sticky Tongue</li><li>Tail Club</li></ul>"
# By name: size, cost, keywords, weapons, regiment options, notes, description.
UNITS = {
    "Bog Witch": (1, 120, "HERO,INFANTRY", "Ladle", "0-1 Fen Guide or Old Gurgle, 0-1 Monster, Any Mirefolk Infantry", "", ""),
    "Old Gurgle, the Drowned King": (1, 300, "HERO,MONSTER,UNIQUE", "Anchor", "The Bailers (required), Any non-MONSTER MIREFOLK", "", ""),
    "Punt Pilot": (1, 80, "HERO,INFANTRY", "Pole", "None", "This HERO can join an eligible regiment as a Fen Guide This unit will move to Warhammer Legends on 1 June 2031.", ""),
    "Heron Lord": (1, 140, "HERO,CAVALRY", "Beak", "Any SKY KIN, Whoever is tall", "This HERO can join Old Gurgle’s regiment.", ""),
    "The Bailers": (3, 0, "INFANTRY,UNIQUE", "Bucket", "", "", ""),
    "Reed Stalkers": (5, 110, "INFANTRY", "Blowpipe,Eel Spear,Hook and Line,Mud Maul", "Mirefolk, Infantry", "", STALKERS),
    "Great Newt": (1, 200, "MONSTER", "Jaws,Sticky Tongue,Tail Club", "", "", NEWT),
    "Leech Swarm": (3, 60, "BEAST", "Suckers", "", "Legends Warscroll This unit cannot be reinforced", ""),
}  # fmt: skip
RENOWN = [
    "Punt Pilot.|1",
    "Reed Stalkers units with 10 models|2",
    "Great Newt|2",
    "Leech Swarm|3",
    "Every unit in this band of fishers has the EEL CATCHER keyword.|",
]
RULES = [
    ("Battle Formations", "Midnight Chorus", "CROAK"),
    ("Spell Lore", "Lore of Silt", "SINKING FEELING"),
    ("Artefacts of Power", "Things Dredged Up", "JAR OF MIDGES"),
    ("Artefacts of Power", "Things Dredged Up", "RUSTY KETTLE"),
]


def table(head, rows):
    """The text of one table of an export."""
    return "".join(f"{row}|\n" for row in (head, *rows))


def fenland(folder):
    """The built dataset."""
    ids = {name: f"{number:09}" for number, name in enumerate(UNITS, 1)}
    scrolls = [
        f'{ids[name]}|{name}|MF||{options}|{notes}|{text}|Unit|false|false|5"|4+|1|2|{size}|{cost}'
        for name, (size, cost, _, _, options, notes, text) in UNITS.items()
    ]
    keywords = [f"{ids[name]}|{word}|false|" for name, unit in UNITS.items() for word in unit[2].split(",")]
    weapons = [f"{ids[name]}|{arm}||2|4+|4+|-|1|MELEE|" for name, unit in UNITS.items() for arm in unit[3].split(",")]
    tables = {
        "Factions": table("id|name|link", ["MF|Mirefolk|https://wahapedia.ru/aos4/factions/mirefolk"]),
        "Warscrolls": table(
            "id|name|faction_id|source_id|regiment_options|notes|description|role|virtual|no_reinforced|Move|Save|Control|Health|UnitSize|Cost",
            [*scrolls, "000000099|The Eel Catchers|MF|||||Regiment of Renown|true|false||||||900"],
        ),
        "Warscrolls_keywords": table("warscroll_id|keyword|is_faction_keyword|parameter", [*keywords, *(f"{id_}|MIREFOLK|true|" for id_ in ids.values())]),
        "Warscrolls_weapons": table("warscroll_id|name|Rng|Atk|Hit|Wnd|Rnd|Dmg|type|abilities", weapons),
        "Warscrolls_organisation": table("warscroll_id|unit|size", [f"000000099|{line}" for line in RENOWN]),
        "Warscrolls_RoRfactions": table("warscroll_id|faction_id", ["000000099|MF"]),
        "Faction_abilities": table("faction_id|type_name|subtype_name|name|description|condition", [f"MF|{'|'.join(rule)}|<b>Effect:</b> It rains.|Passive" for rule in RULES]),
    }  # fmt: skip
    return build(folder / "output", write(folder / "raw", {f"{name}.csv": text for name, text in tables.items()}))
