"""Rank records by their words, with SQLite's FTS5."""

import sqlite3
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from threading import Lock
from typing import NamedTuple

from warsheet.model.base import Json
from warsheet.search.passages import passages_of
from warsheet.show.library import Library

TOKENIZER = "porter unicode61 remove_diacritics 2"
_SCHEMA = f"""
CREATE VIRTUAL TABLE records USING fts5(name, labels, text, place, content = '', tokenize = '{TOKENIZER}');
CREATE VIRTUAL TABLE words USING fts5vocab(records, row);
"""
_BEST_FIRST = "SELECT rowid FROM records WHERE records MATCH ? ORDER BY bm25(records, 8, 4, 1, 2), rowid"
_MOST_PHRASES = 9


class Searched(NamedTuple):
    """What is searched of a record, besides its name."""

    labels: list[str]  # the names on a unit's card: keywords, abilities, weapons and their abilities
    texts: list[str]


def searched(record: Json) -> Searched:
    labels = [*(record.get("keywords") or ()), *(record.get("faction_keywords") or ())]
    labels += (ability["name"] for ability in record.get("abilities") or () if ability["name"])
    for weapon in record.get("weapons") or ():
        labels.append(weapon["name"])
        labels += (ability["text"] for profile in weapon["profiles"] for ability in profile["abilities"])
    texts = [
        passage.text if passage.id == record["id"] or not passage.name else f"{passage.name}: {passage.text}"
        for passage in passages_of(record)
        if passage.text
    ]
    return Searched(list(dict.fromkeys(labels)), texts)


class TextIndex:
    """An index in memory, made when it is first asked. The words that it is given are letters and digits only."""

    def __init__(self, library: Library, ids: Sequence[str]) -> None:
        self._library, self._ids = library, ids
        self._lock = Lock()  # a bot's threads share one dataset

    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.executescript(_SCHEMA)
        rows = ((number, *_columns(self._library[id_])) for number, id_ in enumerate(self._ids))
        with database:
            database.executemany("INSERT INTO records (rowid, name, labels, text, place) VALUES (?, ?, ?, ?, ?)", rows)
        return database

    def _rows(self, statement: str, *values: str) -> list[tuple[int | str]]:
        with self._lock:
            return self._database.execute(statement, values).fetchall()

    def count(self, phrase: str) -> int:
        """How many records have a word or phrase."""
        return int(self._rows("SELECT count(*) FROM records WHERE records MATCH ?", f'"{phrase}"')[0][0])

    def words(self) -> list[str]:
        """Every word, as its stem."""
        return [str(word) for (word,) in self._rows("SELECT term FROM words")]

    def with_phrase(self, query: Sequence[Sequence[str]]) -> Iterator[str]:
        """The ids of the records that have the words in a row: first as a label, then anywhere."""
        phrase = _either([" ".join(spelt) for spelt in islice(product(*query), _MOST_PHRASES)])
        yield from self._matching(f"labels: {phrase}")
        yield from self._matching(phrase)

    def with_all(self, query: Sequence[Sequence[str]]) -> Iterator[str]:
        yield from self._matching(" AND ".join(map(_either, query)))

    def with_any(self, query: Sequence[Sequence[str]]) -> Iterator[str]:
        yield from self._matching(" OR ".join(map(_either, query)))

    def _matching(self, expression: str) -> list[str]:
        return [self._ids[int(number)] for (number,) in self._rows(_BEST_FIRST, expression)]


def _either(phrases: Sequence[str]) -> str:
    return "(" + " OR ".join(f'"{phrase}"' for phrase in phrases) + ")"


def _columns(record: Json) -> list[str]:
    """Without apostrophes, as a query's words have none: FTS5 would read "T’au" as two words."""
    labels, texts = searched(record)
    columns = (record["name"] or "", "\n".join(labels), "\n".join(texts), record["id"].rpartition("/")[0])
    return [column.replace("’", "") for column in columns]
