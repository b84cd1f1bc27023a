"""What Wahapedia prints alike for every game."""

import re
from functools import lru_cache

SITE = "https://wahapedia.ru"
ATTRIBUTION = "Powered by Wahapedia. Warhammer 40,000, Age of Sigmar and their rules belong to Games Workshop."
SHARED_TABLES = {
    "Factions": "id name; link",
    "Last_update": "last_update;",
    "Source": "id name; type edition version errata_date errata_link",
}

TITLE = re.compile(r"([A-Z][^.:|–—]{2,40}?) ?(?: - |[–—]) ?([^|\[]{2,90}?)(?: ?\[.*| No [Ff]ilter.*)?")
BOOK = re.compile(r"([A-Z][A-Za-z ]{2,24})\. (.{2,120}) \(\d{1,2}th edition(?:, version ([\w.]{1,10}))?\)")


RULE_NUMBER = re.compile(r"\d\d\.\d\d(?:\.\d\d)?")  # in 11th edition
_NUMBERED = re.compile(rf"(?:(\d{{1,2}}(?:\.\d{{1,2}}){{0,2}})\.? )?(.+?)(?: ?({RULE_NUMBER.pattern}))?", re.DOTALL)


@lru_cache(maxsize=4096)
def rule_name_parts(heading: str) -> tuple[str | None, str]:
    """The number and the name in "17.2 Mortal Damage", "2. Battle-shock" or "[BLAST]24.05"."""
    found = _NUMBERED.fullmatch(heading[:200])
    return (found[1] or found[3], found[2].strip("[]") or found[2]) if found else (None, heading)


DIE_PICTURE = re.compile(r"\bd([1-6])\.png")  # the rolls of a table in the rules
