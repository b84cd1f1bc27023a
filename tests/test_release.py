"""`warsheet release` and `warsheet.follow_id`."""

import csv
import datetime
import hashlib
import os
import shutil
import subprocess
import sys
import zipfile

import jsonschema
import pytest
from benchmarks.corpus import WARSHEET

import warsheet
from tests.support import RAW, ROOT, edit, read_json, run, snapshot
from warsheet.dataset.describe import price_label
from warsheet.release.publish import add_release

UNITS = "wh40k-10e/lantern-wardens/unit"
RIDERS = f"{UNITS}/moth-riders"


@pytest.fixture(scope="module")
def datasets(tmp_path_factory):
    """The sample export as it is, and after each of some edits."""
    folder = tmp_path_factory.mktemp("editions")
    row = next(
        line
        for line in (RAW / "export-wh40k-10e/Datasheets.csv").read_text(encoding="utf-8").splitlines(keepends=True)
        if "|Moth Riders|" in line
    )
    editions = {
        "first": [],
        "redated": [("Last_update.csv", "2026-03-01", "2026-04-09")],
        "dearer": [("Datasheets_models_cost.csv", "6 models|160", "6 models|170")],
        "renamed": [("Datasheets.csv", "|Moth Riders|", "|Dusk, Riders|")],
        "without": [("Datasheets.csv", row, "")],
    }
    for name, edits in editions.items():
        export = shutil.copytree(RAW / "export-wh40k-10e", folder / "raw" / name)
        for table, old, new in edits:
            edit(export / table, old, new)
        warsheet.build(export, folder / name)
    return folder


def released(datasets, folder, *editions):
    """Release each edition, on the days of May in turn."""
    for day, edition in enumerate(editions, 1):
        add_release(datasets / edition, folder, f"2026-05-{day:02}")
    return folder


def names(folder):
    return [release["name"] for release in read_json(folder / "index.json")["releases"]]


def prices(folder):
    with (folder / "history/prices.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_index_describes_a_zip_that_opens_as_the_dataset(samples, tmp_path):
    run("release", samples, "-o", tmp_path)
    index = read_json(tmp_path / "index.json")
    jsonschema.validate(index, read_json(ROOT / "schemas/releases.schema.json"))
    jsonschema.validate(read_json(tmp_path / index["ids"]["path"]), read_json(ROOT / "schemas/ids.schema.json"))
    (release,) = index["releases"]
    path = tmp_path / release["archive"]
    assert (release["date"], release["size"]) == ("2026-04-01", path.stat().st_size)
    assert release["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    with zipfile.ZipFile(path) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == snapshot(samples)
    assert list(warsheet.load(path)) == list(warsheet.load(samples))
    assert "valid" in run("validate", path).stdout
    assert run("explain", "Moth Riders", "-d", path).stdout == run("explain", "Moth Riders", "-d", samples).stdout
    assert "the dataset itself" in run("export", path, "--format", "jsonl", "-o", path, expect=1).stderr


def test_the_same_datasets_give_the_same_bytes(datasets, tmp_path):
    for seed in "12":
        for edition in ("first", "renamed"):
            run("release", datasets / edition, "-o", tmp_path / seed, env=os.environ | {"PYTHONHASHSEED": seed})
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "2")
    assert names(tmp_path / "1") == ["2026-03-01", "2026-03-01.2"]


def test_unchanged_records_add_nothing_and_a_release_is_never_rewritten(datasets, tmp_path):
    before = snapshot(released(datasets, tmp_path, "first"))
    assert "nothing added" in run("release", datasets / "redated", "-o", tmp_path).stdout
    assert snapshot(tmp_path) == before
    after = snapshot(released(datasets, tmp_path, "first", "dearer"))
    assert {path for path in before if before[path] != after[path]} == {"index.json", "history/ids.json", "history/prices.csv"}  # fmt: skip
    assert snapshot(released(datasets, tmp_path, "first", "dearer")) == after
    assert "6 models 160 → 170 (+10)" in after["2026-05-02/changelog.md"].decode()


def test_an_id_is_followed_through_a_rename_a_removal_and_a_return(datasets, tmp_path):
    assert warsheet.follow_id(released(datasets, tmp_path, "first", "without"), RIDERS, since="2026-05-01") is None
    released(datasets, tmp_path, "first", "without", "dearer", "renamed")
    for since in ("2026-05-01", datetime.date(2026, 5, 3)):
        assert warsheet.follow_id(tmp_path, RIDERS, since=since) == f"{UNITS}/dusk-riders"
    assert warsheet.follow_id(tmp_path, f"{UNITS}/lamplighter", since="2027-01-01") == f"{UNITS}/lamplighter"
    for since in ("2026-05-02", "2026-05-04", "2026-04-30", "last week"):
        with pytest.raises(warsheet.NotFoundError, match=since):
            warsheet.follow_id(tmp_path, RIDERS, since=since)


def test_a_units_prices_stay_together_under_its_current_id(datasets, tmp_path):
    released(datasets, tmp_path, "first", "without", "dearer", "renamed", "first")
    rows = [row for row in prices(tmp_path) if row["current_id"] == RIDERS and row["label"] == "6 models"]
    assert [(row["event"], row["name"], row["cost"]) for row in rows] == [
        ("added", "Moth Riders", "160"),
        ("gone", "Moth Riders", ""),
        ("added", "Moth Riders", "170"),
        ("changed", "Dusk, Riders", "160"),
    ]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("releases/index.json", "is not JSON"),
        ("releases/history/prices.csv", "restore it"),
        ("releases/2026-05-01/warsheet-2026-05-01.zip", "restore it"),
        ("releases/2026-05-02/changelog.md", "was not written by warsheet"),
        ("dataset/wh40k-10e/core.json", "was changed after the build"),
    ],
)
def test_a_damaged_or_foreign_file_is_named_and_nothing_is_written(datasets, tmp_path, path, cause):
    released(datasets, tmp_path / "releases", "first")
    shutil.copytree(datasets / "dearer", tmp_path / "dataset")
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text("mine")
    before = snapshot(tmp_path)
    with pytest.raises(warsheet.WarsheetError, match=f"{path}.*{cause}"):
        add_release(tmp_path / "dataset", tmp_path / "releases", "2026-05-02")
    assert snapshot(tmp_path) == before


