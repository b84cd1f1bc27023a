"""A card together with what a reader needs beside it: the cards under it, and the rules that it links to."""

from collections.abc import Iterator
from typing import NamedTuple

from warsheet.model.base import Json
from warsheet.show.card import Card, Term
from warsheet.show.library import Library, list_of


class WholeCard(NamedTuple):
    record: Json
    card: Card
    members: list[Card]  # of a detachment, formation or lore
    rules: list[Card]  # those that the card or a member links to
    related: list[tuple[str, list[Term]]]  # the card's long lists, with their names


def whole_card(library: Library, id_: str) -> WholeCard:
    card = library.card(id_)
    members = [library.card(member) for member in _all_members(library, id_)]
    shown = {each.id for each in (card, *members)}
    linked = dict.fromkeys(term.id for each in (card, *members) for term in _terms(each) if term.id)
    rules = [
        library.card(rule) for rule in linked if list_of(rule) == "rules" and rule in library and rule not in shown
    ]
    related = [(title, [Term(library.names.get(other, other), other) for other in ids]) for title, ids in card.related]
    return WholeCard(library[id_], card, members, rules, related)


def _all_members(library: Library, id_: str) -> Iterator[str]:
    """An Army of Renown has lores, which have members of their own."""
    for member in library.members(id_):
        yield member
        yield from library.members(member)


def _terms(card: Card) -> Iterator[Term]:
    for section in card.sections:
        yield from (term for row in section.rows for term in row.terms)
        yield from (term for line in section.lines for term in line.terms)
        yield from (term for box in section.boxes for line in box.lines for term in line.terms)
