"""The shape of a game's table, and the short forms in which its lists are written."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from warsheet.names import fold

# The editions of one family share their record types, and the code that reads and shows them.
Family: TypeAlias = Literal["wh40k", "aos"]


class KnownFaction(NamedTuple):
    """A faction, by Wahapedia's code for it and the faction keywords that only its cards carry."""

    code: str
    name: str
    keywords: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Game:
    """A game and edition."""

    id: str
    family: Family
    title: str
    address: str  # its part of Wahapedia's addresses
    core_rules_page: str  # its path below that
    lists: tuple[str, ...]  # of records, in each of its files
    # An unlisted faction is read all the same. These only help a document that does not name its faction.
    factions: tuple[KnownFaction, ...]
    # The export's columns, by table. A table is of no use without those before the semicolon. One with a question
    # mark exists only at some dates or in one edition, so its absence is not reported.
    tables: Mapping[str, str]
    later_tables: tuple[str, ...]  # an export is complete without these
    core_rules: frozenset[str]  # folded names
    army_rules: frozenset[str]  # likewise
    numbers_mark_core_rules: bool  # only core rules have a number in front of their name
    optional_tables: tuple[str, ...] = ()  # in no specification: read and fetched if they exist, and never missed
    no_armies: frozenset[str] = frozenset()  # ids of the site's factions that nobody can play

    def faction(self, id_: str, name: str) -> dict[str, str | bool]:
        """A file's `faction`."""
        return {"id": id_, "name": name, "army": id_ not in self.no_armies}


def listed(listing: str) -> tuple[str, ...]:
    """Names, between commas and line ends."""
    return tuple(name.strip() for line in listing.strip().splitlines() for name in line.split(",") if name.strip())


def folded(listing: str) -> frozenset[str]:
    return frozenset(map(fold, listed(listing)))


def factions(table: str) -> tuple[KnownFaction, ...]:
    """A row for each: its code, its name and any other faction keywords, between bars."""
    rows = ([cell.strip() for cell in row.split("|")] for row in table.strip().splitlines())
    return tuple(KnownFaction(code, name, (*keywords, name.upper())) for code, name, *keywords in rows)


_LOWER_CASE = bytes(range(256)).lower()
_NOT_WORDS = b" \t\n\r*_|\\#\xc2\xa0"  # white space, Markdown's marks, and the bytes of a no-break space


def squeezed(text: str) -> bytes:
    """Text in lower case, without the white space and notation in which converters differ."""
    return text.encode(errors="replace").translate(_LOWER_CASE, _NOT_WORDS)


def signs(listing: str) -> tuple[bytes, ...]:
    """Phrases, between commas and line ends, to be looked for in squeezed text."""
    return tuple(map(squeezed, listed(listing)))
