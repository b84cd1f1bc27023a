"""Which models a unit holds, and how many of each."""

import re

from warsheet.model.base import Status
from warsheet.model.wargear import CompositionLine, ModelCount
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
    """The lines, with a list of names joined to the line above it: "8 Kill Team Veterans:"."""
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


def model_phrases(text: str) -> list[str]:
    """A list such as "1 Spanner and 4 Burna Boyz", cut before each number."""
    return _NEXT_MODEL.split(text[:1000])


def _line(text: str, alternative: int, spellings: dict[str, str]) -> CompositionLine:
    if cap := _UNIT_MAXIMUM.fullmatch(text):
        return CompositionLine(
            text=text, status="parsed", alternative=alternative, models=[], unit_maximum=int(cap[1] or cap[2])
        )
    found = [_MODELS.fullmatch(piece) for piece in model_phrases(text)]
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
