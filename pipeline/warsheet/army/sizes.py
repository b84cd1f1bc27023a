"""Which numbers of its models a unit can hold."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from warsheet.model.wargear import ModelCount
from warsheet.model.wh40k import Datasheet

LARGEST_UNIT = 100  # models; no more are looked at


def alternatives(unit: Datasheet) -> list[list[ModelCount]]:
    """The models of each form that the unit can take."""
    forms = groupby(unit.composition or (), lambda line: line.alternative)
    return [models for _, lines in forms if (models := [model for line in lines for model in line.models])]


def size_ranges(unit: Datasheet) -> list[range]:
    """The sizes of each form."""
    cap = min((line.unit_maximum for line in unit.composition or () if line.unit_maximum), default=LARGEST_UNIT)
    return [
        range(sum(model.minimum for model in models), min(cap, sum(model.maximum for model in models)) + 1)
        for models in alternatives(unit)
    ]


def compositions(unit: Datasheet, size: int, least: Mapping[str, int]) -> Iterator[Counter[str]]:
    """Each legal set of `size` models that has at least those named. Those with fewer specialists come first."""
    for models, sizes in zip(alternatives(unit), size_ranges(unit), strict=True):
        if size in sizes and least.keys() <= {model.name for model in models}:
            rank_and_file_last = sorted(models, key=lambda model: (model.minimum > 0, model.maximum))
            for counts in _shares(rank_and_file_last, size, least):
                if not unmet_prerequisites(models, counts):
                    yield counts


def _shares(models: list[ModelCount], size: int, least: Mapping[str, int]) -> Iterator[Counter[str]]:
    if not models:
        yield Counter()
        return
    model, *rest = models
    fewest = max(model.minimum, least.get(model.name, 0), size - sum(other.maximum for other in rest))
    most = min(model.maximum, size - sum(max(other.minimum, least.get(other.name, 0)) for other in rest))
    for count in range(fewest, most + 1):
        for others in _shares(rest, size - count, least):
            yield others + Counter({model.name: count})


def unmet_prerequisites(models: list[ModelCount], counts: Counter[str]) -> list[str]:
    return [
        f"{needs.count} {model.name} need {needs.minimum} {needs.model} beside them"
        for model in models
        if (needs := model.prerequisite) and counts[model.name] >= needs.count and counts[needs.model] < needs.minimum
    ]
