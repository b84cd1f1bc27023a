"""Cut a page into its cards and tooltips before parsing, as most of it is menus that need no tree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from warsheet.extract.markup import Element, parse
from warsheet.games.wh40k.headings import FACTION_KEYWORDS_LABEL

_CLASS_SO_FAR = re.compile(r"""<div\s[^<>]*?\bclass=(?:["'](?:[^"'<>]*\s)?)?""")
_ANCHOR = re.compile(r"""<a\s[^<>]{0,200}?name=["']?([\w-]+)["']?[^<>]{0,200}>\s*</a>\s*$""")
_LAST_PART = re.compile(f"{FACTION_KEYWORDS_LABEL}|wsKeywordLine2")
_TOOLTIP = "tooltip_templates"
_LONGEST_TAG = 4000


class Slice(NamedTuple):
    html: str
    start: int
    line: int
    anchor: str | None = None  # on a collated page, the last part of the card's own address

    def element(self) -> Element:
        body = parse(self.html)
        return body[0] if len(body) else body


class Slices(NamedTuple):
    html: str
    end_of_body: int
    cards: list[Slice]
    tooltips: list[Slice]
    cut_off: bool = False
    lost_its_card: bool = False  # the one card or run of tooltips was cut too early to be read

    @property
    def has_sections(self) -> bool:
        """Whether rules stand before the first card, as on a faction page that shows its Spearhead's warscrolls."""
        opening = self.html[: self.cards[0].start]
        return "outline_header" in opening and ("abBody" in opening or "Wrap BreakInside" in opening)

    def body(self) -> Element:
        """The page without its head and tooltips. Blank lines stand in for the head, to keep the numbering."""
        start = max(self.html.find("<h1", 0, self.end_of_body), 0)
        return parse("\n" * self.html.count("\n", 0, start) + self.html[start : self.end_of_body])


def _starts(html: str, name: str, after: int, before: int) -> Iterator[int]:
    """Where the `div` elements of a class start."""
    at = html.find(name, after, before)
    while at >= 0:
        end = at + len(name)
        if html[at - 1] in "\"' =" and html[end : end + 1] in "\"' >":
            opening = html.rfind("<", max(after, at - _LONGEST_TAG), at)
            if opening >= 0 and _CLASS_SO_FAR.fullmatch(html, opening, at):
                yield opening
        at = html.find(name, end, before)


def slice_page(html: str) -> Slices:
    slices = _slice(html)
    is_unclosed = _has_start(html) and not _has_end(html)
    if not (slices.cut_off or is_unclosed):
        return slices
    last_chapter = max(html.rfind("<h2"), html.rfind("<h3"))
    if last_chapter > 0 and not slices.tooltips and not slices.cards:
        slices = _slice(html[:last_chapter])  # that one may stop in the middle of a name or a number
    return slices._replace(cut_off=True)


def _has_start(html: str) -> bool:
    return "<html" in html[:2000]


def _has_end(html: str) -> bool:
    return html.rfind("</html>", -200_000) >= 0  # a browser's extensions add their own markup after it


def _slice(html: str) -> Slices:
    end_of_body = next(_starts(html, _TOOLTIP, 0, len(html)), len(html))
    # In a whole page the tooltips come last. Fragments can be put together in any order.
    cards = iter(dict.fromkeys(_starts(html, "datasheet", 0, end_of_body if _has_start(html) else len(html))))
    slices = Slices(html, end_of_body, [], [])
    next_card = next(cards, len(html))
    start, is_card = min(next_card, end_of_body), None
    line = 1 + html.count("\n", 0, start)
    while start < len(html):
        if is_card := start == next_card:
            next_card = next(cards, len(html))
        end = next(_starts(html, _TOOLTIP, start + 1, next_card), next_card)
        anchor = _ANCHOR.search(html, max(0, start - 300), start) if is_card else None
        (slices.cards if is_card else slices.tooltips).append(Slice(html[start:end], start, line, anchor and anchor[1]))
        start, line = end, line + html.count("\n", start, end)
    return slices if is_card is None else _without_cut_part(slices, is_card)


def _without_cut_part(slices: Slices, ends_in_card: bool) -> Slices:
    """Where a file stops early, "150" can read as "15" and half a list as the whole one."""
    parts = slices.cards if ends_in_card else slices.tooltips
    html = parts[-1].html
    if _has_end(html) or html.count("<div") <= html.count("</div"):
        return slices
    last = parts.pop()
    whole = html[: max(html.rfind("</div>"), html.rfind("</tr>"), 0)]
    if ends_in_card and _LAST_PART.search(whole):
        parts.append(last._replace(html=whole))
    return slices._replace(cut_off=True, lost_its_card=not slices.cards and not slices.tooltips)
