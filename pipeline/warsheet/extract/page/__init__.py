"""Drafts from a saved HTML page, or a fragment of one."""

import re
from collections import Counter
from collections.abc import Iterable

from warsheet.diagnostics import Refusal
from warsheet.extract.extraction import Extraction
from warsheet.extract.listed import join_listed
from warsheet.extract.markup import parse, words_of
from warsheet.extract.page.battletome import read_battletome
from warsheet.extract.page.core import read_core_rules
from warsheet.extract.page.datasheet import read_datasheet
from warsheet.extract.page.faction import read_faction_page
from warsheet.extract.page.slices import Piece, Slices, slice_page
from warsheet.extract.page.tooltips import read_tooltip
from warsheet.extract.page.warscroll import read_warscroll
from warsheet.games import faction_by_code, faction_by_keywords, known_faction, unit_address
from warsheet.games.game import Game
from warsheet.games.wh40k.naming import type_line_parts
from warsheet.games.wh40k.vocabulary import CORE_SCOPES
from warsheet.model.drafts import DatasheetDraft, Draft, LooseAbilityDraft, RuleDraft, StratagemDraft, WarscrollDraft
from warsheet.names import fold, title_case
from warsheet.read.detect import CANONICAL

_TITLE = re.compile(r"<title[^<>]{0,100}>([^<]{1,200})", re.IGNORECASE)
_HEADER = re.compile(r"<h1\b[^<>]{0,200}page_header.{0,1500}?(?=</h1>|<select|\[)", re.DOTALL)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S{1,300})")
_ADDRESS = re.compile(r"/(?:factions/([\w-]+)(?:/([\w-]+)(?:\.html)?)?|the-rules/([\w-]+))/?$")
_COLOUR = re.compile(r"dsColor(?:Ban|Bg|Grad|Fr)(\w{2,4})\b")
_OWN_LINK = re.compile(r"/factions/([\w-]+)/")
_UNIT_LINK = re.compile(r'/factions/[\w-]{1,60}/([\w-]{1,120})"[^<>]{0,200}>([^<>]{1,120})</a>')
_CORE_PAGES = ("corerules", "thecorerules")
_FACTION_PAGES = {"wh40k": read_faction_page, "aos": read_battletome}
_COLLATED = ("datasheets", "warscrolls")


def page_title(html: str) -> str:
    found = _TITLE.search(html, 0, 400_000)
    return words_of(parse(found[1])) if found else ""


def unsupported(html: str) -> Refusal:
    title = page_title(html)
    what = f"“{title}” holds" if title else "it holds"
    return Refusal(
        "unsupported-page", f"is not a supported page: {what} no datasheet, warscroll, faction or core rules"
    )


def extract_page(html: str, game: Game, file_stem: str = "") -> Extraction:
    origin = CANONICAL.search(html, 0, 400_000) or _SAVED_FROM.search(html, 0, 1000)
    address = _ADDRESS.search(origin[1]) if origin else None
    found_header = _HEADER.search(html)
    header = words_of(parse(found_header[0])) if found_header else ""
    is_core = fold((address and address[3]) or header) in _CORE_PAGES
    if address and address[3] and not is_core:
        raise unsupported(html)
    extraction = Extraction(game)
    slices = slice_page(html)
    is_cut = slices.cut_off or ("<html" in html[:2000] and "</html>" not in html[-200_000:])
    if is_cut and not slices.tooltips and (last := max(html.rfind("<h2"), html.rfind("<h3"))) > 0 and not slices.cards:
        slices = slice_page(html[:last])  # the last chapter may stop in the middle of a name or a number
    named, dash, unit = header.partition(" – ")
    if not is_core:
        by_address = address and address[1] and (known_faction(address[1]) or title_case(address[1].replace("-", " ")))
        extraction.faction = known_faction(named) or (named if dash or by_address else None) or by_address or None
    if is_core:
        read_core_rules(slices.body(), extraction)
        _add_tooltips(slices, extraction, only_core=True)
    elif slices.cards and (dash or not slices.has_sections):
        page = address[2] if address else _linked_address(html, unit, file_stem)
        _read_cards(slices, extraction, page if len(slices.cards) == 1 and page not in _COLLATED else None)
    elif slices.cut_off and not slices.cards and not slices.tooltips and (dash or not header):
        raise Refusal("unsupported-page", "stops in the middle of its card; save the page again")
    else:
        _FACTION_PAGES[game.family](slices.body(), extraction)
        if not extraction.found:
            raise unsupported(html)
        extraction.faction = extraction.faction or named or _faction_by_markup(html, game)
        _add_tooltips(slices, extraction, only_core=True)
    if is_cut:
        extraction.report("cut-off", "the page stops before its end, so its last part is incomplete or left out")
    return extraction


