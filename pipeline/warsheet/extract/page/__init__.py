"""Drafts from a saved HTML page, or a fragment of one."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable

from warsheet.diagnostics import Refusal
from warsheet.extract.extraction import Extraction
from warsheet.extract.interpret.battletome import interpret_battletome
from warsheet.extract.interpret.core_rules import interpret_core_rules
from warsheet.extract.interpret.faction import interpret_faction_page
from warsheet.extract.interpret.tooltips import keep_tooltips
from warsheet.extract.listed import join_listed
from warsheet.extract.outline import Box, OutlinePlace, Results
from warsheet.extract.page.datasheet import read_datasheet
from warsheet.extract.page.faqs import faqs_in, faqs_of_cards, faqs_of_tooltips
from warsheet.extract.page.masthead import Masthead, faction_by_markup, linked_page, page_title, read_masthead
from warsheet.extract.page.outline import core_outline, faction_outline
from warsheet.extract.page.slices import Slice, Slices, slice_page
from warsheet.extract.page.tooltips import read_tooltip
from warsheet.extract.page.warscroll import read_warscroll
from warsheet.games import faction_by_keywords, unit_address
from warsheet.games.chapters import COLLATED_PAGES
from warsheet.games.game import Game
from warsheet.games.wh40k.chapters import PARTS
from warsheet.model.drafts import DatasheetDraft, Found, WarscrollDraft

_FACTION_PAGES = {"wh40k": interpret_faction_page, "aos": interpret_battletome}


def unsupported(html: str) -> Refusal:
    title = page_title(html)
    what = f"“{title}” holds" if title else "it holds"
    return Refusal(
        "unsupported-page", f"is not a supported page: {what} no datasheet, warscroll, faction or core rules"
    )


def extract_page(html: str, game: Game, file_stem: str = "") -> Extraction:
    masthead = read_masthead(html)
    if masthead.address.rules and not masthead.is_core_rules:
        raise unsupported(html)
    slices = slice_page(html)
    extraction = Extraction(game, None if masthead.is_core_rules else masthead.faction)
    if masthead.is_core_rules:
        body = slices.body()
        extraction.found += faqs_in(body, is_core=True)
        interpret_core_rules(core_outline(body), Results(extraction))
        _add_tooltips(slices.tooltips, extraction, on_long_page=True)
    elif slices.cards and (masthead.unit or not slices.has_sections):
        page = _own_page(slices, masthead, file_stem)
        if extraction.faction:
            _read_cards(slices.cards, slices.tooltips, extraction, page)
        else:
            _read_fragments(slices, extraction, page)
    elif slices.lost_its_card and (masthead.unit or not masthead.title):
        raise Refusal("unsupported-page", "stops in the middle of its card; save the page again")
    else:
        body = slices.body()
        faqs, chapters = faqs_in(body, is_core=False), faction_outline(body, extraction)
        if any(chapter.boxes or chapter.key in PARTS for chapter in chapters):
            _FACTION_PAGES[game.family](chapters, Results(extraction))
        if not extraction.found:
            raise unsupported(html)
        extraction.found += faqs
        extraction.faction = extraction.faction or masthead.title or faction_by_markup(html, game)
        _add_tooltips(slices.tooltips, extraction, on_long_page=True)
    if slices.cut_off:
        extraction.report("cut-off", "the page stops before its end, so its last part is incomplete or left out")
    return extraction


def _own_page(slices: Slices, masthead: Masthead, file_stem: str) -> str | None:
    """The last part of the address, where the page is one unit's own."""
    if len(slices.cards) > 1:
        return None
    page = masthead.address.unit if masthead.address.faction else linked_page(slices.html, masthead.unit, file_stem)
    return None if page in COLLATED_PAGES else page


def _read_fragments(slices: Slices, extraction: Extraction, page: str | None) -> None:
    """Cards without a page around them can be of several factions. A tooltip goes with the card before it."""
    factions = [faction_by_markup(card.html, extraction.game) for card in slices.cards]
    starts = [card.start for card in slices.cards]
    groups: dict[str | None, tuple[list[Slice], list[Slice]]] = defaultdict(lambda: ([], []))
    for card, faction in zip(slices.cards, factions, strict=True):
        groups[faction][0].append(card)
    for tooltip in slices.tooltips:
        groups[factions[max(bisect(starts, tooltip.start) - 1, 0)]][1].append(tooltip)
    for faction, (cards, tooltips) in groups.items():
        own = Extraction(extraction.game, faction, findings=extraction.findings)
        _read_cards(cards, tooltips, own, page)
        extraction.faction = extraction.faction or faction or _faction_by_keywords(own.found)
        extraction.found += (_with_faction(found, faction) for found in own.found)


def _with_faction(found: Found, faction: str | None) -> Found:
    return found._replace(faction=faction or _faction_by_keywords([found]))


def _faction_by_keywords(found: list[Found]) -> str | None:
    units = (entry.draft for entry in found if isinstance(entry.draft, DatasheetDraft | WarscrollDraft))
    return next((faction_by_keywords(unit.faction_keywords or ()) for unit in units), None)


def _read_cards(cards: list[Slice], tooltips: list[Slice], extraction: Extraction, page: str | None) -> None:
    _add_tooltips(tooltips, extraction, on_long_page=False)
    addressed = ((card, unit_address(extraction.game, extraction.faction, page or card.anchor)) for card in cards)
    _CARDS[extraction.game.family](addressed, extraction)
    extraction.found += faqs_of_cards(cards)


def _read_datasheets(cards: Iterable[tuple[Slice, str | None]], extraction: Extraction) -> None:
    read = [read_datasheet(part, url, extraction) for part, url in cards]
    join_listed(read, extraction, complete=True)


def _read_warscrolls(cards: Iterable[tuple[Slice, str | None]], extraction: Extraction) -> None:
    for part, url in cards:
        extraction.found.append(read_warscroll(part.element(), part.line, url, extraction))


_CARDS = {"wh40k": _read_datasheets, "aos": _read_warscrolls}


def _add_tooltips(tooltips: list[Slice], extraction: Extraction, on_long_page: bool) -> None:
    rules: list[Box] = []
    for part in tooltips:
        drafts, unknown = read_tooltip(part.html, extraction.game)
        rules += (Box(draft, OutlinePlace(part.line)) for draft in drafts)
        if unknown and not on_long_page:
            extraction.report("not-understood", f"a tooltip is not understood: {unknown}", part.line)
    keep_tooltips(rules, Results(extraction), on_long_page)
    extraction.found += faqs_of_tooltips(tooltips)
