"""One 40k card in a dump: where it starts and ends, and its parts."""

import re

from warsheet.clean.ledger import REPEAT, Ledger
from warsheet.extract.cards import Card, base_size, book, is_legends
from warsheet.extract.extraction import Extraction
from warsheet.extract.sections import read_abilities, read_section
from warsheet.extract.text.abilities import split_entries, with_wargear_marked
from warsheet.extract.text.keywords import FACTION_KEYWORDS, faction_keywords, is_keyword_line, read_keywords
from warsheet.extract.text.weapons import read_weapons, without_stray_rows
from warsheet.games.site import BOOK
from warsheet.games.wh40k.headings import CARD_HEADINGS, COST_HEADING, DAMAGED, LIST_SECTIONS, SHARED_ABILITIES
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft, StatLine
from warsheet.names import fold

_OPENING_HEADINGS = ("WARGEAR OPTIONS", "ABILITIES", "UNIT COMPOSITION")
_HEADINGS = (CARD_HEADINGS | {"LEADER", "SUPPORT", "TRANSPORT"}) - {"STRATAGEMS"}
_NAME_AND_BASE = re.compile(r"(.{0,90}?) ?(\([⌀Ø?][^()]{2,60}\)|\(\d[^()]{0,20}mm[^()]{0,20}\))?")
_INVULNERABLE = re.compile(r"(?:INVULNERABLE SAVE|INSV) ?\*? ?(\d\+)?\*?")
_SAVE = re.compile(r"(\d\+)\*?")
_SECOND_LINE = ("With ", "On ", "In ")  # of a long name, in smaller type
_LONGEST_HEAD = 8
_LONGEST_CARD = 1500


def starts_card(blocks: list[Block], position: int) -> bool:
    block = blocks[position]
    if block.kind == "price":  # all that is left of a card with no weapons
        return position == 0
    return block.kind in ("stats", "weapon", "broken") or block.text in _OPENING_HEADINGS


def head_start(blocks: list[Block], position: int, earliest: int) -> int:
    """Step back over the name, book, base size and invulnerable save that can stand above a card's first part."""
    named = False
    for start in range(position, max(earliest, position - _LONGEST_HEAD), -1):
        block = blocks[start - 1]
        is_detail = BOOK.fullmatch(block.text) or _INVULNERABLE.fullmatch(block.text) or _SAVE.fullmatch(block.text)
        if is_detail or block.kind == "break" or base_size(block.text) or "invulnerable save" in block.text[:60]:
            continue
        is_second_line = named and blocks[start].text.startswith(_SECOND_LINE)
        if (named and not is_second_line) or block.kind != "label" or blocks[position].kind not in ("stats", "broken"):
            return start
        named = True
    return max(earliest, position - _LONGEST_HEAD)


def card_end(blocks: list[Block], start: int) -> int:
    """After the faction keywords; where those are lost, before whatever cannot be part of this card."""
    headed = priced = False
    last_part = start
    for position in range(start + 1, min(len(blocks), start + _LONGEST_CARD)):
        block = blocks[position]
        if FACTION_KEYWORDS.match(block.text):
            end = position + 1
            while end < len(blocks) and _is_faction_keyword(blocks, end):
                end += 1
            return end
        if blocks[start].kind == "price" and block.kind != "price":
            break
        if (block.kind == "stats" and block.text) or (block.kind == "weapon" and priced):
            return head_start(blocks, position, last_part + 1) if headed else last_part + 1
        if block.kind in ("stratagem", "index") or block.text == "STRATAGEMS":
            break
        headed = headed or block.text in _HEADINGS
        priced = priced or block.kind == "price"
        if block.kind in ("stats", "weapon", "price", "broken") or is_keyword_line(block) or block.text in _HEADINGS:
            last_part = position
    else:
        position = min(len(blocks), start + _LONGEST_CARD)
    closed = is_keyword_line(blocks[last_part])
    return position if headed and not closed and position - last_part < 12 else last_part + 1


def _is_faction_keyword(blocks: list[Block], position: int) -> bool:
    """The line after the label, and its repeats. A heading in capitals may follow too."""
    block, before = blocks[position], blocks[position - 1].text
    if not block.text.isupper() or block.kind not in ("label", "prose") or block.text in CARD_HEADINGS:
        return False
    if any("CP" in near.text[1:4] for near in blocks[position : position + 2]) and block.text != before:
        return False
    is_heading = position + 1 < len(blocks) and blocks[position + 1].kind == "prose" and block.text not in before
    repeats = not set(faction_keywords(block.text)).isdisjoint(faction_keywords(before))
    return (before.endswith((":", ",")) and not is_heading) or repeats


