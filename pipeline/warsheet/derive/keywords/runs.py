"""Keywords as rules print them: in runs such as "Orks Infantry Character", with no mark where one ends."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.names import stem

Way: TypeAlias = list[str]  # keywords that a unit has together

_ALTERNATIVE = re.compile(r",? (?:or|and|and/or) |, ")
_SLASH = re.compile(r" ?/ ?")
_LONGEST_KEYWORD = 8  # words


class Ways(NamedTuple):
    ways: list[Way]
    sure: bool


class Keywords:
    """The known keywords, by which a run is cut."""

    def __init__(self, more: Iterable[str] = ()) -> None:
        keywords = (*more, *SHARED_KEYWORDS, *FACTION_KEYWORDS)
        self.known = {stem(keyword): keyword.upper() for keyword in keywords}
        self.exact = {keyword.upper() for keyword in keywords}

    def split(self, run: str) -> tuple[Way, bool]:
        """The keywords of a run, and whether that is sure. Unknown words next to each other count as one keyword.

        One that no unit has may be gained in battle, as ENTRENCHED is, so a test cannot settle it alone.
        """
        words = run.upper().split()
        keywords: list[str] = []
        unknown: list[str] = []
        sure = True
        while words:
            sizes = range(min(len(words), _LONGEST_KEYWORD), 0, -1)
            size = next((size for size in sizes if stem(" ".join(words[:size])) in self.known), 0)
            if size:
                phrase = " ".join(words[:size])
                keywords += [" ".join(unknown)] * bool(unknown)
                keywords.append(phrase if phrase in self.exact else self.known[stem(phrase)])
                unknown = []
            else:
                unknown.append(words[0])
                sure = False
            del words[: size or 1]
        return keywords + [" ".join(unknown)] * bool(unknown), sure

    def alternatives(self, run: str) -> Ways:
        """Each way to fit "Orks Walker or Grots Vehicle"."""
        parts = [run] if stem(run) in self.known else _ALTERNATIVE.split(run)
        read = [self._slashed(part) for part in parts]
        return Ways([way for part in read for way in part.ways], all(part.sure for part in read))

    def _slashed(self, run: str) -> Ways:
        """A slash parts only the keywords beside it: "Orks Infantry/Mounted", "Big Mek/Warboss Infantry"."""
        split = [self.split(part) for part in _SLASH.split(run) if part.strip()]
        ways, sure = [way for way, _ in split], all(sure for _, sure in split)
        if len(ways) < 2 or len({way[0] for way in ways}) == 1:  # "Orks Infantry/Orks Mounted" is spelt out
            return Ways(ways or [[]], sure)
        (*before, first), *middle, (last, *after) = ways
        shared = [[*before, *own, *after] for own in ([first], *middle, [last])]
        # Words on both sides could belong to each way, or to their own alone.
        return Ways(shared, sure and not (before and after))
