"""A 40k card in a dump: the table of its sections, and their grammars. What none of them reads is reported."""

from functools import partial

from warsheet.clean.ledger import Ledger
from warsheet.clean.words import BULLETS, CELL, Run
from warsheet.extract.cards import CardBuilder
from warsheet.extract.sections import read_abilities, read_composition, read_section, section_reader
from warsheet.extract.text.cards import (
    CardLayout,
    CardPlace,
    CardReading,
    Ends,
    SectionRow,
    group_landmarks,
    is_card,
    read_sections,
)
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.weapons import Kind
from warsheet.extract.text.wh40k import card_landmarks as find
from warsheet.extract.text.wh40k.abilities import named_abilities, shared_abilities, with_wargear_marked
from warsheet.extract.text.wh40k.attachments import read_attachments
from warsheet.extract.text.wh40k.composition import PRICE, read_prices, read_unit_composition, unheaded_composition
from warsheet.extract.text.wh40k.keywords import faction_keywords, read_keywords
from warsheet.extract.text.wh40k.list_items import list_items
from warsheet.extract.text.wh40k.section_headings import first_heading, section_headings
from warsheet.extract.text.wh40k.statlines import base_beside_name, head_start, read_name, read_stats
from warsheet.extract.text.wh40k.weapons import TABLE, with_abilities
from warsheet.games.site import KEYWORDS
from warsheet.games.wh40k.headings import (
    ABILITIES,
    COMPOSITION,
    FACTION_KEYWORDS_LABEL,
    LIST_SECTIONS,
    OPTIONS,
    UNIT_LIST,
    WARGEAR_ABILITIES,
    WEAPON_HEADINGS,
)
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft
from warsheet.names import fold

STATS, RANGED, MELEE, PRICES = "stats", "ranged", "melee", "prices"

_Sheet = CardReading[DatasheetDraft]


def find_datasheets(ledger: Ledger) -> list[CardPlace]:
    return [place for place in group_landmarks(ledger, _LAYOUT) if is_card(ledger.words, place)]


def name_start(place: CardPlace, above: Run) -> int:
    """Where in the words above a card its name starts. Only a stat line shows that they end with it."""
    return head_start(above) if place.opens_with(STATS) and above.text else len(above.text)


def read_datasheet(
    reading: DumpReading, above: Run, place: CardPlace, limit: int
) -> tuple[CardBuilder[DatasheetDraft], int]:
    """Read a card whose name is in `above`, and that does not pass `limit`. Returns it, and where it ends."""
    card = CardBuilder(DatasheetDraft(), reading.ledger.line(above.start if above.text else place.start))
    sheet = CardReading(reading, card, place, above)
    read_name(reading, card, above, place.start)
    end = read_sections(sheet, _LAYOUT, limit)
    _read_unheaded(sheet)
    if sheet.weapons:
        sheet.put_weapons(with_abilities(reading, sheet.weapons, card.draft))
    if not place.has(WARGEAR_ABILITIES):
        card.draft = card.draft._replace(abilities=with_wargear_marked(card.draft))
    # Where trafilatura drops the stat line it drops other parts too, so then a missing section shows nothing.
    if place.has(STATS, ABILITIES, COMPOSITION) and card.draft.loadouts and not place.has(OPTIONS):
        sheet.set_empty_if_whole("options")
    return card, end


def _stats(sheet: _Sheet, _: Run, body: Run) -> Run:
    return read_stats(sheet.reading, sheet.card, body, base_beside_name(sheet.above))


def _weapons(kind: Kind, sheet: _Sheet, head: Run, body: Run) -> Run:
    rest = sheet.read_weapons(head, body, kind, TABLE)
    # trafilatura's defaults keep only a card's tables, so the prices follow the weapons.
    return _prices(sheet, head, rest) if not sheet.place.has(COMPOSITION) and _has_prices(rest) else rest


def _has_prices(run: Run) -> bool:
    cells = run.cut(0, 300).marked.split(CELL)
    return bool(PRICE.match(run.text) or (len(cells) > 1 and cells[1][:1].isdigit() and run.text[0].isdigit()))


def _prices(sheet: _Sheet, _: Run, body: Run) -> Run:
    prices, rest = read_prices(sheet.reading, body)
    read_composition(sheet.card, prices, sheet.reading.line(body))
    return rest


def _options(sheet: _Sheet, _: Run, body: Run) -> Run:
    sheet.reading.ledger.use(body)
    blocks = [Block("item", item.text, max(0, BULLETS.find(item.lead))) for item in list_items(body)]
    if blocks:
        read_section(sheet.card, OPTIONS, blocks, sheet.reading.line(body))
    return body.after(body)


def _composition(sheet: _Sheet, _: Run, body: Run) -> Run:
    return read_unit_composition(sheet.reading, sheet.card, body)


