"""Warhammer 40,000."""

from dataclasses import replace

from warsheet.games.game import Game
from warsheet.games.wh40k.factions import WH40K_FACTIONS
from warsheet.games.wh40k.tables import ELEVENTH_ONLY, LATER_TABLES, WH40K_TABLES
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_RULES

WH40K_10E = Game(
    id="wh40k-10e",
    family="wh40k",
    title="Warhammer 40,000, 10th edition",
    address="wh40k10ed",
    core_rules_page="the-rules/core-rules/",
    lists=("units", "rules", "enhancements", "detachments", "stratagems", "fragments", "faqs"),
    factions=WH40K_FACTIONS,
    tables={name: columns for name, columns in WH40K_TABLES.items() if name not in ELEVENTH_ONLY},
    later_tables=LATER_TABLES,
    core_rules=CORE_RULES,
    army_rules=ARMY_RULES,
    numbers_mark_core_rules=False,
    no_armies=frozenset({"unaligned-forces"}),
)
WH40K_11E = replace(
    WH40K_10E,
    id="wh40k-11e",
    title="Warhammer 40,000, 11th edition",
    address="wh40k11ed",
    tables=WH40K_TABLES,
    optional_tables=("Enhancements_wargear",),
)
