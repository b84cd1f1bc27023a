"""`warsheet roster` on real lists: as they are, with faults planted in them, and with each line garbled.

python -m benchmarks.rosters [--show] [--dataset DIR]
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import warsheet
from benchmarks import army_faults, faults
from benchmarks.army_faults import RealList, end_of
from benchmarks.corpus import WARSHEET, need_corpus
from benchmarks.sentences import Share
from warsheet import Roster, check_roster
from warsheet.army.judgements import worst
from warsheet.dataset.records import Records
from warsheet.model.roster import RosterUnit
from warsheet.roster.checker import RosterChecker
from warsheet.roster.files import parts_of

EXPORTS = ("exports/wh40k-10e-2026-06-13", "exports/aos-4e-2026-05-26", "wh40k-11e/assembled-2026-06-24")
OF_THE_EXPORTS_DATE = ("wh40k-10e", "wh40k-11e", "aos-4e")
_TRIES = 3  # of each planter in each list, since it picks a unit at random


class Planted(NamedTuple):
    kind: str
    verdict: str
    place: str


def check_lists(dataset: warsheet.Dataset, folder: Path) -> dict[Path, Roster]:
    return {path: check_roster(path.read_bytes(), dataset) for path in sorted(folder.glob("*.txt"))}


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")


def _problems(roster: Roster) -> list[str]:
    faulty = (unit for unit in roster.units if unit.verdict != "legal")
    return [*roster.problems, *(f"{unit.name}: {problem}" for unit in faulty for problem in unit.problems)]


def shares(rosters: dict[Path, Roster]) -> dict[str, Share]:
    whole = [roster for roster in rosters.values() if roster.points is not None]
    units = [unit for roster in rosters.values() for unit in roster.units]
    priced = [unit for unit in units if unit.stated_points is not None]
    return {
        "legal lists, of those whose units and prices are all known": Share(
            sum(roster.verdict == "legal" for roster in whole), len(whole)
        ),
        "illegal lists": Share(sum(roster.verdict == "illegal" for roster in rosters.values()), len(rosters)),
        "units found": Share(sum(unit.id is not None for unit in units), len(units)),
        "legal units": Share(sum(unit.verdict == "legal" for unit in units), len(units)),
        "prices agree": Share(sum(unit.points == unit.stated_points for unit in priced), len(priced)),
    }


def regiment_options(dataset: warsheet.Dataset) -> Share:
    """How many of the distinct regiment options are parsed."""
    slots = {slot.text: slot for unit in dataset.all(warsheet.Warscroll) for slot in unit.regiment_slots or ()}
    return Share(sum(slot.status == "parsed" for slot in slots.values()), len(slots))


def _unit_verdict(dataset: warsheet.Dataset, roster: Roster, unit: RosterUnit, lines: list[str], own: list[str]) -> str:
    """A 40k unit is judged alone below its list's header, which is far quicker. A regiment must stay whole."""
    at = roster.units.index(unit)
    if roster.game == "wh40k-10e":
        header = [line for line in lines[: roster.units[0].line - 1] if "(on " not in line and "WARLORD" not in line]
        lines, at = header + own, 0
    return check_roster("\n".join(lines), dataset, game=roster.game).units[at].verdict


def planted_in_units(dataset: warsheet.Dataset, rosters: dict[Path, Roster], every: int = 1) -> Iterator[Planted]:
    """Each fault that can be planted in a legal unit, with that unit's verdict."""
    random = Random(0)
    for path, roster in rosters.items():
        lines = _lines(path)
        army = dataset.all(warsheet.Record, game=roster.game, faction=roster.faction)
        for unit in (unit for unit in roster.units[::every] if unit.verdict == "legal" and unit.models):
            start, end = unit.line - 1, end_of(unit, roster, lines)
            for kind, plant in faults.PLANTERS.get(roster.game, {}).items():
                if faulty := plant(faults.RealUnit(army, dataset[unit.id], roster, unit, lines[start:end], random)):
                    verdict = _unit_verdict(dataset, roster, unit, [*lines[:start], *faulty, *lines[end:]], faulty)
                    change = [line for line in faulty if line not in lines[start:end]] or faulty[-1:]
                    yield Planted(kind, verdict, f"{path.name}:{unit.line} {unit.name}: {'; '.join(change)}")


