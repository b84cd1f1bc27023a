"""Say why models or wargear that were found illegal are so."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from warsheet.army.defaults import is_for
from warsheet.army.groups import ModelGroup
from warsheet.army.sizes import alternatives, size_ranges, unmet_prerequisites
from warsheet.army.wargear.builds import BuildFinder, TooManyWaysError
from warsheet.army.wargear.listed import ListedWargear
from warsheet.army.wargear.search import is_legal, share_out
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


def wargear_problem(listed: ListedWargear) -> str:
    """The first explanation that holds. The verdict stands even if the search for one is given up."""
    with suppress(TooManyWaysError):
        for explain in (_wrong_bearer, _over_limit, _not_all, _surplus, _shortage):
            if problem := next(explain(listed), None):
                return problem
    changed = sorted({name for group in listed.groups for name in _beyond_default(listed, group)})
    return "no choice of its options gives this wargear" + (f" (look at {', '.join(changed)})" if changed else "")


def _kits(listed: ListedWargear, group: ModelGroup) -> list[dict[str, int]]:
    return [dict(default.kit) for default in listed.armed if group.name in (None, default.model)]


def _beyond_default(listed: ListedWargear, group: ModelGroup) -> Iterator[str]:
    kits = _kits(listed, group)
    for name, count in group.wargear.items():
        if count > group.count * max((kit.get(name, 0) for kit in kits), default=0):
            yield name


def _wrong_bearer(listed: ListedWargear) -> Iterator[str]:
    for group in listed.groups:
        options = (
            option for option in listed.finder.unit.options or () if group.name is None or is_for(option, group.name)
        )
        offered = {item.name for option in options for choice in option.choices for item in choice.items}
        for name in group.wargear:
            if name not in offered.union(*_kits(listed, group)):
                yield f"{group.name or 'it'} cannot take {name}"


def _over_limit(listed: ListedWargear) -> Iterator[str]:
    """The limits that are broken, where the wargear could be shared out if the unit had none."""
    least_limited_first = {
        default: sorted(own, key=lambda build: len(build.quotas)) for default, own in listed.builds.items()
    }
    found = share_out(listed, least_limited_first, limited=False)
    for quota, used in Counter(quota for build in found or () for quota in build.quotas).items():
        if used > (most := quota.most(listed.counts)):
            what = quota.item or _option(listed, quota.option)
            yield f"{what} is taken {_times(used)}, but is allowed {_times(most)} in a unit of this size"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _option(listed: ListedWargear, number: int) -> str:
    """A name for an option in a message: its place on the card, and the items of it that the list has."""
    at_hand = listed.finder.at_hand
    choices = (listed.finder.unit.options or [])[number].choices
    names = dict.fromkeys(item.name for choice in choices for item in choice.items if item.name in at_hand)
    return f"option {number + 1} ({', '.join(names)})" if names else f"option {number + 1}"


def _not_all(listed: ListedWargear) -> Iterator[str]:
    for number in sorted({number for own in listed.builds.values() for build in own for number in build.taken}):
        free = {
            default: [build._replace(taken=build.taken - {number}) for build in own]
            for default, own in listed.builds.items()
        }
        if share_out(listed, free) is not None:
            yield f"{_option(listed, number)} must be taken by all of its models or by none"


def _surplus(listed: ListedWargear) -> Iterator[str]:
    for place, group in enumerate(listed.groups):
        if names := [name for name in group.wargear if is_legal(_changed(listed, place, name, -1))]:
            yield f"{group.name or 'it'} has one {' or '.join(names[:_MOST_NAMED])} too many"
    for name in listed.loose:
        if is_legal(replace(listed, loose=listed.loose - Counter([name]))):
            yield f"it has one {name} too many"


def _shortage(listed: ListedWargear) -> Iterator[str]:
    old = listed.finder
    defaults = sum((Counter(dict(default.kit)) for default in listed.armed), Counter[str]())
    listed = replace(listed, finder=BuildFinder(old.unit, old.options, old.size, old.at_hand + defaults, old.budget))
    for place, group in enumerate(listed.groups):
        for name in sorted(set().union(*_kits(listed, group))):
            for count in sorted({1, group.count}):
                if is_legal(_changed(listed, place, name, count)):
                    yield f"{group.name or 'it'} lacks {count} {name}"


def _changed(listed: ListedWargear, place: int, name: str, by: int) -> ListedWargear:
    groups = list(listed.groups)
    wargear = Counter(groups[place].wargear)
    wargear[name] += by
    groups[place] = replace(groups[place], wargear=+wargear)
    return replace(listed, groups=tuple(groups))
