"""Find records by what a person types: names first, then text."""

from collections.abc import Iterator
from itertools import chain

from warsheet.dataset.selection import faction_names, select_files
from warsheet.model.hits import Hit
from warsheet.names import CORE, id_faction, id_game, id_kind
from warsheet.search.names import NameIndex
from warsheet.search.query import Query, read_query, without_filler
from warsheet.search.snippets import around, opening
from warsheet.search.text import TextIndex
from warsheet.show.library import Library, file_of, owner_of


class Search:
    """The search of a dataset, or of one game or faction in it. Records are read only once names do not suffice."""

    def __init__(self, library: Library, game: str | None = None, faction: str | None = None) -> None:
        self._library = library
        self._factions = faction_names(library.store)
        paths = set(select_files(self._factions, game, faction))
        names = {id_: name for id_, name in library.store.names.items() if file_of(id_) in paths}
        self._names = NameIndex(names, self._factions)
        self._text = TextIndex(library, list(names))

    def hits(self, typed: str, limit: int) -> list[Hit]:
        """The best records for a query, each once."""
        if limit < 1:
            raise ValueError(f"limit must be at least 1, not {limit}")
        query = read_query(typed, self._names.vocabulary, self._text)
        if not query:
            return []
        named = self._names.ranked(typed, query)[:limit]
        hits = {id_: self._hit(id_, opening(self._library[id_])) for id_ in named}
        by_text = self._by_text(query, is_answered=bool(named))
        while len(hits) < limit and (id_ := next(by_text, None)):
            if id_ not in hits:
                hits[id_] = self._hit(id_, around(self._library[id_], without_filler(query)))
        return list(hits.values())

    def _by_text(self, query: Query, is_answered: bool) -> Iterator[str]:
        """Records with only some of the words come in where nothing has them all, as with a question."""
        telling = without_filler(query)
        for id_ in chain(self._text.with_phrase(query), self._text.with_all(telling)):
            is_answered = True
            yield id_
        if not is_answered:
            yield from self._text.with_any(telling)

    def _hit(self, id_: str, snippet: str) -> Hit:
        names = self._library.store.names
        return Hit(
            id=id_,
            name=names[id_],
            kind=id_kind(id_),
            game=id_game(id_),
            faction=None if id_faction(id_) == CORE else self._factions[file_of(id_)],
            owner=names.get(owner_of(self._library[id_]) or ""),
            snippet=snippet,
        )
