"""Say why models or wargear that were found illegal are so."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from warsheet.army.builds import Armourer, TooManyWaysError
from warsheet.army.defaults import is_for
from warsheet.army.groups import ModelGroup
from warsheet.army.muster import Muster
from warsheet.army.search import is_legal, share_out
from warsheet.army.sizes import alternatives, size_ranges, unmet_prerequisites
from warsheet.model.wh40k import Datasheet

_MOST_NAMED = 3


def composition_problem(unit: Datasheet, size: int, named: Counter[str]) -> str:
    ranges = size_ranges(unit)
    if not any(size in sizes for sizes in ranges):
        allowed = " or ".join(dict.fromkeys(_span(sizes.start, sizes.stop - 1) for sizes in ranges))
        return f"it has {size} {'model' if size == 1 else 'models'}, but must have {allowed}"
    forms = alternatives(unit)
    if unmet := [problem for models in forms for problem in unmet_prerequisites(models, named)]:
        return unmet[0]
    allowed = ", or ".join(
        " and ".join(f"{_span(model.minimum, model.maximum)} {model.name}" for model in models) for models in forms
    )
    return f"it has {' and '.join(f'{count} {name}' for name, count in named.items())}, but must have {allowed}"


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least} to {most}"


def wargear_problem(muster: Muster) -> str:
    """The first explanation that holds. The verdict stands even if the search for one is given up."""
    with suppress(TooManyWaysError):
        for explain in (_wrong_bearer, _over_limit, _not_all, _surplus, _shortage):
            if problem := next(explain(muster), None):
                return problem
    changed = sorted({name for group in muster.groups for name in _beyond_default(muster, group)})
    return "no choice of its options gives this wargear" + (f" (look at {', '.join(changed)})" if changed else "")


def _kits(muster: Muster, group: ModelGroup) -> list[dict[str, int]]:
    return [dict(recruit.kit) for recruit in muster.armed if group.name in (None, recruit.model)]


def _beyond_default(muster: Muster, group: ModelGroup) -> Iterator[str]:
    kits = _kits(muster, group)
    for name, count in group.wargear.items():
        if count > group.count * max((kit.get(name, 0) for kit in kits), default=0):
            yield name


def _wrong_bearer(muster: Muster) -> Iterator[str]:
    for group in muster.groups:
        options = (
            option for option in muster.armourer.unit.options or () if group.name is None or is_for(option, group.name)
        )
        offered = {item.name for option in options for choice in option.choices for item in choice.items}
        for name in group.wargear:
            if name not in offered.union(*_kits(muster, group)):
                yield f"{group.name or 'it'} cannot take {name}"


def _over_limit(muster: Muster) -> Iterator[str]:
    """Without the unit's limits the wargear can be shared out, so one of them is broken."""
    thrifty_first = {
        recruit: sorted(own, key=lambda build: len(build.quotas)) for recruit, own in muster.builds.items()
    }
    found = share_out(muster, thrifty_first, limited=False)
    for quota, used in Counter(quota for build in found or () for quota in build.quotas).items():
        if used > (most := quota.most(muster.counts)):
            what = quota.item or _option(muster, quota.option)
            yield f"{what} is taken {_times(used)}, but is allowed {_times(most)} in a unit of this size"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _option(muster: Muster, number: int) -> str:
    """An option by its place on the card, and what the list has of it."""
    listed = muster.armourer.at_hand
    choices = (muster.armourer.unit.options or [])[number].choices
    names = dict.fromkeys(item.name for choice in choices for item in choice.items if item.name in listed)
    return f"option {number + 1} ({', '.join(names)})" if names else f"option {number + 1}"


def _not_all(muster: Muster) -> Iterator[str]:
    for number in sorted({number for own in muster.builds.values() for build in own for number in build.taken}):
        free = {
            recruit: [build._replace(taken=build.taken - {number}) for build in own]
            for recruit, own in muster.builds.items()
        }
        if share_out(muster, free) is not None:
            yield f"{_option(muster, number)} must be taken by all of its models or by none"


def _surplus(muster: Muster) -> Iterator[str]:
    for place, group in enumerate(muster.groups):
        if names := [name for name in group.wargear if is_legal(_changed(muster, place, name, -1))]:
            yield f"{group.name or 'it'} has one {' or '.join(names[:_MOST_NAMED])} too many"
    for name in muster.loose:
        if is_legal(replace(muster, loose=muster.loose - Counter([name]))):
            yield f"it has one {name} too many"


def _shortage(muster: Muster) -> Iterator[str]:
    old = muster.armourer
    defaults = sum((Counter(dict(recruit.kit)) for recruit in muster.armed), Counter[str]())
    muster = replace(muster, armourer=Armourer(old.unit, old.options, old.size, old.at_hand + defaults, old.effort))
    for place, group in enumerate(muster.groups):
        for name in sorted(set().union(*_kits(muster, group))):
            for count in sorted({1, group.count}):
                if is_legal(_changed(muster, place, name, count)):
                    yield f"{group.name or 'it'} lacks {count} {name}"


def _changed(muster: Muster, place: int, name: str, by: int) -> Muster:
    groups = list(muster.groups)
    wargear = Counter(groups[place].wargear)
    wargear[name] += by
    groups[place] = replace(groups[place], wargear=+wargear)
    return replace(muster, groups=tuple(groups))
