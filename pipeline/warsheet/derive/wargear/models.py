"""What a card says of its composition's models elsewhere: their stat lines, and footnotes on their numbers."""

import re
from collections.abc import Iterable

from warsheet.model.base import Json
from warsheet.model.wargear import Prerequisite, StatLineLink
from warsheet.names import stem
from warsheet.near_names import only, roots

_PREREQUISITE = re.compile(
    r"This unit can only contain (\d{1,3}) (.{1,80}?) if it (?:also )?contains (\d{1,3}) ([^.]{1,80})"
)
_NEXT_NAME = re.compile(r", | and | & ", re.IGNORECASE)
_THE_REST = stem("other models")


def with_prerequisites(lines: list[Json], notes: str | None) -> list[Json]:
    """The composition's lines with what their footnotes demand."""
    names = {stem(model["name"]): model["name"] for line in lines for model in line["models"]}
    prerequisites = {
        stem(model): Prerequisite(count=int(count), model=names[stem(other)], minimum=int(minimum)).model_dump()
        for count, model, minimum, other in _PREREQUISITE.findall(notes or "")
        if stem(other) in names
    }

    def complete(model: Json) -> Json:
        return model | {"prerequisite": prerequisites.get(stem(model["name"]))}

    return [line | {"models": list(map(complete, line["models"]))} for line in lines]


def stat_line_links(models: list[str], stat_lines: list[str | None]) -> list[Json] | None:
    """The stat line of each model, both given by their names. None if the card lacks either part."""
    if not models or not stat_lines:
        return None
    names = list(dict.fromkeys(models))
    places = _stat_lines(names, stat_lines)
    links = (
        StatLineLink(model=name, stat_line=places.get(name), status="parsed" if name in places else "unparsed")
        for name in names
    )
    return [link.model_dump() for link in links]


def _stat_lines(models: list[str], stat_lines: list[str | None]) -> dict[str, int]:
    """The place of each model's stat line, which names the model, or its sort, or stands for all others."""
    if stat_lines == [None]:
        return dict.fromkeys(models, 0)
    labels = {
        label: place for place, name in enumerate(stat_lines) if name for label in (name, *_NEXT_NAME.split(name))
    }
    by_stem = {stem(label): place for label, place in labels.items()}
    named = {model: by_stem[stem(model)] for model in models if stem(model) in by_stem}
    rest = by_stem.get(_THE_REST)
    alike = {model: labels[label] for model in models if (label := _nearest(model, labels, wholly=rest is not None))}
    unnamed = set(labels.values()) - set(named.values())
    if rest is None and len(unnamed) == 1 < len(stat_lines):  # LESK’S VETERANS, for Lesk’s Heroes
        rest = unnamed.pop()
    return ({} if rest is None else dict.fromkeys(models, rest)) | alike | named


def _nearest(model: str, labels: Iterable[str], wholly: bool) -> str | None:
    """The label with most of the model's words, and then fewest others. With `wholly`, it may have no others."""
    own = roots(model)
    scores = {label: (len(roots(label) & own), -len(roots(label) - own)) for label in labels}
    scores = {
        label: (shared, others) for label, (shared, others) in scores.items() if shared and not (wholly and others)
    }
    best = max(scores.values(), default=None)
    return only(label for label, score in scores.items() if score == best)
