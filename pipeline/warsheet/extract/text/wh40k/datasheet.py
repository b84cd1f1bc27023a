"""One 40k card in a dump. Each of its sections has a small grammar, and what none of them reads is reported."""

from collections.abc import Callable
from dataclasses import dataclass, field

from warsheet.clean.words import BULLETS, CELL, Run
from warsheet.extract.cards import Card
from warsheet.extract.sections import read_abilities, read_composition, read_section
from warsheet.extract.text.landmarks import discard_furniture, furniture, in_order, sections
from warsheet.extract.text.reading import Reading
from warsheet.extract.text.weapons import Row, read_table
from warsheet.extract.text.wh40k.abilities import named_entries, shared_entries, with_wargear_marked
from warsheet.extract.text.wh40k.armament import TABLE, with_abilities
from warsheet.extract.text.wh40k.attachments import read_attachments
from warsheet.extract.text.wh40k.captions import first_heading, section_headings
from warsheet.extract.text.wh40k.composition import PRICE, read_prices, read_unit_composition
from warsheet.extract.text.wh40k.entries import entries
from warsheet.extract.text.wh40k.keywords import faction_keywords, read_keywords
from warsheet.extract.text.wh40k.outline import MELEE, PRICES, RANGED, SHARED, STATS, Mark
from warsheet.extract.text.wh40k.statlines import read_name, read_stats
from warsheet.games.site import KEYWORDS
from warsheet.games.wh40k.headings import (
    ABILITIES,
    COMPOSITION,
    FACTION_KEYWORDS_LABEL,
    LIST_SECTIONS,
    OPTIONS,
    TRANSPORT,
    UNIT_LIST,
    WARGEAR_ABILITIES,
)
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft
from warsheet.names import fold

# With these, a card's last part is known to end where its grammar stops.
_SELF_ENDING = (KEYWORDS, FACTION_KEYWORDS_LABEL, RANGED, MELEE, STATS, PRICES, COMPOSITION)


@dataclass
class _Sheet:
    """A card as far as it has been read."""

    reading: Reading
    card: Card[DatasheetDraft]
    kinds: set[str]
    base: str | None = None
    rows: list[Row] | None = field(default_factory=list)  # None once one is damaged
    loose: list[Run] = field(default_factory=list)  # text under no heading


def read_datasheet(reading: Reading, above: Run, marks: list[Mark], end: int) -> tuple[Card[DatasheetDraft], int]:
    """`above` holds its name, and nothing of it stands beyond `end`. Returns the card and where it does end."""
    page = reading.page
    card = Card(DatasheetDraft(), reading.ledger.line(above.start if above.text else marks[0].start))
    sheet = _Sheet(reading, card, {mark.kind for mark in marks})
    sheet.base = read_name(reading, card, above, marks[0].start)
    rest = above
    for mark, following in zip(marks, [*marks[1:], None], strict=True):
        head = page.cut(mark.start, mark.end)
        body = page.cut(mark.end, following.start if following else end)
        if following is None and mark.kind in _SELF_ENDING:
            reading.ledger.use(head)
            rest = _GRAMMARS[mark.kind](sheet, head, body)
            rest = rest if mark.kind != COMPOSITION else _read_headed(sheet, rest, is_last=True)
        else:
            rest = _read_part(sheet, mark, head, body)
    _finish(sheet)
    return card, rest.start if rest.text else end


def _read_part(sheet: _Sheet, mark: Mark, head: Run, body: Run) -> Run:
    """The part under a landmark, and the sections with headings of their own that follow it."""
    sheet.reading.ledger.use(head)
    heads = in_order(furniture(body))
    for section in sections(body, heads, frozenset())[1:] if heads else ():
        if section.head.furniture:
            discard_furniture(sheet.reading, section)
    grammar = _GRAMMARS.get(mark.kind, _text)
    own = body.before(heads[0].run) if heads else body
    if mark.kind in (STATS, RANGED, MELEE, KEYWORDS):
        rest = grammar(sheet, head, own)
        sheet.loose.append(rest.cut(0, first_heading(rest)))
        _read_headed(sheet, rest)
    else:
        grammar(sheet, head, own.cut(0, first_heading(own)))
        _read_headed(sheet, own)
    for clutter, following in zip(heads, [*heads[1:], None], strict=False):
        after = body.after(clutter.run)
        after = after.before(following.run) if following else after
        if clutter.furniture and clutter.furniture.extent == "alone":
            sheet.loose.append(after.cut(0, first_heading(after)))
            _read_headed(sheet, after)
    return body.cut(len(body.text))


def _read_headed(sheet: _Sheet, run: Run, is_last: bool = False) -> Run:
    """At a card's open end, the first heading that is no usual section is a tooltip's."""
    found = section_headings(run)
    for heading, following in zip(found, [*found[1:], None], strict=False):
        head, body = run.cut(*heading.span()), run.cut(heading.end(), following.start() if following else None)
        if is_last and ((heading is found[0] and heading.start()) or not UNIT_LIST.match(body.text)):
            return run.cut(heading.start() if heading is not found[0] else 0)
        sheet.reading.ledger.use(head)
        (_attachments if head.text.upper() in LIST_SECTIONS else _text)(sheet, head, body)
    return run if not found else run.cut(len(run.text))


