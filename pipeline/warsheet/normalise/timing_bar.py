"""The timing bar of an Age of Sigmar ability, such as "Once Per Turn, Your Hero Phase"."""

import re
from functools import lru_cache
from typing import Any

from warsheet.model.aos import AosTiming, UsageLimit

_LIMIT = re.compile(r"‘?once per (phase|turn|battle round|battle)\b ?([({]army,?\))?,? ?", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_ACTIVATED = re.compile(
    r"(?P<whose>your|any|enemy) (?P<phase>hero|movement|shooting|charge|combat) phase|(?P<deployment>deployment) phase"
    r"|(?P<edge>start|end) of (?:the )?"
    rf"(?:(?P<turn>your|any|enemy) turn|(?:(?P<round>{'|'.join(_ORDINALS)}) |any )?battle round)",
    re.ASCII,
)
_TURNS = {"your": "your", "any": "either", "enemy": "opponent"}


@lru_cache(maxsize=1024)
def ability_timing(text: str) -> AosTiming:
    fields: dict[str, Any] = dict.fromkeys(("kind", "turn", "battle_round", "trigger", "limit")) | {"phases": []}
    rest = text
    if limit := _LIMIT.match(text):
        span = limit[1].lower().replace(" ", "_")
        fields["limit"] = UsageLimit.model_validate({"count": 1, "per": span, "army": bool(limit[2])})
        rest = text[limit.end() :]
    before, _, trigger = rest.partition("Reaction:")
    if trigger and not before and (inner := ability_timing(trigger.replace("Reaction:", "").strip())).kind:
        # The site marks a few abilities as reactions although their timing names no trigger.
        return inner.model_copy(update={"text": text, "status": "partial"})
    if trigger:
        fields |= {"kind": "reaction", "trigger": trigger.strip()}
        rest = before.strip(", ")
    if rest.lower() == "passive":
        fields["kind"] = "passive"
    elif found := _ACTIVATED.fullmatch(rest.lower().rstrip(".")):
        phase = found["phase"] or found["deployment"] or f"{found['edge']}_of_{'turn' if found['turn'] else 'round'}"
        fields |= {
            "kind": fields["kind"] or "activated",
            "phases": [phase],
            "turn": _TURNS.get(found["whose"] or found["turn"]),
        }
        fields["battle_round"] = _ORDINALS.index(found["round"]) + 1 if found["round"] else None
    elif rest or not trigger:
        return AosTiming(text=text, status="partial" if limit or trigger else "unparsed", **fields)
    return AosTiming(text=text, status="parsed", **fields)
