"""Apply the restrictions that rules and cards state to the units of one army, in either game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from warsheet.army.judgements import Judgement, UnitJudgement
from warsheet.army.wording import in_words
from warsheet.model.base import KeywordTest
from warsheet.model.restrictions import Restriction, RestrictionKind
from warsheet.model.roster import Verdict
from warsheet.names import stem


@dataclass(kw_only=True, eq=False)
class Member:
    """A unit of an army, whose card was found."""

    judgement: UnitJudgement
    keywords: list[str]  # all that a rule can call it, its name included

    def passes(self, test: KeywordTest) -> bool:
        return test.passes(self.keywords)

    def has(self, keyword: str) -> bool:
        return stem(keyword) in map(stem, self.keywords)


M = TypeVar("M", bound=Member)


@dataclass(frozen=True)
class Applied(Generic[M]):
    """A restriction whose conditions the army meets, and the army's units that it is about."""

    restriction: Restriction
    source: str  # the name of its rule or card
    units: Sequence[M]
    card: M | None = None  # a unit whose card states it

    @property
    def verdict(self) -> Verdict:
        """The verdict on breaking it."""
        return "illegal" if self.restriction.status == "parsed" else "unknown"

    @property
    def problem(self) -> str:
        if self.restriction.lacks:
            return f"{self.source} has a restriction that cannot be checked, as {self.restriction.lacks}"
        return f"by {self.source}, {in_words(self.restriction, self.source)}"

    def report(self, judgement: Judgement) -> None:
        judgement.add(self.verdict, self.problem)


def of_kind(applied: Iterable[Applied[M]], *kinds: RestrictionKind | None) -> list[Applied[M]]:
    return [one for one in applied if one.restriction.kind in kinds]


def passing(test: KeywordTest | None, units: Iterable[M]) -> list[M]:
    return [unit for unit in units if test is None or unit.passes(test)]


def card_restrictions(
    card: M, restrictions: list[Restriction] | None, name: str, army: Sequence[M]
) -> list[Applied[M]]:
    """What one unit's card says. "Any other" is left out of a test, so a card never excludes its own unit."""
    if restrictions is None:
        card.judgement.unknown("the dataset does not say whether its card restricts the army")
    copies = [unit for unit in army if unit.judgement.id == card.judgement.id]
    others = [unit for unit in army if unit not in copies]
    applied = []
    for restriction in restrictions or ():
        pool = others if restriction.kind == "excluded" else army
        applied.append(
            Applied(restriction, name, passing(restriction.units, pool) if restriction.units else copies, card)
        )
    return applied


def check_exclusions(applied: Iterable[Applied[M]]) -> None:
    """Units that the army cannot include, and those that a restriction which is not understood could concern."""
    for one in of_kind(applied, "excluded", None):
        for unit in one.units:
            one.report(unit.judgement)


def broken_limits(
    applied: Sequence[Applied[M]], army: Sequence[M], battle_size: str | None = None
) -> Iterator[Applied[M]]:
    exempt = {unit for one in of_kind(applied, "exempt") for unit in one.units[: _most(one.restriction, army)]}
    for one in of_kind(applied, "limit"):
        limit = one.restriction
        units = [unit for unit in one.units if not (limit.allied and unit in exempt)]
        if units and limit.battle_size in (None, battle_size) and not _is_within(limit, units, army):
            yield one


def _is_within(limit: Restriction, units: Sequence[Member], army: Sequence[Member]) -> bool:
    if limit.status != "parsed":
        return False
    if limit.points is not None:
        return sum(unit.judgement.points or 0 for unit in units) <= limit.points
    return len(units) <= _most(limit, army)


def _most(restriction: Restriction, army: Sequence[Member]) -> int:
    return (restriction.count or 0) * (len(passing(restriction.per, army)) if restriction.per else 1)
