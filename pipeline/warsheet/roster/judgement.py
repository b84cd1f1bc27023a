"""A verdict and its reasons, as the checks collect them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from warsheet.model.base import GameId
from warsheet.model.roster import Roster, RosterModels, RosterUnit, Verdict

_WORST_FIRST: tuple[Verdict, ...] = ("illegal", "unknown", "legal")


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_WORST_FIRST.index, default="legal")


@dataclass
class Judgement:
    reasons: list[tuple[Verdict, str]] = field(default_factory=list)

    def add(self, verdict: Verdict, problem: str) -> None:
        if (verdict, problem) not in self.reasons:
            self.reasons.append((verdict, problem))

    def illegal(self, problem: str) -> None:
        self.add("illegal", problem)

    def unknown(self, problem: str) -> None:
        self.add("unknown", problem)

    def remark(self, problem: str) -> None:
        """Something to show that decides nothing."""
        self.add("legal", problem)

    def compare(self, points: int | None, stated: int | None, what: str = "") -> None:
        if None not in (points, stated) and points != stated:
            self.remark(f"{what} costs {points:,} points; the list says {stated:,}".lstrip())

    @property
    def verdict(self) -> Verdict:
        return worst(verdict for verdict, _ in self.reasons)

    @property
    def problems(self) -> list[str]:
        return [problem for _, problem in sorted(self.reasons, key=lambda reason: _WORST_FIRST.index(reason[0]))]


@dataclass(kw_only=True)
class UnitJudgement(Judgement):
    name: str
    line: int
    group: str | None
    stated_points: int | None
    id: str | None = None
    points: int | None = None
    models: list[RosterModels] = field(default_factory=list)
    enhancements: list[str] = field(default_factory=list)

    def pay(self, cost: int | None) -> None:
        self.points = None if self.points is None or cost is None else self.points + cost

    def result(self) -> RosterUnit:
        self.compare(self.points, self.stated_points)
        return RosterUnit(
            name=self.name,
            id=self.id,
            points=self.points,
            stated_points=self.stated_points,
            verdict=self.verdict,
            problems=self.problems,
            line=self.line,
            group=self.group,
            models=self.models,
            enhancements=self.enhancements,
        )


@dataclass(kw_only=True)
class ListJudgement(Judgement):
    game: GameId
    stated_points: int | None
    not_checked: Sequence[str]
    faction: str | None = None
    choices: list[str] = field(default_factory=list)
    choices_cost: int = 0
    units: list[UnitJudgement] = field(default_factory=list)

    def result(self, source: str) -> Roster:
        units = [unit.result() for unit in self.units]
        prices = [unit.points for unit in units if unit.points is not None]
        points = self.choices_cost + sum(prices) if len(prices) == len(units) else None
        self.compare(points, self.stated_points, "the army")
        return Roster(
            source=source,
            game=self.game,
            faction=self.faction,
            points=points,
            stated_points=self.stated_points,
            verdict=worst([self.verdict, *(unit.verdict for unit in units)]),
            problems=self.problems,
            units=units,
            choices=self.choices,
            not_checked=list(self.not_checked),
        )
