"""Walk an Age of Sigmar dump: its cards, and the rules and abilities around them."""

from collections.abc import Iterator

from warsheet.clean.words import Run
from warsheet.extract.outline import BoxDraft
from warsheet.extract.text.aos.rules import battletome_stretches, is_faction_page, read_ability, tooltip_stretches
from warsheet.extract.text.aos.warscroll import banner_faction, read_warscroll
from warsheet.extract.text.cards import CardPlace, report_missing_card
from warsheet.extract.text.contents import take_contents
from warsheet.extract.text.landmarks import Head, Stretch, furniture
from warsheet.extract.text.long_pages import read_faction_page
from warsheet.extract.text.outline.position import Clues, PageKind
from warsheet.extract.text.passages import Passages
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.titles import Title, take_title
from warsheet.extract.text.tooltips import read_tooltips


def read_aos(reading: DumpReading, places: list[CardPlace]) -> Title | None:
    page = reading.page
    above = page.cut(0, places[0].start if places else None)
    if is_faction_page(above):
        _read_faction_page(reading, places)
        return None
    title, gap = take_title(reading, above if places else above.cut(0, 400))
    if not places:
        report_missing_card(reading)
    gaps = [(gap if places else page.cut(gap.start), False)]
    gaps += ((_read_card(reading, place, limit), place.is_closed) for place, limit in _with_limits(places, page.end))
    for gap, follows_card in gaps:
        if gap.text:
            read_tooltips(reading, tooltip_stretches(gap), read_ability, follows_card)
    return title


def _read_faction_page(reading: DumpReading, places: list[CardPlace]) -> None:
    """A Spearhead's warscrolls stand among its chapters."""
    contents, body = take_contents(reading)
    cards = {place.start: place for place in places if body.start < place.start < body.end}

    def read_box(passages: Passages, stretch: Stretch) -> BoxDraft | None:
        head = stretch.head
        if head.kind != "card":
            return read_ability(passages, stretch)
        _read_card(reading, cards[head.run.start], max(head.run.end, stretch.body.end))
        return None

    spans = ((place.start, min(place.end, limit)) for place, limit in _with_limits(list(cards.values()), body.end))
    heads = [Head("card", reading.page.cut(*span)) for span in spans]
    clues = Clues(PageKind.BATTLETOME, reading.ledger, reading.has_breaks, contents)
    read_faction_page(reading, battletome_stretches(body, heads, contents), clues, read_box)


def _with_limits(places: list[CardPlace], end: int) -> Iterator[tuple[CardPlace, int]]:
    return zip(places, [*(place.start for place in places[1:]), end], strict=False)


def _read_card(reading: DumpReading, place: CardPlace, limit: int) -> Run:
    """Returns the words between the card and `limit`."""
    page = reading.page
    after = [] if place.is_closed else furniture(page.cut(place.end, limit))
    card, end = read_warscroll(reading, place, min((head.run.start for head in after), default=limit))
    faction = None if reading.extraction.faction else banner_faction(page, place)
    reading.extraction.found.append(card.found(faction))
    return page.cut(end, limit)
