"""Rebuild what the page lays out as a grid: stat lines, weapon tables, prices and stratagem headers."""

import re

from warsheet.clean import weapons
from warsheet.clean.ledger import Ledger
from warsheet.games.game import Game
from warsheet.games.site import BOOK
from warsheet.model.blocks import Block, joined
from warsheet.names import fold

STAT_LABELS = ("M", "T", "SV", "W", "LD", "OC")
_MOVE = r'(?:\d{1,2}\+?|\d?D\d(?:\+\d{1,2})?)"\*?|[-–*"]'
_WH40K_STATS = re.compile(rf"((?:{_MOVE}) \d{{1,2}}\*? \d\+\*? \d{{1,3}}\*? \d{{1,2}}\+\*? (?:\d{{1,2}}\*?|-))(?: |$)")
_AOS_STATS = re.compile(
    rf"((?:{_MOVE}) (?:\d{{1,2}}|[-*]) (?:\d\+|[-*]) (?:\d{{1,2}}\+?|[-*])(?: \d\+)?(?: \d\b)?)(?: (?=\D)|$)"
)
# 10"74+25+ has one reading only: a save or ward is one digit and a plus, and the rest lies between them.
_GLUED_AOS_STATS = re.compile(
    r'((?:\d{1,2}|\d?D\d(?:\+\d)?)"|-)([1-9]\d?)([2-6]\+)(\d{1,2}?|\d\+|-)(?:([2-6]\+)(\d)?)?(?=[^\d+]|$)'
)
_AOS_FIRST_VALUE = re.compile(rf"(?:{_MOVE})(?: |$)")
_STAT_VALUE = re.compile(rf"{_MOVE}|\d{{1,3}}\+?\*?")
_COST = re.compile(r"\+?\d{1,4}")
_SIZE = re.compile(r"\d{1,3}(?:-\d{1,3})? models?(?: \(.{1,60}\))?|per .{1,60}")
_PRICE_LINE = re.compile(r"(.{1,150}?[a-z)]) ?(\+?[1-9]\d{0,3})(?: pts)?")
_COMMAND_POINTS = re.compile(r"(.{0,80}?) ?(\d) ?CP(?: (.{3,90}))?")
_TYPE_LINE = re.compile(r"[^.:]{2,70} [–—-](?: [A-Za-z ]{4,30})?|Core|[^.:]{2,70} Stratagem")
_TRAILING_CAPITALS = re.compile(r"(?<=[a-z.)\]])(?=[A-Z][^a-z]{3,60}$)")
_NO_NAME = re.compile(r"\d ?CP$|(?:FACTION )?KEYWORDS|STRATAGEMS$|.*[a-z] –")
_BADGES = ("BA", "C")


def rebuild_tables(blocks: list[Block], game: Game, ledger: Ledger) -> list[Block]:
    rebuilt: list[Block] = []
    position = 0
    in_stats = in_prices = False
    in_card = False
    while position < len(blocks):
        block = blocks[position]
        text = block.text
        found: tuple[list[Block], int] | None = None
        if weapons.HEADER.match(text):
            found = weapons.read_table(blocks, position, game.family == "aos", ledger)
            in_stats, in_card = False, True
        elif game.family == "aos":
            found = (
                _warscroll_stats(blocks, position) if _AOS_FIRST_VALUE.match(text) else _glued_stats(blocks, position)
            )
        elif block.kind == "prose" and not in_prices:
            in_card = in_card and not text.startswith("KEYWORDS")
        elif "CP" in text:
            found = _stratagem(blocks, position, rebuilt)
            in_card = in_card and not found
        elif text == "M" or text.startswith("M ") or (in_stats and _STAT_VALUE.match(text)):
            found = _datasheet_stats(blocks, position, labelled=text[0] == "M")
            in_stats = in_stats or bool(found)
        elif text.startswith(("UNIT COMPOSITION", "KEYWORDS")):
            in_prices, in_stats, in_card = text[0] == "U", False, False
        elif in_prices or text[0] in "123456789p":
            found = _price(blocks, position, in_prices or (in_card and block.kind == "row"))
        if found:
            rebuilt += found[0]
            position = found[1]
        else:
            rebuilt.append(block)
            position += 1
    return rebuilt


def _datasheet_stats(blocks: list[Block], start: int, labelled: bool) -> tuple[list[Block], int] | None:
    """Six values, with their labels between or above them. A second stat line has none."""
    values: list[str] = []
    labels: list[str] = []
    end = start
    for block in blocks[start : start + 2 * len(STAT_LABELS)]:
        tokens = block.text.split(" ", 12)
        taken = 0
        for token in tokens:
            if token.upper() in STAT_LABELS and labelled:
                labels.append(token.upper())
            elif _STAT_VALUE.fullmatch(token) and len(values) < len(STAT_LABELS):
                values.append(token.replace("–", "-"))
            else:
                break
            taken += 1
        if not taken:
            break
        end += 1
        if len(values) == len(STAT_LABELS):
            if not _WH40K_STATS.match(" ".join(values)) or tuple(labels) not in (STAT_LABELS, ()):
                break
            if _goes_on(blocks[end : end + 2]) or (len(values) < end - start and tokens[taken:]):
                break
            name = [block._replace(kind="label", text=" ".join(tokens[taken:]), cells=())] if tokens[taken:] else []
            return [joined("stats", "labelled" if labels else "", values, blocks[start:end]), *name], end
    if len(values) + len(labels) < 3 or (not labelled and not values[0].endswith(('"', "-"))):
        return None
    return [joined("broken", " ".join(block.text for block in blocks[start:end]), ["models"], blocks[start:end])], end


