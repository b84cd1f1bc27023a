"""One Age of Sigmar card in a dump: where it ends, and its parts."""

import re

from warsheet.clean.ledger import Ledger
from warsheet.extract.cards import Card, book, is_legends, split_list
from warsheet.extract.extraction import Extraction
from warsheet.extract.profiles import read_battle_profile
from warsheet.extract.text.boxes import are_a_units, keywords_at, read_box, starts_box
from warsheet.extract.text.weapons import read_weapons
from warsheet.games import faction_by_keywords
from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.aos.headings import LEGENDS_NOTICE, PROFILE_LABEL, WARSCROLL_BANNER
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import StatLine, WarscrollDraft

_ALLIANCE = re.compile(rf"(?<=[A-Z) ])(?:{'|'.join(ALLIANCES)})(?:,|$)")
_LONGEST_CARD = 600
_LONGEST_PROFILE = 200  # lines
_PARTS = ("stats", "weapon", "broken")


def starts_card(block: Block) -> bool:
    return block.kind in _PARTS or block.text == "BATTLE PROFILE" or bool(WARSCROLL_BANNER.fullmatch(block.text))


def card_end(blocks: list[Block], start: int) -> tuple[int, int]:
    """Where the card's keywords start, and where the card ends. Without them, it ends with its last sure part."""
    last_part, has_stats = start, False
    for position in range(start, min(len(blocks), start + _LONGEST_CARD)):
        block = blocks[position]
        listed = keywords_at(blocks, position)
        if listed and are_a_units(listed[0]):
            end = listed[1]
            if end < len(blocks) and blocks[end].text.isupper() and not starts_card(blocks[end]):
                end += 1
            return position, end + (end < len(blocks) and bool(LEGENDS_NOTICE.search(blocks[end].text)))
        if block.kind == "index" or (block.kind == "stats" and has_stats):
            break
        has_stats = has_stats or block.kind == "stats"
        if block.kind in _PARTS or PROFILE_LABEL.match(block.text):
            last_part = position
    return last_part + 1, last_part + 1


def read_warscroll(blocks: list[Block], keywords: int, extraction: Extraction, ledger: Ledger) -> Card[WarscrollDraft]:
    """`keywords` is the position at which the card's own keywords start."""
    card = Card(WarscrollDraft(), blocks[0].line)
    ledger.use(block for block in blocks if block.kind != "break")
    read_weapons(card, blocks, extraction)
    if len(blocks) > keywords + 1 and LEGENDS_NOTICE.search(blocks[-1].text):
        *blocks, notice = blocks
        card.put(notice.line, legends=True)
    if listed := keywords_at(blocks, keywords) if keywords < len(blocks) else None:
        own, second = ", ".join(listed[0]), blocks[listed[1]].text if listed[1] < len(blocks) else ""
        if alliance := _ALLIANCE.search(own):  # the two lines ran together
            own, second = own[: alliance.start()], f"{own[alliance.start() :]}, {second}"
        if second.startswith(ALLIANCES) or faction_by_keywords(split_list(second)) or not second:
            card.put(blocks[keywords].line, keywords=split_list(own), faction_keywords=split_list(second) or None)
        else:  # a wrapped cell, perhaps cut in the middle of a keyword
            ledger.reject(blocks[keywords:])
    body = [block for block in blocks[:keywords] if block.kind != "break"]
    first_box = next((position for position in range(len(body)) if starts_box(body, position)), len(body))
    _read_head(card, body[:first_box], ledger)
    position, lost = first_box, False
    while position < len(body):
        box, end = read_box(body, position, len(body)) if starts_box(body, position) else (None, position + 1)
        if box and (box.name or box.text):
            card.extend(body[position].line, abilities=(box,))
        else:
            ledger.reject(body[position:end])
            lost = True
        position = end
    if not lost and card.draft.unit_size and card.draft.keywords:
        card.none_if_absent("abilities")
    if any(block.kind == "broken" for block in blocks):
        card.put(card.line, weapons=None)
    return card


def _read_head(card: Card[WarscrollDraft], blocks: list[Block], ledger: Ledger) -> None:
    """The banner and name stand twice, once for narrow screens, and a long name takes two lines."""
    name: list[str] | None = None
    description: list[Block] = []
    before = None
    position = 0
    while position < len(blocks):
        block = blocks[position]
        position += 1
        if banner := WARSCROLL_BANNER.fullmatch(block.text):
            name = []
            card.put(block.line, mode="spearhead" if banner[1] == "SPEARHEAD" else None)
        elif source := book(block.text):
            card.put(block.line, book=source, legends=is_legends(source))
        elif block.text == "BATTLE PROFILE" or PROFILE_LABEL.match(block.text):
            name = None
            start = position - (block.text != "BATTLE PROFILE")
            lines = blocks[start : start + _LONGEST_PROFILE]
            position = start + len(lines) - len(read_battle_profile(card, lines))
        elif block.kind == "label" and name is not None and len(name) < 2:
            name.append(block.text)
            card.put(block.line, name=" ".join(name))
        elif block.kind == "stats":
            name = None
            card.put(block.line, models=(_stat_line(block.cells),))
        elif LEGENDS_NOTICE.search(block.text):
            card.put(block.line, legends=True)
        elif block.kind == "prose" and before == "stats":
            card.put(block.line, flavour=block.text)
        elif block.kind in _PARTS:
            name = None
        elif description or " armed with" in block.text or " this unit" in block.text.lower():
            description.append(block)
        else:
            ledger.reject([block])
        before = block.kind
    if text := markdown(description):
        is_italic = text[0] == text[-1] == "*"  # Markdown's marks, around several lines
        card.put(description[0].line, description=text[1:-1] if is_italic else text)


def _stat_line(cells: tuple[str, ...]) -> StatLine:
    ward = next((cell for cell in cells[4:] if cell.endswith("+")), None)
    discipline = next((cell for cell in cells[4:] if cell.isdigit()), None)
    return StatLine(cells[:4], extra_save=ward, discipline=discipline)
