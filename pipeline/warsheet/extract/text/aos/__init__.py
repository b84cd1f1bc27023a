"""Walk an Age of Sigmar dump: its cards, and the rules and abilities around them."""

from collections.abc import Iterator

from warsheet.clean.words import Run
from warsheet.extract.text.aos.chapters import FactionPage, is_faction_page
from warsheet.extract.text.aos.outline import BANNER, KEYWORD_MARK, Mark, cards
from warsheet.extract.text.aos.rules import read_tooltips, rule_sections, without_first_boxes
from warsheet.extract.text.aos.warscroll import read_warscroll
from warsheet.extract.text.contents import take_contents, without_last_menus
from warsheet.extract.text.landmarks import furniture
from warsheet.extract.text.reading import Reading
from warsheet.extract.text.titles import Title, take_title
from warsheet.games import known_faction
from warsheet.games.aos.chapters import SPEARHEAD_BANNER
from warsheet.games.aos.headings import WARSCROLL
from warsheet.names import title_case


def read_aos(reading: Reading) -> Title | None:
    page, outlines = reading.page, cards(reading.page)
    above = page.cut(0, outlines[0][0].start if outlines else None)
    if is_faction_page(above):
        _read_faction_page(reading, outlines)
        return None
    title, gap = take_title(reading, above if outlines else above.cut(0, 400))
    gaps = [(gap if outlines else page.cut(gap.start), False)]
    gaps += (
        (_read_card(reading, marks, limit), marks[-1].kind != KEYWORD_MARK)
        for marks, limit in _with_limits(outlines, page.end)
    )
    for gap, is_open in gaps:
        found = rule_sections(gap) if gap.text else []
        read_tooltips(reading, without_first_boxes(found) if is_open else found)
    return title


def _read_faction_page(reading: Reading, outlines: list[list[Mark]]) -> None:
    contents, body = take_contents(reading, reading.page)
    body = without_last_menus(reading, body)
    chapters = FactionPage(reading, contents, aside="contents" if contents else None)
    start = body.start
    for marks, limit in _with_limits([marks for marks in outlines if body.start < marks[0].start < body.end], body.end):
        chapters.read(reading.page.cut(start, marks[0].start))
        start = marks[0].start if chapters.aside or chapters.is_lost else _read_card(reading, marks, limit).start
    chapters.read(reading.page.cut(start, body.end))


def _with_limits(outlines: list[list[Mark]], end: int) -> Iterator[tuple[list[Mark], int]]:
    return zip(outlines, [*(marks[0].start for marks in outlines[1:]), end], strict=False)


def _read_card(reading: Reading, marks: list[Mark], limit: int) -> Run:
    """Returns the words between the card and `limit`."""
    page = reading.page
    after = [] if marks[-1].kind == KEYWORD_MARK else furniture(page.cut(marks[-1].end, limit))
    card, end = read_warscroll(reading, marks, min((head.run.start for head in after), default=limit))
    banner = page.text[marks[0].start : marks[0].end].removesuffix(WARSCROLL).strip() if marks[0].kind == BANNER else ""
    is_own = banner not in ("", SPEARHEAD_BANNER) and not reading.extraction.faction
    reading.extraction.found.append(card.found(known_faction(banner) or title_case(banner) if is_own else None))
    return page.cut(end, limit)
