"""A card's UNIT COMPOSITION: its models, their loadouts, and the prices."""

import re
from collections.abc import Iterator
from itertools import takewhile

from warsheet.clean.paragraphs import SENTENCE_END, is_closed
from warsheet.clean.words import BREAK, BREAKS, BULLETS, SEAM, Run
from warsheet.extract.cards import CardBuilder
from warsheet.extract.sections import read_composition
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.wh40k.list_items import list_items
from warsheet.games.wh40k.headings import COST_HEADING, UNIT_COST
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft
from warsheet.names import stem

_SIZE = r"\d{1,3}(?:-\d{1,3})? models?(?: \([^()]{1,60}\))?"
PRICE = re.compile(rf"(?<![^ ]){_SIZE} ?\d")
# A cost follows a word. Where cells are glued, the next size follows it at once: "5 models6510 models130".
_NUMBER = re.compile(r"(?<=[A-Za-z)*]) ?(\+?\d{1,7}+)(?: pts)?")
_STARTS_SIZE = re.compile(r"(?:-\d{1,3})? [A-Za-z‘’]")
_ENDS_IN_SIZE = re.compile(r"models?(?: \([^()]{1,60}\))?$")
_WHOLE_SIZE = re.compile(rf"(?:^|\d| ){_SIZE}$")
_MODELS = re.compile(r"(?:-\d{1,3})? models?\b")
_NEXT_ROW = re.compile(r" (?:per|YOUR|WARGEAR) ")
_HEADED = re.compile(rf"((?:{COST_HEADING.pattern})) ?(?=\d|per )")
_ARMED = re.compile(r" (?:is|are)(?: both| each| all)? equipped with")
_LOADOUT = re.compile(f"{_ARMED.pattern}:")
_MOST_MODELS = 40
_LONGEST_COST = 5


def read_unit_composition(reading: DumpReading, card: CardBuilder[DatasheetDraft], body: Run) -> Run:
    """Read the models, loadouts and prices. Returns the words after them."""
    start = _prices_start(body)
    lines = [part for entry in list_items(body.cut(0, start)) for part in _without_loadout(entry)]
    reading.ledger.use(body.cut(0, start))
    for line in [line for line in lines if re.fullmatch(_SIZE, line.text)]:  # a row of the prices that lost its cost
        reading.ledger.reject(line)
        lines.remove(line)
    blocks = [Block("item" if line.lead in BULLETS else "prose", line.text, line=reading.line(line)) for line in lines]
    prices, rest = read_prices(reading, body.cut(start))
    read_composition(card, blocks + prices, reading.line(body))
    return rest


def unheaded_composition(run: Run) -> int | None:
    """Where a composition that lost its heading starts: at the lines of models above the first loadout or price."""
    signs = [found.start() for pattern in (_LOADOUT, PRICE) if (found := pattern.search(run.text))]
    if not signs:
        return None
    *above, own = run.cut(0, min(signs) + 1).at_breaks()
    if sentences := list(SENTENCE_END.finditer(own.text)):
        return own.start - run.start + sentences[-1].end()
    models = takewhile(lambda line: line.text[0].isdigit() and not is_closed(line.text), reversed(above))
    return min(line.start for line in (own, *models)) - run.start


def _without_loadout(entry: Run) -> list[Run]:
    """A model's line, apart from a loadout that repeats its name: "1 Pit Foreman Pit Foreman is equipped with"."""
    armed = _ARMED.search(entry.text)
    if not armed or not entry.text[0].isdigit():
        return [entry]
    subject = entry.text[: armed.start()]
    starts = (gap.end() for gap in re.finditer(r" (?=[A-Z‘])", subject))
    repeats = (
        start
        for start in starts
        if stem(subject[start:]) in stem(subject[:start]) or subject[:start].endswith(("HERO ", "* "))
    )
    return entry.split([start] if (start := next(repeats, None)) else [])


def _prices_start(body: Run) -> int:
    text = body.text
    signs = [found.start() for pattern in (PRICE, UNIT_COST) if (found := pattern.search(text))]
    costs = [found for found in _NUMBER.finditer(text) if _is_cost(body, found)]
    if not signs and not costs:
        return len(text)
    first = min(signs + [found.start() for found in costs[:1]])
    closed = max((end.end() for end in SENTENCE_END.finditer(text, 0, first + 1)), default=0)
    if (
        closed
        and " equipped " not in text[closed:first]
        and not any(gap in body.marked[closed:first] for gap in BULLETS)
    ):
        return closed
    if first in signs:
        return first
    unmarked = 0 if body.lead in BREAKS else len(text)
    return max((gap.start() for gap in BREAK.finditer(body.marked, 0, first)), default=unmarked)


