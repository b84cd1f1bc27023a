"""The version of each book that a document prints. It shows which of two documents is newer where a date is lacking."""

import re
from collections.abc import Iterable

from warsheet.games.books import KINDS_IN_ORDER, PART_OF_BOOK, RENAMED_BOOKS
from warsheet.model.claims import BookVersions
from warsheet.model.drafts import BookDraft, DatasheetDraft, Found, WarscrollDraft
from warsheet.names import fold

_VERSION = re.compile(r"\d{1,3}(?:\.\d{1,3}){0,2}")


def book_versions(game: str, found: Iterable[Found]) -> BookVersions:
    """Each book's latest version, with the day on which it came out if that is printed."""
    units = (one.draft for one in found if isinstance(one.draft, DatasheetDraft | WarscrollDraft))
    versions: BookVersions = {}
    for book in {unit.book for unit in units if unit.book}:
        name, version = _place_in_series(game, book)
        if version:
            versions[name] = max(versions.get(name, ((), "")), (version, book.day or ""))
    return versions


def _place_in_series(game: str, book: BookDraft) -> tuple[str, tuple[int, ...]]:
    """The name that all versions of the book share, and numbers by which these sort."""
    name = PART_OF_BOOK.sub("", book.name)
    name = fold(RENAMED_BOOKS.get(name, name))
    version = tuple(map(int, book.version.split("."))) if book.version and _VERSION.fullmatch(book.version) else ()
    for generation, kinds in enumerate(KINDS_IN_ORDER.get(game, ())):
        if book.kind in kinds:
            return name, (generation, *version)
    return f"{name} {book.kind}", version
