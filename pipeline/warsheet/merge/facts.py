"""Recognise a unit by its facts, where a document gives no name or one that several units share."""

from collections import defaultdict
from collections.abc import Iterable

from warsheet.dataset.comparison import is_part_of
from warsheet.merge.pool import Witness
from warsheet.model.base import Json
from warsheet.names import fold

_FACTS = ("models", "weapons", "keywords", "faction_keywords", "composition")
# These tell namesakes apart, but change too often to rule a unit out.
_TIE_BREAKERS = ("abilities", "points")


def _marks(unit: Json) -> list[tuple[str, ...]]:
    """What a match must share at the least: all its weapons' names, or all its keywords and models."""
    weapons = tuple(sorted(fold(weapon["name"]) for weapon in unit["weapons"] or ()))
    models = [fold(line["text"]) for line in unit.get("composition") or ()]
    keywords = (*sorted(map(fold, unit["keywords"] or ())), *models) if models else ()
    return [mark for mark in (weapons, keywords) if mark]


def agrees(unit: Json, other: Json) -> bool:
    shared = [field for field in _FACTS if unit.get(field) is not None and other.get(field) is not None]
    sizes = [{price["models"] for price in record["points"]} for record in (unit, other) if record["points"]]
    if len(sizes) == 2 and sizes[0] != sizes[1]:
        return False
    return all(is_part_of(unit[field], other[field], only_holes=True) for field in shared)


def narrow(unit: Json, candidates: Iterable[tuple[str, Witness]]) -> set[str]:
    """The ids of the candidates that the unit can be."""
    fitting = [(id_, witness.record) for id_, witness in candidates if agrees(unit, witness.record)]
    for field in _TIE_BREAKERS:
        closer = [(id_, other) for id_, other in fitting if unit[field] and is_part_of(unit[field], other[field])]
        fitting = closer or fitting
    return {id_ for id_, _ in fitting}


class FactIndex:
    def __init__(self, units: Iterable[tuple[str, Witness]]) -> None:
        self.by_mark: dict[tuple[str, tuple[str, ...]], list[tuple[str, Witness]]] = defaultdict(list)
        for id_, witness in units:
            for mark in _marks(witness.record):
                self.by_mark[witness.source.game, mark].append((id_, witness))

    def matches(self, game: str, faction: str | None, unit: Json) -> set[str]:
        prefix = f"{game}/{faction}/" if faction else game
        found = {id(pair[1]): pair for mark in _marks(unit) for pair in self.by_mark.get((game, mark), ())}.values()
        return narrow(unit, (pair for pair in found if pair[0].startswith(prefix)))
