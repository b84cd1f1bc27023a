"""Accuracy on the corpus: `python -m benchmarks.accuracy`.

With `--sample SEED` it prints 100 random parsed options instead, to be read against their text.
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import warsheet
from benchmarks import sentences
from benchmarks.agreement import differences
from benchmarks.corpus import SHARED, WARSHEET, need_corpus

TENTH, ELEVENTH, AOS = "wh40k-10e-2026-06-13", "wh40k-11e-2026-08-partial", "aos-4e-2026-05-26"
SAMPLE_SIZE = 100


def run(*arguments: object) -> str:
    return subprocess.check_output([*WARSHEET, *map(str, arguments)], encoding="utf-8")


def parse(*paths: Path) -> list[dict]:
    return [json.loads(line) for line in run("parse", "--jsonl", *paths).split("\n") if line]


def units(*paths: Path) -> dict[str, dict]:
    return {unit["id"]: unit for document in parse(*paths) for unit in document["units"]}


def built(source: Path) -> warsheet.Dataset:
    with tempfile.TemporaryDirectory() as scratch:
        run("build", source, "-o", f"{scratch}/output", "--no-cache")
        return warsheet.load(f"{scratch}/output")


def show_meaning(corpus: Path) -> None:
    datasets = {name: built(corpus / "exports" / name) for name in (TENTH, ELEVENTH)}
    for name, dataset in datasets.items():
        for field in ("options", "composition", "loadouts"):
            print(f"{name}: {field} parsed: {sentences.parsed(dataset, field)}")
    print(f"{TENTH}: timings that agree: {sentences.timings(datasets[TENTH], corpus / 'exports' / TENTH)}")
    sentences.show_eligibility(datasets[TENTH])


def show_agreement(corpus: Path) -> None:
    newest = sorted(corpus.glob("pages/wh40k-10e/*-2026-05"))
    for folders, export in ((newest, TENTH), ([corpus / "pages" / "aos-4e"], AOS)):
        pages, exported = units(*folders), units(corpus / "exports" / export)
        found = list(differences(pages, exported))
        both = len(pages.keys() & exported.keys())
        agreeing = sentences.Share(both - len({id_ for id_, _, _ in found}), both)
        print(f"{export}: pages that agree: {agreeing}; differing fields: {dict(Counter(f for _, f, _ in found))}")


def show_gaps(corpus: Path) -> None:
    pages = parse(corpus / "pages", corpus / "faction-pages")
    unread = sum(entry["code"] == "not-understood" for page in pages for entry in page["diagnostics"])
    print(f"parts of {len(pages)} pages that are not understood: {unread}")
    dumps = parse(corpus / "dumps" / "trafilatura")
    named = sum(any(unit["name"] for unit in dump["units"]) for dump in dumps)
    print(f"dumps with no title whose unit is named: {sentences.Share(named, len(dumps))}")


def show_sample(corpus: Path, seed: int) -> None:
    datasheets = built(corpus / "exports" / TENTH).all(warsheet.Datasheet)
    options = [(unit, option) for unit in datasheets for option in unit.options or () if option.status == "parsed"]
    for unit, option in random.Random(seed).sample(options, SAMPLE_SIZE):
        print(unit.id, option.model_dump_json())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, metavar="SEED")
    seed, corpus = parser.parse_args().sample, need_corpus()
    if seed is not None:
        show_sample(corpus, seed)
        return
    measures = [(tool, folder) for folder in (corpus, corpus / "more-forms") for tool in ("score", "agree")]
    for tool, folder in (*measures, ("whole", corpus)):
        subprocess.run([sys.executable, SHARED / tool, folder, "--run", shlex.join(WARSHEET)], check=True)
    for show in (show_meaning, show_agreement, show_gaps):
        show(corpus)


if __name__ == "__main__":
    main()
