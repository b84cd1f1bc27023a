"""Which models a unit holds, and which stat line each of them has."""

import re
from collections.abc import Iterable

from warsheet.dataset.army.spelling import only, roots
from warsheet.model.base import Status
from warsheet.model.wargear import CompositionLine, ModelCount, Prerequisite, StatLineLink
from warsheet.names import stem

_OR = re.compile(r"or:?", re.IGNORECASE)
_ONE_OF = re.compile(r"One of the following:?")
_UNIT_MAXIMUM = re.compile(
    r"This unit can contain a maximum of (\d{1,3}) models\.?|(\d{1,3}) MODELS MAXIMUM", re.IGNORECASE
)
_NEXT_MODEL = re.compile(r"(?:, and|,| and) (?=\d)(?![^()]{0,200}\))")
_MODELS = re.compile(
    r"(\d{1,3})(?: ?[-–] ?(\d{1,3}))? ([^\d:(].{0,120}?)(?: models?)?\*{0,3}(?: \(([^()]{1,200})\)|: (.{1,400}))?"
    r"(?: ?[–-] ?(EPIC HERO|[A-Z]{4}[A-Z ,]{0,40}))?\*{0,3}[.:]?"
)
_PREREQUISITE = re.compile(
    r"This unit can only contain (\d{1,3}) (.{1,80}?) if it (?:also )?contains (\d{1,3}) ([^.]{1,80})"
)
_NEXT_NAME = re.compile(r", | and | & ", re.IGNORECASE)
_THE_REST = stem("other models")


def composition(lines: tuple[str, ...]) -> list[CompositionLine]:
    """Lines are alternatives where OR stands between them, or "One of the following" above."""
    parsed: list[CompositionLine] = []
    spellings: dict[str, str] = {}  # "1 Runtherd" OR "2 Runtherds" is one model, and options name it once
    alternative, each_its_own = 1, False
    for text in _with_names(lines):
        if _OR.fullmatch(text):
            alternative += bool(parsed) and not each_its_own
        elif _ONE_OF.fullmatch(text):
            each_its_own = True
        else:
            line = _line(text, alternative, spellings)
            if parsed and parsed[-1].alternative == alternative and _has_same_models(parsed[-1], line):
                alternative += 1
            parsed.append(line.model_copy(update={"alternative": alternative}))
            alternative += each_its_own
    return parsed


def _has_same_models(one: CompositionLine, other: CompositionLine) -> bool:
    """Two lines that count the same several kinds of model have lost the OR between them."""
    names = [model.name for model in one.models]
    return len(names) > 1 and names == [model.name for model in other.models]


def _with_names(lines: tuple[str, ...]) -> list[str]:
    """ "8 Kill Team Veterans:" is followed by their names, one to a line."""
    joined: list[str] = []
    for text in lines:
        if (
            joined
            and joined[-1][:1].isdigit()
            and ":" in joined[-1]
            and not (text[:1].isdigit() or _OR.fullmatch(text))
        ):
            joined[-1] += f" {text}" if joined[-1].endswith(":") else f", {text}"
        else:
            joined.append(text)
    return joined


def counted_pieces(text: str) -> list[str]:
    """ "1 Spanner and 4 Burna Boyz", cut before each number."""
    return _NEXT_MODEL.split(text[:1000])


def _line(text: str, alternative: int, spellings: dict[str, str]) -> CompositionLine:
    if cap := _UNIT_MAXIMUM.fullmatch(text):
        return CompositionLine(
            text=text, status="parsed", alternative=alternative, models=[], unit_maximum=int(cap[1] or cap[2])
        )
    found = [_MODELS.fullmatch(piece) for piece in counted_pieces(text)]
    models = [
        ModelCount(
            name=spellings.setdefault(stem(model[3]), model[3]),
            minimum=int(model[1]),
            maximum=int(model[2] or model[1]),
            detail=model[4] or model[5],
            keywords=[keyword.strip() for keyword in model[6].split(",")] if model[6] else [],
        )
        for model in found
        if model
    ]
    status: Status = "parsed" if all(found) else "partial" if models else "unparsed"
    return CompositionLine(text=text, status=status, alternative=alternative, models=models)


def with_prerequisites(lines: list[CompositionLine], notes: str | None) -> list[CompositionLine]:
    """The lines with what their footnotes demand."""
    names = {stem(model.name): model.name for line in lines for model in line.models}
    prerequisites = {
        stem(model): Prerequisite(count=int(count), model=names[stem(other)], minimum=int(minimum))
        for count, model, minimum, other in _PREREQUISITE.findall(notes or "")
        if stem(other) in names
    }

    def complete(model: ModelCount) -> ModelCount:
        return model.model_copy(update={"prerequisite": prerequisites.get(stem(model.name))})

    return [line.model_copy(update={"models": list(map(complete, line.models))}) for line in lines]


def stat_line_links(models: list[ModelCount], stat_lines: list[str | None]) -> list[StatLineLink] | None:
    """`stat_lines` are their names. None if the card lacks either part."""
    if not models or not stat_lines:
        return None
    names = list(dict.fromkeys(model.name for model in models))
    places = _stat_lines(names, stat_lines)
    return [
        StatLineLink(model=name, stat_line=places.get(name), status="parsed" if name in places else "unparsed")
        for name in names
    ]


def _stat_lines(models: list[str], stat_lines: list[str | None]) -> dict[str, int]:
    """A stat line names its models, or what they are a sort of, or stands for all others."""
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
