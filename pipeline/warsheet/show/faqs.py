"""Questions and errata: as cards of their own, and on the cards of the records that they name."""

from warsheet.model.base import Json
from warsheet.show.card import Card, CardLine, CardSection, Names, joined
from warsheet.show.layout import links, terms, text_section

_LABELS = {"question": {"question": "Q", "text": "A"}, "erratum": {"question": "Erratum", "text": "Change"}}


def faq_card(faq: Json, names: Names) -> Card:
    sections = tuple(text_section(faq, field, label) for field, label in _LABELS[faq["kind"]].items())
    subjects = links(names, *(faq["subjects"] or ()))
    return Card(faq["kind"].capitalize(), sections, subjects + terms([faq["heading"]]), subject=joined(subjects))


def with_faqs(card: Card, faqs: list[Json]) -> Card:
    """The card with these questions and errata, above its keywords."""
    lines = tuple(
        CardLine(label, faq[field]) for faq in faqs for field, label in _LABELS[faq["kind"]].items() if faq[field]
    )
    sections = (*card.sections, CardSection("Questions and errata", (), lines))
    return card._replace(sections=tuple(sorted(sections, key=lambda section: section.place == "foot")))
