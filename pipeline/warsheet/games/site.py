"""What Wahapedia prints alike for every game."""

import re
from functools import lru_cache

HOST = "wahapedia.ru"
SITE = f"https://{HOST}"
ATTRIBUTION = "Powered by Wahapedia. Warhammer 40,000, Age of Sigmar and their rules belong to Games Workshop."
SHARED_TABLES = {
    "Factions": "id name; link",
    "Last_update": "last_update;",
    "Source": "id name; type edition version errata_date errata_link",
}

KEYWORDS = "KEYWORDS"
HEADINGS_IN_CAPITALS = ("PATH TO GLORY", "BATTLE PROFILE")  # that can follow a keyword
COLLATED = ("Datasheets", "Warscrolls")  # in the title of a page with all of a faction's cards
CORE_RULES_TITLE = re.compile(r"(?:The )?Core Rules\b")
CORE_RULES_CONTENTS = re.compile(r"Core Rules Contents ")
BOOK = re.compile(r"([A-Z][A-Za-z ]{2,24})\. (.{2,120}) \(\d{1,2}th edition(?:, version ([\w.]{1,10}))?\)")
LOGO = re.compile(
    r"[A-Z][a-z]+(?:\s+(?:Pack|Dwarf|Armour))?\.\s[^.]{2,140}?\s\(\d\d?th\s+edition(?:,\s+version\s+[\w.]{1,10})?\)"
)  # that title among other words


RULE_NUMBER = re.compile(r"\d\d\.\d\d(?:\.\d\d)?")  # in 11th edition
_NUMBERED = re.compile(rf"(?:(\d{{1,2}}(?:\.\d{{1,2}}){{0,2}})\.? )?(.+?)(?: ?({RULE_NUMBER.pattern}))?", re.DOTALL)


@lru_cache(maxsize=4096)
def rule_name_parts(heading: str) -> tuple[str | None, str]:
    """The number and the name in "17.2 Mortal Damage", "2. Battle-shock" or "[BLAST]24.05"."""
    found = _NUMBERED.fullmatch(heading[:200])
    return (found[1] or found[3], found[2].strip("[]") or found[2]) if found else (None, heading)


DIE_PICTURE = re.compile(r"\bd([1-6])\.png")  # the rolls of a table in the rules
