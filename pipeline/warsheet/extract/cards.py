"""Collect a card's parts, and remember where each stood."""

import re
from typing import Any, Generic, TypeVar

from warsheet.games.site import BOOK
from warsheet.model.drafts import BookDraft, DatasheetDraft, Found, Places, WarscrollDraft

CardDraft = TypeVar("CardDraft", DatasheetDraft, WarscrollDraft)

_LIST_SEPARATOR = re.compile(r"[,;](?![^(]{0,40}\))")
_BASE = re.compile(r"\([⌀Ø?]? ?([^()]{2,60})\)")


class CardBuilder(Generic[CardDraft]):
    def __init__(self, draft: CardDraft, line: int, table: str = "") -> None:
        self.draft: CardDraft = draft
        self.line = line
        self.table = table
        self.places: dict[str, tuple[str, int]] = {}  # where each field starts: the export's table, and the line
        self.further_places: Places = ()  # where one goes on, as the weapons do in a second table

    def put(self, line: int, table: str = "", **fields: Any) -> None:
        values = list(self.draft)  # several times quicker than `_replace`, for so many fields
        for name, value in fields.items():
            values[self.draft._fields.index(name)] = value
            self.places.setdefault(name, (table, line))
        self.draft = type(self.draft)._make(values)

    def extend(self, line: int, table: str = "", **fields: tuple[Any, ...]) -> None:
        self.put(line, table, **{name: (getattr(self.draft, name) or ()) + more for name, more in fields.items()})

    def none_if_absent(self, *names: str) -> None:
        """Turn unknown parts into "none", for a source that would show them if the card had them."""
        empty: dict[str, Any] = {name: () for name in names if getattr(self.draft, name) is None}
        self.draft = self.draft._replace(**empty)

    def found(self, faction: str | None = None, guessed: bool = False) -> Found:
        places = tuple((name, table, line) for name, (table, line) in self.places.items())
        return Found(self.draft, self.line, places + self.further_places, self.table, faction, guessed)


def split_list(text: str) -> tuple[str, ...]:
    """The entries between commas or semicolons; those inside brackets do not count."""
    return tuple(entry for part in _LIST_SEPARATOR.split(text) if (entry := part.strip()))


def base_size(text: str) -> str | None:
    """The size in "(⌀32mm)"."""
    found = _BASE.fullmatch(text)
    return found[1] if found else None


def book(text: str) -> BookDraft | None:
    """The book that a logo's title names: "Codex. Orks (10th edition, version 1.2)"."""
    found = BOOK.fullmatch(text)
    return BookDraft(found[2], found[1], found[3]) if found else None


def is_legends(source: BookDraft) -> bool:
    return "Legends" in source.name
