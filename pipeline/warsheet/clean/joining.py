"""Join a dump's lines into one run of words. Each line end becomes a hint, as strong as the evidence for it."""

import re
from collections.abc import Iterable
from itertools import count, pairwise
from typing import NamedTuple

from warsheet.clean.cuts import SENTENCE_START, cuts_sentences, with_cuts_marked
from warsheet.clean.drawn import cell_by_cell, has_drawn_tables
from warsheet.clean.drops import drops_paragraphs, lacks_short_lines, may_be_dropped_between
from warsheet.clean.lines import Line, read_line
from warsheet.clean.markdown import is_markdown, plain_lines
from warsheet.clean.seams import has_glued_links, without_false_seams
from warsheet.clean.words import BLANK, BOLD, BULLETS, CUT, GAPS, LINE, LOST, SHRED, WEAK, Run, run_of
from warsheet.clean.wrapping import is_wrapped, wrap_width
from warsheet.games.site import LOGO
from warsheet.names import HOLE

# A line of one space is what an inline element leaves between two words, so it weakens the line end before it.
_STRONGER = {one: {other: max(one, other, key=GAPS.find) for other in GAPS} for one in GAPS}
_STRONGER[LINE][WEAK] = WEAK
_STRONGER[BULLETS[0]][BLANK] = BLANK  # a bullet whose entry was lost
_BARE_LINE_END = re.compile(r"\n(?<=[^ \n]\n)")
_STRANDED_MARK = re.compile(r"\n[,.]")
_LINE_ENDS = frozenset((LINE, BLANK, *BULLETS))
_LONGEST_REMEMBERED = 4000
_FEWEST_SHREDS = 8


class Habits(NamedTuple):
    """What the whole of a dump shows of its converter."""

    width: int = 0  # at which it wraps its lines; 0 if it does not
    stars_are_bullets: bool = False  # otherwise a leading star is a footnote's mark
    shreds: bool = False  # it gives each word of a link a line
    cuts_sentences: bool = False
    drops_paragraphs: bool = False
    glues_links: bool = False  # they ran into the words around them


class Words(NamedTuple):
    """A dump's words, and for each line that has any, its number and where its words start."""

    run: Run
    numbers: list[int]
    starts: list[int]
    logos: list[tuple[int, str]]  # the titles of the books' logos, each with its place among the words
    habits: Habits


def read_words(text: str) -> Words:
    text = _halved(text, " ")
    if not _BARE_LINE_END.search(text):  # a space that ends every line says nothing of any
        text = text.replace(" \n", "\n")
    markdown = is_markdown(text)
    single = text if markdown else _halved(text, "\n")  # in Markdown, a blank line has a meaning of its own
    step, text = 1 if single is text else 2, single
    stars = markdown and text.count("\n* ") > text.count("\n- ") + text.count("• ")
    width = wrap_width(text)
    if width and not markdown and _stranded_marks(text) < _FEWEST_SHREDS:  # w3m keeps a space in an empty line
        text = text.replace("\n \n", "\n\n")
    if width and not markdown and "edition" in text:  # a logo's title is put on one line, and the line ends after it
        text = LOGO.sub(lambda logo: " ".join(logo[0].split()) + "\n" * logo[0].count("\n"), text)
    lines: Iterable[tuple[int, str]] = plain_lines(text, width) if markdown else zip(count(1, step), text.split("\n"))
    if not markdown and has_drawn_tables(text):
        lines = cell_by_cell(lines)
    shreds = _is_shredded(text)
    has_paragraphs = not (width or shreds)  # so that a line end is the page's
    habits = Habits(
        width,
        stars,
        shreds,
        has_paragraphs and cuts_sentences(text),
        (has_paragraphs and drops_paragraphs(text)) or lacks_short_lines(text, has_paragraphs),
    )
    read = _read_lines(lines, stars)
    if habits.cuts_sentences or habits.drops_paragraphs:
        _mark_losses(read, habits)
    return _join(read, habits)


def _halved(text: str, space: str) -> str:
    """The text with single spaces or line ends, if every one of them stands twice."""
    if not text.startswith(2 * space, text.find(space)):
        return text
    is_doubled = text.rstrip().count(space) == 2 * text.rstrip().count(2 * space) > 2 * _FEWEST_SHREDS
    return text.replace(2 * space, space) if is_doubled else text


