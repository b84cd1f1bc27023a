"""The outline of a faction page or the core rules, by their markup."""

import re
from itertools import zip_longest
from typing import NamedTuple

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element, blocks_of, first, has_class, line_of, outline, words_of
from warsheet.extract.outline import Chapter, Level, OutlinePlace
from warsheet.extract.page.boxes import Part, split_flavour, take_core_boxes, take_faction_boxes
from warsheet.extract.page.warscroll import read_warscroll
from warsheet.games import unit_address
from warsheet.games.aos.chapters import BATTLE_TRAITS, POINTS_LABEL
from warsheet.games.aos.headings import PROFILE_LABEL
from warsheet.games.chapters import ASIDES, CAMPAIGNS, with_number_first
from warsheet.games.wh40k.chapters import DETACHMENT_PARTS, DETACHMENT_POINTS_SUFFIX, FORCE_DISPOSITION_LABEL
from warsheet.model.blocks import Block
from warsheet.names import fold, tidy

_HEADING_TAGS = ("h1", "h2", "h3", "h4")
_STEP_NUMBER = re.compile(r"\d\d?")


class _Headed(NamedTuple):
    """A heading, and the parts up to the next one."""

    heading: Element
    title: str
    level: Level
    parts: list[Part]

    @property
    def line(self) -> int:
        return self.heading.sourceline or 1


def faction_outline(body: Element, extraction: Extraction) -> list[Chapter]:
    """A Spearhead's warscrolls are cards, and go straight to the extraction."""
    return [_faction_chapter(headed, extraction) for headed in _with_armies_marked(_headed_parts(body))]


def core_outline(body: Element) -> list[Chapter]:
    """A step's number is drawn before its heading, and so ends the chapter above."""
    chapters: list[Chapter] = []
    step = None
    for headed in _headed_parts(body):
        title = with_number_first(headed.title, step)
        last = headed.parts[-1] if headed.parts else None
        step = last.text if isinstance(last, Block) and _STEP_NUMBER.fullmatch(last.text) else None
        boxes, rest = take_core_boxes(headed.parts[:-1] if step else headed.parts)
        chapters.append(Chapter(title, headed.level, OutlinePlace(headed.line), *split_flavour(rest), boxes))
    return chapters


def _headed_parts(body: Element) -> list[_Headed]:
    """Without the page's title and its blurb. A section that is not covered keeps only its heading."""
    found: list[_Headed] = []
    parts: list[Part] = []
    for part in outline(body):
        if isinstance(part, Block) or part.tag not in _HEADING_TAGS:
            parts.append(part)
            continue
        headed = _Headed(part, line_of(part).removesuffix(words_of(first(part, "dpPts"))).strip(), _level(part), [])
        is_inside = _is_inside_uncovered(headed, found[-1]) if found else part.tag == "h1"
        found += [] if is_inside else [headed]
        parts = [] if fold(headed.title) in ASIDES | CAMPAIGNS else headed.parts
    return found


def _level(heading: Element) -> Level:
    if heading.tag == "h2" and has_class(heading, "outline_header"):
        return Level.MAIN
    if "outline_header" in (heading.get("class") or ""):
        return Level.LISTED
    return Level.MINOR if heading.tag == "h4" else Level.PLAIN


def _is_inside_uncovered(headed: _Headed, above: _Headed) -> bool:
    """A campaign runs to the next main heading. A detachment's next part follows the FAQ on the one before."""
    if fold(above.title) in CAMPAIGNS:
        return headed.level is not Level.MAIN
    is_part = headed.heading.tag == "h1" or fold(headed.title) in DETACHMENT_PARTS
    return fold(above.title) in ASIDES and headed.level > Level.LISTED and not is_part


def _with_armies_marked(found: list[_Headed]) -> list[_Headed]:
    """Some Armies of Renown are headed like one more category, but have Battle Traits of their own below."""
    return [
        headed._replace(level=Level.MAIN)
        if after and fold(after.title) == BATTLE_TRAITS and str(after.heading.tag) > str(headed.heading.tag)
        else headed
        for headed, after in zip_longest(found, found[1:])
    ]


def _faction_chapter(headed: _Headed, extraction: Extraction) -> Chapter:
    boxes, parts = take_faction_boxes(headed.parts)
    chapter = Chapter(headed.title, headed.level, OutlinePlace(headed.line), boxes=boxes)
    text: list[Part] = []
    for part in parts:
        if isinstance(part, Block):
            text.append(part)
        elif has_class(part, "PitchedBattleProfile"):
            chapter.prices |= _prices(part)
        elif has_class(part, "datasheet"):
            _add_warscroll(part, extraction)
        else:
            text.append(part)
    chapter.flavour, chapter.text = split_flavour(text)
    if (badge := first(headed.heading, "dpPts")) is not None:
        chapter.prices[""] = words_of(badge).removesuffix(DETACHMENT_POINTS_SUFFIX)
        chapter.force_disposition = _dispositions(badge)
    return chapter


def _add_warscroll(card: Element, extraction: Extraction) -> None:
    anchor = card.getprevious()
    url = unit_address(extraction.game, extraction.faction, None if anchor is None else anchor.get("name"))
    extraction.found.append(read_warscroll(card, card.sourceline or 1, url, extraction))


def _prices(profile: Element) -> dict[str, str]:
    """A table of costs by name, or under the empty name the cost of the whole section."""
    prices = {}
    for block in blocks_of(profile):
        if len(block.cells) > 1 and block.cells[1].isdigit():
            prices[block.cells[0]] = block.cells[1]
        elif (label := PROFILE_LABEL.match(block.text)) and label[1] == POINTS_LABEL:
            prices[""] = block.text[label.end() :]
    return prices


def _dispositions(badge: Element) -> str | None:
    """Each has a picture beside an 11th-edition detachment's points. They are joined as the export joins them."""
    titles = (tidy(image.get("title") or "") for image in badge.iter("img"))
    names = [
        title.removeprefix(FORCE_DISPOSITION_LABEL) for title in titles if title.startswith(FORCE_DISPOSITION_LABEL)
    ]
    return ", ".join(names) or None
