"""Keywords as rules print them: in runs such as "Orks Infantry Character", with no mark where one ends."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeAlias

from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.names import fold, stem
from warsheet.near_names import is_slip, only

Way: TypeAlias = list[str]  # keywords that a unit has together

_ALTERNATIVE = re.compile(r",? (?:or|and|and/or) |, ")
_SLASH = re.compile(r" ?/ ?")
_LONGEST_KEYWORD = 8  # words


class Ways(NamedTuple):
    """The ways to fit some words, and the reason for doubt if there is one."""

    ways: list[Way]
    lacks: str | None


class Keywords:
    """The known keywords, by which a run is cut."""

    def __init__(self, more: Iterable[str] = ()) -> None:
        keywords = (*more, *SHARED_KEYWORDS, *FACTION_KEYWORDS)
        self.known = {stem(keyword): keyword.upper() for keyword in keywords}
        self.exact = {keyword.upper() for keyword in keywords}

    def split(self, run: str) -> tuple[Way, str | None]:
        """The keywords of a run, and the reason for doubt. Unknown words next to each other count as one keyword.

        One that no unit has may be gained in battle, as ENTRENCHED is, so a test cannot settle it alone.
        """
        found = self._longest_known(run.upper().split())
        keywords: list[str] = []
        lacks = None
        for is_known, group in groupby(found, key=lambda words: stem(words) in self.known):
            if is_known:
                keywords += (words if words in self.exact else self.known[stem(words)] for words in group)
            elif meant := self._misprinted(unknown := " ".join(group)):
                keywords.append(meant)
            else:
                keywords.append(unknown)
                lacks = f"no unit is known to have the keyword {unknown}"
        return keywords, lacks

    def _longest_known(self, words: list[str]) -> Iterator[str]:
        """At each place the longest known keyword, or else one word."""
        while words:
            sizes = range(min(len(words), _LONGEST_KEYWORD), 1, -1)
            size = next((size for size in sizes if stem(" ".join(words[:size])) in self.known), 1)
            yield " ".join(words[:size])
            words = words[size:]

    def _misprinted(self, unknown: str) -> str | None:
        """The one keyword that differs from this in a single letter: INQUISTOR."""
        written = fold(unknown)
        return only(keyword for folded, keyword in self._by_initial[written[:1]] if is_slip(written, folded))

    @cached_property
    def _by_initial(self) -> dict[str, list[tuple[str, str]]]:
        listed = defaultdict(list)
        for keyword in self.known.values():
            listed[fold(keyword)[:1]].append((fold(keyword), keyword))
        return listed

    def alternatives(self, run: str) -> Ways:
        """Each way to fit "Orks Walker or Grots Vehicle"."""
        parts = [run] if stem(run) in self.known else _ALTERNATIVE.split(run)
        read = [self._slashed(part) for part in parts]
        return Ways([way for part in read for way in part.ways], _first(part.lacks for part in read))

    def _slashed(self, run: str) -> Ways:
        """A slash parts only the keywords beside it: "Orks Infantry/Mounted", "Big Mek/Warboss Infantry"."""
        split = [self.split(part) for part in _SLASH.split(run) if part.strip()]
        ways, lacks = [way for way, _ in split], _first(lacks for _, lacks in split)
        if len(ways) < 2 or len({way[0] for way in ways}) == 1:  # "Orks Infantry/Orks Mounted" is spelt out
            return Ways(ways or [[]], lacks)
        (*before, first), *middle, (last, *after) = ways
        shared = [[*before, *own, *after] for own in ([first], *middle, [last])]
        if before and after:  # words on both sides could belong to each way, or to their own alone
            lacks = lacks or f"{run.upper()} can be read in two ways"
        return Ways(shared, lacks)


NO_KEYWORDS = Keywords()  # but those that every dataset has


def _first(reasons: Iterable[str | None]) -> str | None:
    return next(filter(None, reasons), None)
