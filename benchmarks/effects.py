"""How many stated effects are data, a sample to read against its text, and a comparison with wh40kdc.

`python -m benchmarks.effects DATASET...` prints the figures. `--misses` lists the texts that lack an effect, and
`--sample 300` draws effects to read. `--kdc` compares 11th edition with the wh40kdc package, if it is installed.
"""

import re
import zlib
from collections import Counter
from typing import NamedTuple

import warsheet
from benchmarks.sentences import Share
from warsheet.model.base import Json
from warsheet.names import id_faction, id_game

_AMOUNT = r"(?:\d?D\d(?:\+\d)?|\d+)[\"+]?"
_ROLL = (
    r"(?:hit|wound|save|saving|damage|advance|run|charge|casting|chanting|unbinding|banishment|ward|hazard(?:ous)?"
    r"|battle-shock|leadership|desperate escape) (?:roll|test|throw)"
)
_HAS = r"(?<!not )(?<!that )(?<!longer )(?<!if it )\b(?:has|have|gains?):?"
_WORDS = r"(?:[^\s.,]+ ){0,6}"
# A text states an effect if one of these is found. They share nothing with the grammar, and look at a few words only.
# So they also take some mentions for statements, which count as misses.
STATES = {
    "reroll": rf"(?<!cannot )(?<!not )(?<!to )\bre-?roll {_WORDS}{_ROLL}",
    "roll-modifier": rf"(?:(?:add|subtract)(?:ing)? {_AMOUNT} (?:to|from)|[+-]\d to) (?!the roll){_WORDS}{_ROLL}",
    "characteristic": (
        rf"\b(?:(?:add|subtract) {_AMOUNT} (?:to|from)|improve|worsen) (?!the (?:roll|result)){_WORDS}"
        r"(?:characteristic|control score|power level)"
        rf"|{_HAS} an? {_WORDS}characteristic of {_AMOUNT}(?! or)|characteristic {_WORDS}(?:is|to) {_AMOUNT}[.,]"
        r"|(?-i:[+-]\d\"? (?:M|T|Sv|W|Ld|OC|R|A|BS|WS|S|AP|D)\b)"
    ),
    "weapon-ability": rf"{_HAS}\s+(?:- |the )?(?:\[[A-Z]|crit \(|anti-[\w ]+\(|charge \(|shoot in combat)",
    "core-ability": (
        rf"{_HAS}\s+(?:- |the )?(?:stealth|lone operative|fights first|deep strike|infiltrators|scouts|deadly demise"
        r"|firing deck|strike-first|strike-last)"
    ),
    "invulnerable-save": r"\d\+ (?:invulnerable save|insv)|invulnerable save of \d",
    "ward": rf"{_HAS}\s+(?:- |the |a )?(?:feel no pain \d|ward \(\d)",
    "critical": r"\d\+[^.]{0,60} critical (?:hit|wound)|critical (?:hit|wound)s? [^.]{0,60}\d\+",
    "mortal-wounds": rf"(?:suffers?|inflicts?) (?:{_AMOUNT}|an? (?:number|amount) of) mortal",
}
_STATES = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in STATES.items()}


class Text(NamedTuple):
    """An ability, stratagem, enhancement or rule that has a text."""

    id: str  # of its record
    part: Json

    @property
    def box(self) -> Json:
        return self.part.get("ability") or self.part

    @property
    def words(self) -> str:
        return str(self.box.get("effect") or self.part.get("text") or "")

    @property
    def stated(self) -> set[str]:
        return {kind for kind, pattern in _STATES.items() if pattern.search(self.words)}

    @property
    def missed(self) -> set[str]:
        return self.stated - {effect["kind"] for effect in self.part["effects"]}

    @property
    def is_held_back(self) -> bool:
        """A quarter of the factions, whose texts were not looked at while the grammar was written."""
        faction = id_faction(self.id)
        return faction != "core" and zlib.crc32(faction.encode()) % 4 == 0


def texts(dataset: warsheet.Dataset) -> list[Text]:
    """Each distinct text of a game once. One that several factions share counts as held back only if all are."""
    every = (
        Text(record.id, part)
        for record in dataset.all(warsheet.Record)
        for dumped in [record.model_dump()]
        for part in dumped.get("abilities") or [dumped]
        if part.get("effects") is not None
    )
    distinct: dict[tuple[str, str], Text] = {}
    for text in sorted(every, key=lambda text: text.is_held_back):
        distinct.setdefault((id_game(text.id), text.words), text)
    return list(distinct.values())


def coverage(some: list[Text]) -> Share:
    """Of the texts that state effects, those that have an effect of every kind that they state."""
    stating = [text for text in some if text.stated]
    return Share(sum(not text.missed for text in stating), len(stating))


def show_figures(every: list[Text]) -> None:
    for game in sorted({id_game(text.id) for text in every}):
        own = [text for text in every if id_game(text.id) == game]
        statuses = Counter(effect["status"] for text in own for effect in text.part["effects"])
        print(f"{game}: texts with their effects as data: {coverage(own)}")
        if held_back := [text for text in own if text.is_held_back and text.stated]:
            print(f"{game}: in the factions that were held back: {coverage(held_back)}")
        print(f"{game}: effects that are parsed: {Share(statuses['parsed'], statuses.total())}")
