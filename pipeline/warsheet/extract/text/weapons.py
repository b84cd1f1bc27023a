"""A card's weapon tables, for either game. The site prints each name twice, and that checks the reading."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from warsheet.clean.paragraphs import SENTENCE_END
from warsheet.clean.words import BREAKS, CELL, SEAM, Run, run_of
from warsheet.extract.cards import split_list
from warsheet.extract.text.cells import ValueColumn, readings
from warsheet.extract.text.reading import DumpReading
from warsheet.model.drafts import WeaponRow
from warsheet.names import fold

Kind = Literal["ranged", "melee"]

SEE_BELOW = "§"  # one character for the cell, so that it is one word
_TOKEN = r'(?:\d|D(?=\d)|[-–+*"]|N/A|Melee|See below)'
_VALUES = re.compile(rf"{_TOKEN}(?:{_TOKEN}| (?={_TOKEN})(?!\d+(?:-\d+)? models?\b)){{3,80}}+")
_SHOWS_ROW = re.compile(r'\d" ?[\dD]|Melee ?[\dD]|\d ?\d\+ ?[\dD]|See below')
_SEE_BELOW = re.compile(r"See\sbelow")
_BRACKETED = re.compile(r"([^\[\]]+?) ?\[(.*)\]")
_NAME_START = re.compile(r"[A-Z][a-z]")
_AFTER_ABILITIES = re.compile(r"\] [A-Z][a-z]")
_ONLY_ABILITY = re.compile(r"\[|Anti-[A-Z]{3}|[\w-]+ \(")
_LONGEST_NAME = 600
_MOST_WORDS_BELOW = 16


class WeaponTable(NamedTuple):
    """A game's weapon table: the columns that its header must name, and those of its rows."""

    labels: dict[Kind, tuple[str, ...]]
    layouts: dict[Kind, tuple[tuple[ValueColumn, ...], ...]]
    name_end: re.Pattern[str]  # what a name cell cannot end in
    ability: re.Pattern[str]  # how one starts, after a space


class WeaponCells(NamedTuple):
    weapon: WeaponRow
    run: Run  # without the name's first copy


class _Row(NamedTuple):
    name: str
    values: tuple[str, ...]
    echo_end: int  # of the name's first copy; 0 if it stands once
    end: int


def header_end(text: str, position: int, labels: tuple[str, ...]) -> int | None:
    """Where the column labels end. Some can be lost, but none can be out of order."""
    named = 0
    for label in labels:
        start = position + text.startswith(" ", position)
        is_label = text[start : start + len(label)].upper() == label.upper()
        if is_label and not text[start + len(label) : start + len(label) + 1].islower():
            position, named = start + len(label), named + 1
    return position if named > 1 else None


def read_table(
    reading: DumpReading, head: Run, body: Run, kind: Kind, table: WeaponTable
) -> tuple[list[WeaponCells] | None, Run]:
    """The rows, or None if one is damaged; and the words after them."""
    reading.ledger.use(head)
    rows: list[WeaponCells] = []
    unchecked: list[Run] = []  # the names that stand once
    position = 0
    for values in _VALUES.finditer(body.text):
        if values.start() - position > _LONGEST_NAME or (
            SENTENCE_END.search(body.text, position, values.start() + 1) and not _SHOWS_ROW.search(values[0])
        ):
            break
        if values.start() < position:
            continue
        cells = body.cut(position, values.end())
        row = _row(cells.marked, values.start() + body.start - cells.start, table.layouts[kind], table.name_end)
        if row:
            ahead = body.cut(position, values.end() + _LONGEST_NAME)
            row = row if row.echo_end else _with_rest_of_name(row, ahead)
            run = ahead.cut(0, row.end)
            reading.ledger.use(run)
            if row.echo_end:
                reading.ledger.repeat(run.cut(0, row.echo_end), "weapon-echo", run.start + row.echo_end + 1)
            else:
                unchecked.append(run.cut(0, len(row.name)))
            rows.append(WeaponCells(_weapon(kind, row), run.cut(row.echo_end)))
            position = run.end - body.start
    rest = body.cut(position)
    sentence = SENTENCE_END.search(rest.text)
    unread = [
        found
        for found in _VALUES.finditer(rest.text, 0, sentence.end() if sentence else len(rest.text))
        if _SHOWS_ROW.search(found[0])
    ]
    if unread or not rows:
        damaged = rest.cut(0, unread[-1].end()) if unread else head
        reading.report_broken_table(damaged, "weapons")
        return None, rest.after(damaged) if unread else rest
    if mixed := next((name for name in unchecked if _is_no_name(name, kind, table)), None):
        reading.report_broken_table(mixed, "weapons")
        return None, rest
    return rows, rest


