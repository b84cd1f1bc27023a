"""How much of the 40k exports' wargear is understood, and how the checker fares on every unit of them.

python -m benchmarks.wargear [--show] [DATASET...]

With no dataset, the newest 10th- and 11th-edition exports of the corpus are built first.
"""

import random
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

import warsheet
from benchmarks.corpus import WARSHEET, need_corpus
from warsheet.army.check import check_unit
from warsheet.army.defaults import counted, default_loadout, is_for
from warsheet.army.groups import ModelGroup
from warsheet.army.names import given_items
from warsheet.army.price import unit_price
from warsheet.model.wargear import Item
from warsheet.model.wh40k import Datasheet

EXPORTS = {
    "10e": ["exports/wh40k-10e-2026-06-13"],
    "11e": ["wh40k-11e/export-rows", "exports/wh40k-11e-2026-08-partial", "wh40k-11e/joined-rows"],
}
TRIES = 3


def build(folders: list[str], into: Path) -> Path:
    for folder in folders:
        shutil.copytree(
            need_corpus() / folder, into / "raw", dirs_exist_ok=True, ignore=shutil.ignore_patterns("newer")
        )
    subprocess.run(
        [*WARSHEET, "build", into / "raw", "-o", into / "out", "--no-cache"], capture_output=True, check=True
    )
    return into / "out"


def share(what: str, misses: list[str], total: int, show: bool) -> None:
    print(f"  {what}: {total - len(misses):,} of {total:,} ({1 - len(misses) / max(total, 1):.2%})")
    for miss in misses if show else ():
        print(f"      {miss}")


def understood(units: list[Datasheet], show: bool) -> None:
    sentences = [(unit, line) for unit in units for line in (*(unit.loadouts or ()), *(unit.options or ()))]
    misses = [f"{unit.name}: {line.text!r:.100}" for unit, line in sentences if line.status != "parsed"]
    share("options and loadouts parsed", misses, len(sentences), show)
    links = [(unit, link) for unit in units for link in unit.stat_line_links or ()]
    misses = [f"{unit.name}: {link.model}" for unit, link in links if link.status != "parsed"]
    share("models with their stat line", misses, len(links), show)
    inferred = {(item.inferred_from, item.name) for unit in units for item in named_items(unit) if item.inferred_from}
    print(f"  distinct names inferred: {len(inferred)}")
    for written, name in sorted(inferred) if show else ():
        print(f"      {written} is {name}")


def named_items(unit: Datasheet) -> list[Item]:
    return given_items(unit) + [item for option in unit.options or () for item in option.replaces]


def priced_sizes(unit: Datasheet) -> list[int]:
    return sorted({size for price in unit.points or () for size in (price.models, price.models_maximum) if size})


def defaults(units: list[Datasheet], show: bool) -> None:
    sizes = [(unit, size) for unit in units for size in priced_sizes(unit)]
    not_legal, unpriced = [], []
    for unit, size in sizes:
        models = default_loadout(unit, size)
        check = check_unit(unit, models) if models else None
        if check is None or check.verdict != "legal":
            not_legal.append(f"{unit.name}, {size}: {check.problems if check else 'no default loadout'}")
        if unit_price(unit, models or size) is None:
            unpriced.append(f"{unit.name}, {size}")
    share("priced sizes with a legal default loadout", not_legal, len(sizes), show)
    share("priced sizes with a price", unpriced, len(sizes), show)


def at_random(unit: Datasheet, models: list[ModelGroup], chance: random.Random) -> Counter[str]:
    """The wargear of a unit that takes options at random. It heeds no condition, so it is often illegal."""
    size = sum(group.count for group in models)
    kits = [
        (group.name or "", Counter({name: total // group.count for name, total in group.wargear.items()}))
        for group in models
        for _ in range(group.count)
    ]
    for option in unit.options or ():
        limit = option.limit
        most = limit.count * (size // (limit.per_models or size)) if limit and limit.count else size
        able = [kit for name, kit in kits if is_for(option, name) and counted(option.replaces) <= kit]
        for kit in chance.sample(able, min(most, len(able))) if option.choices and chance.random() < 0.8 else ():
            kit -= counted(option.replaces)
            for choice in chance.choices(option.choices, k=option.picks_maximum):
                kit -= counted(choice.replaces or ())
                kit += counted(choice.items)
    return sum((kit for _, kit in kits), Counter())


def hard_cases(unit: Datasheet) -> Iterator[ModelGroup]:
    """The largest unit with its wargear as one total, which leaves most to work out; then with one item more."""
    models = default_loadout(unit, max(priced_sizes(unit), default=None))
    chance = random.Random(unit.id)
    for _ in range(TRIES if models and unit.options else 0):
        wargear = at_random(unit, models or [], chance)
        size = sum(group.count for group in models or ())
        yield ModelGroup(None, size, wargear)
        yield ModelGroup(None, size, wargear + Counter(chance.sample(sorted(wargear), min(1, len(wargear)))))


def hardest(units: list[Datasheet], show: bool) -> None:
    timings = []
    for unit in units:
        for group in hard_cases(unit):
            start = time.process_time()
            check = check_unit(unit, [group])
            timings.append((time.process_time() - start, unit.name, check.verdict, check.problems))
    timings.sort(reverse=True)
    print(f"  random loadouts: {dict(Counter(verdict for _, _, verdict, _ in timings))}")
    print(f"  given up: {sum('too many ways' in ''.join(problems) for *_, problems in timings)}")
    for seconds, name, verdict, _ in timings[: 8 if show else 1]:
        print(f"  slowest: {seconds:.2f} s of CPU, {name} ({verdict})")


@click.command(help=__doc__)
@click.argument("datasets", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--show", is_flag=True, help="List each miss and each inferred name.")
def main(datasets: tuple[Path, ...], show: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for folder in datasets or [build(folders, Path(scratch, name)) for name, folders in EXPORTS.items()]:
            units = warsheet.load(folder).all(Datasheet)
            print(f"{', '.join(sorted({unit.game for unit in units}))}: {len(units):,} units")
            for measure in (understood, defaults, hardest):
                measure(units, show)


if __name__ == "__main__":
    main()
