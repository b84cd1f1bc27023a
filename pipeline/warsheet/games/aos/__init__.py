"""Age of Sigmar."""

from warsheet.games.aos.factions import AOS_FACTIONS, AOS_NO_ARMIES
from warsheet.games.aos.tables import AOS_TABLES
from warsheet.games.aos.vocabulary import AOS_CORE_RULES
from warsheet.games.game import Game

AOS_4E = Game(
    id="aos-4e",
    family="aos",
    title="Age of Sigmar, 4th edition",
    address="aos4",
    core_rules_page="the-rules/the-core-rules/",
    lists=("units", "rules", "enhancements", "formations", "lores", "regiments", "fragments", "faqs"),
    factions=AOS_FACTIONS,
    tables=AOS_TABLES,
    later_tables=(),
    core_rules=AOS_CORE_RULES,
    army_rules=frozenset(),
    numbers_mark_core_rules=True,
    no_armies=AOS_NO_ARMIES,
)
