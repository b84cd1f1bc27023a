"""Find the army lists in a file, and refuse by name the forms that are not read."""

import re
from itertools import pairwise

from warsheet.diagnostics import Refusal
from warsheet.games.aos import lists as aos
from warsheet.games.game import Family
from warsheet.games.lists import FOOTER, OTHER_FILES, OTHER_FORMS, VERSION_LINE, ZIP_START, ZIPPED
from warsheet.games.wh40k import lists as wh40k
from warsheet.names import fold
from warsheet.read.decode import decode
from warsheet.read.limits import check
from warsheet.roster.lines import ListLine, counted, labelled, lines_of, priced

FILE_BYTES = 2_000_000
LIST_LINES = 2000
_SIGNS: dict[Family, re.Pattern[str]] = {"wh40k": wh40k.LIST_SIGN, "aos": aos.LIST_SIGN}


def parts_of(data: bytes) -> list[list[ListLine]]:
    """The lines of each list in a file, and of any other text between them."""
    check(len(data), FILE_BYTES, "bytes")
    if data.startswith(ZIP_START):
        raise Refusal("unsupported-page", ZIPPED)
    text = decode(data)
    for sign, refusal in OTHER_FILES.items():
        if sign.match(text):
            raise Refusal("unsupported-page", refusal)
    parts = _split([line for line in lines_of(text) if not VERSION_LINE.match(line.text)])
    for lines in parts:
        check(len(lines), LIST_LINES, "lines in one list")
    return parts


def other_form(lines: list[ListLine]) -> str | None:
    """Why a list is refused, if it is of a form or language that is known and not read."""
    text = "\n".join(line.text for line in lines)
    return next((refusal for sign, refusal in OTHER_FORMS.items() if sign.search(text)), None)


def family_of(lines: list[ListLine]) -> Family | None:
    texts = [line.text.lstrip("+ ") for line in lines]
    counts = {family: sum(bool(sign.match(text)) for text in texts) for family, sign in _SIGNS.items()}
    return max(counts, key=counts.__getitem__) if len(set(counts.values())) > 1 else None


def is_of_a_unit(line: ListLine) -> bool:
    is_enhancement = fold(labelled(line.text)[0]) in wh40k.ENHANCEMENT_LABELS
    return bool(line.bulleted or counted(line.text)[0] or priced(line.text).rest or is_enhancement)


def _split(lines: list[ListLine]) -> list[list[ListLine]]:
    """A list ends with its app's footer, or where another header follows its units."""
    starts = {0, len(lines)}
    units_end = None
    for at, line in enumerate(lines):
        if FOOTER.match(line.text):
            starts.add(at + 1)
            units_end = None
        elif _opens_list(line):
            starts.add(at if units_end else 0)
            units_end = None
        elif wh40k.BATTLE_SIZE.fullmatch(line.text):  # the title and faction stand above it
            starts.add(units_end or 0)
            units_end = None
        elif is_of_a_unit(line):
            units_end = at + 1
    return [lines[start:end] for start, end in pairwise(sorted(starts))]


def _opens_list(line: ListLine) -> bool:
    text = line.text
    return bool(wh40k.TOURNAMENT_HEADER.match(text) or wh40k.ROSTER_TITLE.fullmatch(text) or aos.TOTAL.search(text))
