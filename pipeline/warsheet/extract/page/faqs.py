"""The questions, answers and errata on a page. They stand in a chapter of their own, or under a rule or a card."""

from functools import lru_cache

from warsheet.extract.markup import Element, blocks_of, line_of, parse, words_of
from warsheet.extract.page.slices import Slice
from warsheet.games.chapters import RULINGS
from warsheet.model.blocks import markdown
from warsheet.model.drafts import FaqDraft, Found
from warsheet.names import fold

_SIGNS = ("faq_Q", "errata_H")
_NAME_CLASSES = frozenset({"tooltip_header", "abName", "str11Name", "dsH2Header"})


def faqs_of_cards(cards: list[Slice]) -> list[Found]:
    return [faq for card in cards if _has_faqs(card.html) for faq in faqs_in(parse(card.html), False, card.line)]


def faqs_of_tooltips(tooltips: list[Slice]) -> list[Found]:
    """A tooltip's first link is to the rule that it shows."""
    return [
        faq
        for tooltip in tooltips
        if _has_faqs(tooltip.html)
        for faq in faqs_in(parse(tooltip.html), "/the-rules/" in tooltip.html.partition("</a>")[0], tooltip.line)
    ]


@lru_cache(maxsize=4096)  # a faction's pages share most of their tooltips
def _has_faqs(html: str) -> bool:
    return any(sign in html for sign in _SIGNS)


def faqs_in(root: Element, is_core: bool, first_line: int = 1) -> list[Found]:
    faqs = []
    heading = changed = None
    for element in root.iter("h2", "h3", "h4", "div"):
        classes = (element.get("class") or "").split()
        line = first_line - 1 + (element.sourceline or 1)
        if element.tag != "div" or _NAME_CLASSES.intersection(classes):
            name = words_of(element[0]) if "dsH2Header" in classes and len(element) else line_of(element)
            heading = heading if fold(name) in RULINGS else name
        elif "errata_H" in classes:
            changed = line_of(element)
        elif "errata" in classes:
            faqs.append(Found(FaqDraft("erratum", changed, markdown(blocks_of(element)), heading, is_core), line))
        elif "faq" in classes and len(rows := list(element.iter("tr"))) > 1:
            question, answer = (markdown(blocks_of(row[-1])) if len(row) else None for row in rows[:2])
            faqs.append(Found(FaqDraft("question", question, answer, heading, is_core), line))
    return faqs
