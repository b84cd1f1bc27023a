"""One dump as it is being read: what has been found in it, and what became of its words."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from warsheet.clean.ledger import Claims, Ledger
from warsheet.clean.words import BLANK, LINE, Run
from warsheet.extract.cards import CardBuilder, CardDraft, book, is_legends
from warsheet.extract.extraction import Extraction
from warsheet.extract.outline import OutlinePlace, Results
from warsheet.extract.text.passages import Passages
from warsheet.names import excerpt

_LABELLED = re.compile(r": (?:(?<=(WHEN): )|(?<=(TRIGGER): )|(?<=(TARGET): )|(?<=(EFFECT|Effect): ))(?=(.{0,60}))")
_LONGEST_LINE = 3000  # on average


@dataclass(frozen=True)
class DumpReading:
    extraction: Extraction
    ledger: Ledger

    @property
    def page(self) -> Run:
        return self.ledger.words

    @property
    def results(self) -> Results:
        return Results(self.extraction, self.ledger)

    @cached_property
    def passages(self) -> Passages:
        """The reader of rules text. A label that stands again after its rule shows trafilatura's second copies."""
        labelled = pairwise(
            ("".join(found.groups("")[:-1]), found.groups()[-1]) for found in _LABELLED.finditer(self.page.text)
        )
        echoes = any(one == other or (one[0] == "EFFECT" and other[0] == "TARGET") for one, other in labelled)
        return Passages(self.ledger, echoes)

    @cached_property
    def has_breaks(self) -> bool:
        """Whether the dump has line breaks. Without them only a heading that is known by name can be found."""
        return len(self.page.text) < _LONGEST_LINE * (1 + self.page.marked.count(LINE) + self.page.marked.count(BLANK))

    def line(self, run: Run) -> int:
        return self.ledger.line(run.start)

    def span(self, first: Run, last: Run) -> Run:
        return self.page.cut(first.start, max(first.end, last.end))

    def place(self, head: Run, body: Run | None = None) -> OutlinePlace:
        """Where a part of the outline stands, with no claims yet."""
        return OutlinePlace(
            self.ledger.line(head.start), head.start, body.end if body and body.text else head.end, Claims()
        )

    def passages_of(self, place: OutlinePlace) -> Passages:
        """A reader of text whose claims wait in that place."""
        assert place.claims is not None
        return Passages(place.claims, self.passages.echoes)

    def read_book(self, card: CardBuilder[CardDraft], start: int, end: int) -> None:
        """Give a card the book whose logo stands between these places."""
        if source := book(self.ledger.logo(start, end) or ""):
            card.put(self.ledger.line(start), book=source, legends=is_legends(source))

    def report_broken_table(self, run: Run, part: str) -> None:
        self.ledger.use(run)
        message = f"the cells in {excerpt(run.text)} cannot be told apart, so the unit's {part} are left out"
        self.extraction.report("broken-table", message, self.line(run))
