"""Read a faction page or the core rules: its chapters, and the tooltips at its end."""

from collections.abc import Iterator
from itertools import zip_longest

from warsheet.clean.paragraphs import split_paragraphs
from warsheet.clean.words import HEADING, Run
from warsheet.extract.interpret.battletome import interpret_battletome
from warsheet.extract.interpret.core_rules import interpret_core_rules
from warsheet.extract.interpret.faction import interpret_faction_page
from warsheet.extract.outline import Chapter, Level
from warsheet.extract.text.chapters import BoxReader, text_outline
from warsheet.extract.text.contents import Contents
from warsheet.extract.text.landmarks import Head, Stretch
from warsheet.extract.text.outline.position import Clues, PageKind, layout_of
from warsheet.extract.text.prose import sentences
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.tooltips import read_tooltips
from warsheet.games.chapters import ASIDES, CAMPAIGNS, PageLayout, with_number_first
from warsheet.names import fold

_FEWEST_MARKED = 10  # headings, which show that the notation marks them all
_LOST_SHARE = 0.15
_FEWEST_REPEATS = 3
_SAME_OPENING = 80  # characters


def read_faction_page(reading: DumpReading, stretches: list[Stretch], clues: Clues, read_box: BoxReader) -> None:
    layout = layout_of(clues.page)
    stretches = [part for stretch in stretches for part in _at_signs(stretch, layout)]
    end = _tooltips_start(stretches, layout)
    chapters = text_outline(reading, stretches[:end], clues, read_box)
    is_whole = not (reading.ledger.habits.drops_paragraphs or _loses_headings(chapters))
    if not is_whole:
        _doubt_headings(chapters, layout, reading.ledger.habits.drops_paragraphs)
    interpret = interpret_battletome if clues.page is PageKind.BATTLETOME else interpret_faction_page
    interpret(chapters, reading.results)
    _read_last_tooltips(reading, stretches[end:], read_box, is_whole)


def read_core_rules(
    reading: DumpReading, stretches: list[Stretch], contents: Contents | None, read_box: BoxReader
) -> None:
    """On one line, only the rules that are known by name can be found, as among tooltips."""
    end = _first_repeat(stretches) if reading.has_breaks else 1
    own = _with_steps_numbered(reading, stretches[:end])
    marks_headings = sum(stretch.head.run.lead == HEADING for stretch in own) >= _FEWEST_MARKED
    last_copies = {stretch.head.run.text: stretch.head.run.start for stretch in own if stretch.head.has_text}
    clues = Clues(
        PageKind.CORE_RULES, reading.ledger, contents=contents, marks_headings=marks_headings, last_copies=last_copies
    )
    if reading.has_breaks:
        interpret_core_rules(text_outline(reading, own, clues, read_box), reading.results)
    _read_last_tooltips(reading, stretches[end:], read_box, reading.has_breaks)


def _loses_headings(chapters: list[Chapter]) -> bool:
    """Whether the converter drops headings: a main one is lost, or many. A few others can be a quirk of the page."""
    lost = sum(chapter.is_implied or not chapter.title for chapter in chapters)
    lacks_main = any(chapter.is_implied and chapter.level is Level.MAIN for chapter in chapters)
    return lacks_main or (lost > 1 and lost >= _LOST_SHARE * len(chapters))


def _doubt_headings(chapters: list[Chapter], layout: PageLayout, drops_paragraphs: bool) -> None:
    """Where several headings are seen to be lost, others can be lost unseen, so no chapter's end is known.

    A chapter keeps its level only if its place in the page is fixed, and so is that of the next.
    """
    fixed = layout.main | layout.parts | ASIDES
    for chapter, following in zip_longest(chapters, chapters[1:]):
        is_confirmed = following and (chapter.key, following.key) in layout.neighbours
        if drops_paragraphs and chapter.key in CAMPAIGNS | ASIDES:  # even the sentence that ends it may be gone
            chapter.title, chapter.level = None, Level.UNKNOWN
        elif chapter.title and chapter.key not in fixed and not is_confirmed:
            chapter.level = Level.UNKNOWN


