"""A dump as one run of words. Each gap between two of them holds the hint that the converter left there."""

import re
from typing import NamedTuple

from warsheet.names import HOLE

SPACE = " "
WEAK = "\v"  # a line end that wrapping or an inline element can explain
SHRED = "\x85"  # a line end between two lone words, as get_text("\n") gives each word of a link a line
SEAM = "\x1f"  # nothing stood here, but letter case shows that two parts ran together: "ability.Heavy"
CELL = "\t"
LINE = "\n"
BLANK = "\f"
BOLD = "\x1e"  # before a line that starts in bold
LOST = "\x1d"  # something is missing, such as a table of which only the frame is left
HEADING = "\x1c"
BULLETS = "\u2000\u2001\u2002\u2003"  # by depth
GAPS = (
    SPACE + WEAK + SHRED + SEAM + CELL + LINE + BLANK + BOLD + LOST + HEADING + BULLETS
)  # weakest first; all match \s
CUT = f" {HOLE}{LOST}"  # a text stops short here, and what follows may be another's

# Evidence that the page has a boundary here. Its absence shows nothing.
BREAKS = frozenset(GAPS) - {SPACE, WEAK, SHRED}
FIRM_BREAKS = BREAKS - {SEAM, CELL, LINE}
BREAK = re.compile(f"[{GAPS[3:]}]")

FARTHEST_MENTION = 100_000

_new = tuple.__new__  # twice as fast as a named tuple's own constructor


class Run(NamedTuple):
    """Some words of a dump, twice: `text` has a space in each gap, and `marked` has the gap's hint."""

    text: str
    marked: str
    start: int = 0  # in the whole dump
    lead: str = BLANK  # the gap before the first word

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def gap_before(self, position: int) -> str:
        """The hint in the gap before a place. A place inside a word has a seam."""
        if position <= 0:
            return self.lead
        return self.marked[position - 1] if self.text[position - 1 : position] == SPACE else SEAM

    def gap_after(self, position: int) -> str:
        if position >= len(self.text):
            return BLANK
        return self.marked[position] if self.text[position] == SPACE else SEAM

    def cut(self, start: int, end: int | None = None) -> "Run":
        """A part, without the gaps at its ends."""
        text, marked, offset, lead = self
        if end is None or end > len(text):
            end = len(text)
        if start >= end:
            start = end
        elif text[start] == SPACE:
            start += 1
        if end > start and text[end - 1] == SPACE:
            end -= 1
        if start > 0:
            lead = marked[start - 1] if text[start - 1] == SPACE else SEAM
        return _new(Run, (text[start:end], marked[start:end], offset + start, lead))

    def split(self, positions: list[int]) -> list["Run"]:
        """The parts between these ascending positions that hold words."""
        parts = map(self.cut, [0, *positions], [*positions, None])
        return [part for part in parts if part.text]

    def at_breaks(self) -> list["Run"]:
        return self.split([gap.start() for gap in BREAK.finditer(self.marked)])

    def after(self, part: "Run") -> "Run":
        return self.cut(part.end - self.start)

    def before(self, part: "Run") -> "Run":
        return self.cut(0, max(0, part.start - self.start))


def run_of(marked: str, lead: str = BLANK) -> Run:
    text = marked
    for gap in "" if marked.isprintable() else GAPS[1:]:
        text = text.replace(gap, SPACE)
    return Run(text, marked, 0, lead)


def plain_lower_case(text: str) -> str:
    """The text in lower case, with "?" for each character beyond ASCII. It keeps positions, and is quick to search."""
    return text.encode("ascii", "replace").lower().decode()


def around(page: str, position: int) -> str:
    """As much of a page as is searched for a second mention of a name. All of it would take quadratic time."""
    return page[max(0, position - FARTHEST_MENTION) : position + FARTHEST_MENTION]