def test_a_date_is_needed_and_cannot_go_back(datasets, tmp_path):
    with pytest.raises(warsheet.WarsheetError, match="one of 2026-03-01 cannot follow"):
        add_release(datasets / "dearer", released(datasets, tmp_path / "releases", "first"), None)
    warsheet.build(shutil.copy(RAW / "pages/Beacon-Crawler.html", tmp_path), tmp_path / "undated")
    with pytest.raises(warsheet.WarsheetError, match="give --date"):
        add_release(tmp_path / "undated", tmp_path / "other", None)


def test_a_zip_that_is_cut_short_is_named(datasets, tmp_path):
    (path,) = released(datasets, tmp_path, "first").glob("*/*.zip")
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(warsheet.WarsheetError, match=path.name):
        warsheet.load(path)


def test_two_at_once_take_turns(datasets, tmp_path):
    commands = [[*WARSHEET, "release", datasets / name, "-o", tmp_path / "new"] for name in ("first", "dearer", "renamed")]  # fmt: skip
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert names(tmp_path / "new") == ["2026-03-01", "2026-03-01.2", "2026-03-01.3"]


KILLED_AT = """
import os, sys
from pathlib import Path
from warsheet.dataset.describe import price_label
from warsheet.release.publish import add_release

def die(event, arguments):
    if event == sys.argv[1] and "prices.csv" in str(arguments[0]) and ".warsheet-" in str(arguments[0]):
        os._exit(9)

sys.addaudithook(die)
add_release(Path(sys.argv[2]), Path(sys.argv[3]), "2026-05-02")
"""


@pytest.mark.parametrize(("event", "inside"), [("open", False), ("open", True), ("os.rename", True)])
def test_a_kill_leaves_the_folder_whole(datasets, tmp_path, event, inside):
    """From inside the folder, the files are moved in one by one."""
    folder = released(datasets, tmp_path / "killed", "first")
    command = [sys.executable, "-c", KILLED_AT, event, datasets / "dearer", folder]
    assert subprocess.run(command, cwd=folder if inside else tmp_path, check=False).returncode == 9
    assert warsheet.follow_id(folder, RIDERS, since="2026-05-01") == RIDERS
    after = snapshot(released(datasets, folder, "first", "dearer"))
    visible = {path: data for path, data in after.items() if not path.startswith(".")}
    assert visible == snapshot(released(datasets, tmp_path / "whole", "first", "dearer"))


def test_the_real_exports_in_turn(export_dataset, tmp_path):
    days = ["2025-01-01", "2025-11-14", "2026-06-13"]
    for day in days:
        run("release", export_dataset(f"wh40k-10e-{day}"), "-o", tmp_path)
    first, second, _ = names(tmp_path)

    def follow(id_, since):
        return warsheet.follow_id(tmp_path, f"wh40k-10e/{id_}", since=since)

    scouts = "space-marines/unit/space-wolves/wolf-scouts"
    for id_ in ("aeldari/unit/prince-yriel", "chaos-space-marines/unit/mutilators", scouts):
        assert follow(id_, first) == follow(id_, second) == f"wh40k-10e/{id_}-legendary"
        assert follow(id_, days[-1]) == f"wh40k-10e/{id_}"
    assert follow(f"{scouts}-1", second) == f"wh40k-10e/{scouts}"
    assert follow("astra-militarum/unit/infantry-squad", first) is None
    newest = warsheet.load(next(tmp_path.glob(f"{days[-1]}/*.zip")))
    last_set = {(row["current_id"], row["label"]): row["cost"] for row in prices(tmp_path)}
    for unit in newest.all(warsheet.Datasheet):
        for price in unit.points or ():
            assert last_set[unit.id, price_label(price.model_dump())] == str(price.cost), unit.id


def test_a_dataset_is_not_its_own_folder_of_releases(samples):
    assert "is the dataset itself" in run("release", samples, "-o", samples, expect=1).stderr