def planted_in_armies(dataset: warsheet.Dataset, rosters: dict[Path, Roster], tries: int = _TRIES) -> Iterator[Planted]:
    """Each rule of mustering broken in each legal list. The verdict is that on the planted problem alone."""
    random, checker = Random(0), RosterChecker(Records.of_records(dataset))
    for path, roster in rosters.items():
        real = RealList(dataset, roster, _lines(path), random)
        for plant, words in army_faults.PLANTERS[roster.game].items() if roster.verdict == "legal" else ():
            for text in dict.fromkeys("\n".join(plant(real) or ()) for _ in range(tries)).keys() - {""}:
                judged = checker.judge(parts_of(text.encode())[0], roster.game)
                reasons = [reason for part in (judged, *judged.units) for reason in part.reasons]
                verdict = worst(verdict for verdict, problem in reasons if words in problem or verdict == "unknown")
                yield Planted(plant.__name__.replace("_", " "), verdict, f"{path.name}: {reasons}")


def garbled(dataset: warsheet.Dataset, rosters: dict[Path, Roster]) -> Iterator[Planted]:
    """Each line of each legal list in turn, spelt backwards. No unit may vanish unseen, and none become illegal."""
    for path, roster in ((path, roster) for path, roster in rosters.items() if roster.verdict == "legal"):
        lines = _lines(path)
        for at, line in enumerate(lines):
            if any(map(str.isalpha, line)):
                checked = check_roster("\n".join([*lines[:at], line[::-1], *lines[at + 1 :]]), dataset)
                is_lost = checked.verdict == "legal" and len(checked.units) < len(roster.units)
                yield Planted("garbled", "a unit lost unseen" if is_lost else checked.verdict, f"{path.name}: {line}")


def _report_faults(title: str, planted: list[Planted], show: bool) -> None:
    for kind, total in Counter(one.kind for one in planted).items():
        print(f"    {kind}: {Share(sum(one[:2] == (kind, 'illegal') for one in planted), total)} illegal")
    print(f"  {title}: {dict(Counter(one.verdict for one in planted))}")
    for one in planted if show else ():
        if one.verdict != "illegal":
            print(f"    {one.verdict} with {one.kind}: {one.place}")


def _report_lists(name: str, rosters: dict[Path, Roster], show: bool) -> None:
    print(f"{name}: {dict(Counter(roster.verdict if roster.game else 'refused' for roster in rosters.values()))}")
    for path, roster in rosters.items():
        if show and roster.verdict != "legal":
            print(f"    {path.name}: {roster.verdict}: {'; '.join(_problems(roster))}")


def _report_garbling(results: list[Planted], show: bool) -> None:
    print(f"  with one line garbled: {dict(Counter(one.verdict for one in results))}")
    for one in results if show else ():
        if one.verdict != "unknown":
            print(f"    {one.verdict}: {one.place}")


def _dataset(corpus: Path) -> warsheet.Dataset:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output")
        subprocess.run(
            [*WARSHEET, "build", *(corpus / name for name in EXPORTS), "-o", output], check=True, capture_output=True
        )
        return warsheet.load(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print each list and fault that falls short")
    parser.add_argument("--dataset", help=f"a build of {', '.join(EXPORTS)}, to save making one")
    options, corpus = parser.parse_args(), need_corpus()
    dataset = warsheet.load(options.dataset) if options.dataset else _dataset(corpus)
    print(f"regiment options parsed: {regiment_options(dataset)}")
    for folder in sorted(corpus.glob("*lists/*")):
        rosters = check_lists(dataset, folder)
        _report_lists(str(folder.relative_to(corpus)), rosters, options.show)
        if folder.name in OF_THE_EXPORTS_DATE:
            for label, share in shares(rosters).items():
                print(f"  {label}: {share}")
            _report_faults("faults in an army", list(planted_in_armies(dataset, rosters)), options.show)
            _report_faults("faults in a unit", list(planted_in_units(dataset, rosters)), options.show)
            _report_garbling(list(garbled(dataset, rosters)), options.show)


if __name__ == "__main__":
    main()
