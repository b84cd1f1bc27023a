"""Walk an Age of Sigmar dump: its cards, and the core rules and abilities around them."""

from warsheet.clean.ledger import Ledger
from warsheet.extract.extraction import Extraction
from warsheet.extract.text.boxes import read_box, starts_box
from warsheet.extract.text.warscroll import card_end, read_warscroll, starts_card
from warsheet.games.aos.headings import ABILITY_LABEL, EXAMPLE_LABEL
from warsheet.games.aos.vocabulary import AOS_CORE_ABILITIES, AOS_CORE_RULES
from warsheet.games.site import rule_name_parts
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import LooseAbilityDraft, RuleDraft
from warsheet.names import fold


def read_aos(blocks: list[Block], extraction: Extraction, ledger: Ledger) -> None:
    position = gap = 0
    while position < len(blocks):
        if starts_card(blocks[position]):
            _read_rules(blocks[gap:position], extraction, ledger)
            keywords, gap = card_end(blocks, position)
            card = read_warscroll(blocks[position:gap], keywords - position, extraction, ledger)
            extraction.found.append(card.found())
            position = gap
        else:
            position += 1
    _read_rules(blocks[gap:], extraction, ledger)


def _is_heading(block: Block) -> bool:
    if block.kind != "label":
        return False
    number, name = rule_name_parts(block.text)
    return "." in (number or "") or fold(name) in AOS_CORE_RULES or name.startswith("Universal Core Abilities")


def _is_title(block: Block) -> bool:
    """A subheading in capitals or an unfinished sentence belongs to the rule above. An unknown title does not."""
    return not block.text.isupper() and len(block.text.split()) < 6


def _read_rules(blocks: list[Block], extraction: Extraction, ledger: Ledger) -> None:
    """A rule's text runs on around the ability boxes inside it, and ends at one that it did not announce."""
    heading: Block | None = None
    body: list[Block] = []

    def close() -> None:
        nonlocal heading, body
        if heading and body:
            extraction.add(RuleDraft(heading.text, "core", None, markdown(body)), heading.line)
        heading, body = None, []

    position = 0
    while position < len(blocks):
        block, end = blocks[position], position + 1
        titles_box = block.kind == "label" and end < len(blocks) and starts_box(blocks, end)
        if block.kind in ("break", "index"):
            close()
        elif starts_box(blocks, position):
            example = position > 0 and bool(EXAMPLE_LABEL.fullmatch(blocks[position - 1].text))
            inside = bool(body) and (example or body[-1].text.endswith(":"))
            if not inside:
                close()
            box, end = read_box(blocks, position, _box_limit(blocks, position))
            if box.name:
                core = example or inside or fold(box.name) in AOS_CORE_ABILITIES
                extraction.add(LooseAbilityDraft(box, core, example), block.line)
            (ledger.use if box.name else ledger.reject)(blocks[position:end])
        elif _is_heading(block):
            close()
            heading = block
            ledger.use([block])
        elif titles_box:
            ledger.use([block])
        elif heading and (block.kind != "label" or not _is_title(block) or (body and body[-1].text.endswith(":"))):
            body.append(block)
            ledger.use([block])
        else:
            close()
            ledger.reject([block])
        position = end
    close()


def _box_limit(blocks: list[Block], start: int) -> int:
    """Off a card, a box ends with its effect, unless that announces a list."""
    listing = seen_effect = in_table = False
    for position in range(start + 1, len(blocks)):
        block = blocks[position]
        if block.kind in ("break", "index") or _is_heading(block):
            return position
        is_label = ABILITY_LABEL.match(block.text)
        if seen_effect and (starts_box(blocks, position) or not (listing or is_label or block.kind == "item")):
            return position
        if seen_effect and block.kind == "label" and not (blocks[position - 1].text.endswith(":") or in_table):
            return position
        in_table = block.kind in ("label", "row") and seen_effect and not block.text.startswith("KEYWORDS")
        if position > start + 3 and starts_box(blocks, position):
            return position
        seen_effect = seen_effect or block.text.startswith("Effect")
        listing = listing or (seen_effect and block.text.endswith(":"))
    return len(blocks)