def _abilities(heading: str, sheet: _Sheet, head: Run, body: Run) -> Run:
    has_headings = sheet.place.has(COMPOSITION)  # every card has that one
    own = body if has_headings else body.cut(0, unheaded_composition(body))
    shared, rest = shared_abilities(sheet.reading, own)
    found = shared + named_abilities(sheet.reading, rest, heading, has_headings)
    read_abilities(sheet.card, heading, found, sheet.reading.line(head if head.text else body))
    return body.after(own)


def _by_heading(sheet: _Sheet, head: Run, body: Run) -> Run:
    """Read a section as on a page: a list of units, plain text, or under an unknown heading, abilities."""
    reading, heading = sheet.reading, head.text.upper()
    if heading in WEAPON_HEADINGS:  # a table that lost its columns' labels
        reading.report_broken_table(reading.span(head, body), "weapons")
        sheet.weapons = None
    elif heading in LIST_SECTIONS:
        read_attachments(reading, sheet.card, heading, body)
    elif section_reader(heading):
        read_section(sheet.card, heading, reading.passages.blocks(reading.passages.own(body)), reading.line(head))
    else:
        read_abilities(sheet.card, heading, named_abilities(reading, body, heading), reading.line(head))
    return body.after(body)


def _keywords(sheet: _Sheet, _: Run, body: Run) -> Run:
    return read_keywords(sheet.reading, sheet.card, body, sheet.place.is_closed)


def _faction_keywords(sheet: _Sheet, head: Run, body: Run) -> Run:
    keywords, end = faction_keywords(body, only_known=sheet.reading.ledger.habits.drops_paragraphs)
    sheet.card.put(sheet.reading.line(head), faction_keywords=keywords or None)
    sheet.reading.ledger.use(body.cut(0, end))
    return body.cut(end)


def _read_between(sheet: _Sheet, run: Run, is_open: bool) -> Run:
    """Read the sections that any words can head. At a card's open end, only a list of units is no tooltip."""
    found = section_headings(run)
    unheaded = run.cut(0, found[0].start()) if found else run
    if unheaded.text and is_open:
        return run
    sheet.unheaded += [unheaded] if unheaded.text else []
    for heading, following in zip(found, [*found[1:], None], strict=False):
        head, body = run.cut(*heading.span()), run.cut(heading.end(), following.start() if following else None)
        if is_open and not UNIT_LIST.match(body.text):
            return run.cut(heading.start())
        sheet.reading.ledger.use(head)
        _by_heading(sheet, head, body)
    return run.after(run)


def _read_unheaded(sheet: _Sheet) -> None:
    """Read the text that explains a weapon's ability. Any other between the sections has lost its heading."""
    table = fold(" ".join(" ".join((row.weapon.name, *(row.weapon.abilities or ()))) for row in sheet.weapons or ()))
    for run in sheet.unheaded:
        found = named_abilities(sheet.reading, run, "")
        if all(ability.name and fold(ability.name) in table for ability in found):
            read_abilities(sheet.card, "", found, sheet.reading.line(run))
        else:
            sheet.reading.ledger.reject(run)
            sheet.is_whole = False


def _weapon_table(kind: Kind) -> SectionRow[DatasheetDraft]:
    headers, rows = partial(find.weapon_headers, kind), partial(_weapons, kind)
    return SectionRow(kind, headers, rows, Ends.BY_GRAMMAR, find.is_no_rules_weapon, (COMPOSITION, PRICES, KEYWORDS))


_BELOW_STATS: tuple[SectionRow[DatasheetDraft], ...] = (
    _weapon_table("ranged"),
    _weapon_table("melee"),
    SectionRow(OPTIONS, partial(find.headings, OPTIONS), _options),
    SectionRow(ABILITIES, partial(find.headings, ABILITIES), partial(_abilities, ABILITIES)),
    SectionRow("shared abilities", find.shared_labels, partial(_abilities, ABILITIES)),
    SectionRow(WARGEAR_ABILITIES, partial(find.headings, WARGEAR_ABILITIES), partial(_abilities, WARGEAR_ABILITIES)),
    SectionRow(COMPOSITION, partial(find.headings, COMPOSITION), _composition, proves_card=find.counts_models, most=1),
    SectionRow(PRICES, find.opening_prices, _prices, proves_card=True),
    SectionRow("damaged", find.damaged_headings, _by_heading),
    SectionRow(KEYWORDS, find.keyword_labels, _keywords, Ends.BY_GRAMMAR),
    SectionRow(FACTION_KEYWORDS_LABEL, find.faction_keyword_labels, _faction_keywords, Ends.WITH_CARD, True),
)
_OTHERS = tuple(section.name for section in _BELOW_STATS)
_STAT_LINES = SectionRow(STATS, find.stat_lines, _stats, Ends.BY_GRAMMAR, True, never_after=_OTHERS, farthest=400)
_LAYOUT = CardLayout((_STAT_LINES, *_BELOW_STATS), first_heading, _read_between)
