"""How Age of Sigmar words what an army may be built from: battle profiles, their notes and weapon options."""

import re

HERO, UNIQUE = "HERO", "UNIQUE"

# "0-1 Fen Elder or Reed Warden", "Any non-MONSTER MIREFOLK units", "The Eel Queen (required)".
REGIMENT_OPTION = re.compile(
    r"(?:(?P<minimum>\d{1,2})[-–](?P<maximum>\d{1,2})|Any) (?P<who>.{1,200}?)(?: units?)?\.?"
    r"|(?P<required>.{1,200}) \(required\)\.?",
    re.IGNORECASE,
)
OPTION_SEPARATOR = re.compile(r", (?![^()]{0,80}\))|\. (?=Any |\d)")
NO_OPTIONS = "None"
EXCLUDED = re.compile(r"\bnon-(\S+)", re.IGNORECASE)
# The words before the title vary, and are sometimes out of order: "regiment as can join an eligible Fen Elder".
JOINS_AS = re.compile(r"\beligible (?:regiment as )?(?:an? )?([A-Z][^.]{1,80}?)(?=\.|$| This | You )")
# "can join Old Gurgle’s or a Bog Witch’s regiment", "can only be taken in Old Gurgle’s regiment".
JOINS_HEROES = re.compile(r"\bcan (?:join|only be taken in) ([^.]{1,200}’s) regiment")
OWNER = re.compile(r"(?:^| or )(?:an? )?(.+?)’s(?= or |$)")

LEGENDS_NOTE = re.compile(r"\bLegends Warscroll\b")
LEGENDS_DATE = re.compile(r"will move to Warhammer Legends on (\d{1,2} [A-Z][a-z]{2,8} \d{4})")
CANNOT_BE_REINFORCED = re.compile(r"\bThis unit cannot be reinforced\b")
CAN_BE_REINFORCED = re.compile(r"\bThis unit can be reinforced\b")

# A line of a Regiment of Renown: "Reed Stalkers unit with 5 models", "Fen Barge (the Old Lady)".
REGIMENT_UNIT = re.compile(r"(?P<name>.+?)(?:(?: units?)? with (?P<models>\d{1,3}) models)?\.?", re.DOTALL)
# The organisation table also holds rules. No unit's line is this long without a number beside it.
LONGEST_UNIT_LINE = 9  # words

# A sentence of a warscroll's description that arms some models otherwise than the rest.
WEAPON_OPTION_SIGN = re.compile(
    r"\b(?:can|must) (?:also )?(?:replace|be armed|carry)\b|following options|instead of|in addition to|\bis also armed"
)
_ROLE = r"(?: (?:is an?|are) [A-Z][^.]{1,40}? and)?"
WEAPON_OPTION_SUBJECT = re.compile(
    rf"(?:(?P<models>\d{{1,2}})/(?P<per>\d{{1,2}}) models?(?: in this unit)?|(?P<champion>The champion)"
    rf"|This unit|(?:Each|Every) model(?: in this unit)?){_ROLE} (?P<rest>.+)",
    re.DOTALL,
)
_ARMED = r"(?:(?P<can>can)(?: also)? (?:be armed with|carry)|(?:must be|is|are)(?: also)? armed with)"
WEAPON_OPTION_FORMS = (
    re.compile(r"(?:(?P<can>can)|must) replace (?:both )?(?:their|its) (?P<old>.+?) with (?P<new>.+)"),
    re.compile(rf"{_ARMED} (?P<new>.+?) instead of (?P<old>.+)"),
    re.compile(rf"{_ARMED} (?:.+?,? and (?:has )?)?(?P<new>1 of the following options:)"),
    re.compile(rf"{_ARMED} (?P<new>.+?)(?: in addition to (?:their|its) other weapons)?"),
)
LIST_FOLLOWS = "following options:"
ALL_WEAPONS = frozenset({"weapon", "weapons", "any other weapons"})
DEFAULT_WEAPONS = re.compile(r"(?:Each model(?: in this unit)?|This unit) is armed with (.+)")
CHAMPION_BARRED = re.compile(
    r"The champion(?: is an? [^.]{1,40}? and)? cannot (?:replace their .+|(?:be armed with|carry) (?P<item>.+))"
)
FILLER_WORDS = frozenset({"a", "an", "and"})
