"""Rebuild a weapon table, whether its cells came as rows, as one line each or as spaced columns."""

import re

from warsheet.clean.ledger import REPEAT, Ledger
from warsheet.model.blocks import Block, joined
from warsheet.names import fold

HEADER = re.compile(r"(RANGED|MELEE) WEAPONS")
_COLUMNS = frozenset({"RANGE", "A", "BS", "WS", "S", "AP", "D", "Rng", "Atk", "Hit", "Wnd", "Rnd", "Dmg"})
_WH40K_COLUMNS = ("RANGE", "A", "S", "AP", "D")
_AOS_COLUMNS = ("Atk", "Hit", "Wnd", "Rnd", "Dmg")
_ROLL = r"(?:\d{0,2}D\d(?:\+\d{1,2})?|\d{1,3})\*?|[-–*]"
_SKILL = r"\d\+\*?|N/A|[-–*]"
_RANGE = r'(?:\d{1,3}(?:-\d{1,3})?|\d?D\d)"|N/A'
_WH40K_VALUES = rf"(?:{_ROLL}) (?:{_SKILL}) (?:{_ROLL}) (?:[-–]?\d|[-–*]) (?:{_ROLL})"
_AOS_VALUES = (
    rf"(?:{_ROLL}) (?:(?:{_SKILL}|\d) (?:(?:{_SKILL}|\d) (?:\d|[-–*]) (?:{_ROLL})|See below|(?:{_SKILL}) See below)"
    r"|See below)"
)
_ROW_END = {
    (False, "ranged"): re.compile(rf"(?:^| )((?:{_RANGE}) {_WH40K_VALUES})$"),
    (False, "melee"): re.compile(rf"(?:^| )(Melee {_WH40K_VALUES})$"),
    (True, "ranged"): re.compile(rf"(?:^| )((?:{_RANGE}|\d\d) {_AOS_VALUES})$"),
    (True, "melee"): re.compile(rf"(?:^| )({_AOS_VALUES})$"),
}
_VALUE = re.compile(rf"{_ROLL}|{_SKILL}|{_RANGE}|[-–]\d|Melee")
_HALF_A_ROW = re.compile(r'(?:\d"|Melee|\d\+) ?[\dD]')
_ABILITY_LINE = re.compile(r"[a-z\[\],(]|Anti-|Crit |Charge |Companion|Shoot in|[A-Z-]{4,}\b")
_GLUED_COLUMN = re.compile(r"^(?:D|Dmg)(?=[A-Z][a-z])")  # the last one, to the first weapon
_MOST_BLOCKS_IN_ROW = 60


def read_table(blocks: list[Block], start: int, is_aos: bool, ledger: Ledger) -> tuple[list[Block], int]:
    """The weapon blocks of the table whose header is at `start`, and the position after it."""
    kind = blocks[start].text[:6].strip().lower()
    columns = blocks[start].text.split()[2:]
    position = start + 1
    while position < len(blocks) and _COLUMNS.issuperset(blocks[position].text.split()):
        columns += blocks[position].text.split()
        position += 1
    header = blocks[start:position]
    expected = _AOS_COLUMNS if is_aos else _WH40K_COLUMNS
    named = tuple(column for column in columns if column not in ("BS", "WS", "Rng"))
    is_glued = not HEADER.fullmatch(" ".join(blocks[start].text.split()[:2]))
    if is_glued or (named != expected and not _only_lost(named, expected)):
        return [joined("broken", blocks[start].text, ["weapons"], header)], position
    ledger.use(header)
    if expected[-1] not in named and position < len(blocks):
        blocks[position] = blocks[position]._replace(text=_GLUED_COLUMN.sub("", blocks[position].text))
    table: list[Block] = []
    while found := _next_row(blocks, position, _ROW_END[is_aos, kind]):
        end, values = found
        below = _rest_of_name(blocks, position, end, values)
        row = [*blocks[position : end - 1], *_with_name(blocks[end - 1], blocks[end : end + below], values)]
        table += _weapon(row, kind, values, is_aos, ledger)
        position = end + below
    # Cells that never added up to a row.
    end = position
    for index, block in enumerate(blocks[position : position + _MOST_BLOCKS_IN_ROW], position):
        if _ends_table(block):
            break
        if _VALUE.fullmatch(block.text) or _HALF_A_ROW.search(block.text):
            end = index + 1
    if end > position or not table:
        rest = blocks[position:end] or header
        table.append(joined("broken", " ".join(block.text for block in rest), ["weapons"], rest))
    return table, end


