"""Each speed target as a ratio, with both sides measured in one run: `python -m benchmarks.speed [ROW ...]`."""

import compileall
import json
import multiprocessing
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import lxml.html

import warsheet
from benchmarks.corpus import WARSHEET, need_corpus

RUNS = 3
EXPORT = "wh40k-10e-2026-06-13"
LEGAL_LIST = "002-2000.txt"
SAMPLE = Path(__file__).resolve().parents[1] / "raw" / "dumps" / "Moth-Riders.txt"


class Row(NamedTuple):
    work: str
    measured: float
    baseline: float
    target: str
    note: str = ""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process


def command(*arguments: object, program: list[str] = WARSHEET) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([*program, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {arguments[:3]}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def timed(work: Callable[[], object]) -> Cost:
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start, 0)


def best(*works: Callable[[], Cost], runs: int = RUNS) -> list[Cost]:
    """The best of several runs of each, taken in turn so that a busy moment hits them alike."""
    return [min(costs) for costs in zip(*([work() for work in works] for _ in range(runs)), strict=True)]


def cold_build(scratch: Path, *arguments: object) -> Cost:
    for folder in ("cache", "output"):
        shutil.rmtree(scratch / folder, ignore_errors=True)
    return command("build", *arguments, "-o", scratch / "output")


def unit_pages(corpus: Path) -> list[Path]:
    return sorted(path for path in corpus.glob("pages/wh40k-10e/*/*") if "collated" not in path.parent.name)


def bare_lxml(pages: list[Path]) -> Cost:
    def build_trees() -> None:
        for path in pages:
            lxml.html.fromstring(path.read_bytes())

    return timed(build_trees)


def parse_alone(*paths: Path) -> Cost:
    return command("parse", "--jsonl", "--jobs", 1, *paths)


def parsing(corpus: Path, scratch: Path) -> Iterator[Row]:
    pages, dumps = unit_pages(corpus), sorted(corpus.glob("dumps/trafilatura/wh40k-10e/*/*"))
    start_up, bare, of_pages, of_dumps = best(
        partial(parse_alone, SAMPLE),
        partial(bare_lxml, pages),
        partial(parse_alone, *pages),
        partial(parse_alone, *dumps),
        runs=5,
    )
    pages_alone = of_pages.seconds - start_up.seconds
    yield Row(f"parse {len(pages)} pages / bare lxml", pages_alone, bare.seconds, "<= 0.8")
    yield Row(f"parse {len(dumps)} dumps / the pages", of_dumps.seconds - start_up.seconds, pages_alone, "<= 1.5")


def dump_forms(corpus: Path, scratch: Path) -> Iterator[Row]:
    """The baseline runs none of our code, so that two versions of it can be compared by these rows."""
    forms = {folder.name: sorted(folder.glob("wh40k-10e/*/*")) for folder in sorted((corpus / "dumps").iterdir())}
    start_up, bare, *costs = best(
        partial(parse_alone, SAMPLE),
        partial(bare_lxml, unit_pages(corpus)),
        *(partial(parse_alone, *dumps) for dumps in forms.values()),
    )
    for (form, dumps), cost in zip(forms.items(), costs, strict=True):
        size = f"{sum(path.stat().st_size for path in dumps) / 1e6:.1f} MB"
        yield Row(f"{len(dumps)} {form} dumps / bare lxml", cost.seconds - start_up.seconds, bare.seconds, "", size)


def export(corpus: Path, scratch: Path) -> Iterator[Row]:
    folder = corpus / "exports" / EXPORT

    def tables_to_json() -> None:
        for path in folder.iterdir():
            header, *lines = path.read_text(encoding="utf-8-sig").split("|\n")
            names = header.split("|")
            rows = [dict(zip(names, line.split("|"), strict=False)) for line in lines]
            (scratch / "table.json").write_text(json.dumps(rows, indent=2))

    plain, built = best(lambda: timed(tables_to_json), lambda: cold_build(scratch, folder))
    note = f"largest process {built.megabytes:.0f} MB (under 600)"
    yield Row("cold build of the export / tables to JSON", built.seconds, plain.seconds, "<= 6", note)
    (unchanged,) = best(partial(command, "build", folder, "-o", scratch / "output"))
    yield Row("build of the unchanged export / cold", unchanged.seconds, built.seconds, "<= 0.2")


def look_up(corpus: Path, scratch: Path) -> Iterator[Row]:
    cold_build(scratch, corpus / "exports" / EXPORT)
    dataset, unit = scratch / "output", "wh40k-10e/space-marines/unit/intercessor-squad"  # in the largest file
    one, every = best(
        lambda: timed(lambda: warsheet.load(dataset)[unit]),
        lambda: timed(lambda: list(warsheet.load(dataset))),
        runs=5,
    )
    yield Row("load and one look-up / every record", one.seconds, every.seconds, "<= 0.3")


def one_record(corpus: Path, scratch: Path) -> Iterator[Row]:
    games = ("exports/aos-4e-2026-05-26", f"exports/{EXPORT}", "wh40k-11e/assembled-2026-07-23")
    command("build", *(corpus / game for game in games), "-o", scratch / "whole")
    command("build", SAMPLE.parents[1], "-o", scratch / "sample")
    for name in ("show", "explain"):
        in_sample = partial(command, name, "Lantern Guard", "-d", scratch / "sample")
        for size, query in (("usual", "Arch-Warlock"), ("largest", "wh40k-10e/space-marines/unit/intercessor-squad")):
            whole, sample = best(partial(command, name, query, "-d", scratch / "whole"), in_sample, runs=7)
            yield Row(f"{name}, three games ({size} file) / sample", whole.seconds, sample.seconds, "<= 1.5")
    real, example = corpus / "lists" / "wh40k-10e" / LEGAL_LIST, SAMPLE.parents[2] / "examples" / "night-watch.txt"
    whole, sample = best(
        partial(command, "roster", real, "-d", scratch / "whole"),
        partial(command, "roster", example, "-d", scratch / "sample"),
        runs=7,
    )
    yield Row("roster, three games / sample", whole.seconds, sample.seconds, "<= 1.5")


def report(corpus: Path, scratch: Path) -> Iterator[Row]:
    def new_site(jobs: int) -> Cost:
        shutil.rmtree(scratch / "site", ignore_errors=True)
        return command("report", scratch / "output", "-o", scratch / "site", "-j", jobs)

    for jobs in (1, 2):
        cold = partial(cold_build, scratch, corpus / "exports" / EXPORT, "-j", jobs)
        built, written = best(cold, partial(new_site, jobs))
        yield Row(f"report / cold build, --jobs {jobs}", written.seconds, built.seconds, "<= 0.5")


def rebuild(corpus: Path, scratch: Path) -> Iterator[Row]:
    dumps = shutil.copytree(corpus / "dumps", scratch / "dumps")
    inputs = corpus / "pages", dumps
    changed = next(dumps.glob("trafilatura/wh40k-10e/*/Termagants.txt"))
    original = changed.read_bytes()
    costs = iter(range(61, 99))

    def warm_build(jobs: int) -> Cost:
        changed.write_bytes(original.replace(b"| 10 models | 60 |", b"| 10 models | %d |" % next(costs)))
        assert changed.read_bytes() != original
        return command("build", *inputs, "-j", jobs, "-o", scratch / "output")

    for jobs in (1, 2):
        cold, warm = best(partial(cold_build, scratch, *inputs, "-j", jobs), partial(warm_build, jobs))
        manifest = (scratch / "output" / "manifest.json").read_bytes()
        cold_build(scratch, *inputs)
        same = manifest == (scratch / "output" / "manifest.json").read_bytes()  # it holds every file's hash
        work = f"build after one change / cold, --jobs {jobs}"
        yield Row(work, warm.seconds, cold.seconds, "<= 0.25", f"same bytes: {same}")


def workers(corpus: Path, scratch: Path) -> Iterator[Row]:
    parse = ("parse", "--jsonl", corpus / "pages", "--jobs")
    start_up, one, two = best(
        lambda: command("parse", SAMPLE), lambda: command(*parse, 1), lambda: command(*parse, 2), runs=5
    )
    note = f"{one.seconds / two.seconds:.2f} with start-up"
    yield Row(
        "parse all pages: one worker / two",
        one.seconds - start_up.seconds,
        two.seconds - start_up.seconds,
        ">= 1.6",
        note,
    )


def help_text(corpus: Path, scratch: Path) -> Iterator[Row]:
    click, own = best(
        lambda: command("-c", "import click", program=[sys.executable]), lambda: command("--help"), runs=10
    )
    yield Row("--help / import click", own.seconds, click.seconds, "< 3")


def scaling(corpus: Path, scratch: Path) -> Iterator[Row]:
    dumps = sorted(corpus.glob("dumps/trafilatura/wh40k-10e/*/*"))[::2]
    for times in (1, 10):
        (scratch / f"many-{times}").mkdir()
        for copy in range(times):
            for number, path in enumerate(dumps):  # blank lines make each copy a document of its own
                (scratch / f"many-{times}" / f"{copy}-{number}.txt").write_bytes(path.read_bytes() + b"\n" * copy)
        long = (corpus / "found" / "markdown-admech-datasheets").read_bytes() * times
        (scratch / f"long-{times}.md").write_bytes(long)
    for name, work in (("many-{}", "ten times the documents"), ("long-{}.md", "a document ten times as long")):
        one, ten = best(*(partial(cold_build, scratch, scratch / name.format(n), "-j", 1) for n in (1, 10)), runs=2)
        yield Row(
            f"{work} / once",
            ten.seconds,
            one.seconds,
            "<= 12",
            f"{ten.megabytes:.0f} MB against {one.megabytes:.0f} MB",
        )


ROWS = {
    work.__name__: work
    for work in (parsing, dump_forms, export, look_up, one_record, report, rebuild, workers, help_text, scaling)
}


def measure(name: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WARSHEET_CACHE"] = f"{scratch}/cache"
        for work, measured, baseline, target, note in ROWS[name](need_corpus(), Path(scratch)):
            print(f"{work:44} {measured:6.2f} s / {baseline:6.2f} s = {measured / baseline:5.2f}  {target:8} {note}")


def main() -> None:
    need_corpus()
    compileall.compile_dir(Path(warsheet.__file__).parent, quiet=1)  # as pip does when it installs the package
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores", flush=True)
    for name in sys.argv[1:] or ROWS:
        # A process inherits its parent's peak memory, so each row starts from a small one.
        process = multiprocessing.Process(target=measure, args=[name])
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)


if __name__ == "__main__":
    main()
