"""An Age of Sigmar faction page: battle traits, formations, enhancements, lores, Armies of Renown and Spearheads."""

from itertools import zip_longest

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element, blocks_of, has_class
from warsheet.extract.page.boxes import read_ability_box, split_flavour
from warsheet.extract.page.chapters import Chapter, chapters
from warsheet.extract.page.warscroll import read_warscroll
from warsheet.games import unit_address
from warsheet.games.aos.chapters import BATTLE_TRAITS, FACTION_RULES, POINTS_LABEL, SPEARHEAD
from warsheet.games.aos.headings import PROFILE_LABEL
from warsheet.model.blocks import Block
from warsheet.model.drafts import LooseAbilityDraft, Section, SectionDraft
from warsheet.names import fold


def read_battletome(body: Element, extraction: Extraction) -> None:
    section, preface = Section(), None
    points: dict[str, str] = {}  # a category prices its formations and lores before it prints them
    for chapter in _with_armies_marked(chapters(body, extraction)):
        if chapter.is_main and chapter.key == SPEARHEAD:
            section = Section(army_kind="spearhead")
        elif chapter.is_main:
            section = Section(army=None if chapter.key == FACTION_RULES else chapter.title, army_kind=section.army_kind)
        elif chapter.listed:
            section = section._replace(category=chapter.title, table=None)
        elif section.category and not section.army:
            section = section._replace(table=chapter.title)
        if section.category or section.army:
            points = {} if chapter.listed else {name: cost for name, cost in points.items() if name}
            text = _read_chapter(chapter, section, None if chapter.listed else preface, points, extraction)
            preface = text if chapter.listed else preface
    if not any(isinstance(found.draft, LooseAbilityDraft) for found in extraction.found):
        extraction.found.clear()


def _with_armies_marked(found: list[Chapter]) -> list[Chapter]:
    """Some Armies of Renown are headed like one more category, but have Battle Traits of their own below."""
    return [
        chapter._replace(is_main=True)
        if after and after.key == BATTLE_TRAITS and after.level > chapter.level
        else chapter
        for chapter, after in zip_longest(found, found[1:])
    ]


def _read_chapter(
    chapter: Chapter, section: Section, preface: str | None, points: dict[str, str], extraction: Extraction
) -> str | None:
    """Returns the chapter's own text. `preface` is that of its category, which can say who may take its abilities."""
    text: list[Block | Element] = []
    boxes: list[Element] = []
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
    if chapter.is_main or boxes or (rules and not section.table):
        extraction.add(SectionDraft(section, flavour, rules, cost), chapter.line)
    for body in boxes:
        line = body.sourceline or chapter.line
        box = read_ability_box(body)
        draft = LooseAbilityDraft(
            box, section=section, bearer=rules or preface, points=points.get(fold(box.name or ""))
        )
        extraction.add(draft, line)
    return rules


def _points(profile: Element) -> dict[str, str]:
    """A table of costs by name, or under the empty name the cost of the whole section."""
    points = {}
    for block in blocks_of(profile):
        if len(block.cells) > 1 and block.cells[1].isdigit():
            points[fold(block.cells[0])] = block.cells[1]
        elif (label := PROFILE_LABEL.match(block.text)) and label[1] == POINTS_LABEL:
            points[""] = block.text[label.end() :]
    return points