def _stats(sheet: _Sheet, _: Run, body: Run) -> Run:
    return read_stats(sheet.reading, sheet.card, body, sheet.base)


def _weapons(sheet: _Sheet, head: Run, body: Run) -> Run:
    rows, rest = read_table(sheet.reading, head, body, "ranged" if head.text[0].upper() == "R" else "melee", TABLE)
    sheet.rows = None if rows is None or sheet.rows is None else sheet.rows + rows
    # One converter keeps only a card's tables.
    return _prices(sheet, head, rest) if COMPOSITION not in sheet.kinds and _has_prices(rest) else rest


def _has_prices(run: Run) -> bool:
    lines = run.cut(0, 300).marked.split(CELL)
    return bool(PRICE.match(run.text) or (len(lines) > 1 and lines[1][:1].isdigit() and run.text[0].isdigit()))


def _prices(sheet: _Sheet, _: Run, body: Run) -> Run:
    prices, rest = read_prices(sheet.reading, body)
    read_composition(sheet.card, prices, sheet.reading.line(body))
    return rest


def _options(sheet: _Sheet, _: Run, body: Run) -> Run:
    sheet.reading.ledger.use(body)
    lines = entries(body)
    blocks = [Block("item", line.text, BULLETS.find(line.lead) if line.lead in BULLETS else 0) for line in lines]
    if blocks:
        read_section(sheet.card, OPTIONS, blocks, sheet.reading.line(body))
    return body.cut(len(body.text))


def _composition(sheet: _Sheet, _: Run, body: Run) -> Run:
    return read_unit_composition(sheet.reading, sheet.card, body)


def _abilities(sheet: _Sheet, head: Run, body: Run) -> Run:
    heading = WARGEAR_ABILITIES if head.text.upper() == WARGEAR_ABILITIES else ABILITIES
    shared, rest = shared_entries(sheet.reading, body)
    found = shared + named_entries(sheet.reading, rest, heading)
    read_abilities(sheet.card, heading, found, sheet.reading.line(head if head.text else body))
    return body.cut(len(body.text))


def _attachments(sheet: _Sheet, head: Run, body: Run) -> Run:
    read_attachments(sheet.reading, sheet.card, head.text.upper(), body)
    return body.cut(len(body.text))


def _text(sheet: _Sheet, head: Run, body: Run) -> Run:
    reading, heading = sheet.reading, head.text.upper()
    if heading == TRANSPORT or heading.startswith("DAMAGED:"):
        read_section(sheet.card, heading, reading.passages.blocks(reading.passages.own(body)), reading.line(head))
    else:
        read_abilities(sheet.card, heading, named_entries(reading, body, heading), reading.line(head))
    return body.cut(len(body.text))


def _keywords(sheet: _Sheet, _: Run, body: Run) -> Run:
    return read_keywords(sheet.reading, sheet.card, body, FACTION_KEYWORDS_LABEL in sheet.kinds)


def _faction_keywords(sheet: _Sheet, head: Run, body: Run) -> Run:
    keywords, end = faction_keywords(body)
    sheet.card.put(sheet.reading.line(head), faction_keywords=keywords or None)
    sheet.reading.ledger.use(body.cut(0, end))
    return body.cut(end)


# Each takes a section's heading and words, and returns the words that it did not read.
_GRAMMARS: dict[str, Callable[[_Sheet, Run, Run], Run]] = {
    STATS: _stats,
    RANGED: _weapons,
    MELEE: _weapons,
    OPTIONS: _options,
    SHARED: _abilities,
    ABILITIES: _abilities,
    WARGEAR_ABILITIES: _abilities,
    COMPOSITION: _composition,
    PRICES: _prices,
    KEYWORDS: _keywords,
    FACTION_KEYWORDS_LABEL: _faction_keywords,
}


def _finish(sheet: _Sheet) -> None:
    reading, card, kinds = sheet.reading, sheet.card, sheet.kinds
    is_whole = _read_loose(sheet)
    if sheet.rows:
        card.put(reading.line(sheet.rows[0].run), weapons=with_abilities(reading, sheet.rows, card.draft))
    if WARGEAR_ABILITIES not in kinds:
        card.draft = card.draft._replace(abilities=with_wargear_marked(card.draft))
    # A converter that drops the stat line drops other parts too, so then a missing section shows nothing.
    if is_whole and {STATS, ABILITIES, COMPOSITION} <= kinds and card.draft.loadouts:
        card.none_if_absent("options")


def _read_loose(sheet: _Sheet) -> bool:
    """Text under the weapon table explains a weapon's ability. Anything else there has lost its heading."""
    table = fold(" ".join(" ".join((row.weapon.name, *(row.weapon.abilities or ()))) for row in sheet.rows or ()))
    is_whole = True
    for run in (run for run in sheet.loose if run.text):
        found = named_entries(sheet.reading, run, "")
        if all(entry.name and fold(entry.name) in table for entry in found):
            read_abilities(sheet.card, "", found, sheet.reading.line(run))
        else:
            sheet.reading.ledger.reject(run)
            is_whole = False
    return is_whole
