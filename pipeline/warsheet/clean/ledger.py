"""The account of a dump's lines: each is used, discarded by a named rule, or reported."""

from collections.abc import Iterable, Iterator

from warsheet.clean.cutoff import is_cut
from warsheet.diagnostics import Finding
from warsheet.model.blocks import Block
from warsheet.names import excerpt
from warsheet.read import limits

HEADER = "line\tfate\trule\ttext\n"
USED, REPEAT, CLUTTER, NOT_UNDERSTOOD = "used", "repeat", "clutter", "not-understood"


class Ledger:
    """A glued line can meet several fates. It shows the one that most needs a look."""

    def __init__(self, text: str) -> None:
        limits.check(len(text), limits.DUMP_CHARACTERS, "characters")
        limits.check(text.count("\n"), limits.DUMP_LINES, "lines")
        self.lines = text.split("\n")
        limits.check(max(map(len, self.lines)), limits.LINE_CHARACTERS, "characters in one line")
        self.cut_off = is_cut(self.lines)  # then the last line is not read
        self.discarded: dict[int, tuple[str, str]] = {}
        self.used: set[int] = set()
        self.unknown: dict[int, str] = {}

    def discard(self, block: Block, fate: str, rule: str) -> None:
        for line in (block.line, *block.more):
            self.discarded[line] = fate, rule

    def use(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self.used.add(block.line)
            if block.more:
                self.used.update(block.more)

    def reject(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            for line in (block.line, *block.more):
                self.unknown.setdefault(line, block.text)

    def _not_understood(self) -> dict[int, str]:
        """Also any line that no stage claimed, so that a slip in one of them cannot lose text quietly."""
        unclaimed = set(range(1, len(self.lines) + 1)).difference(self.used, self.discarded)
        return {line: self.lines[line - 1] for line in unclaimed if self.lines[line - 1].strip()} | self.unknown

    def findings(self) -> list[Finding]:
        """One for each run of lines that were not understood."""
        unknown = self._not_understood()
        cut = []
        if self.cut_off:
            message = f"the file may stop in the middle of {excerpt(unknown.pop(len(self.lines)))}, so that is left out"
            cut.append(Finding("cut-off", f"{message}; if it is whole, end it with a line break", len(self.lines)))
        runs: list[list[int]] = []
        for line in sorted(unknown):
            if runs and not any(text.strip() for text in self.lines[runs[-1][1] : line - 1]):
                runs[-1][1] = line
            else:
                runs.append([line, line])
        spans = ((first, f"lines {first}-{last} are" if last > first else f"line {first} is") for first, last in runs)
        lost = [Finding("not-understood", f"{span} not understood: {excerpt(unknown[n])}", n) for n, span in spans]
        return lost + cut

    def fates(self) -> Iterator[tuple[int, str, str, str]]:
        """The number, fate, rule and text of each line that is not blank."""
        unknown = self._not_understood()
        for number, text in enumerate(self.lines, 1):
            if number in unknown:
                yield number, NOT_UNDERSTOOD, "", text
            elif number in self.used:
                yield number, USED, "", text
            elif text.strip():
                yield number, *self.discarded[number], text

    def as_table(self) -> str:
        return HEADER + "".join(f"{number}\t{fate}\t{rule}\t{text}\n" for number, fate, rule, text in self.fates())
