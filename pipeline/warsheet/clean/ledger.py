"""The account of a dump's lines: each is used, discarded by a named rule, or reported."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from warsheet.clean.cutoff import whole_part
from warsheet.clean.joining import read_words
from warsheet.clean.words import Run, plain_lower_case
from warsheet.diagnostics import Finding
from warsheet.names import excerpt

HEADER = "line\tfate\trule\ttext\n"
USED, REPEAT, CLUTTER, NOT_UNDERSTOOD = "used", "repeat", "clutter", "not-understood"


class Claims:
    """What became of runs of words. A narrower claim overrules the use of a longer run around it."""

    def __init__(self) -> None:
        self.claims: list[tuple[int, int, str, str, int]] = []  # start, end, fate, rule, and where a first copy starts

    def use(self, run: Run) -> None:
        self.claims.append((run.start, run.end, USED, "", 0))

    def discard(self, run: Run, rule: str) -> None:
        self.claims.append((run.start, run.end, CLUTTER, rule, 0))

    def repeat(self, run: Run, rule: str, first: int) -> None:
        self.claims.append((run.start, run.end, REPEAT, rule, first))

    def reject(self, run: Run) -> None:
        self.claims.append((run.start, run.end, NOT_UNDERSTOOD, "", 0))

    def add_all(self, other: "Claims", offset: int) -> None:
        self.claims += [
            (a + offset, b + offset, fate, rule, first + offset) for a, b, fate, rule, first in other.claims
        ]


class Ledger(Claims):
    """A dump's words, and what became of them. A line that meets several fates shows the one that most needs a look."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._source = text
        whole = whole_part(text)
        self._cut_off = text[len(whole) :].strip()
        self.words, self._numbers, self._starts, self._logos, self.habits = read_words(whole)

    @cached_property
    def lower_case(self) -> str:
        """The words in lower case, with every position kept. Search it for what `plain_lower_case` gives."""
        return plain_lower_case(self.words.text)

    def line(self, offset: int) -> int:
        """The number of the line that holds this place of the words."""
        return self._numbers[max(0, bisect_right(self._starts, offset) - 1)] if self._numbers else 1

    def source_offsets(self, offsets: Iterable[int]) -> Iterator[int]:
        """Where in the file the words start that follow these ascending places."""
        text = self.words.text
        line_starts: list[int] = []
        reached = place = 0  # the last pair of places that are known to agree
        for offset in offsets:
            line_starts = line_starts or [0, *accumulate(len(line) + 1 for line in self._source.split("\n"))]
            offset += text.startswith(" ", offset)
            index = bisect_right(self._starts, offset) - 1
            if self._starts[index] > reached:
                reached, place = self._starts[index], line_starts[self._numbers[index] - 1]
            if offset > reached:  # within a line, the word is found by counting its copies
                word, found = text[offset : offset + 3].partition(" ")[0], place - 1
                for _ in range(text.count(word, reached, offset) + 1):
                    found = self._source.find(word, found + 1)
                reached, place = offset, max(place, found)
            yield place

    def logo(self, start: int, end: int) -> str | None:
        """The title of the first book whose logo stands between these places."""
        first = bisect_left(self._logos, (start, ""))
        return next((title for place, title in self._logos[first : first + 1] if place <= end), None)

    def not_understood(self) -> list[Run]:
        """The words that were rejected, and those that nothing claimed, so that no slip loses text quietly."""
        spans: list[list[int]] = []
        reached = 0
        for start, end, fate, _, _ in [*sorted(self.claims), (len(self.words.text), 0, USED, "", 0)]:
            if start <= reached + 1 and fate != NOT_UNDERSTOOD:
                reached = end if end > reached else reached
                continue
            lost = [(reached, start)] * (start > reached + 1) + [(start, end)] * (fate == NOT_UNDERSTOOD)
            for first, last in lost:
                if spans and first <= spans[-1][1] + 1:
                    spans[-1][1] = max(last, spans[-1][1])
                else:
                    spans.append([first, last])
            reached = max(reached, end)
        runs = (self.words.cut(first, last) for first, last in spans)
        return [run for run in runs if any(map(str.isalnum, run.text))]

    def findings(self) -> list[Finding]:
        found = []
        for run in self.not_understood():
            first, last = bisect_right(self._starts, run.start) - 1, bisect_right(self._starts, run.end - 1)
            count = len(set(self._numbers[first:last]))  # only those with words
            lines = f"{count} lines are" if count > 1 else "the line is"
            found.append(
                Finding("not-understood", f"{lines} not understood: {excerpt(run.text)}", self.line(run.start))
            )
        if self.habits.glues_links:
            found.append(Finding("glued-words", "the spaces around links were lost, so some words run together"))
        if self.habits.drops_paragraphs:
            message = "the converter dropped paragraphs, so a text is kept only as far as it is surely one rule's"
            found.append(Finding("hole", message))
        if self._cut_off:
            message = f"the file may stop in the middle of {excerpt(self._cut_off)}, so that is left out"
            line = self._source.count("\n") + 1
            found.append(Finding("cut-off", f"{message}; if it is whole, end it with a line break", line))
        return found

    def fates(self, lines_before: int = 0) -> Iterator[tuple[int, str, str, str]]:
        """The number, fate, rule and text of each line that is not blank. The file has `lines_before` the dump."""
        lines = self._source.split("\n")
        fates = [(CLUTTER, "markup")] * (len(lines) + 1)  # of those that hold no words
        lost = ((run.start, run.end, NOT_UNDERSTOOD, "", 0) for run in self.not_understood())
        order = (CLUTTER, USED, REPEAT)
        claims = sorted((claim for claim in self.claims if claim[2] in order), key=lambda claim: order.index(claim[2]))
        for start, end, fate, rule, copy in (*claims, *lost):
            first, last = bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1)
            if fate == REPEAT:  # only of lines that hold nothing else
                rule = f"{rule}:{self.line(copy) + lines_before}"
                first += self._starts[first] < start
                last -= end + 1 < [*self._starts[last : last + 1], len(self.words.text)][0]
            for number in self._numbers[first:last] if end > start else ():
                fates[number] = fate, rule
        if self._cut_off:
            fates[-1] = NOT_UNDERSTOOD, ""
        return ((number + lines_before, *fates[number], text) for number, text in enumerate(lines, 1) if text.strip())

    def as_table(self, lines_before: int = 0) -> str:
        rows = (f"{number}\t{fate}\t{rule}\t{text}\n" for number, fate, rule, text in self.fates(lines_before))
        return HEADER + "".join(rows)
