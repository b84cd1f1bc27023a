"""Run the product as its users do, and read what it wrote."""

import json
import subprocess
from pathlib import Path

from benchmarks.corpus import WARSHEET

ROOT = Path(__file__).resolve().parents[1]
RAW = ROOT / "raw"


def run(*arguments, expect=0, **options):
    done = subprocess.run(
        [*WARSHEET, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == expect, done.stdout + done.stderr
    return done


def build(output, *arguments):
    run("build", *arguments, "-o", output)
    return output


def parse(*arguments):
    return [json.loads(line) for line in run("parse", "--jsonl", *arguments).stdout.split("\n") if line]


def read_json(path):
    return json.loads(path.read_bytes())


def records(dataset):
    """Every record of a built dataset, by id."""
    files = (read_json(path) for path in dataset.glob("*-*/*.json"))
    lists = (entries for content in files for entries in content.values() if isinstance(entries, list))
    return {record["id"]: record for entries in lists for record in entries}


def diagnostics(dataset, code=None):
    return [entry for entry in read_json(dataset / "diagnostics.json") if code in (None, entry["code"])]


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def named(entries, name):
    (found,) = (entry for entry in entries if entry["name"] == name)
    return found
