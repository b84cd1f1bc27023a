"""What a person typed, as the words to look for."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from warsheet.names import SMALL_WORDS, singular, words
from warsheet.near_names import suggestions
from warsheet.search.text import TextIndex

_QUESTION_WORD_LIST = "are can do does how i is it many me mean much my what whats when where which who why work works"
FILLER = SMALL_WORDS | frozenset(_QUESTION_WORD_LIST.split())
_MOST_WORDS = 32
_LONGEST_WORD = 40
_MOST_RESPELLINGS = 3
_SHORTEST_HALF = 2

Query: TypeAlias = list[tuple[str, ...]]  # for each word in turn, the spellings that may stand for it


def read_query(typed: str, vocabulary: Mapping[str, str], text: TextIndex) -> Query:
    """`vocabulary` has the words of all names by their roots. Only other words need the text to be indexed."""
    query: Query = []
    for word in words(typed)[:_MOST_WORDS]:
        is_settled = singular(word) in vocabulary or is_filler(word) or not word.isalpha() or len(word) > _LONGEST_WORD
        query += [(word,)] if is_settled else _respelt(word, vocabulary, text)
    return query


def _respelt(word: str, vocabulary: Mapping[str, str], text: TextIndex) -> Query:
    """A word as most records write it: "reroll" is "re roll". If none has it, the words that it may be a slip for."""
    counts = {spelling: text.count(spelling) for spelling in (word, *_in_two(word))}
    commonest = max(counts, key=counts.__getitem__)
    if counts[commonest]:
        return [(part,) for part in commonest.split()]
    meant = suggestions(word, [*vocabulary.values(), *text.words()])
    return [tuple(meant[:_MOST_RESPELLINGS]) or (word,)]


def _in_two(word: str) -> Iterator[str]:
    return (f"{word[:place]} {word[place:]}" for place in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF))


def is_filler(word: str) -> bool:
    return word in FILLER


def without_filler(query: Query) -> Query:
    """The words that tell what is wanted: "deep strike" of "how does deep strike work". All, if none does."""
    return [spellings for spellings in query if not is_filler(spellings[0])] or query
