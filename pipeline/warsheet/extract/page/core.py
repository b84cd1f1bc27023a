"""The core rules page: each heading with text under it is a rule."""

from collections import Counter

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element, has_class
from warsheet.extract.page.boxes import is_stratagem, read_ability_box, read_core_ability, read_stratagem, split_flavour
from warsheet.extract.page.chapters import chapters
from warsheet.games.aos.headings import EXAMPLE_LABEL
from warsheet.games.site import rule_name_parts
from warsheet.model.blocks import Block
from warsheet.model.drafts import LooseAbilityDraft, RuleDraft
from warsheet.names import fold, title_case


def read_core_rules(body: Element, extraction: Extraction) -> None:
    rules: list[tuple[RuleDraft, str, int]] = []
    section = ""
    for chapter in chapters(body, extraction):
        rest = _take_boxes(chapter.parts, extraction)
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


def _take_boxes(parts: list[Block | Element], extraction: Extraction) -> list[Block | Element]:
    rest: list[Block | Element] = []
    for part in parts:
        if isinstance(part, Block):
            rest.append(part)
        elif has_class(part, "abBody"):
            example = bool(rest) and isinstance(rest[-1], Block) and bool(EXAMPLE_LABEL.fullmatch(rest[-1].text))
            rest = rest[:-1] if example else rest
            extraction.add(LooseAbilityDraft(read_ability_box(part), True, example), part.sourceline or 1)
        elif is_stratagem(part) or has_class(part, "abWrap"):
            if draft := read_stratagem(part) if is_stratagem(part) else read_core_ability(part):
                extraction.add(draft, part.sourceline or 1)
        else:
            rest.append(part)
    return rest
