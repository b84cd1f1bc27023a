"""Which models a unit holds, and what they carry by default."""

import re

from warsheet.model.base import Status
from warsheet.model.wargear import CompositionLine, Loadout, ModelCount
from warsheet.names import stem
from warsheet.normalise.armoury import Armoury
from warsheet.normalise.values import COUNT, count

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
_ARMED = re.compile(r"(.{1,160}?) (?:is|are)(?: both| each| all)? equipped with:? ?(.{1,1000}?)\.?\*{0,3}")
_BEARER = re.compile(
    rf"(?:(?:the )?(?P<count>{COUNT})|(?P<every>this|every|each|all|the)|(?P<one>an?))?"
    r"(?: ?\b(?P<other>other))? ?\b(?P<who>.*)",
    re.IGNORECASE,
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
            parsed.append(_line(text, alternative, spellings))
            alternative += each_its_own
    return parsed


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


def _line(text: str, alternative: int, spellings: dict[str, str]) -> CompositionLine:
    if cap := _UNIT_MAXIMUM.fullmatch(text):
        return CompositionLine(
            text=text, status="parsed", alternative=alternative, models=[], unit_maximum=int(cap[1] or cap[2])
        )
    found = [_MODELS.fullmatch(piece) for piece in _NEXT_MODEL.split(text[:1000])]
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


def loadout(text: str, armoury: Armoury) -> Loadout:
    armed = _ARMED.fullmatch(text)
    bearer = _BEARER.fullmatch(armed[1]) if armed else None
    if not armed or not bearer:
        return Loadout(text=text, status="unparsed", models=None, count=None, others=False, items=[])
    who = [] if bearer["who"] == "unit" else armoury.who(bearer["who"])
    if who is None and not (bearer["every"] or bearer["count"] or bearer["one"]):
        who = armoury.who(armed[1])
    items = [] if armed[2].lower() == "nothing" else armoury.bundle(armed[2], default=1)
    return Loadout(
        text=text,
        status="parsed" if who is not None and all(item.kind for item in items) else "partial",
        models=who,
        count=count(bearer["count"]) if bearer["count"] else 1 if bearer["one"] else None,
        others=bool(bearer["other"]),
        items=items,
    )
