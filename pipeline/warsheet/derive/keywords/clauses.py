"""The logic of keyword tests. A list of clauses holds if any one of them does."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from warsheet.derive.keywords.runs import Way
from warsheet.model.base import KeywordClause, KeywordTest, Status
from warsheet.names import HOLE, excerpt, stem

_MOST_CLAUSES = 48  # each "and" multiplies them


def clause(all_of: Iterable[str] = (), any_of: Iterable[str] = (), none_of: Iterable[str] = ()) -> KeywordClause:
    return _clause(tuple(all_of), tuple(any_of), tuple(none_of))


@lru_cache(maxsize=4096)
def _clause(all_of: tuple[str, ...], any_of: tuple[str, ...], none_of: tuple[str, ...]) -> KeywordClause:
    return KeywordClause(all_of=_distinct(all_of), any_of=_distinct(any_of), none_of=_distinct(none_of))


def _distinct(keywords: Iterable[str]) -> list[str]:
    return list({stem(keyword): keyword for keyword in keywords}.values())


@dataclass(frozen=True)
class Units:
    """The units that some words describe. `lacks` says what the words have that the clauses do not, if anything."""

    clauses: tuple[KeywordClause, ...]
    lacks: str | None = None

    def __or__(self, other: "Units") -> "Units":
        if not self.clauses:
            return other.in_doubt(self.lacks)
        return _limited((*self.clauses, *other.clauses)).in_doubt(self.lacks or other.lacks)

    def __and__(self, other: "Units") -> "Units":
        if other.clauses == EVERY_UNIT.clauses:  # by far the commonest case: nothing is excluded
            return self.in_doubt(other.lacks)
        pairs = product(self.clauses, other.clauses)
        return _limited(joint for pair in pairs for joint in _both(*pair)).in_doubt(self.lacks or other.lacks)

    def in_doubt(self, lacks: str | None) -> "Units":
        """The same units, with this reason for doubt if there is one and they have none yet."""
        return Units(self.clauses, lacks) if lacks and not self.lacks else self

    def test(self, lossy: bool) -> KeywordTest | None:
        if not self.clauses:
            return None
        status: Status = "partial" if self.lacks else "parsed"
        return KeywordTest(clauses=list(self.clauses), status=status, lossy=lossy, lacks=self.lacks)


EVERY_UNIT = Units((clause(),))
NO_UNIT = Units(())


def unread(words: str | None) -> str | None:
    """The reason for doubt where these words may limit a test in a way that keywords cannot. None for no words."""
    return f"keywords do not express {excerpt(words)}" if words else None


def lost_words(*texts: str | None) -> str | None:
    """The reason for doubt where one of these texts has a hole."""
    return "its text lost words" if any(HOLE in text for text in texts if text) else None


def having(ways: list[Way]) -> Units:
    """The units that have all the keywords of any one way."""
    common = [keyword for keyword in ways[0] if all(keyword in way for way in ways)]
    rests = [[keyword for keyword in way if keyword not in common] for way in ways]
    if all(len(rest) == 1 for rest in rests):
        return Units((clause(common, [rest[0] for rest in rests]),))
    return _limited(map(clause, ways))


def lacking(ways: list[Way]) -> Units:
    """The units that lack at least one keyword of each way."""
    units = EVERY_UNIT
    for way in filter(None, ways):
        units &= Units(tuple(clause(none_of=[keyword]) for keyword in way))
    return units


def _both(one: KeywordClause, other: KeywordClause) -> list[KeywordClause]:
    """The clauses for units that pass both. A clause has room for one `any_of`, so a second is spelt out."""
    picks = [[keyword] for keyword in other.any_of] if one.any_of and set(one.any_of) != set(other.any_of) else []
    joint = (
        _simplified(one.all_of + other.all_of + pick, one.any_of or other.any_of, one.none_of + other.none_of)
        for pick in picks or [[]]
    )
    return [found for found in joint if found]


def _simplified(all_of: list[str], any_of: list[str], none_of: list[str]) -> KeywordClause | None:
    """A clause without the keywords that its other lists settle. None if no unit could pass it."""
    needed, barred = set(map(stem, all_of)), set(map(stem, none_of))
    choices = [keyword for keyword in any_of if stem(keyword) not in barred]
    if needed & barred or (any_of and not choices):
        return None
    return clause(all_of, choices if needed.isdisjoint(map(stem, choices)) else (), none_of)


def _limited(clauses: Iterable[KeywordClause]) -> Units:
    first = list(islice(clauses, _MOST_CLAUSES + 1))
    kept = (one for position, one in enumerate(first[:_MOST_CLAUSES]) if one not in first[:position])
    return Units(tuple(kept), "it has too many alternatives" if len(first) > _MOST_CLAUSES else None)
