"""A rule's text, from its words. Tooltips recur on page after page, so each is read once."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

from warsheet.clean.ledger import NOT_UNDERSTOOD, Claims
from warsheet.clean.paragraphs import paragraphs
from warsheet.clean.words import BLANK, BREAKS, Run
from warsheet.extract.text.prose import own_end, split_flavour
from warsheet.model.blocks import Block, markdown
from warsheet.names import HOLE

Read = TypeVar("Read")
Texts = tuple[str | None, str | None]  # the flavour text and the rules text

_MOST_LABELS = 8
_LONGEST_REMEMBERED = 20_000


class Passages(NamedTuple):
    ledger: Claims
    echoes: bool  # the converter prints some text twice

    def once(self, read: Callable[["Passages", Run], Read], run: Run) -> Read:
        """What `read` gives for these words. It must depend on nothing else, since its answer is remembered."""
        if len(run.text) > _LONGEST_REMEMBERED:
            return read(self, run)
        result, claims = _remembered(read, Run(run.text, run.marked, 0, run.lead), self.echoes)
        self.ledger.add_all(claims, run.start)
        return cast("Read", result)

    def blocks(self, run: Run) -> list[Block]:
        """A text's paragraphs, each once."""
        self.ledger.use(run)
        kept = []
        for block, start, end, first in paragraphs(run, self.echoes):
            if first is None:
                kept.append(block)
            else:
                self.ledger.repeat(run.cut(start, end), "repeated-paragraph", run.start + first)
        return kept

    def labelled(self, run: Run, label: re.Pattern[str]) -> str | None:
        """Paragraphs with labels. trafilatura prints the later ones twice, and either copy can be cut short."""
        kept: list[Run] = []
        for part in run.split([found.start() for found in label.finditer(run.text)]):
            first = next(
                (n for n, earlier in enumerate(kept[:_MOST_LABELS]) if _is_copy(part.text, earlier.text)), None
            )
            if first is None:
                kept.append(part)
                continue
            kept[first], copy = (part, kept[first]) if len(part.text) > len(kept[first].text) else (kept[first], part)
            self.ledger.repeat(copy, "repeated-paragraph", kept[first].start)
        return markdown(block for part in kept for block in self.blocks(part._replace(lead=BLANK)))

    def own(self, body: Run, tight: bool = False) -> Run:
        """A rule's text without whatever follows it on the page. That is reported."""
        end = own_end(body.marked, tight)
        if end == len(body.text):
            return body
        self.ledger.reject(body.cut(end))
        return body.cut(0, end)

    def rest(self, body: Run) -> Run:
        """The words after the last that were taken. Something else may yet take them, so none stays rejected."""
        taken = self.ledger.claims = [claim for claim in self.ledger.claims if claim[2] != NOT_UNDERSTOOD]
        return body.cut(max((end - body.start for _, end, *_ in taken if end > body.start), default=0))


def rule_texts(passages: Passages, body: Run) -> Texts:
    return split_flavour(passages.blocks(passages.own(body)), run_on=body.lead not in BREAKS)


def flavoured_texts(passages: Passages, body: Run) -> Texts:
    """For a kind of rule that nearly always opens with flavour text."""
    return split_flavour(passages.blocks(passages.own(body)), usual=True)


@lru_cache(maxsize=16384)
def _remembered(read: Callable[[Passages, Run], object], run: Run, echoes: bool) -> tuple[object, Claims]:
    claims = Claims()
    return read(Passages(claims, echoes), run), claims


def _is_copy(one: str, other: str) -> bool:
    length = min(len(one.removesuffix(HOLE)), len(other.removesuffix(HOLE)), 60)
    return one[:length] == other[:length]
