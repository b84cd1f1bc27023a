"""Run the product as its users do, and read what it wrote."""

import json
import shutil
import subprocess
from pathlib import Path

from benchmarks.corpus import WARSHEET

from warsheet.builder.parse import parse as parse_one
from warsheet.read.files import File
from warsheet.read.inputs import Input
from warsheet.read.settings import Hints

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


def convert_all(data, name="input.txt"):
    """What `parse` gives for these bytes, without starting a process. A 40k excerpt that shows no edition is read as 10th."""
    task = Input.of(File(name, name, name, data=data)), Hints(trial_edition="wh40k-10e")
    return [json.loads(parsed.json) for parsed in parse_one(task)]


def convert_bytes(data, name="input.txt"):
    """Likewise, for bytes that hold one document."""
    (document,) = convert_all(data, name)
    return document


def convert_text(text, name="input.txt"):
    return convert_bytes(text.encode(), name)


def facts(document):
    """A parsed document without what depends on the file's name and line numbers."""
    return {key: value for key, value in document.items() if key not in ("source", "address", "date", "diagnostics")}


def codes(document):
    return [entry["code"] for entry in document["diagnostics"]]


def sample(name):
    return (RAW / name).read_text(encoding="utf-8")


def write(folder, files):
    """A folder of input, from each file's text by its name."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def copy_of_raw(folder):
    return shutil.copytree(RAW, folder / "raw", ignore=shutil.ignore_patterns("downloads"))
