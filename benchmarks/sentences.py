"""How much of the rules text gets a structure, checked against the export's own columns where it has them.

`python -m benchmarks.sentences DATASET` lists each parsed keyword test that differs from the export's link tables.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import warsheet
from warsheet.army.eligibility import can_target, may_bear, passes
from warsheet.games.wh40k.vocabulary import CHARACTER
from warsheet.model.base import KeywordTest
from warsheet.read.decode import decode
from warsheet.read.tables import parse_table

_KINDS = {"stratagems": warsheet.Stratagem, "enhancements": warsheet.Enhancement}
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


class Pairs(NamedTuple):
    """The units that warsheet offers a rule to, and those that the export lists it for."""

    rule: warsheet.Stratagem | warsheet.Enhancement
    found: set[str]
    listed: set[str]

    @property
    def is_parsed(self) -> bool:
        test = _test_of(self.rule)
        return test is not None and test.status == "parsed"


def _test_of(rule: warsheet.Stratagem | warsheet.Enhancement) -> KeywordTest | None:
    return rule.target_keywords if isinstance(rule, warsheet.Stratagem) else rule.bearer_keywords


def pairs(dataset: warsheet.Dataset, field: str) -> Iterator[Pairs]:
    """For `stratagems` or `enhancements`, by the test alone, as `stratagems_for` and `may_bear` go if it is parsed.

    Each unit is tried against its faction's rules and the core ones. Boarding Actions detachments are left out,
    as they limit the army separately; so are core stratagems that the export lists for no unit at all.
    """
    units = dataset.all(warsheet.Datasheet)
    listed = defaultdict(set)
    for unit in units:
        for id_ in getattr(unit, field) or ():
            listed[id_].add(unit.id)
    # Without the export's lists to fall back on, an answer cannot be copied from them.
    unlisted = [unit.model_copy(update={field: None}) for unit in units]
    for rule in dataset.all(_KINDS[field]):
        if dataset[rule.detachment].mode is None if rule.detachment else listed[rule.id]:
            own = (unit for unit in unlisted if rule.faction in (None, unit.faction))
            yield Pairs(rule, {unit.id for unit in own if _is_offered(rule, unit)}, listed[rule.id])


def _is_offered(rule: warsheet.Stratagem | warsheet.Enhancement, unit: warsheet.Datasheet) -> bool:
    if isinstance(rule, warsheet.Stratagem):
        return can_target(rule, unit)
    verdict = may_bear(rule, unit)
    return bool(rule.bearer_keywords and passes(rule.bearer_keywords, unit)) if verdict is None else verdict


def lawful(dataset: warsheet.Dataset, compared: list[Pairs]) -> list[Pairs]:
    """The parsed bearer tests, less the export's links to units that can take no enhancement of that detachment.

    Those are units whose own ability forbids it, and units that are no CHARACTER and that no test there admits.
    """
    admitted = defaultdict(set)
    for one in compared:
        admitted[one.rule.detachment] |= one.found
    units = dataset.all(warsheet.Datasheet)
    characters = {unit.id for unit in units if CHARACTER in (unit.keywords or ()) and unit.enhanceable}
    return [
        one._replace(listed=one.listed & (characters | admitted[one.rule.detachment]))
        for one in compared
        if one.is_parsed
    ]


def agreement(compared: list[Pairs]) -> tuple[Share, Share]:
    """Precision and recall."""
    both = sum(len(one.found & one.listed) for one in compared)
    return Share(both, sum(len(one.found) for one in compared)), Share(both, sum(len(one.listed) for one in compared))


def targets(dataset: warsheet.Dataset) -> tuple[Share, Share]:
    """Precision and recall of all stratagems' tests, parsed or not."""
    return agreement(list(pairs(dataset, "stratagems")))


def show_eligibility(dataset: warsheet.Dataset, differences: bool = False) -> None:
    for field in _KINDS:
        compared = list(pairs(dataset, field))
        sure = [one for one in compared if one.is_parsed]
        print(f"{field}: tests that are parsed: {Share(len(sure), len(compared))}")
        choices = {"all tests": compared, "parsed tests": sure}
        if field == "enhancements":
            choices["parsed tests, lawful links"] = lawful(dataset, compared)
        for name, some in choices.items():
            print("{}, {}: precision {}; recall {}".format(field, name, *agreement(some)))
        for one in sure if differences else ():
            if one.found != one.listed:
                extra, missed = one.found - one.listed, one.listed - one.found
                print(f"  {one.rule.id}: {_some('not listed', extra)}{_some('not found', missed)}")


def _some(what: str, ids: set[str]) -> str:
    names = ", ".join(id_.rpartition("/")[2] for id_ in sorted(ids)[:3])
    return f"{len(ids)} {what} ({names}) " if ids else ""


if __name__ == "__main__":
    show_eligibility(warsheet.load(sys.argv[1]), differences=True)
