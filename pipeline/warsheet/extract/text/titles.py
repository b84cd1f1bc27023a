"""A page's title, and the menus above it."""

import re
from itertools import chain
from typing import NamedTuple

from warsheet.clean.words import BREAK, BULLETS, SEAM, Run, around
from warsheet.extract.text.landmarks import discard_menu, furniture
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import begins_anew, title_ends, title_starts, word_at
from warsheet.games import known_faction
from warsheet.games.furniture import FILTER_BOX, FILTER_NOTICE
from warsheet.games.site import COLLATED
from warsheet.names import fold

_DASH = re.compile(r" ?[–—] ?| - ")
_LONGEST_NAME = 90
_LONGEST_OWNER = 5  # words
LONGEST_TITLE = 6000  # with its filter box


class Title(NamedTuple):
    run: Run  # with the filter box after it
    faction: str
    unit: str | None
    filters: str  # the detachments in that box


def find_title(above: Run, page: str) -> Title | None:
    """The last "Faction – Unit" in these words whose faction is known, or borne out by the page."""
    dashes = reversed(list(_DASH.finditer(above.text)))
    titles = (_title(above, dash, around(page, above.start + dash.start())) for dash in dashes)
    return next(filter(None, titles), None)


def _title(above: Run, dash: re.Match[str], page: str) -> Title | None:
    start = _faction_start(above, dash.start(), page)
    rest = above.cut(dash.end(), dash.end() + LONGEST_TITLE)
    if start is None or not (title_ends(rest.text, 0) or rest.text[:1].isupper()):
        return None
    notice = FILTER_NOTICE.search(rest.text)
    if not (notice or begins_anew(above, start)) and len(rest.text) > 2 * _LONGEST_NAME:
        return None
    name, whole = _name(rest, notice)
    if not 0 < len(name.text) <= 2 * _LONGEST_NAME:
        return None
    faction, unit = above.text[start : dash.start()], _single(name.text)
    run, filters = above.cut(start, whole.end - above.start), fold(whole.after(name).text)
    return Title(run, known_faction(faction) or faction, None if unit in COLLATED else unit, filters)


def _faction_start(above: Run, end: int, page: str) -> int | None:
    """Where a title's faction starts. None for a stratagem's type line, which looks the same but follows a cost."""
    text = above.text
    starts = title_starts(above, end)[::-1]
    if any(word_at(text, start).endswith("CP") for start in starts[-_LONGEST_OWNER:]):
        return None
    known = (start for start in starts if known_faction(text[start:end]))
    borne_out = (start for start in starts if _is_borne_out(text[start:end], page))
    start = next(chain(known, borne_out), None)
    return None if start is None or above.gap_before(start) in BULLETS else start


def _name(rest: Run, notice: re.Match[str] | None) -> tuple[Run, Run]:
    """The unit's name, alone and with the filter box after it."""
    box = FILTER_BOX.search(rest.text, 0, _LONGEST_NAME)
    stops = [gap.start() for gap in BREAK.finditer(rest.marked, 0, _LONGEST_NAME) if gap[0] != SEAM]
    stops += (found.start() for found in (notice, box) if found)
    stops += (at for mark in (" (⌀", "]") if (at := rest.text.find(mark)) >= 0)
    name = rest.cut(0, min(stops, default=None))
    if notice:
        return name, rest.cut(0, notice.end())
    return name, rest.cut(0, rest.text.find("]") + 1) if box and "]" in rest.text else name


def _is_borne_out(faction: str, page: str) -> bool:
    return (
        len(faction) > 3
        and faction[0].isalpha()
        and (f"following {faction} " in page or (faction.upper() in page and not faction.isupper()))
    )


def _single(name: str) -> str:
    """The name once, where the card's own heading follows the title with no break between."""
    half = name[: len(name) // 2]
    return half if name == f"{half} {half}" else name


def take_title(reading: DumpReading, above: Run) -> tuple[Title | None, Run]:
    """The title among the words above a page's first card, and the words after it."""
    title = find_title(above, reading.page.text)
    if title is None:
        return None, above
    menus = above.before(title.run)
    if FILTER_NOTICE.search(title.run.text) or any(furniture(menus)):
        reading.ledger.discard(menus, "site-menu")
    else:
        discard_menu(reading, menus)
    reading.ledger.use(title.run)
    reading.extraction.faction = title.faction
    return title, above.after(title.run)
