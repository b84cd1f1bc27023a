"""Share a list's wargear out among its models, so that each has one of its builds and the unit keeps its limits."""

from collections.abc import Mapping
from itertools import combinations
from operator import ge, le, sub
from typing import NamedTuple

from warsheet.army.defaults import DefaultModel
from warsheet.army.wargear.builds import ModelLoadout
from warsheet.army.wargear.listed import ListedWargear

Builds = Mapping[DefaultModel, list[ModelLoadout]]
_Vector = tuple[int, ...]
_SETUP_COST = 4  # making a candidate is this much more work than looking at one


class _Candidate(NamedTuple):
    default: int
    items: _Vector
    sums: _Vector  # `items`, and after them how many it has of each sort
    quotas: _Vector
    build: ModelLoadout


class _Position(NamedTuple):
    """What is left to do."""

    group: int
    models_left: int  # the group's models that have no build yet
    items: _Vector  # the group's wargear that no model carries yet
    loose: _Vector
    unassigned: _Vector
    quotas: _Vector


def share_out(listed: ListedWargear, builds: Builds, *, limited: bool = True) -> list[ModelLoadout] | None:
    """A build for each model, such that each group carries just its own wargear and some of the loose; or None."""
    shared = sorted({number for own in builds.values() for build in own for number in build.taken})
    for size in range(len(shared) + 1):
        for taken in map(set, combinations(shared, size)):
            agreeing = {
                default: [build for build in own if build.taken <= taken and taken.isdisjoint(build.declined)]
                for default, own in builds.items()
            }
            if (found := _Search(listed, agreeing, limited).run()) is not None:
                return found
    return None


def is_legal(listed: ListedWargear) -> bool:
    return share_out(listed, listed.builds) is not None


class _Search:
    """Depth first, a model at a time. A position that failed is not tried again."""

    def __init__(self, listed: ListedWargear, builds: Builds, limited: bool) -> None:
        self.groups, self.budget = listed.groups, listed.finder.budget
        names = sorted(listed.finder.at_hand)
        quotas = sorted({quota for own in builds.values() for build in own for quota in build.quotas if limited})
        self.sorts = _sorts(listed, names)
        self.totals = [tuple(group.wargear.get(name, 0) for name in names) for group in self.groups]
        loose, counts = tuple(listed.loose[name] for name in names), listed.counts
        limits = tuple(quota.most(counts) for quota in quotas)
        self.start = _Position(-1, 0, (), loose, tuple(listed.armed.values()), limits)
        self.candidates: dict[str | None, list[_Candidate]] = {None: []}  # by the name of a group that they fit
        for number, default in enumerate(listed.armed):
            self.budget.spend(_SETUP_COST * (len(builds[default]) + 1))
            for build in builds[default]:
                kit = dict(build.kit)
                items = tuple(kit.get(name, 0) for name in names)
                candidate = _Candidate(number, items, self._sums(items), tuple(map(build.quotas.count, quotas)), build)
                self.candidates[None].append(candidate)
                self.candidates.setdefault(default.model, []).append(candidate)
        self.failed: set[_Position] = set()

    def _sums(self, items: _Vector) -> _Vector:
        return items + tuple(sum(map(items.__getitem__, sort)) for sort in self.sorts)

    def run(self) -> list[ModelLoadout] | None:
        return self._from(self.start, [])

    def _from(self, position: _Position, candidates: list[_Candidate]) -> list[ModelLoadout] | None:
        if position.models_left == 0:
            group = position.group + 1
            if group == len(self.groups):
                return None if any(position.loose) else []
            position = position._replace(group=group, models_left=self.groups[group].count, items=self.totals[group])
            candidates = self.candidates.get(self.groups[group].name, [])
        if position in self.failed:
            return None
        candidates = self._possible(position, candidates)
        for candidate in _worth_trying(position, candidates):
            if (rest := self._from(_after(position, candidate), candidates)) is not None:
                return [candidate.build, *rest]
        self.failed.add(position)
        return None

    def _possible(self, position: _Position, candidates: list[_Candidate]) -> list[_Candidate]:
        """The candidates that leave the group's other models no more than they can carry, and all they must."""
        self.budget.spend(len(candidates) + _SETUP_COST)
        due = self._sums(position.items)
        within_reach = self._sums(tuple(map(sum, zip(position.items, position.loose, strict=True))))
        candidates = [
            candidate
            for candidate in candidates
            if position.unassigned[candidate.default]
            and all(map(le, candidate.sums, within_reach))
            and all(map(le, candidate.quotas, position.quotas))
        ]
        others = position.models_left - 1
        while candidates:
            self.budget.spend(len(candidates))
            columns = list(zip(*(candidate.sums for candidate in candidates), strict=True))
            least = [left - others * max(column) for left, column in zip(due, columns, strict=True)]
            most = [left - others * min(column) for left, column in zip(within_reach, columns, strict=True)]
            fitting = [each for each in candidates if all(map(ge, each.sums, least)) and all(map(le, each.sums, most))]
            if len(fitting) == len(candidates):
                break
            candidates = fitting
        return candidates


def _sorts(listed: ListedWargear, names: list[str]) -> list[_Vector]:
    """Sets of items that compete for room on a model: those of one option, the ranged weapons, and all."""
    offers = [
        {item.name for choice in option.choices for item in (*option.replaces, *choice.items)}
        for option in listed.finder.options.values()
    ]
    ranged = {weapon.name for weapon in listed.finder.unit.weapons or () if weapon.kind == "ranged"}
    places = (tuple(n for n, name in enumerate(names) if name in sort) for sort in (*offers, ranged, names))
    return sorted({sort for sort in places if len(sort) > 1})


def _worth_trying(position: _Position, candidates: list[_Candidate]) -> list[_Candidate]:
    """The candidates that carry the rarest item left. Some model must carry it, so no others need be tried."""
    wanted = [place for place, left in enumerate(position.items) if left]
    bearers = ([candidate for candidate in candidates if candidate.items[place]] for place in wanted)
    return min(bearers, key=len, default=candidates)


def _after(position: _Position, candidate: _Candidate) -> _Position:
    """The position once a model has this build. It takes its group's wargear first, and then the loose."""
    left = tuple(map(sub, position.items, candidate.items))
    unassigned = tuple(count - (place == candidate.default) for place, count in enumerate(position.unassigned))
    return _Position(
        position.group,
        position.models_left - 1,
        tuple(max(count, 0) for count in left),
        tuple(loose + min(count, 0) for loose, count in zip(position.loose, left, strict=True)),
        unassigned,
        tuple(map(sub, position.quotas, candidate.quotas)),
    )
