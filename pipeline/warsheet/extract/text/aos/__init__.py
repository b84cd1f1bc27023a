"""Walk an Age of Sigmar dump: its cards, and the rules and abilities around them."""

from collections.abc import Iterator

from warsheet.clean.words import Run
from warsheet.extract.text.aos.chapters import FactionPage, is_faction_page
from warsheet.extract.text.aos.rules import read_tooltips, rule_sections, without_first_boxes
from warsheet.extract.text.aos.warscroll import banner_faction, read_warscroll
from warsheet.extract.text.cards import CardPlace
from warsheet.extract.text.contents import take_contents, without_last_menus
from warsheet.extract.text.landmarks import furniture
from warsheet.extract.text.reading import Reading
from warsheet.extract.text.titles import Title, take_title


def read_aos(reading: Reading, places: list[CardPlace]) -> Title | None:
    page = reading.page
    above = page.cut(0, places[0].start if places else None)
    if is_faction_page(above):
        _read_faction_page(reading, places)
        return None
    title, gap = take_title(reading, above if places else above.cut(0, 400))
    gaps = [(gap if places else page.cut(gap.start), False)]
    gaps += (
        (_read_card(reading, place, limit), not place.is_closed) for place, limit in _with_limits(places, page.end)
    )
    for gap, is_open in gaps:
        found = rule_sections(gap) if gap.text else []
        read_tooltips(reading, without_first_boxes(found) if is_open else found)
    return title


def _read_faction_page(reading: Reading, places: list[CardPlace]) -> None:
    contents, body = take_contents(reading, reading.page)
    body = without_last_menus(reading, body)
    chapters = FactionPage(reading, contents, aside="contents" if contents else None)
    start = body.start
    for place, limit in _with_limits([place for place in places if body.start < place.start < body.end], body.end):
        chapters.read(reading.page.cut(start, place.start))
        start = place.start if chapters.aside or chapters.is_lost else _read_card(reading, place, limit).start
    chapters.read(reading.page.cut(start, body.end))


def _with_limits(places: list[CardPlace], end: int) -> Iterator[tuple[CardPlace, int]]:
    return zip(places, [*(place.start for place in places[1:]), end], strict=False)


def _read_card(reading: Reading, place: CardPlace, limit: int) -> Run:
    """Returns the words between the card and `limit`."""
    page = reading.page
    after = [] if place.is_closed else furniture(page.cut(place.end, limit))
    card, end = read_warscroll(reading, place, min((head.run.start for head in after), default=limit))
    faction = None if reading.extraction.faction else banner_faction(page, place)
    reading.extraction.found.append(card.found(faction))
    return page.cut(end, limit)