def _stranded_marks(text: str) -> int:
    """How many lines start with a comma or a full stop, as they do where a converter ends a line after every link."""
    return len(_STRANDED_MARK.findall(text))


def _is_shredded(text: str) -> bool:
    """Whether every link ends a line, and no space shows which line ends are the page's."""
    stranded = _stranded_marks(text)
    lines = text.count("\n")
    is_many = stranded > max(_FEWEST_SHREDS, lines / 300) or stranded > max(2, lines / 15)
    return is_many and text.count("\n \n") < stranded / 4


def _read_lines(lines: Iterable[tuple[int, str]], stars: bool) -> list[tuple[int, str, Line]]:
    """Each line's number, text and reading."""
    return [
        (number, raw, read_line(raw, stars) if len(raw) < _LONGEST_REMEMBERED else read_line.__wrapped__(raw, stars))
        for number, raw in lines
    ]


def _mark_losses(lines: list[tuple[int, str, Line]], habits: Habits) -> None:
    """Put a hole wherever the converter's habits can have cost a text its end."""
    filled = [position for position, (_, _, line) in enumerate(lines) if line.marked]
    for position, following in pairwise(filled):
        number, raw, line = lines[position]
        marked, below = line.marked, lines[following][2].marked
        if habits.cuts_sentences and line.tail == LINE:
            marked = with_cuts_marked(marked, below)
        is_bullet = lines[following][2].lead == BULLETS[0]  # which shows that a list goes on
        if habits.drops_paragraphs and not is_bullet and may_be_dropped_between(marked, below):
            marked += CUT
        tail = LOST if marked.endswith(LOST) else line.tail
        lines[position] = number, raw, line._replace(marked=marked.removesuffix(LOST), tail=tail, is_open=False)


def _join(lines: list[tuple[int, str, Line]], habits: Habits) -> Words:
    width, shreds = habits.width, habits.shreds
    parts: list[str] = []  # each line's words, after the gap before them
    words = Words(run_of(""), [], [], [], habits)
    indents: list[int] = []
    size, gap, before, last = 0, BLANK, "", Line()
    for number, raw, line in lines:
        if line.logos:
            words.logos.extend((size, logo) for logo in line.logos)
        if not line.marked:
            gap = _STRONGER[gap][line.lead]
            continue
        if gap == LINE and (width or shreds or line.lead):
            gap = _line_end(before, raw, line.lead, width, shreds)
        if line.lead or line.clings or last.clung_to:
            gap = _gap(gap, last, line, width, indents)
        if last.is_open and not width and gap in _LINE_ENDS and SENTENCE_START.match(line.marked):
            gap = f" {HOLE}{gap}" if gap in BULLETS else CUT  # a lone cut, in a dump without the habit
        parts += gap, line.marked
        words.numbers.append(number)
        size += len(gap)
        words.starts.append(size - 1)
        size += len(line.marked)
        gap, before, last = line.tail, raw, line
    return _with_run(words, parts)


def _gap(gap: str, last: Line, line: Line, width: int, indents: list[int]) -> str:
    """What the ends of two lines make of the gap between them. `indents` are those of the open lists."""
    is_stray = line.marked in (",", ".") and last.marked.endswith(".")
    if line.clings and last.marked and not is_stray:
        return ""
    if last.clung_to and gap in (WEAK, SHRED, LINE) and line.lead in ("", WEAK):
        return ""
    if line.lead == BULLETS[0]:
        indents[:] = [*(indent for indent in indents if indent < line.indent), line.indent][: len(BULLETS)]
        return BULLETS[len(indents) - 1]
    if last.is_open and width and line.lead == BOLD and gap in (WEAK, LINE):
        return gap
    return _STRONGER[gap][line.lead] if line.lead else gap


def _with_run(words: Words, parts: list[str]) -> Words:
    lead, *rest = parts or [BLANK]
    marked = "".join(rest)
    if has_glued_links(marked):
        marked, words = without_false_seams(marked), words._replace(habits=words.habits._replace(glues_links=True))
    return words._replace(run=run_of(marked, lead))


def _line_end(line: str, following: str, lead: str, width: int, shredded: bool) -> str:
    if lead == WEAK or (width and is_wrapped(line, following, width)):
        return WEAK
    return SHRED if shredded and " " not in line and " " not in following else LINE
