"""Whom a 40k unit belongs to, by its faction keywords."""

from collections.abc import Iterable, Sequence

from warsheet.games import faction_by_keywords, known_faction
from warsheet.games.wh40k.factions import ADOPTING_FACTIONS, CHAPTER_PARENT, NO_CHAPTERS


def chapter(faction_keywords: Iterable[str]) -> str | None:
    keywords = {keyword.upper() for keyword in faction_keywords}
    return min(keywords - NO_CHAPTERS, default=None) if CHAPTER_PARENT in keywords else None


def is_ally(faction: str | None, faction_keywords: Sequence[str]) -> bool:
    """Whether a unit that is listed under this faction comes from another."""
    host = known_faction(faction or "")
    owners = [faction_by_keywords((keyword,)) for keyword in faction_keywords]
    # A card with several of the host's keywords, such as the Webway Gate's, is its own and is shared with others.
    is_guest = any(owner not in (None, host) for owner in owners) and owners.count(host) < 2
    return host is not None and host not in ADOPTING_FACTIONS and is_guest


def own_keywords(faction: str | None, faction_keywords: Sequence[str]) -> tuple[str, ...]:
    """Without the host's keyword, which the site gives an ally so as to list it, and which the rules deny it."""
    host = known_faction(faction or "") if is_ally(faction, faction_keywords) else None
    return tuple(keyword for keyword in faction_keywords if not host or faction_by_keywords((keyword,)) != host)