def _read_last_tooltips(
    reading: DumpReading, stretches: list[Stretch], read_box: BoxReader, is_page_whole: bool
) -> None:
    """They repeat the page's chapters. Where those could not all be read, a repeat may be the only copy."""
    if stretches:
        nothing = stretches[0].head.run.cut(0, 0)
        stretches = [Stretch(Head("start", nothing), nothing), *stretches]
        for repeat in read_tooltips(reading, stretches, read_box, on_long_page=True):
            if is_page_whole:
                reading.results.skip(repeat.place)


def _at_signs(stretch: Stretch, layout: PageLayout) -> Iterator[Stretch]:
    """The stretch, cut before each sentence that opens a chapter."""
    head, body = stretch
    present = (sign for sign in layout.signs if sign.words in stretch.body.text)
    for position, sign in sorted((stretch.body.text.find(sign.words), sign) for sign in present):
        above = stretch.body.cut(0, position + len(sign.words))
        sentence = sentences(split_paragraphs(above)[-1])[-1]
        yield Stretch(head, body.before(sentence))
        body = body.cut(max(0, sentence.start - body.start))
        head = Head("sign", body.cut(0, 0), sign.title, is_main=sign.is_main)
    yield Stretch(head, body)


def _tooltips_start(stretches: list[Stretch], layout: PageLayout) -> int:
    """They follow the page's last own heading, and start with a keyword index or a core rule.

    A campaign has headings that are also core rules' names, so there the next heading must be a core rule too.
    """
    heads = [stretch.head for stretch in stretches]
    index = next((n for n, head in enumerate(heads) if head.is_index), None)
    own = [number for number, head in enumerate(heads[:index]) if _is_pages_own(head, layout)]
    mains = [head for head in heads[:index] if head.is_main or (head.kind == "heading" and _key(head) in layout.main)]
    is_in_campaign = bool(mains) and _key(mains[-1]) in CAMPAIGNS
    for number in range(own[-1] + 1, index or len(heads)) if own else ():
        if _is_core_rule(heads[number]) and (not is_in_campaign or _is_among_tooltips(heads, number)):
            return number
    return index or len(heads)


def _key(head: Head) -> str:
    return fold(head.name or "")


def _is_pages_own(head: Head, layout: PageLayout) -> bool:
    if head.kind == "heading":
        key = _key(head)
        return key in layout.main or (key in layout.listed | layout.parts and not head.run.text.isupper())
    return head.kind in ("sign", "card", "prices") or (head.kind == "enhancement" and head.detail is None)


def _is_core_rule(head: Head) -> bool:
    return head.home == "core" and (head.has_text or head.kind == "box" or head.run.text[0].isdigit())


def _is_among_tooltips(heads: list[Head], number: int) -> bool:
    """Whether the core rule at this place has a number, or another straight after it."""
    name = heads[number].run.text
    return name[0].isdigit() or any(
        _is_core_rule(head) and head.run.text != name for head in heads[number + 1 : number + 2]
    )


def _first_repeat(stretches: list[Stretch]) -> int:
    """The tooltips of the core rules repeat its own rules, one after another."""
    said: set[tuple[str, str]] = set()
    repeats: list[int] = []
    for number, (head, body) in enumerate(stretches):
        if _is_core_rule(head):
            opening = fold(head.run.text), fold(body.text[:_SAME_OPENING])
            repeats = [*repeats, number] if opening in said else []
            said.add(opening)
        if len(repeats) == _FEWEST_REPEATS:
            return repeats[0]
    return len(stretches)


def _with_steps_numbered(reading: DumpReading, stretches: list[Stretch]) -> list[Stretch]:
    """A step's number is drawn before its heading, and so looks like one itself."""
    numbered: list[Stretch] = []
    step: Run | None = None
    for (head, body), following in zip_longest(stretches, stretches[1:]):
        is_number = head.kind == "heading" and head.run.text.isdigit() and not body.text
        if is_number and following and following.head.has_text:
            step = head.run
            reading.ledger.discard(step, "step-number")
            continue
        name = with_number_first(head.run.text, step and step.text) if head.kind == "heading" else head.name
        numbered.append(Stretch(head._replace(name=name), body))
        step = None
    return numbered