def _is_no_name(name: Run, kind: Kind, table: WeaponTable) -> bool:
    """Whether only a weapon's abilities are left, or a column's label or another row's name stands before its name."""
    labels, ability = table.labels[kind], table.ability
    if _ONLY_ABILITY.match(name.text):
        return True
    return bool(_AFTER_ABILITIES.search(name.text)) or any(
        line.text.upper() in map(str.upper, labels)
        or (_NAME_START.match(following.text) and not ability.match(f" {following.text}"))
        for line, following in pairwise(name.at_breaks())
        if following.lead != SEAM
    )


@lru_cache(maxsize=8192)
def _row(
    marked: str, first: int, layouts: tuple[tuple[ValueColumn, ...], ...], name_end: re.Pattern[str]
) -> _Row | None:
    """The one way in which these words are a name and its values. The values start at or after `first`."""
    run = run_of(marked)
    last_line = max(marked.rfind(gap, first) for gap in BREAKS - {SEAM, CELL})
    for end in (len(marked), last_line):  # the next line can start with a number of its own
        fitting = list(_candidates(run.cut(0, end), max(first, 1), layouts, name_end)) if end > first else []
        fitting = [row for row in fitting if row.echo_end] or fitting
        if fitting:
            return fitting[0] if len(fitting) == 1 else None
    return None


def _candidates(
    run: Run, first: int, layouts: tuple[tuple[ValueColumn, ...], ...], name_end: re.Pattern[str]
) -> Iterator[_Row]:
    for start in range(first, len(run.text) - 3):
        cells = run.marked[start:]
        cells = _SEE_BELOW.sub(SEE_BELOW, cells)
        is_glued = len(cells.replace(SEAM, "").split()) == 1
        if run.text[start] == " " or not (is_glued or run.text[start - 1] == " "):
            continue
        for values in (values for columns in layouts for values in readings(cells, columns)):
            name, echo_end = _name(run.cut(0, start))
            if name and not _SHOWS_ROW.search(name) and (echo_end or not name_end.search(name)):
                yield _Row(
                    name, tuple(value.replace(SEE_BELOW, "See below") for value in values), echo_end, len(run.text)
                )


def _with_rest_of_name(row: _Row, run: Run) -> _Row:
    """The row with the end of its name, which w3m and elinks put below the values. The first copy shows it."""
    for word in islice(re.finditer(r"\S+", run.text[row.end : row.end + _LONGEST_NAME]), _MOST_WORDS_BELOW):
        name, echo_end = _name(run_of(f"{row.name} {run.text[row.end : row.end + word.end()].strip()}"))
        if echo_end and run.gap_after(row.end) != SEAM:
            return _Row(name, row.values, echo_end, row.end + word.end())
    return row


def _name(cell: Run) -> tuple[str, int]:
    """The name, and the end of its first copy if it stands twice."""
    text, whole = cell.text, fold(cell.text)
    half = whole[: len(whole) // 2]
    if len(half) < 2 or whole != half * 2:
        is_one_name = not any(
            fold(line.text) != whole
            and line.text[0].isupper()
            and line.start > cell.start
            and len(fold(line.text)) > 5
            and fold(line.text) * 2 in whole
            for line in cell.at_breaks()
        )
        return (text if is_one_name and not SENTENCE_END.search(text) else ""), 0
    end = next(end for end in range(len(half), len(text)) if len(fold(text[:end])) == len(half))
    while text[end : end + 1] in tuple("])+*!’") and not (text[end] == "’" == text[0]):
        end += 1
    return text[:end], end


def _weapon(kind: Kind, row: _Row) -> WeaponRow:
    """A row as a draft: with an empty cell if it has no range, and "See below" in each cell that it spans."""
    first = row.values[0]
    kind = "melee" if first == "Melee" else "ranged" if '"' in first else kind  # a table's header can be lost
    values = ("",) * (kind == "melee" and first != "Melee") + row.values
    values += values[-1:] * (6 - len(values))
    bracketed = _BRACKETED.fullmatch(row.name)
    if not bracketed:
        return WeaponRow(kind, row.name.strip(", "), None, values)
    return WeaponRow(kind, bracketed[1].strip(", "), split_list(bracketed[2].replace("] [", ",")), values)
