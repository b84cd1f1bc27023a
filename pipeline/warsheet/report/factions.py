"""A faction's page, and what the rest of the site needs to know of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.names import id_game
from warsheet.report.addresses import page_of
from warsheet.report.causes import unreported
from warsheet.report.inputs import Inputs
from warsheet.report.remedies import RecordSources, sources_of
from warsheet.report.search import SearchRow, search_row
from warsheet.report.templating import Templates
from warsheet.show.card import Card
from warsheet.show.library import Library, list_of, owner_of

_TITLES = {
    "units": "Units",
    "rules": "Rules",
    "detachments": "Detachments",
    "formations": "Formations",
    "lores": "Lores",
    "stratagems": "Stratagems",
    "enhancements": "Enhancements",
    "regiments": "Regiments of Renown",
    "faqs": "Questions and errata",
    "fragments": "Text that belongs to no record",
}
_OWNERS = ("detachments", "formations", "lores")


class CardGroup(NamedTuple):
    """The cards of one of a file's lists, each with the cards that stand under it."""

    kind: str
    title: str
    cards: list[tuple[Card, list[Card]]]


class FactionSummary(NamedTuple):
    """A faction's row on the overview."""

    game: str
    name: str
    page: str
    is_army: bool
    counts: dict[str, int]  # of its records, by list
    states: Counter[str]
    forms: Counter[str]  # of its inputs


class FactionPage(NamedTuple):
    summary: FactionSummary
    html: bytes
    search_rows: dict[str, SearchRow]  # by id
    sources: dict[str, RecordSources]  # likewise
    unreported: list[Json]  # diagnostics that its marks call for and the dataset lacks


def faction_page(library: Library, templates: Templates, inputs: Inputs, path: str) -> FactionPage:
    """The page of one of the dataset's files."""
    cards = {id_: library.reviewed_card(id_) for id_ in library.records_in(path)}
    sources = {id_: sources_of(card) for id_, card in cards.items()}
    content, game = library.file(path), id_game(path)
    faction = content["faction"] or {}
    files = {place.source for own in sources.values() for place in own.places}
    summary = FactionSummary(
        game,
        library.faction_name(path),
        page_of(path),
        faction.get("army") is not False,
        {kind: len(content[kind]) for kind in _TITLES if content.get(kind)},
        Counter(card.state for card in cards.values()),
        inputs.forms_of_faction(game, faction.get("id"), files),
    )
    groups = list(_groups(library, cards))
    html = templates.render("faction.html", summary.page, faction=summary, game=GAMES[game], groups=groups)
    rows = {id_: search_row(card, library[id_]) for id_, card in cards.items()}
    lacking = [finding for card in cards.values() for finding in unreported(card, library.findings_of(card.id))]
    return FactionPage(summary, html, rows, sources, lacking)


def _groups(library: Library, cards: dict[str, Card]) -> Iterator[CardGroup]:
    under: dict[str, list[Card]] = {}
    loose: dict[str, list[Card]] = {}
    for id_, card in cards.items():
        owner = owner_of(library[id_])
        if owner and owner in cards and list_of(id_) not in _OWNERS:
            under.setdefault(owner, []).append(card)
        else:
            loose.setdefault(list_of(id_), []).append(card)
    for kind, title in _TITLES.items():
        if kind in loose:
            yield CardGroup(kind, title, [(card, under.get(card.id, [])) for card in _alphabetical(loose[kind])])


def _alphabetical(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: ((card.name or "").casefold(), card.subject, card.id))
