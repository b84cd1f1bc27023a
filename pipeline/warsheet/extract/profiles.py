"""An Age of Sigmar battle profile, read alike from a page and a dump."""

import re

from warsheet.extract.cards import CardBuilder
from warsheet.games.aos.headings import MORE_NOTES, PROFILE_LABEL
from warsheet.model.blocks import Block
from warsheet.model.drafts import WarscrollDraft

_BASE_HEADER = ("MODEL", "BASE SIZE", "MODEL BASE SIZE", "OR")
_BASE = r"\d[\d.]{0,4}(?: ?[×x] ?\d[\d.]{0,4})? ?mm"
_BASE_ROW = re.compile(rf"(.{{2,200}}?) ?((?:{_BASE})(?:\W.{{0,40}})?|Use model)")
_BASE_ALONE = re.compile(rf"{_BASE}.{{0,40}}|Use model")


def read_battle_profile(card: CardBuilder[WarscrollDraft], blocks: list[Block]) -> list[Block]:
    """Takes the profile's lines from the start of `blocks`, and returns the rest."""
    position = 0
    while position < len(blocks):
        block, after = blocks[position], blocks[position + 1 : position + 2]
        if PROFILE_LABEL.match(block.text):
            _, *parts = PROFILE_LABEL.split(block.text)
            for label, value in zip(parts[::2], parts[1::2], strict=True):
                _put(card, label, value.strip(), block.line or card.line)
        elif block.kind != "prose" and after and _BASE_ALONE.fullmatch(after[0].text):
            card.extend(block.line or card.line, base_sizes=((block.text, after[0].text),))
            position += 1
        elif block.kind != "prose" and (row := _BASE_ROW.fullmatch(block.text)):
            card.extend(block.line or card.line, base_sizes=((row[1], row[2]),))
        elif block.text.startswith(MORE_NOTES) and card.draft.notes:
            card.put(block.line, notes=f"{card.draft.notes} {block.text}")
        elif block.text not in _BASE_HEADER:
            break
        position += 1
    return blocks[position:]


def _put(card: CardBuilder[WarscrollDraft], label: str, value: str, line: int) -> None:
    if not value:
        return
    match label:
        case "Unit Size":
            card.put(line, unit_size=value)
        case "Points":
            card.put(line, points=value)
        case "Base size":
            card.put(line, base_sizes=((None, value),))
        case "Can be reinforced":
            card.put(line, reinforceable={"Yes": True, "No": False}.get(value))
        case "Regiment Options":
            card.put(line, regiment_options=value)
        case _:
            card.put(line, notes=value)
