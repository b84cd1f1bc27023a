"""Read the divisions of a dump into an outline. Nothing counts as used here: each part carries its own claims."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import TypeAlias

from warsheet.clean.ledger import NOT_UNDERSTOOD, Claims
from warsheet.clean.words import Run
from warsheet.extract.interpret.tooltips import keep_tooltips, tooltip_rules
from warsheet.extract.outline import Box, BoxDraft, Chapter, Level, Place
from warsheet.extract.text.faqs import read_ruling
from warsheet.extract.text.landmarks import Section, discard_furniture, discard_menu
from warsheet.extract.text.outline import Division, Stays, divide
from warsheet.extract.text.passages import Passages, Texts, flavoured_texts, rule_texts
from warsheet.extract.text.position import Clues, Page, category_of
from warsheet.extract.text.prices import read_prices
from warsheet.extract.text.prose import before_rule_resumes, split_story
from warsheet.extract.text.reading import Reading
from warsheet.extract.text.spans import PROSE
from warsheet.games.aos.headings import UNIVERSAL_TITLE
from warsheet.games.chapters import ASIDES, CAMPAIGNS, FIRST_CHAPTERS
from warsheet.games.wh40k.chapters import DETACHMENT_PARTS
from warsheet.games.wh40k.headings import BEARER_OPENING
from warsheet.model.blocks import markdown
from warsheet.model.drafts import LooseAbilityDraft
from warsheet.names import HOLE, fold

# Gives a box's draft, and claims the words that it took. A card it reads straight into the extraction.
BoxReader: TypeAlias = Callable[[Passages, Section], BoxDraft | None]

_TITLE_AND_POINTS = re.compile(r"(.+?) ?(?:(\d) ?DP)?")
_POINTS = re.compile(r"(\d) ?DP\b")
_GOES_ON = re.compile(rf'{re.escape(HOLE)}|\d+[+"] [a-z]')
_TOOLTIPS = Page.WH40K_TOOLTIPS | Page.AOS_TOOLTIPS


def read_tooltips(
    reading: Reading,
    sections: list[Section],
    read_box: BoxReader,
    follows_card: bool = True,
    on_long_page: bool = False,
) -> list[Box]:
    """Returns those that are not kept."""
    game, results = reading.extraction.game, reading.results
    page = Page.AOS_TOOLTIPS if game.family == "aos" else Page.WH40K_TOOLTIPS
    tooltips = text_outline(reading, sections, Clues(page, reading.ledger, follows_card=follows_card), read_box)
    for tooltip in tooltips:
        if tooltip.boxes and not tooltip.text:
            results.use(tooltip.place)
    return keep_tooltips((rule for each in tooltips for rule in tooltip_rules(each, game)), results, on_long_page)


def text_outline(reading: Reading, sections: list[Section], clues: Clues, read_box: BoxReader) -> list[Chapter]:
    chapters: list[Chapter] = []
    divisions = divide(sections, clues)
    for division, following in zip_longest(divisions, divisions[1:]):
        section = division.section
        kind = section.head.kind
        if kind == "furniture":
            discard_furniture(reading, section)
        elif kind == "ruling":
            is_core = clues.page is Page.CORE_RULES or any(
                above.home == "core" for above in chapters[-1:] if clues.page in _TOOLTIPS
            )
            read_ruling(reading, section, _is_known_start(following), is_core)
        elif kind == "start" and clues.page in _TOOLTIPS:
            discard_menu(reading, section.body)
        elif rest := _add_division(reading, chapters, division, clues, read_box):
            is_before_box = following and following.verdict is Stays.BOX
            if is_before_box and rest.text.upper() != rest.text and clues.page not in _TOOLTIPS:
                chapters.append(Chapter(None, Level.UNKNOWN, Place(reading.line(rest))))
    return chapters


def _is_known_start(division: Division | None) -> bool:
    """Whether it surely ends a question and answer above it: another question, or the chapter that follows the FAQ."""
    if division is None:
        return False
    head = division.section.head
    return head.kind == "ruling" or (head.kind == "heading" and fold(head.run.text) in FIRST_CHAPTERS)


def _add_division(
    reading: Reading, chapters: list[Chapter], division: Division, clues: Clues, read_box: BoxReader
) -> Run | None:
    """Returns the words after its own text. Before a box, any but a subheading in capitals show a lost heading."""
    section, verdict = division
    head, body = section
    passages = reading.passages._replace(ledger=Claims())
    place = Place(reading.line(head.run), reading.span(head.run, body), passages.ledger)
    if isinstance(verdict, Level) and head.kind in ("start", "sign", "heading"):
        chapters.append(_chapter(passages, section, Chapter(None, verdict, place), clues))
        return _rest(passages, body) if chapters[-1].text else None
    if isinstance(verdict, Level) or not chapters or clues.page is Page.WH40K_TOOLTIPS:
        level = verdict if isinstance(verdict, Level) else Level.UNKNOWN
        chapters.append(Chapter("" if level is Level.PLAIN else None, level, Place(place.line, claims=Claims())))
    chapter = chapters[-1]
    if head.kind == "prices":
        chapter.prices |= read_prices(head.run)
        _claims_of(chapter).use(head.run)
        return body
    is_in_rule = (
        clues.page is Page.AOS_TOOLTIPS and verdict is Stays.BOX and not UNIVERSAL_TITLE.match(chapter.title or "")
    )
    own = before_rule_resumes(body, chapter.title or "") if is_in_rule else body
    if draft := read_box(passages, Section(head, own)):
        chapter.boxes.append(Box(draft, place))
    rest = _rest(passages, body)
    is_whole = isinstance(draft, LooseAbilityDraft) and draft.box.text
    if (
        is_in_rule
        and is_whole
        and rest.text
        and (more := passages._replace(ledger=_claims_of(chapter)).once(_plain, rest)[1])
    ):
        chapter.text = "\n\n".join(filter(None, (chapter.text, more)))
    return rest if draft or head.kind == "card" else None


def _claims_of(chapter: Chapter) -> Claims:
    assert chapter.place.claims is not None
    return chapter.place.claims


def _rest(passages: Passages, body: Run) -> Run:
    """The words after the last that were taken. Something else may yet take them, so none is rejected."""
    claims = passages.ledger.claims = [claim for claim in passages.ledger.claims if claim[2] != NOT_UNDERSTOOD]
    return body.cut(max((claim[1] - body.start for claim in claims if claim[1] > body.start), default=0))


def _chapter(passages: Passages, section: Section, chapter: Chapter, clues: Clues) -> Chapter:
    """Fill in a chapter's title and text. That of an introduction, or under a lost heading, is not read."""
    head, body = section
    passages.ledger.use(head.run)
    chapter.title = "Introduction" if head.kind == "start" else head.name and category_of(head.name)
    chapter.home, chapter.is_implied = head.home, head.kind == "sign" and bool(head.name)
    if clues.page is Page.FACTION and head.kind == "heading" and chapter.level <= Level.LISTED:
        body = _without_detachment_points(passages, body, chapter)
    is_unread = head.kind != "heading" or chapter.key in ASIDES | CAMPAIGNS or UNIVERSAL_TITLE.match(head.run.text)
    if is_unread or not body.text or (clues.page is Page.FACTION and not clues.has_breaks):
        return chapter
    chapter.flavour, chapter.text = passages.once(_reader_for(chapter, clues.page), body)
    is_mere_words = chapter.text and (_GOES_ON.match(chapter.text) or not PROSE.search(chapter.text))
    if clues.page is Page.WH40K_TOOLTIPS and is_mere_words:  # the heading is a moved link, or a list's entry
        chapter.level = Level.UNKNOWN
    return chapter


