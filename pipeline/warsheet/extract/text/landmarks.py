"""Cut the words between cards into stretches, each of which starts at a landmark or a heading."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from warsheet.clean.words import BREAKS, BULLETS, SPACE, Run
from warsheet.extract.outline import Home
from warsheet.extract.text.headings import headings
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import PROSE, begins_anew, title_starts
from warsheet.games.furniture import FURNITURE, RULINGS, Furniture, find_ruling
from warsheet.games.keywords import ROLES
from warsheet.games.site import COLLATED
from warsheet.names import fold

_CAPITALS = re.compile(r"(?<![^ ])(?:Non-|[A-Z‘’])(?:non-|[^a-z.])+$")
_WITH_FLAVOUR = ("stratagem", "enhancement", "detachment rule", "box")
_NEW_SENTENCE = re.compile(r"[.:] |[a-z]{2} [a-z]{2,} [a-z]{4}")


class Head(NamedTuple):
    """Where something starts. A "sign" is a stock sentence that stands for a heading, and a "box" is an ability."""

    kind: Literal[
        "start", "furniture", "heading", "sign", "ruling", "card",
        "stratagem", "enhancement", "detachment rule", "box", "prices",
    ]  # fmt: skip
    run: Run
    name: str | None = None
    cost: str | None = None
    detail: str | None = None  # a stratagem's type line, a rule's detachment or an ability's timing
    known: bool = False  # a heading, by name or number
    has_text: bool = False  # a sentence follows the heading
    furniture: Furniture | None = None
    home: Home | None = None
    is_main: bool = False  # a sign stands for a main heading

    @property
    def is_index(self) -> bool:
        """Whether it opens a list of the cards that have a keyword. Only tooltips hold those."""
        return self.furniture is not None and self.furniture.rule == "keyword-index"


class Stretch(NamedTuple):
    """A head, and the words up to the next."""

    head: Head
    body: Run


def furniture(run: Run) -> Iterator[Head]:
    for kind in FURNITURE:
        reached, first = 0, run.text.find(kind.first_words)
        for found in kind.pattern.finditer(run.text, first) if first >= 0 else ():
            starts = (run.text.rfind(opening, reached, found.start()) for opening in kind.openings)
            near = (
                start for start in starts if start >= 0 and not _NEW_SENTENCE.search(run.text, start, found.start())
            )
            name = kind.capitals and _CAPITALS.search(run.text, max(reached, found.start() - 60), found.start())
            start = name.start() if name else next(near, found.start())
            yield Head("furniture", run.cut(start, found.end()), furniture=kind)
            reached = found.end()


def page_furniture(run: Run, boxes: list[Head]) -> list[Head]:
    """A long page's furniture, from its first box on. A menu above that could swallow the first headings."""
    first = min((box.run.start for box in boxes), default=0)
    return [head for head in furniture(run) if head.run.start > first]


def ruling_heads(run: Run) -> list[Head]:
    """Each question, and the headings "FAQ" and "Errata"."""
    found = RULINGS.finditer(run.text) if find_ruling(run.text) else ()
    own = (ruling for ruling in found if ruling[0] == "Q:" or not _is_in_sentence(run, ruling))
    return [Head("ruling", run.cut(*ruling.span())) for ruling in own]


def _is_in_sentence(run: Run, found: re.Match[str]) -> bool:
    """Whether the word only ends a sentence, as in "See the Core Rules Errata"."""
    return (
        run.gap_before(found.start()) == SPACE
        and run.gap_after(found.end()) in BREAKS
        and not begins_anew(run, found.start())
    )


def in_order(heads: Iterable[Head]) -> list[Head]:
    """The heads by position. Of two that overlap, the first stays."""
    kept: list[Head] = []
    reached = 0
    for head in sorted(heads, key=lambda head: (head.run.start, -len(head.run.text))):
        if head.run.start >= reached:
            kept.append(head)
            reached = head.run.end
    return kept


def stretches(run: Run, heads: list[Head], names: frozenset[str], in_list: bool = False) -> list[Stretch]:
    """`heads` are the landmarks, in order. The headings between them are found here, by their folded `names` too."""
    found: list[Stretch] = []
    first = Head("start", run.cut(0, 0))
    for head, following in zip([first, *heads], [*heads, None], strict=True):
        body = run.cut(max(0, head.run.end - run.start), following.run.start - run.start if following else None)
        is_list = in_list if head is first else bool(head.furniture and head.furniture.extent != "alone")
        position = 0
        for heading in headings(body.marked, body.lead, names, is_list) if body.text else ():
            if not heading.start and head.kind in _WITH_FLAVOUR and body.gap_after(heading.end) not in BREAKS:
                continue  # "Scouts go ahead…" opens the flavour text
            found.append(Stretch(head, body.cut(position, heading.start)))
            title = body.cut(heading.start, heading.end)
            head = Head("heading", title, title.text, known=heading.known, has_text=heading.has_text)
            position = heading.end
        found.append(Stretch(head, body.cut(position) if position else body))
    return found


def discard_furniture(reading: DumpReading, stretch: Stretch) -> None:
    """Sentences after a list of links are a rule that lost its heading, and are left to be reported."""
    head, body = stretch
    assert head.furniture is not None
    reading.ledger.discard(head.run, head.furniture.rule)
    if head.furniture.extent != "alone":
        is_links = head.furniture.extent == "links" or reading.ledger.habits.drops_paragraphs  # then its end is unknown
        reading.ledger.discard(links_of(body) if is_links else body, head.furniture.rule)


def discard_menu(reading: DumpReading, run: Run) -> None:
    """Discard these words if they are only what is left of a menu: its links, under their roles."""
    if all(
        line.lead in BULLETS or fold(line.text) in ROLES or line.text in COLLATED for line in run.at_breaks()
    ) and not PROSE.search(run.text):
        reading.ledger.discard(run, "menu")


def links_of(body: Run) -> Run:
    """The names that a text opens with."""
    prose = PROSE.search(body.text)
    if prose is None:
        return body
    lines = body.cut(0, prose.end()).at_breaks()
    starts = title_starts(body, prose.start())
    return body.cut(0, lines[-1].start - body.start if len(lines) > 1 else starts[0] if starts else 0)


def whole(reading: DumpReading, stretch: Stretch) -> Run:
    """A stretch's head and body as one run."""
    return reading.span(stretch.head.run, stretch.body) if stretch.head.run.text else stretch.body
