"""The few words of a record that are shown with a hit."""

from warsheet.model.base import Json
from warsheet.names import shorten, singular, words
from warsheet.search.query import Query
from warsheet.search.text import searched

_LENGTH = 200
_WORDS_BEFORE = 6
_WINDOW = 24
_COMPARED_LETTERS = 5  # enough to see "regain" in "regaining"


def opening(record: Json) -> str:
    """The start of a record's rules, or the labels of a unit's card; failing both, its background."""
    labels, texts = searched(record)
    text = ", ".join(labels) if "weapons" in record and "abilities" in record else " ".join(texts)
    return shorten(" ".join((text or record["flavour"] or "").split()), _LENGTH)


def around(record: Json, query: Query) -> str:
    """The stretch of a record that has the most of the query's words."""
    wanted = {_start(spelling): place for place, spellings in enumerate(query) for spelling in spellings}
    labels, texts = searched(record)
    most, best = 0, opening(record)
    for text in (*texts, *labels):
        pieces = text.split()
        found = [{wanted[start] for word in words(piece) if (start := _start(word)) in wanted} for piece in pieces]
        for position in (position for position, places in enumerate(found) if places):
            count = len(set().union(*found[position : position + _WINDOW]))
            if count > most:
                first = max(0, position - _WORDS_BEFORE)
                most, best = count, shorten("…" * bool(first) + " ".join(pieces[first:]), _LENGTH)
    return best


def _start(word: str) -> str:
    return singular(word)[:_COMPARED_LETTERS]