def read_datasheet(blocks: list[Block], extraction: Extraction, ledger: Ledger) -> Card[DatasheetDraft]:
    blocks = without_stray_rows([block for block in blocks if block.kind != "break"], ledger)
    card = Card(DatasheetDraft(), blocks[0].line)
    ledger.use(blocks)
    keywords_at = next((n for n, block in enumerate(blocks) if is_keyword_line(block)), len(blocks))
    (_, top), *sections = _sections(blocks[:keywords_at])
    table_at = next((n for n, block in enumerate(top) if block.kind == "weapon" or "weapons" in block.cells), len(top))
    loose = _read_head(card, top[:table_at], ledger)
    loose += [block for block in top[table_at:] if block.kind not in ("weapon", "broken")]
    read_weapons(card, blocks, extraction)
    if prices := [block for block in loose if block.kind == "price"]:
        read_section(card, "UNIT COMPOSITION", prices, prices[0].line)
    _read_loose(card, [block for block in loose if block.kind != "price"], bool(sections), ledger)
    for heading, body in sections:
        assert heading is not None
        misplaced = ("weapon", "stats", "broken", "" if heading.text == "UNIT COMPOSITION" else "price")
        ledger.reject(block for block in body if block.kind in misplaced and block.kind not in ("weapon", "broken"))
        body = [block for block in body if block.kind not in misplaced]
        if not read_section(card, heading.text, body, heading.line):
            read_abilities(card, heading.text, split_entries(body, heading.text), heading.line)
    read_keywords(card, blocks[keywords_at:], ledger)
    headings = {heading.text for heading, _ in sections if heading}
    if "ABILITIES" not in headings and all(ability.kind != "faction" for ability in card.draft.abilities or ()):
        card.draft = card.draft._replace(abilities=card.draft.abilities if headings else None)
    if "WARGEAR ABILITIES" not in headings:
        card.draft = card.draft._replace(abilities=with_wargear_marked(card.draft))
    if {"ABILITIES", "UNIT COMPOSITION"} <= headings and not loose:
        card.none_if_absent("options")
    for block in blocks:
        if block.kind == "broken":
            card.put(block.line, "", **{block.cells[0]: None})
    return card


def _sections(blocks: list[Block]) -> list[tuple[Block | None, list[Block]]]:
    sections: list[tuple[Block | None, list[Block]]] = [(None, [])]
    for position, block in enumerate(blocks):
        heading, body = sections[-1]
        after = blocks[position + 1] if position + 1 < len(blocks) else None
        if _is_heading(block, heading.text if heading else None, body, after):
            sections.append((block, []))
        elif heading is None and _starts_shared_abilities(block):
            sections.append((block._replace(text="ABILITIES"), [block]))
        elif heading and heading.text != "ABILITIES" and _starts_shared_abilities(block):
            # In 11th edition they stand above the heading, after the left column's last section.
            sections.append((block._replace(text="ABILITIES"), [block]))
        else:
            body.append(block)
    return sections


def _starts_shared_abilities(block: Block) -> bool:
    return block.text.startswith(("CORE:", "FACTION:", "CORE ABILITIES", "ARMY RULES"))


def _is_heading(block: Block, section: str | None, body: list[Block], after: Block | None) -> bool:
    text = block.text
    if block.kind not in ("label", "prose") or not text.isupper():
        return False
    if section == "UNIT COMPOSITION" and COST_HEADING.fullmatch(text):
        return False
    if text in _HEADINGS or DAMAGED.fullmatch(text):
        return True
    if block.kind == "prose" or len(text) < 4 or text.startswith(tuple(SHARED_ABILITIES)) or after is None:
        return False
    if section is None and not any(part.kind == "weapon" for part in body):
        return False
    if body and body[-1].text in SHARED_ABILITIES:
        return False
    # 11th edition lists a leader's units in capitals.
    if section in LIST_SECTIONS and body and body[-1].text.isupper() and body[-1].kind == "label":
        return after.kind == "prose" and "attach" not in after.text
    return after.kind in ("prose", "item")


def _read_head(card: Card[DatasheetDraft], blocks: list[Block], ledger: Ledger) -> list[Block]:
    """The name, the book and the stat lines. Returns what is none of these."""
    lines: list[StatLine] = []
    loose: list[Block] = []
    base, awaits_save = None, False
    for block in blocks:
        text = block.text
        last = lines[-1] if lines else None
        invulnerable = _INVULNERABLE.fullmatch(text) or (_SAVE.fullmatch(text) if awaits_save else None)
        awaits_save = bool(invulnerable and not invulnerable[1])
        named = _NAME_AND_BASE.fullmatch(text) if block.kind == "label" else None
        if block.kind == "stats":
            lines.append(StatLine(block.cells, base=base))
            card.places.setdefault("models", ("", block.line))
        elif source := book(text):
            card.put(block.line, book=source, legends=is_legends(source))
        elif invulnerable and last:
            lines[-1] = last._replace(extra_save=invulnerable[1])
        elif last and last.extra_save and not last.extra_save_note and _qualifies_save(text):
            lines[-1] = last._replace(extra_save_note=text)
        elif named and last and not last.extra_save and not named[1].islower():
            lines[-1] = last._replace(name=named[1] or last.name, base=base_size(named[2] or "") or last.base)
        elif named and not last and not invulnerable:
            base = base_size(named[2] or "") or base
            if named[1] and fold(named[1]) == fold(card.draft.name or ""):
                ledger.discard(block, REPEAT, "repeated-name")
            elif named[1]:
                first_line = card.draft.name if named[1].startswith(_SECOND_LINE) else None
                card.put(block.line, name=f"{first_line} {named[1]}" if first_line else named[1])
        elif block.kind != "broken":
            loose.append(block)
    card.draft = card.draft._replace(models=tuple(lines) or None)
    return loose


def _qualifies_save(text: str) -> bool:
    return text.startswith("*") or any(word in text.lower() for word in ("invulnerable", "only", "against"))


def _read_loose(card: Card[DatasheetDraft], blocks: list[Block], headed: bool, ledger: Ledger) -> None:
    """Text under the weapon table explains a weapon's ability. Anything else there has lost its heading."""
    table = fold(" ".join(" ".join((row.name, *(row.abilities or ()))) for row in card.draft.weapons or ()))
    entries = split_entries(blocks, "")
    known = [entry for entry in entries if headed and entry.name and fold(entry.name) in table]
    ledger.reject(block for entry in entries if entry not in known for block in entry.blocks)
    if known:
        read_abilities(card, "", known, blocks[0].line)
