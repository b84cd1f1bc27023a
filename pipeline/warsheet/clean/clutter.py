"""Discard menus, keyword indexes and adverts, and leave a break where they stood."""

import re

from warsheet.clean.ledger import CLUTTER, Ledger
from warsheet.games.aos.headings import TIMING, WARSCROLL_BANNER
from warsheet.games.keywords import ROLES
from warsheet.games.site import BOOK, RULE_NUMBER, TITLE
from warsheet.games.wh40k.headings import CARD_HEADINGS, DETACHMENT_LINE
from warsheet.model.blocks import Block
from warsheet.names import fold

_STRUCTURE = ("stats", "weapon", "price", "stratagem", "broken")
_LOOKAHEAD = 12
_LONGEST_ENTRY = 70
_LONGEST_HEAD = 4  # lines above a card or rule that are its own
_ENHANCEMENT_COST = re.compile(r"\d ?pts$")


def drop_clutter(blocks: list[Block], ledger: Ledger) -> list[Block]:
    kept: list[Block] = []
    start = _page_start(blocks)
    for block in blocks[:start]:
        ledger.discard(block, CLUTTER, "site-menu")
    listing = None  # the rule that is discarding a list of links
    contents_end = 0
    for position in range(start, len(blocks)):
        block = blocks[position]
        if position < contents_end:
            ledger.discard(block, CLUTTER, "menu")
        elif block.kind in ("index", "menu"):
            contents_end = _contents_end(blocks, position) if block.text == "Contents" else 0
            if block.text[0].islower() and kept and kept[-1].text == "The":  # cut off where the keyword was hidden
                ledger.discard(kept.pop(), CLUTTER, "keyword-index")
            listing = "keyword-index" if block.kind == "index" else "menu"
            ledger.discard(block, CLUTTER, listing)
            kept.append(block if block.kind == "index" else block._replace(kind="break"))
        elif block.kind == "break":
            if block.cells == ("shop-price",) and kept and kept[-1].kind == "label":  # the model that is for sale
                ledger.discard(kept.pop(), CLUTTER, "advert")
            ledger.discard(block, CLUTTER, block.cells[0])
            kept.append(block)
        elif listing and _is_listed(blocks, position):
            ledger.discard(block, CLUTTER, listing)
        else:
            listing = None
            kept.append(block)
    return kept


def _contents_end(blocks: list[Block], start: int) -> int:
    """A table of contents holds the page's own headings. It ends where the first of them stands again, or at text."""
    for position in range(start + 2, len(blocks)):
        block = blocks[position]
        if block.text == blocks[start + 1].text:
            return position
        is_entry = len(block.text) < _LONGEST_ENTRY and not block.text.endswith((".", ":"))
        if block.kind not in ("label", "prose", "item") or not (is_entry or BOOK.fullmatch(block.text)):
            return position - _LONGEST_HEAD
    return len(blocks)


def _page_start(blocks: list[Block]) -> int:
    """Where the page's own content starts: at its title, or after the tail of an index that a dump starts with."""
    title = None
    for position, block in enumerate(blocks):
        if block.kind in _STRUCTURE or block.text in CARD_HEADINGS or block.text.startswith(("Effect:", "WHEN:")):
            break
        if block.kind == "index":
            break
        if block.cells == ("filter-notice",) and title is not None:
            return title
        if block.kind != "item" and TITLE.fullmatch(block.text):
            title = position
    if title is not None and any(block.kind == "menu" for block in blocks[:title]):
        return title
    start = 0
    while start < len(blocks) and _is_link(blocks[start]):
        start += 1
    return start if any(fold(block.text) in ROLES for block in blocks[:start]) and start > 2 else 0


def _is_link(block: Block) -> bool:
    return block.kind == "item" or fold(block.text) in ROLES or bool(BOOK.fullmatch(block.text)) or _is_scourge(block)


def _is_scourge(block: Block) -> bool:
    # The one kind of index entry that loses its bullet, since a logo stands between.
    return block.kind == "label" and block.text.startswith("Scourge of ")


def _is_filler(block: Block) -> bool:
    return block.text in ("and", "or", "and others...", "and others…")


def _is_listed(blocks: list[Block], position: int) -> bool:
    """Whether a block is one more entry of a list of links, and not the heading of what comes next."""
    block = blocks[position]
    text = block.text
    following = blocks[position + 1 : position + _LOOKAHEAD]
    if (
        block.kind in _STRUCTURE
        or text in CARD_HEADINGS
        or text == "The"
        or TIMING.match(text)
        or WARSCROLL_BANNER.fullmatch(text)
    ):
        return False
    if DETACHMENT_LINE.fullmatch(text) or RULE_NUMBER.search(text) or _ENHANCEMENT_COST.search(text):
        return False
    is_book = bool(BOOK.fullmatch(text))
    if fold(text) in ROLES or _is_scourge(block) or _is_filler(block):
        return True
    if not is_book and block.kind in ("prose", "row"):
        return False
    for distance, other in enumerate(following):
        if other.kind == "stats":  # the book, name and base size of the next card
            return (
                distance > sum(bool(BOOK.fullmatch(b.text)) or b.text[0] == "(" for b in following[:distance]) + is_book
            )
        if other.kind not in ("label", "prose") or (other.kind == "prose" and not BOOK.fullmatch(other.text)):
            break
    if is_book or not following:
        return True
    after = following[0]
    if DETACHMENT_LINE.fullmatch(after.text) or _ENHANCEMENT_COST.search(after.text[-8:]):
        return after.kind == "item"
    is_text = after.kind == "prose" and not BOOK.fullmatch(after.text) and not _is_filler(after)
    is_heading = is_text or bool(TIMING.match(after.text))
    return block.kind == "item" or not is_heading
