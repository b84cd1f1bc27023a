"""What `warsheet export` does to the disk, in every format."""

import json
import os
import shutil

import pytest

from tests.support import RAW, build, read_json, run, snapshot


def export(dataset, form, path, **options):
    return run("export", dataset, "--format", form, "-o", path, **options)


@pytest.mark.parametrize("form", ["sqlite", "csv", "parquet", "jsonl", "markdown", "40kdc"])
def test_a_second_export_gives_the_same_bytes_and_keeps_the_credit(samples, tmp_path, form):
    results = []
    for seed in "12":
        export(samples, form, tmp_path / "new/export", env=os.environ | {"PYTHONHASHSEED": seed})
        results.append(snapshot(tmp_path))
    assert results[0] == results[1]
    assert any(b"Powered by Wahapedia" in data for data in results[0].values())


@pytest.mark.parametrize(
    ("form", "name"), [("csv", "units.csv"), ("csv", "datapackage.json"), ("40kdc", "report.json")]
)
def test_another_programs_file_is_not_replaced(samples, tmp_path, form, name):
    (tmp_path / name).write_text('{"resources": []}')
    assert name in export(samples, form, tmp_path, expect=1).stderr
    assert snapshot(tmp_path) == {name: b'{"resources": []}'}


def test_only_an_exports_own_stale_files_are_removed(samples, tmp_path):
    folder = tmp_path / "kdc"
    export(samples, "40kdc", folder)
    for path in (folder / "notes.txt", tmp_path / "outside.json"):
        path.write_text("mine")
    report = read_json(folder / "report.json")
    report["resources"].append({"path": "../outside.json"})
    (folder / "report.json").write_text(json.dumps(report))
    export(build(tmp_path / "smaller", RAW / "export-wh40k-10e"), "40kdc", folder)
    assert {name.split("/")[0] for name in snapshot(folder)} == {"wh40k-10e", "report.json", "notes.txt"}
    assert (tmp_path / "outside.json").exists()


@pytest.mark.parametrize(
    ("form", "path", "cause"),
    [
        ("jsonl", "output/manifest.json", "the dataset itself"),
        ("jsonl", "output", "is a folder"),
        ("csv", "output/manifest.json", "is a file"),
        ("sqlite", "output/manifest.json/rules.db", "cannot be written"),
        ("sqlite", "open.db", "in use"),
    ],
)
def test_a_bad_path_is_one_line_and_changes_nothing(samples, tmp_path, form, path, cause):
    shutil.copytree(samples, tmp_path / "output")
    (tmp_path / "open.db-wal").write_text("pending")
    before = snapshot(tmp_path)
    (line,) = export("output", form, path, cwd=tmp_path, expect=1).stderr.splitlines()
    assert path in line and cause in line
    assert snapshot(tmp_path) == before


def test_only_jsonl_goes_to_standard_output(samples, tmp_path):
    export(samples, "jsonl", tmp_path / "rules.jsonl")
    assert export(samples, "jsonl", "-").stdout == (tmp_path / "rules.jsonl").read_text(encoding="utf-8")
    assert "only jsonl" in export(samples, "csv", "-", cwd=tmp_path, expect=2).stderr
