"""The headings and labels of a warscroll and of the rules around it."""

import re

from warsheet.games.game import folded

BATTLE_PROFILE = "BATTLE PROFILE"
WEAPON_COLUMNS = ("Atk", "Hit", "Wnd", "Rnd", "Dmg")
RANGE_COLUMN = "Rng"
PROFILE_LABEL = re.compile(r"(Unit Size|Points|Base size|Can be reinforced|Regiment Options|Notes) ?: ?")
BASE_COLUMNS = ("MODEL", "BASE SIZE")
WARSCROLL = "WARSCROLL"  # ends the banner, after the faction's name
CARD_SIGNS = (WARSCROLL, "Rnd", "RND", "Unit Size", "Base size", "KEYWORDS ", "Hit Wnd")  # it has at least one
# An ability's timing bar. A reaction's goes on with its trigger.
TIMING = re.compile(
    r"‘?(?:Once [Pp]er (?:Turn|Battle Round|Battle|Phase)(?: ?[({]Army,?\))?,? ?)?"
    r"(?:(?P<reaction>(?:\w{3,5} \w{4,8} Phase, )?Reaction:)|P[Aa]ssive|(?:Your|Any|Enemy) \w{4,10} (?:Phase|Quest)\.?"
    r"|Deployment Phase|(?:Start|End) of (?:[Tt]he )?(?:\w{3,6} )?(?:Turn|Battle Round))"
    r"|Once [Pp]er (?:Turn|Battle Round|Battle|Phase)(?: \(Army\))?"
)
ABILITY_LABEL = re.compile(r"(Used [Bb]y|Declare|Effect) ?: ?")
LEGENDS_NOTICE = re.compile(r"(?:is part of|has moved to) (?:the )?Warhammer Legends")
EXAMPLE_LABEL = re.compile(r"EXAMPLE [A-Z]{4,12}")
LEGENDS_SENTENCE = re.compile(
    rf"(?:\* ?)?This [^.]{{0,60}}{LEGENDS_NOTICE.pattern}[^.]{{0,200}}\.?(?: However[^.]{{0,300}}\.)?"
)
DESCRIPTION_START = re.compile(
    r"(?:Each model(?: in this unit)?|This unit|Every model) is armed with|The models in this unit are"
)
DESCRIPTION_SIGN = re.compile(r"armed with|[Tt]his unit|[Tt]errain abilities|use the models in these units")
MORE_NOTES = ("This unit will", "This unit cannot be", "This HERO can", "This unit is legal")
UNIVERSAL_TITLE = re.compile(r"Universal Core Abilities(?: [-–] \w{4,10} Phase)?")  # of a tooltip with several
# The usual kinds of a faction's rules, folded. Any other is known by the name of a list that follows it at once.
CATEGORIES = folded("""
    Battle Traits, Battle Formations, Heroic Traits, Artefacts of Power, Spell Lore, Prayer Lore, Manifestation Lore
    Regiment Abilities, Enhancements, Monstrous Traits
""")
NEW_CATEGORY_SIGN = " type of enhancement"  # in the text that opens one
# In a menu, another name follows this heading. On the page, a sentence or an ability does.
FACTION_PAGE_SIGN = re.compile(
    r"Battle Traits (?:[^.•]{0,60} can use the following|Passive|Once Per|Deployment Phase|[A-Z][^.]{0,200}\. )"
)
