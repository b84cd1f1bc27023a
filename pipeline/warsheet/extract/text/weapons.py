"""A card's weapon rows in a dump, for either game."""

import re
from typing import Literal

from warsheet.clean.ledger import REPEAT, Ledger
from warsheet.extract.cards import Card, CardDraft, split_list
from warsheet.extract.extraction import Extraction
from warsheet.model.blocks import Block
from warsheet.model.drafts import WeaponRow
from warsheet.names import excerpt

_BRACKETED = re.compile(r"([^\[\]]+?) ?\[ ?(.*?) ?\]")
_LONGEST_NAME = 300


def without_stray_rows(blocks: list[Block], ledger: Ledger) -> list[Block]:
    """A weapon's row that stands again outside its table would be read as an option or an ability."""
    names = {" ".join((block.text, *block.cells[1:])): block.text for block in blocks if block.kind == "weapon"}
    kept: list[Block] = []
    for block in blocks:
        if block.text not in names:
            kept.append(block)
            continue
        ledger.discard(block, REPEAT, "weapon-echo")
        if kept and kept[-1].kind != "weapon" and kept[-1].text == names[block.text]:
            ledger.discard(kept.pop(), REPEAT, "weapon-echo")
    return kept


def read_weapons(card: Card[CardDraft], blocks: list[Block], extraction: Extraction) -> None:
    rows = [block for block in blocks if block.kind == "weapon" and len(block.text) < _LONGEST_NAME]
    # One pair of brackets on a 40k card shows that a name without them has no abilities.
    is_bracketed = extraction.game.family == "wh40k" and any("[" in row.text for row in rows)
    plain: tuple[str, ...] | None = () if is_bracketed else None
    for row in rows:
        kind: Literal["ranged", "melee"] = "ranged" if row.cells[0] == "ranged" else "melee"
        found = _BRACKETED.fullmatch(row.text)
        name, abilities = (found[1], split_list(found[2].replace("] [", ","))) if found else (row.text, plain)
        card.extend(row.line, weapons=(WeaponRow(kind, name, abilities, row.cells[1:]),))
    for block in blocks:
        if block.kind == "broken" or (block.kind == "weapon" and len(block.text) >= _LONGEST_NAME):
            part = block.cells[0] if block.kind == "broken" else "weapons"
            message = f"the cells in {excerpt(block.text)} cannot be told apart, so the unit's {part} are left out"
            extraction.report("broken-table", message, block.line)
