"""`warsheet roster` on real tournament lists, and on the same lists with faults planted in them.

python -m benchmarks.rosters [--show]
"""

import argparse
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import warsheet
from benchmarks.corpus import WARSHEET, need_corpus
from benchmarks.faults import PLANTERS, Site
from benchmarks.sentences import Share
from warsheet.model.roster import Roster, RosterUnit
from warsheet.roster.referee import Referee

# Each folder of lists, and the tables that it is held against.
SETS = {
    "wh40k-10e": ["exports/wh40k-10e-2026-06-13"],
    "aos-4e": ["exports/aos-4e-2026-05-26"],
    "aos-4e-other-dates": ["exports/aos-4e-2026-05-26"],
    "wh40k-11e": ["exports/wh40k-11e-2026-08-partial", "wh40k-11e/joined-rows"],
}


def check_lists(dataset: warsheet.Dataset, folder: Path) -> dict[Path, Roster]:
    referee = Referee(dataset)
    return {path: referee.check_file(path.name, path.read_bytes())[0] for path in sorted(folder.glob("*.txt"))}


def shares(rosters: dict[Path, Roster]) -> dict[str, Share]:
    units = [unit for roster in rosters.values() for unit in roster.units]
    priced = [unit for unit in units if unit.stated_points is not None]
    return {
        "resolved": Share(sum(unit.id is not None for unit in units), len(units)),
        "legal": Share(sum(unit.verdict == "legal" for unit in units), len(units)),
        "illegal": Share(sum(unit.verdict == "illegal" for unit in units), len(units)),
        "prices agree": Share(sum(unit.points == unit.stated_points for unit in priced), len(priced)),
    }


def regiment_options(dataset: warsheet.Dataset) -> Share:
    """Each distinct sentence counts once."""
    slots = {slot.text: slot for unit in dataset.all(warsheet.Warscroll) for slot in unit.regiment_slots or ()}
    return Share(sum(slot.status == "parsed" for slot in slots.values()), len(slots))


def _end(unit: RosterUnit, roster: Roster, lines: list[str]) -> int:
    """Where a unit's own lines stop: at the next unit, or at anything that is neither bulleted nor counted."""
    limit = min((other.line - 1 for other in roster.units if other.line > unit.line), default=len(lines))
    own = ("•", "◦", "* ", "Enhancement", *"123456789")
    return next((at for at in range(unit.line, limit) if not lines[at].startswith(own)), limit)


def _verdict(referee: Referee, roster: Roster, unit: RosterUnit, lines: list[str], own: list[str]) -> str:
    """A 40k unit is judged alone below its list's header, which is far quicker. A regiment must stay whole."""
    at = roster.units.index(unit)
    if roster.game == "wh40k-10e":
        header = [line for line in lines[: roster.units[0].line - 1] if "(on " not in line]
        lines, at = header + own, 0
    return referee.check_file(roster.source, "\n".join(lines).encode())[0].units[at].verdict


def planted(dataset: warsheet.Dataset, rosters: dict[Path, Roster], every: int = 1) -> Iterator[tuple[str, str, str]]:
    """For each fault that can be planted in a legal unit: its kind, the unit's verdict, and where it is."""
    referee, random = Referee(dataset), Random(0)
    for path, roster in rosters.items():
        lines = path.read_text(encoding="utf-8").split("\n")
        army = dataset.all(warsheet.Record, game=roster.game, faction=roster.faction)
        for unit in roster.units[::every]:
            if unit.verdict != "legal" or not unit.models:
                continue
            start, end = unit.line - 1, _end(unit, roster, lines)
            for kind, plant in PLANTERS[roster.game].items():
                if faulty := plant(Site(army, dataset[unit.id], roster, unit, lines[start:end], random)):
                    verdict = _verdict(referee, roster, unit, [*lines[:start], *faulty, *lines[end:]], faulty)
                    change = [line for line in faulty if line not in lines[start:end]] or faulty[-1:]
                    yield kind, verdict, f"{path.name}:{unit.line} {unit.name}: {'; '.join(change)}"


def _build(corpus: Path, sources: list[str], folder: Path) -> warsheet.Dataset:
    for source in sources:
        shutil.copytree(corpus / source, folder / "raw", ignore=shutil.ignore_patterns("newer"), dirs_exist_ok=True)
    subprocess.run([*WARSHEET, "build", folder / "raw", "-o", folder / "output"], check=True, capture_output=True)
    return warsheet.load(folder / "output")


def _report_faults(dataset: warsheet.Dataset, rosters: dict[Path, Roster], show: bool) -> None:
    faults = list(planted(dataset, rosters))
    for kind, total in Counter(kind for kind, _, _ in faults).items():
        found = sum(verdict == "illegal" for other, verdict, _ in faults if other == kind)
        print(f"  {kind}: {Share(found, total)} illegal")
    print(f"  all planted faults: {Share(sum(verdict == 'illegal' for _, verdict, _ in faults), len(faults))} illegal")
    for kind, verdict, place in faults if show else ():
        if verdict != "illegal":
            print(f"    {verdict} with {kind}: {place}")


def _show_units(rosters: dict[Path, Roster]) -> None:
    for path, roster in rosters.items():
        for unit in roster.units:
            if unit.verdict != "legal" or unit.stated_points not in (None, unit.points):
                print(f"    {path.name}:{unit.line} {unit.name}: {unit.verdict}: {'; '.join(unit.problems)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print each unit and fault that falls short")
    show, corpus = parser.parse_args().show, need_corpus()
    for name, sources in SETS.items():
        with tempfile.TemporaryDirectory() as folder:
            dataset = _build(corpus, sources, Path(folder))
        rosters = check_lists(dataset, corpus / "lists" / name)
        print(f"{name}: {len(rosters)} lists")
        for label, share in shares(rosters).items():
            print(f"  {label}: {share}")
        if name == "aos-4e":
            print(f"  regiment options parsed: {regiment_options(dataset)}")
        if name in PLANTERS:
            if show:
                _show_units(rosters)
            _report_faults(dataset, rosters, show)


if __name__ == "__main__":
    main()
