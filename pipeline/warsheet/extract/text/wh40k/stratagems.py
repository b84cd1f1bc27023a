"""A stratagem in a dump: a name, then "1CP", then a type line."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from warsheet.clean.paragraphs import is_closed
from warsheet.clean.words import BREAK, BREAKS, CUT, LINE, SEAM, SHRED, Run
from warsheet.extract.listed import ListedRule
from warsheet.extract.text.landmarks import Head, Stretch, in_order
from warsheet.extract.text.passages import Passages
from warsheet.extract.text.prose import is_flavour
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import begins_anew, title_starts
from warsheet.games.keywords import ROLES
from warsheet.games.site import RULE_NUMBER
from warsheet.games.wh40k.headings import (
    BADGES,
    DETACHMENT_ABILITY,
    ENHANCEMENTS,
    LED_BY,
    STRATAGEM_LABEL,
    STRATAGEMS,
    SUPPORTED_BY,
)
from warsheet.games.wh40k.naming import type_line_parts
from warsheet.games.wh40k.vocabulary import STRATAGEM_CATEGORIES
from warsheet.games.wording import is_title
from warsheet.model.drafts import FragmentDraft, Mention, StratagemDraft
from warsheet.names import fold, title_case

_COST = re.compile(r"CP(?:(?<=\dCP)|(?<=\d CP)) ?")
_OWNER = r"(?P<owner>[A-Z\d‘’](?:(?!\d ?CP)[^.:,]){1,60}?)"
_CATEGORY = rf"(?i:{'|'.join(STRATAGEM_CATEGORIES)})"
_STRATAGEM = r"(?i:Stratagem)(?![a-z])"
_TYPE = rf" ?{_CATEGORY}(?: {_STRATAGEM})?|(?: [A-Z][a-z]{{2,12}}){{0,2}} {_STRATAGEM}"
_TYPE_LINE = re.compile(rf"{_OWNER}(?:(?: ?[–—]| -)(?:{_TYPE})?| {_STRATAGEM})")
_WHOLE_TYPE = re.compile(rf"– (?:{'|'.join(STRATAGEM_CATEGORIES)}) Stratagem\b")
_FIRST_LABELS = re.compile(r"WHEN: [^:]{1,600} (?:TARGETS?|EFFECT):")
# 11th edition lists a stratagem with its detachment alone, and the next name is in capitals.
_BARE_OWNER = re.compile(r"(?:[A-Z‘’\d][^\s.:]{0,30}[a-z]!?(?: (?:of|the|and|da|to|in))*(?: |$)){1,6}")
_CAPITALS = re.compile(r"(?<![^ ])[‘’]?[A-Z\d](?:[^a-z.:]|\.\.\.|(?<= \d\d)\.(?=\d\d)){1,90}$")
_NEXT_LISTS = (DETACHMENT_ABILITY, ENHANCEMENTS, LED_BY, SUPPORTED_BY)
_GAP = re.compile(" ")
_LONGEST_NAME = 80
_LONGEST_FLAVOUR = 1200


def _costs(run: Run, position: int = 0) -> Iterator[tuple[int, str, int]]:
    """Where each cost starts, its number, and where it ends."""
    for found in _COST.finditer(run.text, position):
        start = found.start() - 1 - (run.text[found.start() - 1] == " ")
        yield start, run.text[start], found.end()


def _type_line_end(run: Run, start: int, listed: bool) -> int | None:
    found = _TYPE_LINE.match(run.text, start)
    if found and is_title(found["owner"]) and not BREAK.search(run.marked, start, found.end("owner")):
        return found.end()
    line = run.cut(start, start + _LONGEST_NAME).at_breaks()[:1] if listed else []
    bare = _BARE_OWNER.match(line[0].text) if line else None
    return start + len(bare[0].rstrip()) if bare else None


def _has_text(run: Run, start: int) -> bool:
    """Whether the whole rule follows, and not the next entry of a list."""
    label = STRATAGEM_LABEL.search(run.text, start, start + _LONGEST_FLAVOUR)
    return bool(label and label[1] == "WHEN" and not _COST.search(run.text, start, label.start()))


def read_entries(reading: DumpReading, run: Run) -> tuple[list[ListedRule], Run]:
    """The short entries that these words open with, and the words after them."""
    listed: list[ListedRule] = []
    position = 0
    for start, cost, end in _costs(run):
        name = run.cut(position, start)
        if name.text.startswith(_NEXT_LISTS):
            break
        name = name.at_breaks()[-1] if LINE in name.marked and SHRED not in name.marked else name
        line_end = _type_line_end(run, end, listed=True)
        if (
            line_end is None
            or len(name.text) > _LONGEST_NAME
            or ("tratagem" in run.text[end:line_end].lower() and _has_text(run, line_end))
        ):
            break
        type_line = run.text[end:line_end]
        entry = run.cut(position, _badge_end(run, line_end, type_line))
        if name.text.isupper() or is_title(name.text):
            listed.append(ListedRule("stratagems", Mention(name.text, _spelt(type_line)), cost, reading.line(name)))
            reading.ledger.use(reading.span(name, entry))
        elif name.text:
            break
        position = entry.end - run.start
    return listed, run.cut(position)


def _badge_end(run: Run, position: int, type_line: str) -> int:
    """A badge can run into the next name: "Epic DeedBAINSANE BRAVERY"."""
    badge = BADGES.get(fold(type_line_parts(type_line)[0]))
    if not badge or not run.text.startswith(f" {badge}", position):
        return position
    end = position + 1 + len(badge)
    return end if run.text[end : end + 1] in ("", " ") or run.gap_after(position) == SEAM else position


def _spelt(type_line: str) -> str:
    return title_case(type_line) if type_line.isupper() else type_line


def stratagem_heads(run: Run, listed: set[str]) -> list[Head]:
    """The heads of all stratagems. `listed` holds the folded names under the card, which show where a name starts."""
    heads = in_order([*_priced_heads(run, listed), *_costless_heads(run)])
    return heads + list(_lost_heads(run, [head.run.end - run.start for head in heads]))


def _priced_heads(run: Run, listed: set[str]) -> Iterator[Head]:
    reached = 0
    for start, cost, end in _costs(run):
        line_end = _type_line_end(run, end, listed=False)
        if line_end and start >= reached:
            above = run.cut(max(reached, start - 2 * _LONGEST_NAME), start)
            name = above.cut(_name_start(above, listed))
            head = run.cut(name.start - run.start if name.text else start, line_end)
            yield Head("stratagem", head, name.text or None, cost, _spelt(run.text[end:line_end]))
            reached = line_end


def _costless_heads(run: Run) -> Iterator[Head]:
    """A filter for short or repeated lines takes the cost with them. A type line still ends the rule above."""
    for found in _WHOLE_TYPE.finditer(run.text):
        if "CP " in run.text[max(0, found.start() - _LONGEST_NAME) : found.start()]:
            continue
        line = run.cut(max(0, found.start() - _LONGEST_NAME), found.end()).at_breaks()[-1]
        if line.lead in BREAKS and _TYPE_LINE.fullmatch(line.text):
            yield Head("stratagem", run.cut(line.start - run.start, found.end()), detail=_spelt(line.text))


def _lost_heads(run: Run, head_ends: list[int]) -> Iterator[Head]:
    """With its type line gone too, a stratagem starts at its flavour text, or failing that at its first label."""
    last = -1
    for found in _FIRST_LABELS.finditer(run.text):
        if bisect_right(head_ends, found.start()) == bisect_right(head_ends, last):
            lines = run.cut(max(0, last, found.start() - _LONGEST_FLAVOUR), found.start()).at_breaks()[1:][-1:]
            if lines and lines[0].text.isupper():  # 11th edition gives the parts of an army rule these labels too
                continue
            start = next((line.start - run.start for line in lines if is_flavour(line.text, True)), found.start())
            yield Head("stratagem", run.cut(start, start))
        last = found.start()


def _word_starts(found: re.Match[str]) -> list[int]:
    return [found.start(), *(gap.end() for gap in _GAP.finditer(found.string, *found.span()))]


def _name_start(above: Run, listed: set[str]) -> int:
    """Where a stratagem's name starts in the words above its cost; their end if they hold none."""
    text = above.text
    capitals = _CAPITALS.search(text, max(0, len(text) - _LONGEST_NAME))
    starts = _word_starts(capitals) if capitals else title_starts(above, len(text))[::-1]
    named = (start for start in starts if fold(text[start:].rstrip("0123456789. ") or text[start:]) in listed)
    if (start := next(named, None)) is not None:
        return start
    if text.startswith(f"{STRATAGEMS} ", starts[0] if starts else 0):
        starts = starts[1:]
    starts = [start for start in starts if not RULE_NUMBER.fullmatch(text, start)]
    marked = [start for start in starts if above.gap_before(start) in BREAKS]
    if capitals and starts and sum(map(str.isalpha, text[starts[0] :])) > 2:
        # A number at the start may end what stands before.
        whole = (start for start in starts if not text[start].isdigit() or begins_anew(above, start))
        return marked[-1] if marked else next(whole, starts[-1])
    # Where a stratagem lost its name, the line above its cost is the end of something else.
    is_name = marked and fold(text[marked[-1] :]) not in ROLES
    return marked[-1] if is_name and not listed and not is_closed(text.rstrip("!")) else len(text)


def type_line_owners(type_lines: Iterable[str | None]) -> frozenset[str]:
    """The detachments that these name, folded."""
    return frozenset(fold(type_line_parts(line or "")[0]) for line in type_lines)


def read_stratagem(passages: Passages, stretch: Stretch) -> StratagemDraft | FragmentDraft | None:
    head = stretch.head
    flavour, text = passages.once(_texts, stretch.body)
    if head.name:
        return StratagemDraft(head.name, head.cost, head.detail or "", flavour, text)
    return FragmentDraft("stratagem", flavour, text, cost=head.cost) if text else None


def _texts(passages: Passages, body: Run) -> tuple[str | None, str | None]:
    """The flavour text and the rules text."""
    first = STRATAGEM_LABEL.search(body.text, 0, _LONGEST_FLAVOUR)
    if first is None or CUT in body.marked[: first.start()]:
        return None, None
    flavour = " ".join(block.text for block in passages.blocks(body.cut(0, first.start())))
    return flavour or None, passages.labelled(passages.own(body.cut(first.start()), tight=True), STRATAGEM_LABEL)
