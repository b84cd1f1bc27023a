"""How many stated effects are data, how they compare with wh40kdc's, and what they cost a build.

`python -m benchmarks.effects` builds the corpus's three whole games and prints the figures. `--misses` lists the texts
that lack an effect, `--sample 300` draws effects to read, and `--speed` times cold builds with and without effects.
"""

import argparse
import random
import re
import resource
import subprocess
import sys
import tempfile
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import warsheet
from benchmarks.corpus import WARSHEET, need_corpus
from benchmarks.effects_kdc import show_comparison
from benchmarks.sentences import Share
from warsheet.model.base import Json
from warsheet.names import id_faction, id_game
from warsheet.show.effects import effect_in_words

EXPORTS = ("exports/wh40k-10e-2026-06-13", "wh40k-11e/assembled-2026-07-23", "exports/aos-4e-2026-05-26")
RUNS = 5
# The command, less the steps that give effects.
_WITHOUT_EFFECTS = """
from warsheet import derive
from warsheet.cli import program
for model, steps in derive._STEPS.items():
    derive._STEPS[model] = tuple(step for step in steps if ".effects." not in step.__module__)
program()
"""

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


def show_misses(every: list[Text]) -> None:
    for text in every:
        if text.missed:
            print(f"{text.id} lacks {', '.join(sorted(text.missed))}: {' '.join(text.words.split())}")


def show_sample(every: list[Text], size: int, seed: int) -> None:
    """Each effect with all that governs it, to be read by a person or a model."""
    effects = [(text, effect) for text in every for effect in text.part["effects"]]
    for number, (text, effect) in enumerate(random.Random(seed).sample(effects, size), 1):
        box, words = text.box, text.words
        timing = box.get("when") or (box.get("timing") or {}).get("text")
        marked = f"{words[: effect['start']]}«{words[effect['start'] : effect['end']]}»{words[effect['end'] :]}"
        kept = [f"{condition['kind']}: {condition['text']}" for condition in effect["conditions"] if condition["text"]]
        print(f"\n{number}. {text.id}")
        print(*filter(None, [timing, box.get("target"), box.get("used_by"), box.get("declare"), marked]), sep=" | ")
        print(f"{effect['status']}: {effect_in_words(effect)}", *kept, sep="\n  ")


def show_targets(dataset: warsheet.Dataset) -> None:
    tests = [stratagem.target_keywords for stratagem in dataset.all(warsheet.Stratagem, game="wh40k-11e")]
    parsed = sum(test is not None and test.status == "parsed" for test in tests)
    print(f"wh40k-11e: stratagem targets that are parsed: {Share(parsed, len(tests))}")


def _cold_build(command: list[str], export: Path) -> float:
    """In seconds of CPU time."""
    with tempfile.TemporaryDirectory() as scratch:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        arguments = ["build", export, "-o", Path(scratch, "dataset"), "--no-cache", "-j", "1"]
        subprocess.run([*command, *map(str, arguments)], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def show_speed(exports: list[Path]) -> None:
    commands = (WARSHEET, [sys.executable, "-c", _WITHOUT_EFFECTS])
    for export in exports:
        runs = [[_cold_build(command, export) for command in commands] for _ in range(RUNS)]
        whole, without = map(min, zip(*runs, strict=True))
        print(f"{export.name}: best of {RUNS}: {whole:.2f} s; {without:.2f} s without effects; {whole / without:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--sample", type=int, metavar="SIZE")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed", action="store_true")
    options = parser.parse_args()
    exports = [need_corpus() / export for export in EXPORTS]
    if options.speed:
        show_speed(exports)
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "dataset")
        subprocess.run([*WARSHEET, "build", *exports, "-o", folder, "--no-cache"], check=True, capture_output=True)
        dataset = warsheet.load(folder)
        every = texts(dataset)
        if options.misses:
            show_misses(every)
        elif options.sample:
            show_sample(every, options.sample, options.seed)
        else:
            show_figures(every)
            show_targets(dataset)
            show_comparison((text.id, text.part) for text in every if id_game(text.id) == "wh40k-11e")


if __name__ == "__main__":
    main()
