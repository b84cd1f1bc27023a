"""Rank records by their names, which needs none of the records themselves."""

from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from warsheet.names import CORE, id_faction, singular, words
from warsheet.near_names import is_slip
from warsheet.search.query import Query, is_filler, without_filler
from warsheet.show.library import file_of


class _Match(IntEnum):
    """How a name answers a query, best first."""

    SAME = auto()
    SAME_BUT_FOR_PLURALS = auto()
    SAME_BUT_FOR_A_SLIP = auto()  # only if a word of the query is in no name
    HOLDS_THE_QUERY = auto()  # Intercessor Squad, for "intercessors"
    WITH_ITS_PLACE = auto()  # each stratagem of the Gladius Task Force, for "gladius stratagems"
    MOST_OF_THE_QUERY = auto()  # Feel No Pain, for "feel no pain 5+"


class _Name(NamedTuple):
    words: list[str]
    roots: list[str]  # its words, whatever their number
    place: frozenset[str]  # likewise, of its game, faction, kind and owner


def precedence(id_: str) -> tuple[bool, int, str]:
    """The order of namesakes: core records first, then those of no chapter, mode or owner, which have shorter ids."""
    return id_faction(id_) != CORE, id_.count("/"), id_


class NameIndex:
    """The names of a dataset's records, and where each record stands."""

    def __init__(self, names: Mapping[str, str | None], factions: Mapping[str, str]) -> None:
        """`names` is by id, and `factions` by the path of the faction's file."""
        self._names: dict[str, _Name] = {}
        self._by_root: dict[str, list[str]] = defaultdict(list)  # a whole name counts as one more root
        self._by_place: dict[frozenset[str], list[str]] = defaultdict(list)
        self.vocabulary: dict[str, str] = {}  # one word for each root
        places: dict[str, frozenset[str]] = {}
        for id_, name in names.items():
            above, own = id_.rpartition("/")[0], words(name or "")
            if above not in places:
                places[above] = frozenset(self._roots(words(f"{above} {factions[file_of(id_)]}")))
            roots = self._roots(own)
            self._names[id_] = _Name(own, roots, places[above])
            self._by_place[places[above]].append(id_)
            for key in (*roots, "".join(roots), "".join(own)):
                self._by_root[key].append(id_)

    def _roots(self, spelt: list[str]) -> list[str]:
        """The roots of these words, which join the vocabulary."""
        roots = list(map(singular, spelt))
        self.vocabulary.update(zip(roots, spelt, strict=True))
        return roots

    def ranked(self, typed: str, query: Query) -> list[str]:
        """The ids of the records whose names answer the query, best first."""
        as_typed = words(typed)
        spelt, stem = "".join(as_typed), "".join(map(singular, as_typed))
        wanted = [set(map(singular, spellings)) for spellings in without_filler(query)]
        is_doubtful = any(singular(word) not in self.vocabulary for word in as_typed)
        slips = {key for key in self._by_root if is_slip(key, spelt)} if is_doubtful else set()
        candidates = {id_ for key in slips.union({spelt, stem}, *wanted) for id_ in self._by_root.get(key, ())}
        for place, ids in self._by_place.items():
            if not any(map(place.isdisjoint, wanted)):
                candidates.update(ids)
        order = {}
        for id_ in candidates:
            name = self._names[id_]
            lacking = [roots for roots in wanted if roots.isdisjoint(name.roots)]
            if match := _whole_match(name, spelt, stem, slips) or _match_by_words(name, wanted, lacking):
                order[id_] = match, len(lacking), len(name.words), precedence(id_)
        return sorted(order, key=order.__getitem__)


def _whole_match(name: _Name, spelt: str, stem: str, slips: set[str]) -> _Match | None:
    own = "".join(name.words)
    if own == spelt:
        return _Match.SAME
    if "".join(name.roots) == stem:
        return _Match.SAME_BUT_FOR_PLURALS
    return _Match.SAME_BUT_FOR_A_SLIP if own in slips else None


def _match_by_words(name: _Name, wanted: list[set[str]], lacking: list[set[str]]) -> _Match | None:
    """`wanted` has the roots that may stand for each word of the query, and `lacking` those not in the name."""
    if not lacking:
        return _Match.HOLDS_THE_QUERY
    if not any(map(name.place.isdisjoint, lacking)):
        return _Match.WITH_ITS_PLACE
    if 2 * len(lacking) < len(wanted):
        asked = set().union(*wanted)
        if all(singular(word) in asked or is_filler(word) for word in name.words):
            return _Match.MOST_OF_THE_QUERY
    return None
