"""How much of the rules text gets a structure, checked against the export's own columns where it has them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import warsheet
from warsheet.read.decode import decode
from warsheet.read.tables import parse_table

_TURNS = {"Your turn": "your", "Opponent’s turn": "opponent", "Either player’s turn": "either"}
_PHASES = ("command", "movement", "shooting", "charge", "fight", "any")


class Share(NamedTuple):
    good: int
    total: int

    @property
    def percent(self) -> float:
        return 100 * self.good / self.total

    def __str__(self) -> str:
        return f"{self.good:,} of {self.total:,} ({self.percent:.2f}%)"


def rows(export: Path, table: str) -> list[dict[str, str]]:
    return [row.cells for row in parse_table(decode((export / f"{table}.csv").read_bytes())).rows]


def parsed(dataset: warsheet.Dataset, field: str) -> Share:
    """`parsed` implies that every item and model is resolved."""
    statuses = Counter(part.status for unit in dataset.all(warsheet.Datasheet) for part in getattr(unit, field) or ())
    return Share(statuses["parsed"], statuses.total())


def timing_disagreements(dataset: warsheet.Dataset, export: Path) -> Iterator[str]:
    columns = {row["id"]: row for row in rows(export, "Stratagems")}
    for stratagem in dataset.all(warsheet.Stratagem):
        row, timing = columns[stratagem.wahapedia_id], stratagem.timing
        phases = {phase for phase in _PHASES if phase in row["phase"].lower()}
        if not timing or (timing.turn, set(timing.phases)) != (_TURNS.get(row["turn"]), phases):
            yield f"{stratagem.name}: the export has {row['turn']}, {row['phase']}; the text is {stratagem.when}"


def timings(dataset: warsheet.Dataset, export: Path) -> Share:
    total = len(dataset.all(warsheet.Stratagem))
    return Share(total - len(list(timing_disagreements(dataset, export))), total)


def _is_counted(stratagem: warsheet.Stratagem, used: set[str]) -> bool:
    return stratagem.mode != "boarding-actions" if stratagem.detachment else stratagem.id in used


def target_pairs(dataset: warsheet.Dataset) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """The pairs of unit and stratagem that the keyword tests give, and those that the export lists.

    Each unit is tried against its faction's stratagems and the core ones. Boarding Actions detachments are left out,
    as they limit the army separately; so are core stratagems that the export lists for no unit at all.
    """
    units = dataset.all(warsheet.Datasheet)
    listed = {(unit.id, id_) for unit in units for id_ in unit.stratagems or ()}
    used = {id_ for _, id_ in listed}
    stratagems = [stratagem for stratagem in dataset.all(warsheet.Stratagem) if _is_counted(stratagem, used)]
    keywords = {unit.id: [unit.name, *(unit.keywords or ()), *(unit.faction_keywords or ())] for unit in units}
    found = {
        (unit.id, stratagem.id)
        for stratagem in stratagems
        if stratagem.target_keywords
        for unit in units
        if stratagem.faction in (None, unit.faction) and stratagem.target_keywords.passes(keywords[unit.id])
    }
    counted = {stratagem.id for stratagem in stratagems}
    return found, {pair for pair in listed if pair[1] in counted}


def targets(dataset: warsheet.Dataset) -> tuple[Share, Share]:
    """Precision and recall."""
    found, listed = target_pairs(dataset)
    return Share(len(found & listed), len(found)), Share(len(found & listed), len(listed))
