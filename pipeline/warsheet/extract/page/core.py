"""The core rules page: each heading with text under it is a rule."""

import re

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element
from warsheet.extract.page.boxes import split_flavour, take_boxes
from warsheet.extract.page.chapters import Chapter, chapters
from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.chapters import PICTURE_KEYS
from warsheet.model.blocks import Block
from warsheet.model.drafts import RuleDraft
from warsheet.names import fold, title_case

_CHAPTER_NUMBER = re.compile(r"^(\D+) (\d\d)$")  # "Core Concepts 01"
_STEP_NUMBER = re.compile(r"\d\d?")
_OPENING = "Introduction"  # tells the text that opens a section from an earlier rule of the same name


def read_core_rules(body: Element, extraction: Extraction) -> None:
    rules: list[tuple[RuleDraft, str, int]] = []
    section = ""
    for chapter in _numbered(chapters(body, extraction)):
        boxes, rest = take_boxes(chapter.parts)
        draft = RuleDraft(chapter.title, "core", *split_flavour(rest))
        if draft.text and draft.name and chapter.key not in PICTURE_KEYS and not _joins_box(draft, extraction):
            rules.append((draft, _OPENING if chapter.listed else section, chapter.line))
        for box, line in boxes:
            extraction.add(box, line)
        if chapter.listed:
            section = title_case(rule_name_parts(chapter.title)[1])
    # "Fights First" is both an ability and a step of the Fight phase. The step is named after its section.
    taken = {_key(found.draft) for found in extraction.found if isinstance(found.draft, RuleDraft)}
    for draft, section, line in rules:
        extraction.add(draft._replace(name=_qualified(draft.name, section)) if _key(draft) in taken else draft, line)
        taken.add(_key(draft))


def _numbered(found: list[Chapter]) -> list[Chapter]:
    """Put each number in front of its heading. A step's is drawn before it, and so ends the chapter above."""
    numbered: list[Chapter] = []
    for chapter in found:
        above = numbered[-1].parts if numbered else []
        title = _CHAPTER_NUMBER.sub(r"\2. \1", chapter.title)
        if above and isinstance(above[-1], Block) and _STEP_NUMBER.fullmatch(above[-1].text):
            title = f"{above[-1].text}. {title}"
            above.pop()
        numbered.append(chapter._replace(title=title))
    return numbered


def _joins_box(draft: RuleDraft, extraction: Extraction) -> bool:
    """11th edition can repeat an ability's name under its box, to add a sentence. True if this one was added so."""
    last = extraction.found[-1] if extraction.found else None
    number, _ = rule_name_parts(draft.name)
    if number or last is None or not isinstance(last.draft, RuleDraft) or _key(last.draft) != _key(draft):
        return False
    text = "\n\n".join(filter(None, (last.draft.text, draft.text)))
    extraction.found[-1] = last._replace(draft=last.draft._replace(text=text))
    return True


def _qualified(heading: str, section: str) -> str:
    number, name = rule_name_parts(heading)
    return f"{number}. {name} ({section})" if number else f"{name} ({section})"


def _key(draft: RuleDraft) -> str:
    return fold(rule_name_parts(draft.name)[1])
