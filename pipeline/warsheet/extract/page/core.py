"""The core rules page: each heading with text under it is a rule."""

import re

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element
from warsheet.extract.namesakes import Headed, add_core_rules, name_key, with_number_first
from warsheet.extract.page.boxes import split_flavour, take_boxes
from warsheet.extract.page.chapters import Chapter, chapters
from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.chapters import PICTURE_KEYS
from warsheet.model.blocks import Block
from warsheet.model.drafts import RuleDraft

_STEP_NUMBER = re.compile(r"\d\d?")


def read_core_rules(body: Element, extraction: Extraction) -> None:
    headed: list[Headed] = []
    for chapter in _numbered(chapters(body, extraction)):
        boxes, rest = take_boxes(chapter.parts)
        draft = RuleDraft(chapter.title, "core", *split_flavour(rest))
        is_rule = draft.text and draft.name and chapter.key not in PICTURE_KEYS and not _joins_box(draft, extraction)
        headed.append(Headed(draft if is_rule else draft._replace(text=None), chapter.listed, chapter.line))
        for box, line in boxes:
            extraction.add(box, line)
    add_core_rules(headed, extraction)


def _numbered(found: list[Chapter]) -> list[Chapter]:
    """Put each number in front of its heading. A step's is drawn before it, and so ends the chapter above."""
    numbered: list[Chapter] = []
    for chapter in found:
        above = numbered[-1].parts if numbered else []
        last = above[-1] if above else None
        step = last.text if isinstance(last, Block) and _STEP_NUMBER.fullmatch(last.text) else None
        if step:
            above.pop()
        numbered.append(chapter._replace(title=with_number_first(chapter.title, step)))
    return numbered


def _joins_box(draft: RuleDraft, extraction: Extraction) -> bool:
    """11th edition can repeat an ability's name under its box, to add a sentence. True if this one was added so."""
    last = extraction.found[-1] if extraction.found else None
    number, _ = rule_name_parts(draft.name)
    if number or last is None or not isinstance(last.draft, RuleDraft) or name_key(last.draft) != name_key(draft):
        return False
    text = "\n\n".join(filter(None, (last.draft.text, draft.text)))
    extraction.found[-1] = last._replace(draft=last.draft._replace(text=text))
    return True
