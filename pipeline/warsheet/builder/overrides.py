"""What is known of a document from outside it overrules what was guessed: first its address, then the user's word."""

from collections.abc import Iterator

from warsheet.extract.extraction import Extraction
from warsheet.extract.text.naming import GUESSES
from warsheet.games import known_faction, unit_address
from warsheet.games.chapters import COLLATED_PAGES
from warsheet.model.drafts import DatasheetDraft, UnitDraft, WarscrollDraft
from warsheet.names import faction_slug, tidy, title_case
from warsheet.read.address import Address, spelt
from warsheet.read.settings import Hints


def _units(extraction: Extraction) -> dict[int, UnitDraft]:
    drafts = enumerate(found.draft for found in extraction.found)
    return {position: draft for position, draft in drafts if isinstance(draft, DatasheetDraft | WarscrollDraft)}


def _set_faction(extraction: Extraction, name: str) -> None:
    extraction.faction = name
    extraction.found = [found._replace(faction=None) for found in extraction.found]


def _set_unit(extraction: Extraction, position: int, draft: UnitDraft, guessed: bool = False) -> None:
    extraction.found[position] = extraction.found[position]._replace(draft=draft, guessed=guessed)


def _drop_guesses(extraction: Extraction) -> None:
    """The notes on a guessed name or faction. What was inferred of a weapon or a rule's text still holds."""
    extraction.findings = [finding for finding in extraction.findings if not finding.message.startswith(GUESSES)]


def apply_address(address: Address, extraction: Extraction) -> None:
    if not address.faction:
        return
    printed = extraction.faction if faction_slug(extraction.faction or "") == address.faction.lower() else None
    _set_faction(extraction, known_faction(address.faction) or printed or title_case(address.faction.replace("-", " ")))
    units = _units(extraction)
    if address.page and address.page not in COLLATED_PAGES and len(units) == 1:
        ((position, draft),) = units.items()
        if address.is_numbered and not draft.url:  # nothing else tells it from its namesake
            draft = draft._replace(url=unit_address(extraction.game, extraction.faction, address.page))
        if not draft.name or extraction.found[position].guessed:
            draft = draft._replace(name=next(filter(address.names, _names_on(draft)), None) or spelt(address.page))
        _set_unit(extraction, position, draft)
    if not any(found.guessed for found in extraction.found):
        _drop_guesses(extraction)


def _names_on(draft: UnitDraft) -> Iterator[str]:
    """The card's name and keywords, which may still have the accents and commas that an address has lost."""
    if draft.name:
        yield draft.name
    if isinstance(draft, DatasheetDraft):
        yield from (title_case(keyword) for line in draft.keywords or () for keyword in line.keywords)


def apply_hints(hints: Hints, extraction: Extraction) -> None:
    if hints.faction:
        _set_faction(extraction, known_faction(hints.faction) or tidy(hints.faction))
    units = _units(extraction) if hints.name else {}
    if hints.name and len(units) == 1:
        ((position, draft),) = units.items()
        _set_unit(extraction, position, draft._replace(name=tidy(hints.name)))
        _drop_guesses(extraction)
    elif hints.name:
        extraction.report("unused-setting", f"sources.toml gives one name, but the file holds {len(units)} units")
