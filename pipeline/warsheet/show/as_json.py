"""Write a card as JSON, for a program that draws it in its own way."""

import json
from collections.abc import Iterable

from warsheet.model.base import Json
from warsheet.show.card import Card, CardBox, CardLine, CardSection, CardStats, Mark, Term
from warsheet.show.whole import WholeCard


def as_json(whole: WholeCard) -> str:
    content = _card(whole.card) | {
        "related": [{"title": title, "terms": _terms(terms)} for title, terms in whole.related],
        "members": list(map(_card, whole.members)),
        "rules": list(map(_card, whole.rules)),
        "record": whole.record,
    }
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def _card(card: Card) -> Json:
    return {
        "id": card.id,
        "name": card.name,
        "kind": card.kind,
        "game": card.game,
        "faction": card.faction,
        "labels": _terms(card.labels),
        "cost": card.cost,
        "flavour": card.flavour,
        "url": card.url,
        "stat_lines": list(map(_stats, card.stat_lines)),
        "sections": list(map(_section, card.sections)),
        "marks": _marks((*card.marks, *card.flags)),
    }


def _stats(line: CardStats) -> Json:
    return {"name": line.name, "stats": dict(line.stats + line.extras), "notes": line.notes}


def _section(section: CardSection) -> Json:
    return {
        "title": section.title,
        "columns": section.columns,
        "rows": [{"name": row.name, "cells": row.cells, "terms": _terms(row.terms)} for row in section.rows],
        "lines": list(map(_line, section.lines)),
        "boxes": list(map(_box, section.boxes)),
        "marks": _marks(section.marks),
    }


def _box(box: CardBox) -> Json:
    head = {"name": box.name, "timing": box.timing, "cost": box.cost, "flavour": box.flavour}
    return head | {"lines": list(map(_line, box.lines)), "marks": _marks(box.marks)}


def _line(line: CardLine) -> Json:
    return {"label": line.label, "text": line.text, "terms": _terms(line.terms), "marks": _marks(line.marks)}


def _terms(terms: Iterable[Term]) -> list[Json]:
    return [term._asdict() for term in terms]


def _marks(marks: Iterable[Mark]) -> list[Json]:
    return [{"label": mark.label, "detail": mark.detail} for mark in marks]
