"""The chapters of an Age of Sigmar faction page, and the phrases around its cards. Chapters' names are folded."""

from warsheet.games.aos.headings import CATEGORIES
from warsheet.games.chapters import CAMPAIGNS, PageLayout, Sign
from warsheet.games.game import folded

FACTION_RULES = "factionrules"
BATTLE_TRAITS = "battletraits"
SPEARHEAD = "spearhead"
ARMY_LABEL = "armyofrenown"  # stands above an army's name
WARSCROLLS = "warscrolls"  # a Spearhead's
# Outside an Army of Renown, the abilities of these categories stand in lists that have names.
CATEGORIES_WITH_LISTS = folded("""
    Battle Formations, Heroic Traits, Artefacts of Power, Spell Lore, Prayer Lore, Manifestation Lore
""")

SPEARHEAD_SIGN = "This Spearhead army consists"
BATTLETOME = PageLayout(
    main=CAMPAIGNS | {FACTION_RULES, SPEARHEAD},
    listed=CATEGORIES | {WARSCROLLS},
    parts=frozenset(),
    signs=(
        Sign("armies can use the following abilit", "Battle Traits", is_main=False),
        Sign("the following battle formations", "Battle Formations", is_main=False),
        Sign("faction for your army, you can choose", None),
        Sign("playing through a Path to Glory campaign", "Path to Glory"),
        Sign(SPEARHEAD_SIGN, None),
    ),
    neighbours=((BATTLE_TRAITS, "battleformations"),),
)

SPEARHEAD_BANNER = "SPEARHEAD"
REGIMENT_BANNER = "REGIMENT OF RENOWN"
POINTS_LABEL = "Points"

# How a tooltip's heading starts if its abilities are core ones.
UNIVERSAL_HEADING = "Universal"
# How a tooltip starts that holds links to warscrolls, and no rule.
LINK_LISTS = ("Those HEROES can join", "This HERO can join", "Alternative models")
