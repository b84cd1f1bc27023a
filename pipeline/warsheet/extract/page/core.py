"""The core rules page: each heading with text under it is a rule."""

from collections import Counter

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element
from warsheet.extract.page.boxes import split_flavour, take_boxes
from warsheet.extract.page.chapters import chapters
from warsheet.games.site import rule_name_parts
from warsheet.model.drafts import RuleDraft
from warsheet.names import fold, title_case


def read_core_rules(body: Element, extraction: Extraction) -> None:
    rules: list[tuple[RuleDraft, str, int]] = []
    section = ""
    for chapter in chapters(body, extraction):
        boxes, rest = take_boxes(chapter.parts)
        for box, line in boxes:
            extraction.add(box, line)
        flavour, text = split_flavour(rest)
        if text and chapter.title:
            rules.append((RuleDraft(chapter.title, "core", flavour, text), section, chapter.line))
        if chapter.listed:
            section = title_case(chapter.title)
    # "Fights First" is both an ability and a step of the Fight phase. The step is named after its section.
    boxed = [found.draft for found in extraction.found if isinstance(found.draft, RuleDraft)]
    taken = Counter(_key(draft) for draft in boxed)
    for draft, section, line in rules:
        taken[_key(draft)] += 1
        extraction.add(draft._replace(name=f"{draft.name} ({section})") if taken[_key(draft)] > 1 else draft, line)


def _key(draft: RuleDraft) -> str:
    return fold(rule_name_parts(draft.name)[1])
