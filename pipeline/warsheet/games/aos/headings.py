"""The headings and labels of a warscroll and of the rules around it."""

import re

BATTLE_PROFILE = "BATTLE PROFILE"
WEAPON_COLUMNS = ("Atk", "Hit", "Wnd", "Rnd", "Dmg")
RANGE_COLUMN = "Rng"
PROFILE_LABEL = re.compile(r"(Unit Size|Points|Base size|Can be reinforced|Regiment Options|Notes) ?: ?")
WARSCROLL_BANNER = re.compile(r"\W{0,3}([A-Z][A-Z ’-]{2,40}?) (WARSCROLL|REGIMENT OF RENOWN)\W{0,3}")
# An Age of Sigmar ability's timing bar, perhaps with the number from its corner.
TIMING = re.compile(
    r"‘?(?:P[Aa]ssive\b(?: \d{1,2})?$|(?:\w{3,5} \w{4,8} Phase, )?Reaction: "
    r"|Once [Pp]er (?:Turn|Battle|Phase)\b.{0,160}$"
    r"|(?:Your|Any|Enemy) \w{4,10} (?:Phase|Quest)\.?(?: \d{1,2})?$|Deployment Phase(?: \d{1,2})?$"
    r"|(?:Start|End) of (?:the )?(?:\w{3,6} )?(?:Turn|Battle Round)(?: \d{1,2})?$)"
)
ABILITY_LABEL = re.compile(r"(Used [Bb]y|Declare|Effect) ?: ?")
LEGENDS_NOTICE = re.compile(r"(?:is part of|has moved to) (?:the )?Warhammer Legends")
EXAMPLE_LABEL = re.compile(r"EXAMPLE [A-Z]{4,12}")
