"""A long page's table of contents, which names its headings before it prints them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from warsheet.clean.words import BREAK, CELL, HEADING, Run
from warsheet.extract.text.landmarks import links_of
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import title_ends
from warsheet.games import known_faction
from warsheet.games.chapters import ALWAYS_LISTED, FIRST_CHAPTERS
from warsheet.games.furniture import CONTENTS
from warsheet.games.site import rule_name_parts
from warsheet.names import fold

CONTENTS_WITHIN = 30_000  # characters of the page's start
_TITLE_WITHIN = 300
_LONGEST = 20_000
_MOST_SKIPPED = 60  # letters, of entries whose headings were not found
# An initial has a style of its own, and so can come apart from its word.
_INITIAL = re.compile(r"(?<!\S)([A-Z])(?:\s(?=[a-z])|(?<![AI])\s(?=[A-Z]{3}))")
_BOOK = re.compile(r": ((?:\S| ){3,40})")  # "Faction Pack: Orks"


@dataclass
class Contents:
    marked: str
    names: frozenset[str]  # folded; none if the entries have lost the breaks between them
    reached: int = 0

    def __post_init__(self) -> None:
        self._letters = fold(self.marked)

    def has(self, title: str) -> bool:
        return fold(rule_name_parts(title)[1]) in self.names

    def is_next(self, title: str) -> bool:
        """Ask of each heading in turn. One that stands twice may be listed only once."""
        letters = fold(title)
        start = self._letters.find(letters, self.reached, self.reached + _MOST_SKIPPED + len(letters))
        is_listed = start >= 0 and self.has(title)
        self.reached = start + len(letters) if is_listed else self.reached
        return is_listed

    def has_in_turn(self, first: str, second: str) -> bool:
        """Whether these two folded titles are listed one straight after the other."""
        return first + second in self._letters and (second in self.names or not self.names)


def take_contents(reading: DumpReading) -> tuple[Contents | None, Run]:
    """The page's contents, and its own words without menus. The page's faction is taken too."""
    run = reading.page
    found = CONTENTS.search(run.text, 0, CONTENTS_WITHIN)
    faction = _opening_faction(run)
    reading.extraction.faction = known_faction(faction.text) or reading.extraction.faction
    if found is None:
        title = _title(run.cut(0, _TITLE_WITHIN).at_breaks())
        if title is None:
            return None, run
        reading.extraction.faction = reading.extraction.faction or known_faction(title.text) or title.text
        reading.ledger.discard(run.before(title), "site-menu")
        reading.ledger.use(title)
        return None, run.after(title)
    rest = run.cut(found.end())
    entries = _entries(rest.cut(0, _LONGEST))
    marked = _INITIAL.sub(r"\1", entries.marked)
    books = (known_faction(" ".join(book.split())) for book in _BOOK.findall(marked))
    reading.extraction.faction = reading.extraction.faction or next(filter(None, books), None)
    if CELL in marked or not any(name in fold(marked) for name in ALWAYS_LISTED):  # trafilatura drops the entries
        reading.ledger.discard(run.cut(found.start(), found.end()), "menu")
        return None, rest
    body = rest.after(entries)
    again = body.text.rfind(run.text[found.start() : found.end() + 30])  # they stand again at the page's end
    reading.ledger.discard(run.before(rest), "site-menu")
    reading.ledger.discard(entries, "menu")
    if again >= 0:
        reading.ledger.discard(body.cut(again), "menu")
        body = body.cut(0, again)
    return Contents(marked, _names(marked) if reading.has_breaks else frozenset()), body


def _title(lines: list[Run]) -> Run | None:
    """A known faction in the first line; or the line above the first chapter, if a heading or the first line again."""
    for line, following in pairwise(lines):
        is_title = line.lead == HEADING or (line is not lines[0] and line.text == lines[0].text)
        if is_title and fold(following.text) in FIRST_CHAPTERS:
            return line
    return next((line for line in lines[:1] if known_faction(line.text)), None)


def _opening_faction(run: Run) -> Run:
    ends = (end for end in reversed(title_ends(run.text, 0)) if known_faction(run.text[:end]))
    return run.cut(0, next(ends, 0))


def _entries(run: Run) -> Run:
    """They end where the first of them stands again, or at the first sentence."""
    first = _INITIAL.sub(r"\1", run.marked[:40]).split()[:1]
    again = re.search(rf" {re.escape(first[0])}(?![^ ])", run.text) if first else None
    entries = run.cut(0, again and again.start())
    return entries if again and "." not in re.sub(r"\d\.", "", entries.text) else links_of(entries)


def _names(marked: str) -> frozenset[str]:
    return frozenset(fold(rule_name_parts(" ".join(line.split()))[1]) for line in BREAK.split(marked) if line.strip())
