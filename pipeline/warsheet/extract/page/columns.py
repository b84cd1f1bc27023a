"""The headed sections in the two columns of a 40k card."""

import re
from typing import NamedTuple

from warsheet.extract.cards import CardBuilder
from warsheet.extract.markup import Element, blocks_of, first, has_class, line_of, table_rows, words_of
from warsheet.extract.sections import PrintedAbility, read_abilities, read_section
from warsheet.games.site import SITE
from warsheet.games.wh40k.headings import COMPOSITION, LIST_SECTIONS, REMARKS, SHARED_ABILITIES
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft

_CONTAINERS = ("dsAbility", "dsOptions", "dsWargear")
_SHARED = re.compile(r"(CORE|FACTION): ?(.*)")
_UNIT_PAGE = re.compile(r"(/\w+/factions/[\w-]+/)(?:[\w.]+#)?([\w-]+)$")


class _Headed(NamedTuple):
    heading: str
    line: int
    elements: list[Element]


def read_column(card: CardBuilder[DatasheetDraft], column: Element, headed_only: bool = False) -> None:
    """Read a column's sections. Only known containers are taken, so a new kind is left over and reported."""
    sections = [_Headed("", card.line, [])]
    for child in column:
        line = card.line + (child.sourceline or 1) - 1
        if has_class(child, "dsHeader"):
            sections.append(_Headed(words_of(child), line, []))
            child.clear(keep_tail=True)
        elif has_class(child, "dsCoreArmy"):
            _read_shared_table(card, child, line)
        elif child.tag in ("ul", "ol") or (child.get("class") or "").startswith(_CONTAINERS):
            sections[-1].elements.append(child)
    for heading, line, elements in sections:
        if not heading and (headed_only or not any(map(words_of, elements))):
            continue
        if not read_section(card, heading, _blocks(heading, elements), line):
            read_abilities(card, heading, [entry for element in elements for entry in _abilities(element)], line)
        for element in elements:
            element.clear(keep_tail=True)


def _read_shared_table(card: CardBuilder[DatasheetDraft], table: Element, line: int) -> None:
    """Read the table in which 11th edition names a card's core abilities and army rules."""
    rows = [[line_of(cell) for cell in row] for row in table_rows(table)]
    if rows and all(len(row) == 2 and row[0] in SHARED_ABILITIES for row in rows):
        read_abilities(card, "", [PrintedAbility(label, [Block("prose", text)]) for label, text in rows], line)
        table.clear(keep_tail=True)


def _blocks(heading: str, elements: list[Element]) -> list[Block]:
    blocks: list[Block] = []
    for element in elements:
        if heading == COMPOSITION and first(element, "PriceTag") is not None:
            blocks += (block for row in element.iter("tr") for block in _prices(row))
        elif heading in LIST_SECTIONS:
            links = {words_of(anchor): _UNIT_PAGE.search(anchor.get("href") or "") for anchor in element.iter("a")}
            for block in blocks_of(element):
                link = links.get(block.text)
                blocks.append(block._replace(cells=(SITE + link[1] + link[2],)) if link else block)
        else:
            blocks += blocks_of(element)
    return blocks


def _prices(row: Element) -> list[Block]:
    """A row's price, after any headings: a row with no cost, or a line above the size in the same cell."""
    cells = list(row.iterchildren("td"))
    if not cells:
        return []
    *headings, size = [block.text for block in blocks_of(cells[0])] or [""]
    cost = words_of(cells[-1]) if len(cells) > 1 else ""
    rows = [*((heading, "") for heading in headings), (size, cost)]
    return [Block("price", text, 0, (points,)) for text, points in rows if text]


def _abilities(element: Element) -> list[PrintedAbility]:
    """The abilities in an element, each of which starts with its name in bold."""
    kind = "wargear" if has_class(element, "dsWargearAbility") else None
    holder = first(element, "dsWargearAbilityText") if kind else None
    bold = [words_of(part) for part in (element if holder is None else holder).iterchildren("b")]
    names = {name.rstrip(": ") for name in bold} - set(REMARKS)
    entries: list[PrintedAbility] = []
    for block in blocks_of(element):
        if shared := _SHARED.fullmatch(block.text):
            entries.append(PrintedAbility(shared[1], [block._replace(text=shared[2])]))
        elif block.kind == "prose" and (name := _longest_name(block.text, names)):
            text = block.text[len(name) :].lstrip(": ")
            entries.append(
                PrintedAbility(name, [block._replace(text=text)] if text else [], "wargear" if kind else None)
            )
        elif entries:
            entries[-1].blocks.append(block)
        else:
            entries.append(PrintedAbility(None, [block]))
    return entries


def _longest_name(text: str, names: set[str]) -> str:
    return max((name for name in names if text.startswith((f"{name}:", f"{name} :"))), key=len, default="")