def _linked_address(html: str, name: str, file_stem: str) -> str | None:
    """A warscroll's page does not state its address, but its army list links to it. Of namesakes, the file tells."""
    pages = {page for page, label in _UNIT_LINK.findall(html) if fold(label) == fold(name)} if name else set()
    return file_stem if file_stem in pages else pages.pop() if len(pages) == 1 else None


def _faction_by_markup(html: str, game: Game) -> str | None:
    """A fragment has no header, but is coloured for its faction and links to its pages."""
    colour = _COLOUR.search(html)
    links = Counter(known_faction(link) for link in _OWN_LINK.findall(html))
    return (faction_by_code(game, colour[1]) if colour else None) or (next(iter(links)) if len(links) == 1 else None)


def _read_cards(slices: Slices, extraction: Extraction, page: str | None) -> None:
    """`page` is the last part of the address, where the page is one unit's own."""
    _add_tooltips(slices, extraction, only_core=False)
    extraction.faction = extraction.faction or _faction_by_markup(slices.cards[0].html, extraction.game)
    cards = ((piece, unit_address(extraction.game, extraction.faction, page or piece.anchor)) for piece in slices.cards)
    _CARDS[extraction.game.family](cards, extraction)
    units = (found.draft for found in extraction.found if isinstance(found.draft, DatasheetDraft | WarscrollDraft))
    if extraction.faction is None and (unit := next(units, None)):
        extraction.faction = faction_by_keywords(unit.faction_keywords or ())


def _read_datasheets(cards: Iterable[tuple[Piece, str | None]], extraction: Extraction) -> None:
    read = [read_datasheet(piece.element(), piece.line, url, extraction) for piece, url in cards]
    join_listed(read, extraction, complete=True)


def _read_warscrolls(cards: Iterable[tuple[Piece, str | None]], extraction: Extraction) -> None:
    for piece, url in cards:
        extraction.found.append(read_warscroll(piece.element(), piece.line, url, extraction))


_CARDS = {"wh40k": _read_datasheets, "aos": _read_warscrolls}


def _add_tooltips(slices: Slices, extraction: Extraction, only_core: bool) -> None:
    """On a faction or core rules page, the page's own sections say it better than its tooltips."""
    own = {fold(found.draft.name) for found in extraction.found if isinstance(found.draft, RuleDraft)}
    for piece in slices.tooltips:
        drafts, unknown = read_tooltip(piece.html, extraction.game)
        for draft in drafts:
            if not only_core or _is_new_core(draft, own):
                extraction.add(draft, piece.line)
        if unknown and not only_core:
            extraction.report("not-understood", f"a tooltip is not understood: {unknown}", piece.line)


def _is_new_core(draft: Draft, own: set[str]) -> bool:
    if isinstance(draft, StratagemDraft):
        return fold(type_line_parts(draft.type_line)[0]) in CORE_SCOPES
    if isinstance(draft, RuleDraft):
        return draft.kind == "core" and fold(draft.name) not in own
    return isinstance(draft, LooseAbilityDraft) and draft.core
