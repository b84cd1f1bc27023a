"""Join a sentence that a badge or a link broke across lines: "players are using / Combat Phase / abilities"."""

from warsheet.games.wh40k.headings import CARD_HEADINGS
from warsheet.model.blocks import Block, Kind, joined
from warsheet.names import HOLE

_TEXT = ("prose", "label", "item")
_FINISHED = (".", ":", "!", "?", "*", ".’", ".)")
_AFTER_KEYWORD = ("model only", "models only", "units from your army", "models from your army", "unit", "model", "or ")
_LONGEST_HEADING = 30
_LONGEST_JOINED = 5000


def _is_open(block: Block) -> bool:
    return (
        block.kind in _TEXT
        and not block.text.endswith(_FINISHED)
        and block.text not in CARD_HEADINGS
        and len(block.text) < _LONGEST_JOINED
    )


def join_sentences(blocks: list[Block]) -> list[Block]:
    whole: list[Block] = []
    for block in blocks:
        if block.kind in _TEXT and block.text[0].islower() and not block.text.startswith("non-"):
            block = _continuation(whole, block)
        whole.append(block)
    return whole


def _continuation(whole: list[Block], block: Block) -> Block:
    """What a block that starts in lower case becomes. Takes from `whole` the blocks that it belongs with."""
    after_keyword = block.text.startswith(_AFTER_KEYWORD)
    if whole and _is_open(whole[-1]) and block.kind == "prose" and not block.text.startswith(_AFTER_KEYWORD[:4]):
        parts = [whole.pop(), block]
        if parts[0].kind == "label" and whole and _is_open(whole[-1]) and len(whole[-1].text) > _LONGEST_HEADING:
            parts.insert(0, whole.pop())
        kind: Kind = "item" if parts[0].kind == "item" else "prose"
        return joined(kind, " ".join(part.text for part in parts), (), parts)._replace(depth=parts[0].depth)
    if not after_keyword:
        return block
    if block.text.endswith(_FINISHED) or block.kind == "item":
        return block._replace(text=f"{HOLE} {block.text}")
    # One converter moves the words between a hidden keyword and the next link to the end of the paragraph. Only
    # an enhancement's opening shows where they came from.
    if block.text.startswith(_AFTER_KEYWORD[:2]) and whole and whole[-1].kind == "prose":
        parts = [whole.pop(), block]
        return joined("prose", f"{HOLE} {block.text} {parts[0].text}", (), parts)
    return block._replace(kind="prose", text=f"{HOLE} {block.text} {HOLE}")