def _without_detachment_points(passages: Passages, body: Run, chapter: Chapter) -> Run:
    """11th edition prints them after the name: "Night Watch 2DP"."""
    title, below = _TITLE_AND_POINTS.fullmatch(chapter.title or ""), _POINTS.match(body.text)
    if title and (points := below[1] if below else title[2]):
        chapter.title, chapter.prices[""] = title[1], points
    passages.ledger.use(body.cut(0, below.end() if below else 0))
    return body.cut(below.end()) if below else body


def _reader_for(chapter: Chapter, page: Page) -> Callable[[Passages, Run], Texts]:
    if page is Page.AOS_TOOLTIPS:
        return _plain
    if page is Page.BATTLETOME or (page is Page.FACTION and chapter.level <= Level.LISTED):
        return _with_story
    if page is Page.FACTION:
        return _with_story if chapter.key in DETACHMENT_PARTS else flavoured_texts
    if page is Page.WH40K_TOOLTIPS and chapter.home == "core":
        return _glossary_entry
    return flavoured_texts if chapter.home == "faction" else rule_texts


def _plain(passages: Passages, body: Run) -> Texts:
    return None, markdown(passages.blocks(passages.own(body)))


def _with_story(passages: Passages, body: Run) -> Texts:
    return split_story(passages.blocks(body))


def _glossary_entry(passages: Passages, body: Run) -> Texts:
    """An enhancement that lost its head can follow it."""
    if bearer := BEARER_OPENING.search(body.text):
        body = body.before(body.cut(0, bearer.end()).at_breaks()[-1])
    return rule_texts(passages, body)
