"""Split the text of a datasheet section into named abilities, where no bold type marks the names."""

import re

from warsheet.extract.sections import Entry
from warsheet.games.wh40k.headings import ABILITY_SECTIONS, REMARKS, SHARED_ABILITIES
from warsheet.model.blocks import Block
from warsheet.model.drafts import AbilityDraft, DatasheetDraft
from warsheet.names import SMALL_WORDS, fold

_NAMED = re.compile(r"([^:]{2,90}?) ?:(?: (.*)|)")
_SHARED = re.compile(r"(CORE ABILITIES|ARMY RULES|CORE(?=:)|FACTION(?=:)):? ?(.*)")
_BRACKETS = re.compile(r"\([^()]*\)")
_ANNOUNCES_LIST = re.compile(r"\b(?:below|following|follows)\b|:$")
_SENTENCE_STARTS = ("Each time", "While ", "If ", "At the ", "In your", "Once per", "Until ", "This ", "When ", "You ")
_LONGEST_SENTENCE_CASE_NAME = 4


def _is_name(text: str) -> bool:
    """A name is in title case, or very short. "Roll one D6: on a 2+" is a sentence."""
    words = _BRACKETS.sub("", text).split()
    if not words or text in REMARKS or text[0].islower() or words[-1] in ("D6", "D3", "2D6"):
        return False
    lower = sum(word[0].islower() and word not in SMALL_WORDS for word in words)
    if lower and text.startswith(_SENTENCE_STARTS):
        return False
    return lower * 3 <= len(words) or len(words) <= _LONGEST_SENTENCE_CASE_NAME


def split_entries(blocks: list[Block], heading: str) -> list[Entry]:
    entries: list[Entry] = []
    for block in blocks:
        last = entries[-1] if entries else None
        named = _SHARED.fullmatch(block.text) or (_NAMED.fullmatch(block.text) if block.kind == "prose" else None)
        if last and last.name and not last.blocks and not (named and named[1] in SHARED_ABILITIES):
            last.blocks.append(block)
        elif named and (named[1] in SHARED_ABILITIES or (_is_name(named[1]) and not _is_announced(last))):
            entries.append(Entry(named[1], [block._replace(kind="prose", text=named[2])] if named[2] else []))
        elif last and (heading not in ABILITY_SECTIONS or _continues(last, block)):
            last.blocks.append(block)
        else:
            entries.append(Entry(None, [block]))
    return entries


def _is_announced(entry: Entry | None) -> bool:
    return bool(entry and entry.name not in SHARED_ABILITIES and entry.blocks and entry.blocks[-1].text.endswith(":"))


def _continues(entry: Entry, block: Block) -> bool:
    """A dump can lose an ability's first paragraph and keep its list, which then follows another ability."""
    if entry.name in SHARED_ABILITIES:
        return False
    if block.kind != "item" or entry.name is None or entry.blocks[-1].kind == "item":
        return True
    return bool(_ANNOUNCES_LIST.search(entry.blocks[-1].text))


def with_wargear_marked(draft: DatasheetDraft) -> tuple[AbilityDraft, ...] | None:
    """11th edition marks wargear only with an icon. It has a bearer, and an option or loadout names it."""
    carried = fold(" ".join((*(draft.loadouts or ()), *(line.text for line in draft.options or ()))))
    return draft.abilities and tuple(
        ability._replace(kind="wargear")
        if ability.kind == "unit"
        and ability.name
        and "bearer" in (ability.text or "")
        and fold(ability.name) in carried
        else ability
        for ability in draft.abilities
    )
