"""The site's fixed wording, which more than one stage or source form has to recognise."""

import re
from collections.abc import Container
from functools import lru_cache

from warsheet.vocabulary import STRATAGEM_CATEGORIES

CARD_HEADINGS = frozenset(
    {
        "WARGEAR OPTIONS",
        "ABILITIES",
        "WARGEAR ABILITIES",
        "UNIT COMPOSITION",
        "LED BY",
        "SUPPORTED BY",
        "STRATAGEMS",
        "DETACHMENT ABILITY",
        "ENHANCEMENTS",
        "BATTLE PROFILE",
    }
)
TITLE = re.compile(r"([A-Z][^.:|–—]{2,40}?) ?(?: - |[–—]) ?([^|\[]{2,90}?)(?: ?\[.*| No [Ff]ilter.*)?")
BOOK = re.compile(r"([A-Z][A-Za-z ]{2,24})\. (.{2,120}) \(\d{1,2}th edition(?:, version ([\w.]{1,10}))?\)")
DETACHMENT_LINE = re.compile(r"([A-Z0-9‘’][^.:]{1,60}) Detachment")
WARSCROLL_BANNER = re.compile(r"\W{0,3}([A-Z][A-Z ’-]{2,40}?) (WARSCROLL|REGIMENT OF RENOWN)\W{0,3}")
# An Age of Sigmar ability's timing bar, perhaps with the number from its corner.
TIMING = re.compile(
    r"‘?(?:P[Aa]ssive\b(?: \d{1,2})?$|(?:\w{3,5} \w{4,8} Phase, )?Reaction: "
    r"|Once [Pp]er (?:Turn|Battle|Phase)\b.{0,160}$"
    r"|(?:Your|Any|Enemy) \w{4,10} (?:Phase|Quest)\.?(?: \d{1,2})?$|Deployment Phase(?: \d{1,2})?$"
    r"|(?:Start|End) of (?:the )?(?:\w{3,6} )?(?:Turn|Battle Round)(?: \d{1,2})?$)"
)
_TYPE_LINE = re.compile(
    rf"(.*?)(?: ?(?:[–—]| -) ?({'|'.join(STRATAGEM_CATEGORIES)})?)?(?: ?Stratagem)?", re.IGNORECASE | re.DOTALL
)


def boarding_name(name: str, ordinary: Container[str]) -> str:
    """What a Boarding Actions detachment goes by in ids. It can share its name with one of the `ordinary` ones."""
    return name + BOARDING_SUFFIX if name in ordinary else name


@lru_cache(maxsize=4096)
def type_line_parts(line: str) -> tuple[str, str | None]:
    """The owner and category in "Shield Host – Epic Deed Stratagem". The category may be missing."""
    found = _TYPE_LINE.fullmatch(line[:200])
    assert found is not None
    owner, _, unusual = found[1].partition(" – ")
    return owner.strip(), found[2] or unusual or None


BOARDING_SUFFIX = " (Boarding Actions)"
STRATAGEM_LABEL = re.compile(r"(WHEN|TARGETS?|EFFECT|RESTRICTIONS?) ?: ?")
ABILITY_LABEL = re.compile(r"(Used [Bb]y|Declare|Effect) ?: ?")
RULE_NUMBER = re.compile(r"\d\d\.\d\d(?:\.\d\d)?")  # in 11th edition
_NUMBERED = re.compile(rf"(?:(\d{{1,2}}(?:\.\d{{1,2}}){{0,2}})\.? )?(.+?)(?: ?({RULE_NUMBER.pattern}))?", re.DOTALL)
_NEXT_NAME = re.compile(r"(?<=\d\d\.\d\d) ?/ ?")
_UPGRADE = re.compile(r"(?<=.) ?\(?UPGRADE\)?$")


@lru_cache(maxsize=4096)
def rule_name_parts(heading: str) -> tuple[str | None, str]:
    """The number and the name in "17.2 Mortal Damage", "2. Battle-shock" or "[BLAST]24.05"."""
    found = _NUMBERED.fullmatch(heading[:200])
    return (found[1] or found[3], found[2].strip("[]") or found[2]) if found else (None, heading)


def rule_headings(heading: str) -> list[str]:
    """Two core rules can share one box: "LEADER24.22 / SUPPORT24.23"."""
    return [part for part in _NEXT_NAME.split(heading) if part]


def stratagem_name_parts(heading: str) -> tuple[str | None, str]:
    """A core stratagem's number follows its name. One in front is part of the name."""
    number, name = rule_name_parts(heading)
    return (number, name) if heading.startswith(name) else (None, heading)


def enhancement_name_parts(heading: str) -> tuple[str, bool | None]:
    """The name, and True if it is marked as an upgrade."""
    name = _UPGRADE.sub("", heading)
    return name, name != heading or None


DIE_PICTURE = re.compile(r"\bd([1-6])\.png")  # the rolls of a table in the rules
LEGENDS_NOTICE = re.compile(r"(?:is part of|has moved to) (?:the )?Warhammer Legends")
EXAMPLE_LABEL = re.compile(r"EXAMPLE [A-Z]{4,12}")
