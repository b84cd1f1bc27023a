"""An Age of Sigmar ability's box in a dump: timing bar, name, labelled paragraphs and keywords."""

import re

from warsheet.extract.cards import split_list
from warsheet.games.aos.headings import ABILITY_LABEL, TIMING
from warsheet.games.aos.vocabulary import AOS_UNIT_TYPES
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import AbilityBox

_NAME = re.compile(r"([^a-z:]{2,80}?)(?: ?:(?: (.*))?)?")
_CORNER = re.compile(r"(.*\D) (\d{1,2})")
_NUMBER = re.compile(r"\d{1,2}")
_KEYWORDS = re.compile(r"KEYWORDS:?(?: ?([^a-z]+))?")


def keywords_at(blocks: list[Block], position: int) -> tuple[tuple[str, ...], int] | None:
    """The list after a KEYWORDS label, and the position after it."""
    found = _KEYWORDS.fullmatch(blocks[position].text)
    if not found:
        return None
    if found[1]:
        return split_list(found[1]), position + 1
    if position + 1 < len(blocks) and blocks[position + 1].text.isupper():
        return split_list(blocks[position + 1].text), position + 2
    return (), position + 1


def are_a_units(keywords: tuple[str, ...]) -> bool:
    return any(keyword.startswith(AOS_UNIT_TYPES) and not keyword.startswith("HEROIC") for keyword in keywords)


def starts_box(blocks: list[Block], position: int) -> bool:
    text = blocks[position].text
    if TIMING.match(text):
        return True
    is_labelled = position + 1 < len(blocks) and ABILITY_LABEL.match(blocks[position + 1].text)
    return bool(is_labelled and _NAME.fullmatch(text) and not _NUMBER.fullmatch(text))


def read_box(blocks: list[Block], start: int, limit: int) -> tuple[AbilityBox, int]:
    """The box at `start`, and the position after it. It reaches no further than `limit`."""
    position = start
    timing = cost = name = flavour = None
    if TIMING.match(blocks[position].text):
        timing, position = blocks[position].text, position + 1
        if corner := _CORNER.fullmatch(timing):
            timing, cost = corner[1], corner[2]
        elif position < limit and _NUMBER.fullmatch(blocks[position].text):
            cost, position = blocks[position].text, position + 1
    named = _NAME.fullmatch(blocks[position].text) if position < limit else None
    if named and not keywords_at(blocks, position) and (named[2] or starts_box(blocks, position)):
        name, flavour, position = named[1], named[2], position + 1
        if position + 1 < limit and not flavour and not ABILITY_LABEL.match(blocks[position].text):
            flavour, position = blocks[position].text, position + 1
    body = position
    if position < limit and ABILITY_LABEL.match(blocks[position].text):
        while position < limit and not (starts_box(blocks, position) or keywords_at(blocks, position)):
            position += 1
    text = markdown(blocks[body:position])
    keywords: tuple[str, ...] = ()
    listed = keywords_at(blocks, position) if position < len(blocks) else None
    if listed and not are_a_units(listed[0]):
        keywords, position = listed
    return AbilityBox(name, timing, flavour, text, keywords, cost), max(position, start + 1)
