"""Walk a 40k dump: its cards, the lists under each, and the rules between them."""

import re

from warsheet.clean.ledger import CLUTTER, Ledger
from warsheet.extract.cards import Card
from warsheet.extract.extraction import Extraction
from warsheet.extract.listed import Listed, join_listed
from warsheet.extract.sections import read_section
from warsheet.extract.text.datasheet import card_end, head_start, read_datasheet, starts_card
from warsheet.extract.text.rules import RULINGS, RuleReader, has_body
from warsheet.games.keywords import ROLES
from warsheet.games.site import BOOK, RULE_NUMBER
from warsheet.games.wh40k.headings import CARD_HEADINGS, DETACHMENT_LINE
from warsheet.games.wh40k.vocabulary import CORE_RULES
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft, Mention
from warsheet.names import fold

_NO_ENTRIES = CORE_RULES | ROLES | set(RULINGS)
_COST = re.compile(r"\d{1,3}")
_GLUED_COST = re.compile(r"^\d{1,2}[05](?=[A-Z][a-z])")  # of the entry above
_NAME_AND_COST = re.compile(r"(.{2,70}?\D) ?(\d{1,2}[05]|[05])")


def read_wh40k(blocks: list[Block], extraction: Extraction, ledger: Ledger) -> None:
    spans = _card_spans(blocks)
    cards: list[tuple[Card[DatasheetDraft], list[Listed] | None]] = []
    gaps = [blocks[: spans[0][0]] if spans else blocks]
    for index, (start, end) in enumerate(spans):
        gap = blocks[end : spans[index + 1][0]] if index + 1 < len(spans) else blocks[end:]
        card = read_datasheet(blocks[start:end], extraction, ledger)
        listed, length = _read_lists(card, gap, ledger)
        cards.append((card, listed))
        gaps.append(gap[length:])
    entries = [entry for _, listed in cards for entry in listed or ()]
    army_rules = {fold(a.name or "") for card, _ in cards for a in card.draft.abilities or () if a.kind == "faction"}
    reader = RuleReader(extraction, ledger, entries, army_rules)
    for gap in gaps:
        if gap and spans and fold(gap[-1].text) in ROLES:  # a collated page's heading for the next cards
            ledger.discard(gap.pop(), CLUTTER, "menu")
        reader.read(gap)
    join_listed(cards, extraction, complete=False)


def _card_spans(blocks: list[Block]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    position = 0
    while position < len(blocks):
        if starts_card(blocks, position):
            end = card_end(blocks, position)
            spans.append((head_start(blocks, position, spans[-1][1] if spans else 0), end))
            position = end
        else:
            position += 1
    return spans


def _read_lists(card: Card[DatasheetDraft], blocks: list[Block], ledger: Ledger) -> tuple[list[Listed] | None, int]:
    """The stratagems, detachment rules and enhancements listed under a card, and how many blocks they take."""
    listed: list[Listed] = []
    heading = None
    position = 0
    while position < len(blocks):
        block, after = blocks[position], blocks[position + 1 : position + 3]
        taken = 1
        if block.text in ("STRATAGEMS", "DETACHMENT ABILITY", "ENHANCEMENTS"):
            heading = block.text
        elif block.text in ("LED BY", "SUPPORTED BY"):
            taken, heading = _length_of_units(blocks, position), None
            read_section(card, block.text, blocks[position + 1 : position + taken], block.line)
        elif heading and BOOK.fullmatch(block.text):  # the logo beside an entry
            pass
        elif block.kind == "stratagem" and not has_body(blocks, position):
            listed.append(Listed("stratagems", Mention(block.text, block.cells[1]), block.cells[0], block.line))
        elif heading in (None, "STRATAGEMS") or block.kind not in ("label", "row") or _heads_rule(block, after):
            break
        elif heading == "DETACHMENT ABILITY":
            listed.append(Listed("detachment_rules", Mention(block.text, None), None, block.line))
        else:
            name, cost = _GLUED_COST.sub("", block.text), None
            if after and _COST.fullmatch(after[0].text):
                cost, taken = after[0].text, 2
            elif together := _NAME_AND_COST.fullmatch(name):
                name, cost = together[1].strip(), together[2]
            is_cut = cost is None and block.line == len(ledger.lines)
            if not _COST.fullmatch(name) and not is_cut:
                listed.append(Listed("enhancements", Mention(name, None), cost, block.line))
            else:
                ledger.reject([block])
        ledger.use(blocks[position : position + taken])
        position += taken
    return (listed if position else None), position


def _length_of_units(blocks: list[Block], start: int) -> int:
    """How many blocks a LED BY section takes: its heading, its introduction and its units."""
    end = start + 1
    while end < len(blocks) and blocks[end].text not in CARD_HEADINGS:
        block = blocks[end]
        is_unit = block.kind == "item" or (block.kind == "label" and not _heads_rule(block, blocks[end + 1 : end + 2]))
        if not is_unit and not (end == start + 1 and block.text.endswith(":")):
            break
        end += 1
    return end - start


def _heads_rule(block: Block, after: list[Block]) -> bool:
    if after and BOOK.fullmatch(after[0].text):
        return False
    if fold(block.text) in _NO_ENTRIES or DETACHMENT_LINE.fullmatch(block.text) or RULE_NUMBER.search(block.text):
        return True
    return bool(after) and (after[0].kind == "prose" or bool(DETACHMENT_LINE.fullmatch(after[0].text)))
