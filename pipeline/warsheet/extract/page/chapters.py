"""A long page as a flat run of headed chapters."""

from typing import NamedTuple

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element, first, has_class, line_of, outline, words_of
from warsheet.games.chapters import ASIDES, CAMPAIGNS, RULINGS
from warsheet.games.wh40k.chapters import DETACHMENT_PARTS
from warsheet.model.blocks import Block
from warsheet.names import fold


class Chapter(NamedTuple):
    title: str
    level: int
    listed: bool  # in the page's table of contents
    line: int
    parts: list[Block | Element]
    badge: Element | None = None  # an 11th-edition detachment's points
    is_main: bool = False

    @property
    def key(self) -> str:
        return fold(self.title)


def chapters(body: Element, extraction: Extraction) -> list[Chapter]:
    """The chapters with rules. A section of rules that is not covered is reported."""
    kept: list[Chapter] = []
    aside = campaign = False
    for chapter in _all_chapters(body):
        campaign = chapter.key in CAMPAIGNS if chapter.is_main else campaign
        aside = chapter.key in ASIDES or (aside and _is_subsection(chapter))
        if chapter.key in CAMPAIGNS or (chapter.key in RULINGS and not campaign):
            extraction.report("skipped", f"the section “{chapter.title}” is not covered", chapter.line)
        if not (aside or campaign or (chapter.level == 1 and not kept)):
            kept.append(chapter)
    return kept


def _all_chapters(body: Element) -> list[Chapter]:
    found = [Chapter("", 1, False, 1, [])]
    for part in outline(body):
        if isinstance(part, Block) or part.tag not in ("h1", "h2", "h3", "h4"):
            found[-1].parts.append(part)
            continue
        badge = first(part, "dpPts")
        title = line_of(part).removesuffix(words_of(badge)).strip()
        listed = "outline_header" in (part.get("class") or "")
        is_main = part.tag == "h2" and has_class(part, "outline_header")
        found.append(Chapter(title, int(str(part.tag)[1]), listed, part.sourceline or 1, [], badge, is_main))
    return found


def _is_subsection(chapter: Chapter) -> bool:
    """A detachment's next part follows the FAQ on the one before."""
    return not chapter.listed and chapter.level > 1 and chapter.key not in DETACHMENT_PARTS
