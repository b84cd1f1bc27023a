"""Share a list's wargear out among its models, so that each has one of its builds and the unit keeps its limits."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from operator import le, sub
from typing import NamedTuple

from warsheet.dataset.army.builds import Build, Effort
from warsheet.dataset.army.defaults import Recruit
from warsheet.dataset.army.groups import ModelGroup
from warsheet.dataset.army.limits import Quota

Builds = Mapping[Recruit, list[Build]]
_Vector = tuple[int, ...]


class _Candidate(NamedTuple):
    recruit: int
    items: _Vector
    quotas: _Vector
    build: Build


class _Position(NamedTuple):
    """What is left to do."""

    group: int
    seats: int  # the group's models that have no build yet
    items: _Vector  # the group's wargear that no model carries yet
    loose: _Vector
    recruits: _Vector
    quotas: _Vector


def share_out(
    groups: Sequence[ModelGroup], loose: Counter[str], armed: Counter[Recruit], builds: Builds, effort: Effort
) -> list[Build] | None:
    """A build for each model, such that each group carries just its own wargear and some of the loose; or None."""
    shared = sorted({number for own in builds.values() for build in own for number in build.taken})
    for size in range(len(shared) + 1):
        for taken in map(set, combinations(shared, size)):
            agreeing = {
                recruit: [build for build in own if build.taken <= taken and taken.isdisjoint(build.declined)]
                for recruit, own in builds.items()
            }
            if (found := _Search(groups, loose, armed, agreeing, effort).run()) is not None:
                return found
    return None


class _Search:
    """Depth first, a model at a time. A position that failed is not tried again."""

    def __init__(
        self, groups: Sequence[ModelGroup], loose: Counter[str], armed: Counter[Recruit], builds: Builds, effort: Effort
    ) -> None:
        self.groups, self.effort = groups, effort
        names = sorted({*loose, *(name for group in groups for name in group.wargear)})
        quotas = sorted({quota for own in builds.values() for build in own for quota in build.quotas})
        self.totals = [tuple(group.wargear.get(name, 0) for name in names) for group in groups]
        spare = tuple(loose[name] for name in names)
        self.start = _Position(-1, 0, (), spare, tuple(armed.values()), tuple(quota.most for quota in quotas))
        self.candidates: list[list[_Candidate]] = [[] for _ in groups]
        for number, recruit in enumerate(armed):
            for build in builds[recruit]:
                effort.spend(len(groups))
                candidate = _candidate(number, build, names, quotas)
                for group, totals, own in zip(groups, self.totals, self.candidates, strict=True):
                    if group.name in (None, recruit.model) and all(map(le, map(sub, candidate.items, spare), totals)):
                        own.append(candidate)
        self.failed: set[_Position] = set()

    def run(self) -> list[Build] | None:
        return self._from(self.start, []) if all(self.candidates) else None

    def _from(self, position: _Position, candidates: list[_Candidate]) -> list[Build] | None:
        if position.seats == 0:
            group = position.group + 1
            if any(position.items):
                return None
            if group == len(self.groups):
                return None if any(position.loose) else []
            position = position._replace(group=group, seats=self.groups[group].count, items=self.totals[group])
            candidates = self.candidates[group]
        if position in self.failed:
            return None
        self.effort.spend(len(candidates))
        within_reach = tuple(map(sum, zip(position.items, position.loose, strict=True)))
        candidates = [
            candidate
            for candidate in candidates
            if position.recruits[candidate.recruit]
            and all(map(le, candidate.items, within_reach))
            and all(map(le, candidate.quotas, position.quotas))
        ]
        for candidate in _worth_trying(position, candidates):
            if (rest := self._from(_after(position, candidate), candidates)) is not None:
                return [candidate.build, *rest]
        self.failed.add(position)
        return None


def _candidate(recruit: int, build: Build, names: list[str], quotas: list[Quota]) -> _Candidate:
    kit = dict(build.kit)
    items = tuple(kit.get(name, 0) for name in names)
    return _Candidate(recruit, items, tuple(map(build.quotas.count, quotas)), build)


def _worth_trying(position: _Position, candidates: list[_Candidate]) -> Iterator[_Candidate]:
    """Some model must carry each item that is left, so only the bearers of the one with the fewest are tried."""
    if not candidates or sum(position.items) > position.seats * max(sum(each.items) for each in candidates):
        return
    columns = list(zip(*(candidate.items for candidate in candidates), strict=True))
    for column, left, loose in zip(columns, position.items, position.loose, strict=True):
        if left > position.seats * max(column) or left + loose < position.seats * min(column):
            return
    wanted = [place for place, left in enumerate(position.items) if left]
    rarest = max(wanted, key=lambda place: columns[place].count(0), default=None)
    yield from (candidate for candidate in candidates if rarest is None or candidate.items[rarest])


def _after(position: _Position, candidate: _Candidate) -> _Position:
    """The group's own wargear is used first, and then the loose."""
    left = tuple(map(sub, position.items, candidate.items))
    recruits = tuple(count - (place == candidate.recruit) for place, count in enumerate(position.recruits))
    return _Position(
        position.group,
        position.seats - 1,
        tuple(max(count, 0) for count in left),
        tuple(loose + min(count, 0) for loose, count in zip(position.loose, left, strict=True)),
        recruits,
        tuple(map(sub, position.quotas, candidate.quotas)),
    )