def _is_cost(run: Run, found: re.Match[str]) -> bool:
    """Whether a number counts nothing, so that it is a cost, or a cost and the next size."""
    text, start, end = run.text, found.start(), found.end()
    if found[1][0] == "+":
        return True
    if _ENDS_IN_SIZE.search(text, max(0, start - 70), start):
        is_next_size = run.gap_before(found.start(1)) != SEAM and _MODELS.match(text, end)  # the cost is lost
        return not is_next_size and bool(_WHOLE_SIZE.search(text[max(0, start - 80) : start]))
    is_glued = run.gap_before(found.start(1)) == SEAM and len(found[1]) > 2
    is_sure = is_glued or not _counts(run, found) or bool(_NEXT_ROW.match(text, end))
    return is_sure and text[end : end + 1] in ("", " ", "-")


def _counts(run: Run, found: re.Match[str]) -> bool:
    """Whether what the number counts follows it."""
    size = _STARTS_SIZE.match(run.text, found.end())
    return size is not None and run.gap_before(size.end() - 1) not in BREAKS


def read_prices(reading: DumpReading, run: Run) -> tuple[list[Block], Run]:
    """The rows that these words open with, and the words after them. With a cell in doubt, there are none."""
    costs: list[re.Match[str]] = []
    for found in _NUMBER.finditer(run.text):
        start = costs[-1].end() if costs else 0
        if found.start() - start > 200 or SENTENCE_END.search(run.text, start, found.start()):
            break
        costs += [found] * _is_cost(run, found)
    if not costs:
        return [], run
    table, rest = run.cut(0, costs[-1].end()), run.cut(costs[-1].end())
    fitting = [rows for _, rows in zip(range(2), _readings(run, costs[:40], 0, None), strict=False)]
    if len(fitting) != 1 or (rest.text[:1].isdigit() and not rest.text.partition(" ")[0].strip("0123456789")):
        reading.report_broken_table(table, "points")
        return [], rest
    reading.ledger.use(table)
    line = reading.line(table)
    return [Block("price", text, 0, (cost,), line) for text, cost in fitting[0]], rest


def _readings(
    run: Run, costs: list[re.Match[str]], start: int, before: tuple[int, int] | None
) -> Iterator[list[tuple[str, str]]]:
    """Every way to cut the rows from `start`. `before` is the last size and its cost, where they share a heading."""
    if not costs:
        yield []
        return
    found = costs[0]
    rows = _with_headings(run.cut(start, found.start()))
    if not rows:
        return
    size = int(rows[-1].partition(" ")[0]) if re.fullmatch(r"\d+ models?", rows[-1]) else None
    digits = found[1]
    is_shared = len(costs) > 1 and run.gap_before(found.start(1)) == SEAM and _counts(run, found)
    cuts = [len(digits) - length for length in (1, 2) if len(digits) > length] if is_shared else [len(digits)]
    is_glued = len(rows) == 1 and run.gap_before(start) == SEAM
    for cut in cuts:
        cost, next_size = digits[:cut], digits[cut:]
        if _are_plausible(cost, next_size) and (
            not (size and before and is_glued) or _follows(before, size, int(cost))
        ):
            own = [*((heading, "") for heading in rows[:-1]), (rows[-1], cost)]
            following = found.start(1) + cut if next_size else found.end()
            yield from (
                own + rest for rest in _readings(run, costs[1:], following, (size, int(cost)) if size else None)
            )


def _are_plausible(cost: str, next_size: str) -> bool:
    is_cost = cost.lstrip("+")[:1] not in ("", "0") and len(cost) <= _LONGEST_COST
    return is_cost and not next_size.startswith("0") and int(next_size or 0) <= _MOST_MODELS


def _follows(before: tuple[int, int], size: int, cost: int) -> bool:
    """Whether a price can follow another: more models cost no less, and each at most three times as much."""
    return size > before[0] and before[1] <= cost <= 3 * before[1] * size / before[0]


def _with_headings(cell: Run) -> list[str]:
    """The headings above a row, and then what the row prices."""
    rows = []
    while headed := _HEADED.match(cell.text):
        rows.append(headed[1])
        cell = cell.cut(headed.end())
    size = re.search(rf"(?<![^ ]){_SIZE}$", cell.text)
    if size and size.start():
        return [*rows, *(line.text for line in cell.cut(0, size.start()).at_breaks()), size[0]]
    return [*rows, cell.text] if cell.text else []
