"""Join a dump's lines into one run of words. Each line end becomes a hint, as strong as the evidence for it."""

import re
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from warsheet.clean.lines import Line, read_line
from warsheet.clean.markdown import is_markdown, plain_lines
from warsheet.clean.seams import has_glued_links, without_false_seams
from warsheet.clean.words import BLANK, BOLD, BULLETS, GAPS, LINE, LOST, SHRED, WEAK, Run, run_of
from warsheet.clean.wrapping import is_wrapped, wrap_width
from warsheet.games.site import LOGO
from warsheet.names import HOLE

# A line of one space is what an inline element leaves between two words, so it weakens the line end before it.
_STRONGER = {one: {other: max(one, other, key=GAPS.find) for other in GAPS} for one in GAPS}
_STRONGER[LINE][WEAK] = WEAK
_STRONGER[BULLETS[0]][BLANK] = BLANK  # a bullet whose entry was lost
_BARE_LINE_END = re.compile(r"\n(?<=[^ \n]\n)")
_LONGEST_REMEMBERED = 4000
_FEWEST_SHREDS = 8


class Words(NamedTuple):
    """The words, and for each line that has any, its number and where its words start."""

    words: Run
    numbers: list[int]
    starts: list[int]
    logos: list[tuple[int, str]]  # the titles of the books' logos, each with its place among the words
    is_glued: bool = False  # links ran into the words around them


def read_words(text: str) -> Words:
    text = _halved(text, " ")
    if not _BARE_LINE_END.search(text):  # a space that ends every line says nothing of any
        text = text.replace(" \n", "\n")
    markdown = is_markdown(text)
    single = text if markdown else _halved(text, "\n")  # in Markdown, a blank line has a meaning of its own
    step, text = 1 if single is text else 2, single
    # Otherwise a leading star is a footnote's mark.
    stars = markdown and text.count("\n* ") > text.count("\n- ") + text.count("• ")
    width = wrap_width(text)
    if width and not markdown and "edition" in text:  # a logo's title is put on one line, and the line ends after it
        text = LOGO.sub(lambda logo: " ".join(logo[0].split()) + "\n" * logo[0].count("\n"), text)
    lines = plain_lines(text, width) if markdown else zip(count(1, step), text.split("\n"))
    return _join(lines, stars, width, _is_shredded(text))


def _halved(text: str, space: str) -> str:
    """If every one of these stands twice, as after line ends were converted twice."""
    if not text.startswith(2 * space, text.find(space)):
        return text
    is_doubled = text.rstrip().count(space) == 2 * text.rstrip().count(2 * space) > 2 * _FEWEST_SHREDS
    return text.replace(2 * space, space) if is_doubled else text


def _is_shredded(text: str) -> bool:
    """Whether many lines start with a comma or a full stop, and no space shows which line ends are the page's."""
    stranded = text.count("\n,") + text.count("\n.")
    lines = text.count("\n")
    is_many = stranded > max(_FEWEST_SHREDS, lines / 300) or stranded > max(2, lines / 15)
    return is_many and text.count("\n \n") < stranded / 4


def _join(lines: Iterable[tuple[int, str]], stars: bool, width: int, shredded: bool) -> Words:
    pieces: list[str] = []
    dump = Words(run_of(""), [], [], [])
    indents: list[int] = []
    size, gap, before, last = 0, BLANK, "", Line()
    for number, raw in lines:
        line = read_line(raw, stars) if len(raw) < _LONGEST_REMEMBERED else read_line.__wrapped__(raw, stars)
        if line.logos:
            dump.logos.extend((size, logo) for logo in line.logos)
        if not line.marked:
            gap = _STRONGER[gap][line.lead]
            continue
        if gap == LINE and (width or shredded or line.lead):
            gap = _line_end(before, raw, line.lead, width, shredded)
        if line.lead or line.clings or last.is_open or last.clung_to:
            gap = _gap(gap, last, line, width, indents)
        pieces += gap, line.marked
        dump.numbers.append(number)
        size += len(gap)
        dump.starts.append(size - 1)
        size += len(line.marked)
        gap, before, last = line.tail, raw, line
    return _with_words(dump, pieces)


def _gap(gap: str, last: Line, line: Line, width: int, indents: list[int]) -> str:
    """What the ends of two lines make of the gap between them. `indents` are those of the open lists."""
    is_stray = line.marked in (",", ".") and last.marked.endswith(".")
    if (line.clings and last.marked and not is_stray) or (
        last.clung_to and gap in (WEAK, LINE) and line.lead in ("", WEAK)
    ):
        return ""
    # One converter drops all of a paragraph after its first link. No link is a whole sentence.
    is_cut = last.is_open and not width and line.is_sentence and gap in (LINE, BLANK)
    hole = f" {HOLE}" * is_cut
    if line.lead == BULLETS[0]:
        indents[:] = [*(indent for indent in indents if indent < line.indent), line.indent][: len(BULLETS)]
        return hole + BULLETS[len(indents) - 1]
    if last.is_open and width and line.lead == BOLD and gap in (WEAK, LINE):
        return gap
    if is_cut:
        return hole + LOST
    return _STRONGER[gap][line.lead] if line.lead else gap


def _with_words(dump: Words, pieces: list[str]) -> Words:
    lead, *rest = pieces or [BLANK]
    marked = "".join(rest)
    is_glued = has_glued_links(marked)
    return dump._replace(words=run_of(without_false_seams(marked) if is_glued else marked, lead), is_glued=is_glued)


def _line_end(line: str, following: str, lead: str, width: int, shredded: bool) -> str:
    if lead == WEAK or (width and is_wrapped(line, following, width)):
        return WEAK
    return SHRED if shredded and " " not in line and " " not in following else LINE
