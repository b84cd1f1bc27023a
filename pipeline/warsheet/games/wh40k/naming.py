"""What 40k prints in and around a rule's name: type lines, numbers and marks."""

import re
from collections.abc import Container
from functools import lru_cache

from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.vocabulary import STRATAGEM_CATEGORIES

BOARDING_SUFFIX = " (Boarding Actions)"
_TYPE_LINE = re.compile(
    rf"(.*?)(?: ?(?:[–—]| -) ?({'|'.join(STRATAGEM_CATEGORIES)})?)?(?: ?Stratagem)?", re.IGNORECASE | re.DOTALL
)
_NEXT_NAME = re.compile(r"(?<=\d\d\.\d\d) ?/ ?")
_LIMIT = re.compile(r"(?<=\S) ?\((?P<count>one|two|three|\d) per army\)", re.IGNORECASE)
_UPGRADE = re.compile(r"(?<=.) ?\(?UPGRADE\)?$")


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


def rule_headings(heading: str) -> list[str]:
    """Two core rules can share one box: "LEADER24.22 / SUPPORT24.23"."""
    return [part for part in _NEXT_NAME.split(heading) if part]


@lru_cache(maxsize=4096)
def stratagem_name_parts(heading: str) -> tuple[str | None, str]:
    """A core stratagem's number follows its name. One in front is part of the name."""
    number, name = rule_name_parts(heading)
    return (number, name) if heading.startswith(name) else (None, heading)


def enhancement_name_parts(heading: str) -> tuple[str, bool | None]:
    """The name, and True if it is marked as an upgrade."""
    name = _UPGRADE.sub("", heading)
    return name, name != heading or None


def limit_parts(heading: str) -> tuple[str, str | None]:
    """The name and the count in "Memento Moritoi (one per army)"."""
    found = _LIMIT.search(heading)
    return (_LIMIT.sub("", heading), found["count"]) if found else (heading, None)
