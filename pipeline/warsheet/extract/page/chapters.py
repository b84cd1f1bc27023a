"""A long page as a flat run of headed chapters."""

from typing import NamedTuple

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element, first, has_class, line_of, outline, words_of
from warsheet.model.blocks import Block
from warsheet.names import fold

_RULINGS = frozenset({"faq", "errata", "designerscommentary"})
_ASIDES = _RULINGS | {"books", "introduction", "contents"}
_OTHER_MODES = frozenset({"crusaderules", "pathtoglory"})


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
    kept: list[Chapter] = []
    aside = other_mode = False
    for chapter in found:
        other_mode = chapter.key in _OTHER_MODES if chapter.is_main else other_mode
        aside = chapter.key in _ASIDES or (aside and not chapter.listed and chapter.level > 1 and not _is_part(chapter))
        if chapter.key in _OTHER_MODES or (chapter.key in _RULINGS and not other_mode):
            extraction.report("skipped", f"the section “{chapter.title}” is not covered", chapter.line)
        if not (aside or other_mode or (chapter.level == 1 and not kept)):
            kept.append(chapter)
    return kept


def _is_part(chapter: Chapter) -> bool:
    return chapter.key in ("enhancements", "stratagems", "detachmentrule")
