"""The headed sections of a 40k datasheet, read alike from a page, a dump and the export."""

import re
from collections.abc import Callable
from typing import NamedTuple

from warsheet.extract.cards import CardBuilder, split_list
from warsheet.games.wh40k.headings import (
    ABILITY_SECTIONS,
    COMPOSITION,
    COST_HEADING,
    DAMAGED,
    LEADER,
    LED_BY,
    LIST_SECTIONS,
    OPTIONS,
    REMARKS,
    SHARED_ABILITIES,
    SUPPORTED_BY,
    TRANSPORT,
    UNIT_LIST,
)
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import AbilityDraft, DatasheetDraft, LeaderDraft, OptionLine, PriceRow, UnitLink
from warsheet.model.wh40k import AbilityKind

_COUNTED = re.compile(r"\d|(?:OR|or):?$|One of the following|This unit can contain a maximum")
_LOADOUT = re.compile(r"\bequipped with\b")


class PrintedAbility(NamedTuple):
    """One ability of a section, or a run of text without a name."""

    name: str | None
    blocks: list[Block]
    kind: AbilityKind | None = None  # where the entry's own markup tells


SectionReader = Callable[[CardBuilder[DatasheetDraft], str, list[Block], int], None]


def section_reader(heading: str) -> SectionReader | None:
    """The function that reads the section with this heading; None for a list of abilities."""
    return _read_damaged if DAMAGED.fullmatch(heading) else _READERS.get(heading)


def read_section(card: CardBuilder[DatasheetDraft], heading: str, blocks: list[Block], line: int) -> bool:
    """Read a section that is not a list of abilities. False if this is one."""
    if read := section_reader(heading):
        read(card, heading, blocks, line)
    return read is not None


def _read_damaged(card: CardBuilder[DatasheetDraft], heading: str, blocks: list[Block], line: int) -> None:
    card.put(line, damaged=(DAMAGED.sub(r"\1", heading), markdown(blocks)))


def option_lines(blocks: list[Block]) -> tuple[OptionLine, ...]:
    return tuple(OptionLine(block.text, block.depth if block.kind == "item" else 0) for block in blocks)


def read_composition(
    card: CardBuilder[DatasheetDraft], blocks: list[Block], line: int, table: str = "", counted: bool = True
) -> None:
    """Read the models, then their loadouts and notes, then the prices. Without `counted`, no line is a model."""
    notes: list[Block] = []
    for position, block in enumerate(blocks):
        if block.kind == "price":
            card.extend(block.line or line, table, points=(PriceRow(block.text, block.cells[0] or None),))
        elif _heads_prices(block, blocks[position + 1 : position + 4], bool(card.draft.points)):
            card.extend(block.line or line, table, points=(PriceRow(block.text, None),))
        elif _LOADOUT.search(block.text) and not block.text.startswith(("*", *REMARKS)):
            card.extend(block.line or line, table, loadouts=(block.text,))
        elif counted and (block.kind == "item" or _COUNTED.match(block.text)) and not (card.draft.loadouts or notes):
            card.extend(block.line or line, table, composition=(block.text,))
        else:
            notes.append(block)
    if notes:
        card.put(line, table, composition_notes=markdown(notes))


def _heads_prices(block: Block, following: list[Block], is_among_prices: bool) -> bool:
    is_heading = COST_HEADING.fullmatch(block.text) or (is_among_prices and block.text[0].isdigit())
    return bool(is_heading) and any(later.kind == "price" for later in following)


def _read_units(card: CardBuilder[DatasheetDraft], heading: str, blocks: list[Block], line: int) -> None:
    units, notes = [], []
    for block in blocks:
        if block.kind == "item" and not block.text.endswith(".") and not UNIT_LIST.match(block.text):
            units.append(UnitLink(block.text, block.cells[0] if block.cells else None))
        elif text := UNIT_LIST.sub("", block.text).strip():
            notes.append(block._replace(text=text))
    listed = tuple(units) or None  # an empty list was lost, as the section would not be there
    if heading == LED_BY:
        card.put(line, led_by=listed)
    elif heading == SUPPORTED_BY:
        card.put(line, supported_by=listed)
    else:
        card.put(line, leader=LeaderDraft("leader" if heading == LEADER else "support", listed, markdown(notes)))
    if notes and heading in (LED_BY, SUPPORTED_BY):
        card.extend(line, abilities=(AbilityDraft("special", heading, markdown(notes)),))


_READERS: dict[str, SectionReader] = {
    OPTIONS: lambda card, _, blocks, line: card.extend(line, options=option_lines(blocks)),
    COMPOSITION: lambda card, _, blocks, line: read_composition(card, blocks, line),
    TRANSPORT: lambda card, _, blocks, line: card.put(line, transport=(markdown(blocks),)),
    **dict.fromkeys(LIST_SECTIONS, _read_units),
}


def read_abilities(card: CardBuilder[DatasheetDraft], heading: str, entries: list[PrintedAbility], line: int) -> None:
    """Add a section's abilities. Under an unusual heading stands a list to choose from, or one rule of that name."""
    usual = ABILITY_SECTIONS.get(heading)
    if usual is None and not (len(entries) > 1 and all(entry.name for entry in entries[1:])):
        text = markdown(block for entry in entries for block in _with_name(entry))
        card.extend(line, abilities=(AbilityDraft("special", heading, text),))
        return
    abilities: list[AbilityDraft] = []
    for name, blocks, kind in entries:
        text = markdown(blocks)
        if name in SHARED_ABILITIES:
            abilities += (AbilityDraft(SHARED_ABILITIES[name], shared) for shared in split_list(text or ""))
        elif usual:
            abilities.append(AbilityDraft(kind or usual, name, text))
        else:
            abilities.append(
                AbilityDraft("selectable", name, text, heading) if name else AbilityDraft("special", heading, text)
            )
    card.extend(line, abilities=tuple(abilities))


def _with_name(entry: PrintedAbility) -> list[Block]:
    if entry.name is None:
        return entry.blocks
    first, *rest = entry.blocks or [Block("prose", "")]
    if first.kind in ("item", "row"):
        return [Block("prose", f"{entry.name}:"), first, *rest]
    return [first._replace(text=f"{entry.name}: {first.text}".strip()), *rest]
