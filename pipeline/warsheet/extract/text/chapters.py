"""Read the divisions of a faction page or the core rules into an outline.

Nothing counts as used here. Each part carries its own claims, which the ledger gets if an interpreter keeps the part.
"""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import TypeAlias

from warsheet.clean.words import Run
from warsheet.extract.outline import Box, BoxDraft, Chapter, Level
from warsheet.extract.text.faqs import read_ruling
from warsheet.extract.text.landmarks import Stretch, discard_furniture
from warsheet.extract.text.outline import Division, divide
from warsheet.extract.text.outline.position import Clues, PageKind, Stays, category_of
from warsheet.extract.text.passages import Passages, Texts, flavoured_texts, rule_texts
from warsheet.extract.text.prices import read_prices
from warsheet.extract.text.prose import split_story
from warsheet.extract.text.reading import DumpReading
from warsheet.games.chapters import ASIDES, CAMPAIGNS
from warsheet.games.wh40k.chapters import DETACHMENT_PARTS, DETACHMENT_POINTS

# Gives a box's draft, and claims the words that it took. A card it reads straight into the extraction.
BoxReader: TypeAlias = Callable[[Passages, Stretch], BoxDraft | None]

_TITLE_AND_POINTS = re.compile(r"(.+?) ?(?:(\d) ?DP)?")


def text_outline(reading: DumpReading, stretches: list[Stretch], clues: Clues, read_box: BoxReader) -> list[Chapter]:
    chapters: list[Chapter] = []
    divisions = divide(stretches, clues)
    for division, following in zip_longest(divisions, divisions[1:]):
        stretch, verdict = division
        rest = None
        if stretch.head.kind == "furniture":
            discard_furniture(reading, stretch)
        elif stretch.head.kind == "ruling":
            read_ruling(reading, stretch, following and following.stretch.head, clues.page is PageKind.CORE_RULES)
        elif isinstance(verdict, Level) and stretch.head.kind in ("start", "sign", "heading"):
            rest = _add_chapter(reading, chapters, stretch, verdict, clues)
        else:
            rest = _add_box(reading, chapters, division, read_box)
        # Words that are left over above a box show a lost heading, unless they are a subheading in capitals.
        if rest and rest.text.upper() != rest.text and following and following.verdict is Stays.BOX:
            chapters.append(_untitled(reading, rest))
    return chapters


def _untitled(reading: DumpReading, start: Run) -> Chapter:
    return Chapter(None, Level.UNKNOWN, reading.place(start.cut(0, 0)))


def _add_box(reading: DumpReading, chapters: list[Chapter], division: Division, read_box: BoxReader) -> Run | None:
    """Returns the words after the box's own."""
    (head, body), verdict = division
    if isinstance(verdict, Level):
        chapters.append(_untitled(reading, head.run))
    chapter = chapters[-1]
    if head.kind == "prices":
        chapter.prices |= read_prices(head.run)
        reading.passages_of(chapter.place).ledger.use(head.run)
        return body
    place = reading.place(head.run, body)
    passages = reading.passages_of(place)
    if draft := read_box(passages, division.stretch):
        chapter.boxes.append(Box(draft, place))
    return passages.rest(body) if draft or head.kind == "card" else None


def _add_chapter(
    reading: DumpReading, chapters: list[Chapter], stretch: Stretch, level: Level, clues: Clues
) -> Run | None:
    """Returns the words after the chapter's own. Those of an introduction, or under a lost heading, are not read."""
    head, body = stretch
    title = "Introduction" if head.kind == "start" else head.name and category_of(head.name)
    chapter = Chapter(title, level, reading.place(head.run, body), is_implied=head.kind == "sign" and bool(title))
    chapters.append(chapter)
    passages = reading.passages_of(chapter.place)
    passages.ledger.use(head.run)
    if head.kind != "heading" or chapter.key in ASIDES | CAMPAIGNS:
        return None
    if clues.page is PageKind.FACTION and level <= Level.LISTED:
        body = _without_detachment_points(passages, body, chapter)
    if clues.page is PageKind.FACTION and not clues.has_breaks:  # the name of a rule can hide anywhere in it
        return None
    chapter.flavour, chapter.text = passages.once(_reader_for(chapter, clues.page), body)
    return passages.rest(body)


def _without_detachment_points(passages: Passages, body: Run, chapter: Chapter) -> Run:
    """11th edition prints them after the name: "Night Watch 2DP"."""
    title, below = _TITLE_AND_POINTS.fullmatch(chapter.title or ""), DETACHMENT_POINTS.match(body.text)
    if title and (points := below[1] if below else title[2]):
        chapter.title, chapter.prices[""] = title[1], points
    passages.ledger.use(body.cut(0, below.end() if below else 0))
    return body.cut(below.end()) if below else body


def _reader_for(chapter: Chapter, page: PageKind) -> Callable[[Passages, Run], Texts]:
    if page is PageKind.CORE_RULES:
        return rule_texts
    is_rule = page is PageKind.FACTION and chapter.level > Level.LISTED and chapter.key not in DETACHMENT_PARTS
    return flavoured_texts if is_rule else _story_and_notes


def _story_and_notes(passages: Passages, body: Run) -> Texts:
    return split_story(passages.blocks(body))
