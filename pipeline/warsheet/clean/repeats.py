"""Remove the second copy of a paragraph within one rule."""

from warsheet.clean.ledger import REPEAT, Ledger
from warsheet.games.aos.headings import TIMING
from warsheet.games.wh40k.headings import CARD_HEADINGS, DETACHMENT_LINE, STRATAGEM_LABEL
from warsheet.model.blocks import Block
from warsheet.names import HOLE

_SHORTEST_REPEAT = 20
# Here the same words stand twice on purpose: two options can offer the same list.
_LISTS = ("WARGEAR OPTIONS", "UNIT COMPOSITION")


def drop_repeats(blocks: list[Block], ledger: Ledger) -> list[Block]:
    """Stratagems share sentences with each other, so what has been seen is forgotten where a rule ends."""
    kept: list[Block] = []
    seen: set[str] = set()  # in this rule
    recent: set[str] = set()  # in this rule or the one before, whose heading may have been a subheading
    repeating = in_list = False
    for position, block in enumerate(blocks):
        kind, text = block.kind, block.text
        if kind == "label":
            if text in CARD_HEADINGS:
                in_list = text in _LISTS
            is_opening = text in CARD_HEADINGS or TIMING.match(text) or DETACHMENT_LINE.fullmatch(text)
            after = blocks[position + 1].text if position + 1 < len(blocks) else ""
            repeating = not (is_opening or in_list) and text in seen and after in seen and len(after) > _SHORTEST_REPEAT
            if len(kept) > 1 and text == kept[-1].text and kept[-2].text.startswith("FACTION KEYWORDS"):
                repeating = True
            if not repeating:
                seen, recent = {text}, set() if is_opening else seen
        elif kind in ("prose", "item", "row"):
            if text.startswith("KEYWORDS"):
                in_list = False
            if TIMING.match(text):
                seen, recent = set(), set()
            is_known = text in seen or (kind == "prose" and text in recent and len(seen) > 1)
            if not is_known and STRATAGEM_LABEL.match(text):
                is_known = any(other.startswith(text.removesuffix(HOLE).strip()) for other in seen)  # a copy cut short
            repeating = is_known and not in_list and (repeating or len(text) > _SHORTEST_REPEAT or ": " in text)
            seen.add(text)
        else:
            seen, recent, repeating = set(), set(), False
            in_list = in_list and kind == "price"
        if repeating:
            ledger.discard(block, REPEAT, "repeated-paragraph")
        else:
            kept.append(block)
    return kept
