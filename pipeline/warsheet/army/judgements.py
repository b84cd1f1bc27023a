"""A verdict and its reasons, as the checks collect them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from warsheet.model.base import GameId
from warsheet.model.roster import Roster, RosterModels, RosterUnit, Verdict
from warsheet.names import excerpt

_WORST_FIRST: tuple[Verdict, ...] = ("illegal", "unknown", "legal")
_CHEAPEST_UNIT, _ROUND_TOTAL = 50, 500  # in points


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_WORST_FIRST.index, default="legal")


@dataclass(eq=False)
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

    def doubt(self) -> None:
        """Turn each `illegal` so far into `unknown`."""
        self.reasons = [("unknown" if verdict == "illegal" else verdict, problem) for verdict, problem in self.reasons]

    def compare(self, points: int | None, stated: int | None, what: str = "") -> None:
        """Remark on a price that differs from the list's."""
        if None not in (points, stated) and points != stated:
            self.remark(f"{what} costs {points:,} points; the list says {stated:,}".lstrip())

    @property
    def verdict(self) -> Verdict:
        return worst(verdict for verdict, _ in self.reasons)

    @property
    def problems(self) -> list[str]:
        return [problem for _, problem in sorted(self.reasons, key=lambda reason: _WORST_FIRST.index(reason[0]))]


@dataclass(kw_only=True, eq=False)
class UnitJudgement(Judgement):
    name: str
    line: int
    group: str | None
    stated_points: int | None
    id: str | None = None
    points: int | None = 0  # None once a part of its price is unknown
    is_warlord: bool = False  # or general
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
            warlord=self.is_warlord,
            models=self.models,
            enhancements=self.enhancements,
        )


@dataclass(kw_only=True, eq=False)
class ListJudgement(Judgement):
    game: GameId
    stated_points: int | None
    not_checked: Sequence[str]
    points_limit: int | None = None
    faction: str | None = None
    choices: list[str] = field(default_factory=list)
    other_points: int = 0  # for all but units: a formation, lores, a surcharge
    units: list[UnitJudgement] = field(default_factory=list)
    is_misread: bool = False

    def doubt_whole_list(self, problem: str) -> None:
        """Something was not read, and could change what all the rest means. So nothing is called illegal."""
        self.is_misread = True
        self.unknown(problem)

    def report_unread_line(self, number: int, text: str) -> None:
        self.doubt_whole_list(f"line {number} is not understood: {excerpt(text)}")

    @property
    def if_absent(self) -> Verdict:
        """The verdict on something that the army lacks. It may stand in the list under a name that was not found."""
        is_in_doubt = any(verdict == "unknown" for unit in self.units for verdict, _ in unit.reasons)
        return "unknown" if is_in_doubt else "illegal"

    @property
    def warlords(self) -> list[UnitJudgement]:
        return [unit for unit in self.units if unit.is_warlord]

    def check_one_warlord(self, title: str) -> None:
        """`title` is the game's word for it."""
        if not self.warlords:
            self.add(self.if_absent, f"the list names no {title}")
        elif len(self.warlords) > 1:
            self.illegal(f"the army has {len(self.warlords)} {title}s; it must have one")

    def check_is_whole(self, other_points: int = 0) -> None:
        """A list whose own prices fall well short of its total has lost units. A round total may be just its size."""
        added = self.other_points + other_points + sum(unit.stated_points or 0 for unit in self.units)
        total = self.stated_points or 0
        if total - added >= _CHEAPEST_UNIT and total % _ROUND_TOTAL:
            self.unknown(f"the list says {total:,} points, but its own prices add up to {added:,}; a part may be lost")

    @property
    def known_points(self) -> int:
        return self.other_points + sum(unit.points or 0 for unit in self.units)

    @property
    def points(self) -> int | None:
        return None if any(unit.points is None for unit in self.units) else self.known_points

    def result(self, source: str) -> Roster:
        for judgement in (self, *self.units) if self.is_misread else ():
            judgement.doubt()
        units = [unit.result() for unit in self.units]
        self.compare(self.points, self.stated_points, "the army")
        return Roster(
            source=source,
            game=self.game,
            faction=self.faction,
            points=self.points,
            stated_points=self.stated_points,
            points_limit=self.points_limit,
            verdict=worst([self.verdict, *(unit.verdict for unit in units)]),
            problems=self.problems,
            units=units,
            warlord=self.warlords[0].name if len(self.warlords) == 1 else None,
            choices=self.choices,
            not_checked=list(self.not_checked),
        )