def _goes_on(after: list[Block]) -> bool:
    """Cells beyond the sixth show that some were repeated or lost. A move starts the next model; a save may follow."""
    first, second = [*(block.text for block in after), "", ""][:2]
    if first.upper() in STAT_LABELS[1:] or first.isdigit():
        return True
    return first.endswith("+") and bool(_STAT_VALUE.fullmatch(first) and (second.isdigit() or second == "OC"))


def _warscroll_stats(blocks: list[Block], start: int) -> tuple[list[Block], int] | None:
    """Move, health, save and control, perhaps a ward, all unlabelled; the flavour text may follow in the same cell."""
    end = start
    while end < min(len(blocks), start + 6) and _STAT_VALUE.fullmatch(blocks[end].text.split(" ", 1)[0]):
        end += 1
    text = " ".join(block.text for block in blocks[start:end])
    found = _AOS_STATS.match(text)
    if not found:
        return None
    rest = [blocks[end - 1]._replace(kind="prose", text=text[found.end() :], cells=())] if text[found.end() :] else []
    return [joined("stats", "", found[1].replace("–", "-").split(), blocks[start:end]), *rest], end


def _glued_stats(blocks: list[Block], start: int) -> tuple[list[Block], int] | None:
    block = blocks[start]
    found = _GLUED_AOS_STATS.match(block.text)
    if not found:
        return None
    rest = [block._replace(kind="prose", text=block.text[found.end() :], cells=())] if block.text[found.end() :] else []
    return [joined("stats", "", filter(None, found.groups()), [block]), *rest], start + 1


def _price(blocks: list[Block], start: int, expected: bool) -> tuple[list[Block], int] | None:
    """A size and a cost, as two cells, two lines or one. Outside the composition, the size must say "models"."""
    block = blocks[start]
    if block.kind == "item" or block.text.endswith("."):
        return None
    if len(block.cells) == 2 and _COST.fullmatch(block.cells[1]):
        size, cost, end = block.cells[0], block.cells[1], start + 1
    elif start + 1 < len(blocks) and _COST.fullmatch(blocks[start + 1].text):
        size, cost, end = block.text, blocks[start + 1].text, start + 2
    elif block.kind == "row" and expected and _COST.fullmatch(block.cells[-1]):
        return [block._replace(kind="broken", cells=("points",))], start + 1
    elif line := _PRICE_LINE.fullmatch(block.text):
        size, cost, end = line[1], line[2], start + 1
        if " " not in block.text[len(size) :] and not _SIZE.fullmatch(size):  # "5 models8010 models160"
            return [block._replace(kind="broken", cells=("points",))], end
    else:
        return None
    if not _SIZE.fullmatch(size) and not (expected and (size[0].isdigit() or cost[0] == "+")):
        return None
    if _COST.fullmatch(size) or (cost == "0" and end > start + 1):
        return None
    return [joined("price", size, [cost], blocks[start:end])], end


def _stratagem(blocks: list[Block], start: int, rebuilt: list[Block]) -> tuple[list[Block], int] | None:
    """A name, then "1CP", then a type line. The name is already in `rebuilt` unless it shares the line."""
    found = _COMMAND_POINTS.fullmatch(blocks[start].text)
    if not found:
        return None
    name, cost, type_line = found.groups()
    parts, end = [blocks[start]], start + 1
    if not type_line and end < len(blocks):
        type_line = blocks[end].text
        parts.append(blocks[end])
        end += 1
    if not type_line or not _TYPE_LINE.fullmatch(type_line):
        return None
    before: list[Block] = []
    if not name:
        if rebuilt and BOOK.fullmatch(rebuilt[-1].text):  # a logo after the name
            parts.insert(0, rebuilt.pop())
        if not rebuilt or rebuilt[-1].kind not in ("label", "prose", "item"):
            return None
        above = rebuilt[-1].text
        *rest, name = [above] if above.isupper() else _TRAILING_CAPITALS.split(above)
        if not fold(name) or len(name) > 70 or (name.endswith((".", ":")) and not name.isupper()):
            return None
        if _is_no_name(name, rebuilt):
            return None
        name = name.removeprefix("STRATAGEMS").strip()
        parts.insert(0, rebuilt.pop())
        before = [parts[0]._replace(text="".join(rest))] if rest else []
    if end < len(blocks) and blocks[end].text in _BADGES:
        parts.append(blocks[end])
        end += 1
    return [*before, joined("stratagem", name, [cost, type_line], parts)], end


def _is_no_name(text: str, rebuilt: list[Block]) -> bool:
    """Where a stratagem lost its name, the line above its cost is the end of something else."""
    if _NO_NAME.match(text):
        return True
    if text.isupper() and not text.startswith("STRATAGEMS"):
        above = -3 if len(rebuilt) > 2 and rebuilt[-2].text == text else -2
        return len(rebuilt) > 1 and rebuilt[above].text == "FACTION KEYWORDS:"
    other = next((block.text for block in reversed(rebuilt[-200:]) if block.kind == "stratagem"), "")
    return other.isupper() and sum(map(str.islower, text)) > sum(map(str.isupper, text))
