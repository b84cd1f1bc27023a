"""When a stratagem can be used, from its WHEN text."""

import re
from functools import lru_cache
from itertools import product

from warsheet.games.wh40k.vocabulary import PHASE_OF_STEP, PHASES
from warsheet.model.wh40k import Timing, Window

_PHASES = "|".join(PHASES)
_STEP = r"(?P<step>reinforcements|battle-shock|move units|[a-z-]{4,12}) step"
_WINDOW = re.compile(
    r"(?:(?:at|in|during) )?(?:(?:the )?(?P<moment>start or end|start|end) of )?"
    rf"(?:(?:the )?{_STEP} of )?(?P<whose>your opponent’?s|any of your|your|either player’s|any|the)? ?\b"
    rf"(?:(?P<phases>(?:{_PHASES})(?:(?:,? or |, | ?/ ?)(?:{_PHASES}))*) phases?|(?P<bare>phases?|turn)"
    r"|(?P<own_step>reinforcements|battle-shock) step)\b"
    rf"(?: \(excluding the (?P<but>{_PHASES}) phase\))?",
    re.IGNORECASE | re.ASCII,
)
_NEXT_TO = {"start": PHASES[0], "end": PHASES[-1]}  # of a turn
_OR = re.compile(r",? or ?|; or ")
_LAST_OR = re.compile(r",? or ?$")
_TRIGGER = re.compile(r"(?:just|when|after|before|immediately|in|at|if|from|during|once|while|as)\b", re.IGNORECASE)
_LONGEST = 2000


@lru_cache(maxsize=2048)
def stratagem_timing(when: str) -> Timing | None:
    """The turns and phases of a WHEN text. None if it does not start with a phase."""
    text = " ".join(when[:_LONGEST].split())
    heads = _heads(text)
    if not heads or heads[0].start():
        return None
    ends = [*(head.start() for head in heads[1:]), len(text)]
    triggers = [_LAST_OR.sub("", text[head.end() : end]).strip(" ,.;") for head, end in zip(heads, ends, strict=True)]
    windows: list[Window] = []
    whose = ""
    for number, head in enumerate(heads):
        whose = (head["whose"] or whose).lower()  # "Your Movement phase or Charge phase"
        trigger = next((later for later in triggers[number:] if later), None)
        windows += _windows(head, whose, trigger)
    turns = {window.turn for window in windows}
    # Words that are no trigger may limit the timing in some other way.
    whole = all(_TRIGGER.match(words) for words in triggers if words)
    return Timing(
        turn=turns.pop() if len(turns) == 1 else "either",
        phases=list(dict.fromkeys(window.phase for window in windows)),
        windows=windows,
        status="parsed" if whole else "partial",
    )


def _heads(text: str) -> list[re.Match[str]]:
    """The phases named at the start and after each "or", less any that lies within the one before."""
    starts = (0, *(found.end() for found in _OR.finditer(text)))
    heads = [head for start in starts if (head := _WINDOW.match(text, start))]
    return [head for n, head in enumerate(heads) if not n or head.start() >= heads[n - 1].end()]


def _windows(head: re.Match[str], whose: str, trigger: str | None) -> list[Window]:
    turn = "opponent" if "opponent" in whose else "your" if "your" in whose else "either"
    step = head["step"] or head["own_step"]
    phases = re.findall(_PHASES, (head["phases"] or "").lower()) or [PHASE_OF_STEP.get((step or "").lower(), "any")]
    if head["but"]:
        phases = [phase for phase in PHASES if phase != head["but"].lower()]
    shared = {"turn": turn, "step": step.capitalize() if step else None, "trigger": trigger}
    moments = (head["moment"] or "during").lower().split(" or ")
    of_turn = (head["bare"] or "").lower() == "turn" and bool(head["moment"])
    pairs = [(_NEXT_TO[moment], moment) for moment in moments] if of_turn else product(phases, moments)
    return [
        Window.model_validate({"phase": phase, "moment": moment, "of_turn": of_turn, **shared})
        for phase, moment in pairs
    ]
