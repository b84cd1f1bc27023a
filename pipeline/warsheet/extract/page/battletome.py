"""An Age of Sigmar faction page: battle traits, formations, enhancements, lores, Armies of Renown and Spearheads."""

from warsheet.blocks import Block
from warsheet.drafts import Extraction, LooseAbilityDraft, Section, SectionDraft
from warsheet.extract.markup import Element, blocks_of, has_class
from warsheet.extract.page.boxes import read_ability_box, split_flavour
from warsheet.extract.page.chapters import Chapter, chapters
from warsheet.extract.page.warscroll import read_warscroll
from warsheet.extract.profiles import LABEL
from warsheet.games import unit_address
from warsheet.names import fold


def read_battletome(body: Element, extraction: Extraction) -> None:
    section = Section()
    for chapter in chapters(body, extraction):
        if chapter.is_main and chapter.key == "spearhead":
            section = Section(army_kind="spearhead")
        elif chapter.is_main:
            section = Section(
                army=None if chapter.key == "factionrules" else chapter.title, army_kind=section.army_kind
            )
        elif chapter.listed:
            section = section._replace(category=chapter.title, table=None)
        elif section.category and not section.army:
            section = section._replace(table=chapter.title)
        if section.category or section.army:
            _read_chapter(chapter, section, extraction)
    if not any(isinstance(found.draft, LooseAbilityDraft) for found in extraction.found):
        extraction.found.clear()


def _read_chapter(chapter: Chapter, section: Section, extraction: Extraction) -> None:
    text: list[Block | Element] = []
    boxes: list[Element] = []
    points: dict[str, str] = {}
    for part in chapter.parts:
        if isinstance(part, Block):
            text.append(part)
        elif has_class(part, "abBody"):
            boxes.append(part)
        elif has_class(part, "PitchedBattleProfile"):
            points |= _points(part)
        elif has_class(part, "datasheet"):
            anchor = part.getprevious()
            url = unit_address(extraction.game, extraction.faction, None if anchor is None else anchor.get("name"))
            extraction.found.append(read_warscroll(part, part.sourceline or 1, url, extraction))
        else:
            text.append(part)
    flavour, rules = split_flavour(text)
    cost = points.get(chapter.key) or points.get("")
    if chapter.is_main or boxes:
        extraction.add(SectionDraft(section, flavour, rules, cost), chapter.line)
    for body in boxes:
        line = body.sourceline or chapter.line
        box = read_ability_box(body)
        draft = LooseAbilityDraft(box, section=section, bearer=rules, points=points.get(fold(box.name or "")))
        extraction.add(draft, line)


def _points(profile: Element) -> dict[str, str]:
    """A table of costs by name, or under the empty name the cost of the whole section."""
    points = {}
    for block in blocks_of(profile):
        if len(block.cells) > 1 and block.cells[1].isdigit():
            points[fold(block.cells[0])] = block.cells[1]
        elif (label := LABEL.match(block.text)) and label[1] == "Points":
            points[""] = block.text[label.end() :]
    return points
