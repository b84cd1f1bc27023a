"""Tell flavour text from rules text, where no italics do."""

import re
from functools import lru_cache

from warsheet.model.blocks import Block, markdown
from warsheet.names import HOLE

_RULES_ONLY = re.compile(
    r'\d"|\dCP|\d\+|\b\d?D[36]\b|\b(?:[A-Z]{4,}|your army|Army Faction|Each time|rolls? of|re-roll)\b'
)
_RULES_MOSTLY = re.compile(
    r"\b(?:(?:this|that|your|each|a|enemy) (?:unit|model)|[Tt]he bearer’s|characteristics?|phase|battle round|models"
    r"|Stratagems?|markers?)\b"
)


def split_flavour(blocks: list[Block], usual: bool = False) -> tuple[str | None, str | None]:
    """The flavour text, if the first paragraph is not in the rules' language, and the rules text.

    Where flavour text is `usual`, one word that is also plain English does not rule it out.
    """
    is_opening = len(blocks) > 1 and blocks[0].kind == "prose" and (usual or blocks[1].kind != "item")
    if is_opening and is_flavour(blocks[0].text, usual):
        return blocks[0].text, markdown(blocks[1:])
    return None, markdown(blocks)


@lru_cache(maxsize=4096)
def is_flavour(text: str, usual: bool) -> bool:
    is_rules = text.endswith(":") or HOLE in text or _RULES_ONLY.search(text)
    return not is_rules and len(_RULES_MOSTLY.findall(text)) <= usual
