"""The index that static/search.js searches. It is a script, as a page opened from disk may not fetch JSON."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from warsheet.dataset.selection import faction_names
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.names import PLURALS, id_game
from warsheet.report.addresses import anchor_of, page_of
from warsheet.search.query import FILLER
from warsheet.show.card import Card
from warsheet.show.layout import version_of
from warsheet.show.library import Library, file_of


class SearchRow(NamedTuple):
    """What a hit shows of a record."""

    name: str
    kind: str
    owner: str
    keywords: str


def search_row(card: Card, record: Json) -> SearchRow:
    keywords = [*(record.get("keywords") or ()), *(record.get("faction_keywords") or ())]
    owner = next((label.text for label in card.labels if label.id), None) or version_of(card.id)
    return SearchRow(card.title, card.kind, owner, ", ".join(keywords))


def search_index(library: Library, rows: Mapping[str, SearchRow]) -> bytes:
    """The records stand in the order of `Store.names`, which `Addresses.positions` counts on."""
    factions = faction_names(library.store)
    numbers = {path: number for number, path in enumerate(dict.fromkeys(map(file_of, library.store.names)))}
    index = {
        "pages": [[page_of(path), factions[path], id_game(path), GAMES[id_game(path)].title] for path in numbers],
        "records": [[numbers[file_of(id_)], anchor_of(id_), *rows[id_]] for id_ in library.store.names],
        "plurals": PLURALS,
        "filler": sorted(FILLER),
    }
    # A string that is parsed as JSON loads faster than the same data as a literal.
    return f"window.warsheetIndex = JSON.parse({json.dumps(json.dumps(index, separators=(',', ':')))});\n".encode()