def _only_lost(named: tuple[str, ...], expected: tuple[str, ...]) -> bool:
    remaining = iter(expected)
    return all(column in remaining for column in named)


def _ends_table(block: Block) -> bool:
    if block.kind == "prose":
        return block.text.endswith((".", ":"))
    if block.kind not in ("label", "row"):
        return True
    return bool(HEADER.match(block.text)) or block.text in _SECTIONS or block.text.startswith("KEYWORDS")


_SECTIONS = frozenset({"WARGEAR OPTIONS", "ABILITIES", "UNIT COMPOSITION", "BATTLE PROFILE", "Passive"})


def _next_row(blocks: list[Block], start: int, row_end: re.Pattern[str]) -> tuple[int, str] | None:
    """Where the next row ends, and its values."""
    tail = ""
    for end, block in enumerate(blocks[start : start + _MOST_BLOCKS_IN_ROW], start + 1):
        if _ends_table(block):
            return None
        tail = f"{tail} {block.text}"[-70:]
        if found := row_end.search(tail):
            return end, found[1]
    return None


def _rest_of_name(blocks: list[Block], start: int, end: int, values: str) -> int:
    """How many lines below the values still belong to the name. Its first copy shows what is missing."""
    if end - start != 2 or not blocks[end - 1].text.endswith(values):
        return 0
    echo, name = fold(blocks[start].text), fold(blocks[end - 1].text.removesuffix(values))
    for count, block in enumerate(blocks[end : end + 4], 1):
        if name == echo or not echo.startswith(name):
            break
        name += fold(block.text)
        if name == echo:
            return count
    return 0


def _with_name(row: Block, below: list[Block], values: str) -> list[Block]:
    if not below:
        return [row]
    text = " ".join([row.text.removesuffix(values).strip(), *(block.text for block in below), values])
    return [joined("row", text, (), [row, *below])]


def _weapon(parts: list[Block], kind: str, values: str, is_aos: bool, ledger: Ledger) -> list[Block]:
    """The weapon that these blocks end with; before it, whatever belongs to a row that was lost."""
    names, length = [block.text for block in parts], len(values)
    while length > 0:
        last = names.pop()
        if len(last) > length:
            names.append(last[:-length].strip())
        length -= len(last) + 1
    first, name = _name(names)
    cells = values.replace("See below", "See_below").replace("–", "-").split()
    cells = [cell.replace("_", " ") for cell in cells]
    if is_aos:
        cells = [""] * (kind == "melee") + cells
        cells += cells[-1:] * (6 - len(cells))
    if not name or name.endswith('"') or _HALF_A_ROW.search(name) or _VALUE.fullmatch(name):
        return [joined("broken", " ".join(block.text for block in parts), ["weapons"], parts)]
    if len(names) - first > 1 and fold(names[first]) == fold(name):
        ledger.discard(parts[first], REPEAT, "weapon-echo")
        row = parts[first + 1 :]
    else:
        row = parts[first:]
    lost = [joined("broken", " ".join(names[:first]), ["weapons"], parts[:first])] if first else []
    return [*lost, joined("weapon", name, [kind, *cells], row)]


def _name(names: list[str]) -> tuple[int, str]:
    """Where the last weapon's name starts, and the name. The site prints it twice, once for narrow screens."""
    folded = [fold(name) for name in names]
    for first in range(len(names)):
        whole = "".join(folded[first:])
        half = whole[: len(whole) // 2]
        if half and whole == half * 2 and (len(names) - first > 1 or len(half) > 3):
            return first, _first_copy(" ".join(names[first:]), half)
    first = max(0, len(names) - 1)
    while first and _ABILITY_LINE.match(names[first]):
        first -= 1
    return first, " ".join(names[first:])


def _first_copy(text: str, folded: str) -> str:
    pieces = text.split(" ")
    size = 0
    for count, piece in enumerate(pieces):
        if size >= len(folded) and fold(piece):
            return " ".join(pieces[:count])
        size += len(fold(piece))
    return text[: len(text) // 2]
