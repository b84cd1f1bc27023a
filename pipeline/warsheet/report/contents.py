"""How the site groups things: cards on a faction's page, factions by game, diagnostics by cause."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from warsheet.dataset.store import records_of
from warsheet.diagnostics import CAUSES, SEVERITIES, Cause, remedy_for
from warsheet.games import GAMES
from warsheet.games.game import Game
from warsheet.model.base import Json
from warsheet.model.files import InputEntry
from warsheet.report.addresses import page_of
from warsheet.show.card import Card
from warsheet.show.library import Library, owner_of

_CHAPTERS = {
    "units": "Units",
    "rules": "Rules",
    "detachments": "Detachments",
    "formations": "Formations",
    "lores": "Lores",
    "stratagems": "Stratagems",
    "enhancements": "Enhancements",
    "regiments": "Regiments of Renown",
    "fragments": "Text that lost its name",
}
_OWNERS = ("detachments", "formations", "lores")


class CardGroup(NamedTuple):
    """The cards of one list, each with the cards that stand under it."""

    kind: str
    title: str
    cards: list[tuple[Card, list[Card]]]


class FactionPage(NamedTuple):
    game: Game
    name: str
    page: str
    cards: dict[str, Card]
    chapters: list[CardGroup]
    counts: dict[str, int]
    states: Counter[str]
    forms: Counter[str]
    is_army: bool


class GameSummary(NamedTuple):
    game: Game
    factions: list[FactionPage]
    forms: Counter[str]


class CauseGroup(NamedTuple):
    code: str
    cause: Cause
    page: str
    findings: list[Json]
    by_remedy: dict[str, list[Json]]


def faction_of(library: Library, path: str) -> FactionPage:
    content = library.file(path)
    game = GAMES[content["game"]]
    cards = {record["id"]: library.reviewed_card(record["id"]) for _, record in records_of(content)}
    owners = {record["id"] for kind, record in records_of(content) if kind in _OWNERS}
    under: dict[str, list[Card]] = {}
    loose: dict[str, list[Card]] = {}
    for kind, record in records_of(content):
        owner = owner_of(record)
        if owner and owner in owners and kind not in _OWNERS:
            under.setdefault(owner, []).append(cards[record["id"]])
        else:
            loose.setdefault(kind, []).append(cards[record["id"]])
    chapters = [
        CardGroup(kind, title, [(card, under.get(card.id, [])) for card in sorted(loose[kind], key=_alphabetical)])
        for kind, title in _CHAPTERS.items()
        if kind in loose
    ]
    counts = {kind: len(content[kind]) for kind in _CHAPTERS if content.get(kind)}
    states: Counter[str] = Counter(card.state for card in cards.values())
    inputs = [entry for entry in library.store.manifest.inputs if entry.game == game.id]
    forms = _forms(inputs, content["faction"] and content["faction"]["id"], cards.values())
    is_army = (content["faction"] or {}).get("army") is not False
    return FactionPage(game, library.faction_name(path), page_of(path), cards, chapters, counts, states, forms, is_army)


def _alphabetical(card: Card) -> tuple[str, str]:
    return (card.name or "").casefold(), card.id


def _forms(inputs: list[InputEntry], faction: str | None, cards: Iterable[Card]) -> Counter[str]:
    """How many of a game's inputs are this faction's own or gave its cards a value, by form."""
    sources = {place.source for card in cards for place, _ in card.sources}
    sources |= {source.rpartition("/")[0] for source in sources}  # provenance names an export's tables
    return Counter(entry.form for entry in inputs if entry.source in sources or (faction and entry.faction == faction))


def by_game(factions: list[FactionPage], inputs: list[InputEntry]) -> list[GameSummary]:
    summaries = (
        GameSummary(
            game,
            sorted((f for f in factions if f.game == game), key=lambda f: (not f.page.endswith("/core.html"), f.name)),
            Counter(entry.form for entry in inputs if entry.game == game.id),
        )
        for game in GAMES.values()
    )
    return [summary for summary in summaries if summary.factions]


def _form_of(source: str | None, forms: Mapping[str, str]) -> str | None:
    """A diagnostic names an input, or one table of an export."""
    return (forms.get(source) or forms.get(source.rpartition("/")[0])) if source else None


def unread(diagnostics: list[Json], inputs: list[InputEntry]) -> list[Json]:
    """The diagnostics of what was refused, and of the files that were passed over."""
    forms = {entry.source: entry.form for entry in inputs}
    return [
        finding
        for finding in diagnostics
        if finding["severity"] == "error" or (finding["code"] == "skipped" and not _form_of(finding["source"], forms))
    ]


def _group(number: int, code: str, findings: list[Json], forms: Mapping[str, str]) -> CauseGroup:
    if code not in CAUSES:  # a later version's
        cause = Cause(findings[0]["severity"], "", "Upgrade warsheet.")
        return CauseGroup(code, cause, f"diagnostics/{number}.html", findings, {cause.remedy: findings})
    by_remedy: dict[str, list[Json]] = {}
    for finding in findings:
        by_remedy.setdefault(remedy_for(code, _form_of(finding["source"], forms)), []).append(finding)
    return CauseGroup(code, CAUSES[code], f"diagnostics/{code}.html", findings, by_remedy)


def by_cause(diagnostics: list[Json], inputs: list[InputEntry]) -> list[CauseGroup]:
    """Worst first, then commonest."""
    forms = {entry.source: entry.form for entry in inputs}
    findings: dict[str, list[Json]] = {}
    for finding in diagnostics:
        findings.setdefault(finding["code"], []).append(finding)
    groups = [_group(number, code, found, forms) for number, (code, found) in enumerate(findings.items())]
    return sorted(groups, key=lambda group: (SEVERITIES.index(group.cause.severity), -len(group.findings), group.code))
