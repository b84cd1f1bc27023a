"""`build` and `validate`: what is written, and what stops it."""

import json
import os
import shutil

import jsonschema
import pytest

import warsheet
from tests.support import (
    RAW,
    ROOT,
    build,
    copy_of_raw,
    diagnostics,
    edit,
    parse,
    read_json,
    records,
    run,
    snapshot,
    write,
)
from warsheet.cli import cli, options
from warsheet.games import GAMES
from warsheet.model.schemas import generate

WARDENS = "wh40k-10e/lantern-wardens.json"


@pytest.fixture
def output(samples, tmp_path):
    return shutil.copytree(samples, tmp_path / "output")


def test_the_committed_output_is_current(samples):
    assert snapshot(ROOT / "output") == snapshot(samples), "run `make dataset`"


def test_the_committed_schemas_are_the_model():
    assert {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "schemas").iterdir()} == generate(), (
        "run `make schemas`"
    )


@pytest.mark.parametrize("name", generate())
def test_every_field_is_described(name):
    schema = read_json(ROOT / "schemas" / name)
    jsonschema.Draft202012Validator.check_schema(schema)
    fields = [
        field for part in (schema, *schema.get("$defs", {}).values()) for field in part.get("properties", {}).values()
    ]
    assert fields and all(field.get("description") for field in fields)


def test_a_stock_validator_accepts_the_output(samples):
    checks = [("dataset", read_json(path)) for path in samples.glob("*-*/*.json")]
    checks += [("provenance", read_json(path)) for path in samples.glob("provenance/*/*.json")]
    checks += [(name, read_json(samples / f"{name}.json")) for name in ("manifest", "diagnostics")]
    checks += [("document", document) for document in parse(RAW)]
    for name, instance in checks:
        assert jsonschema.Draft202012Validator(read_json(ROOT / "schemas" / f"{name}.schema.json")).is_valid(
            instance
        ), name


def test_workers_locale_and_cache_change_no_byte(samples, tmp_path):
    environment = os.environ | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONHASHSEED": "7",
        "TZ": "Asia/Tokyo",
    }
    run("build", RAW, "-o", tmp_path / "one", "--jobs", 1, "--no-cache", env=environment)
    assert snapshot(tmp_path / "one") == snapshot(build(tmp_path / "three", RAW, "--jobs", 3)) == snapshot(samples)


def test_a_damaged_cache_is_rebuilt(samples, tmp_path, monkeypatch):
    monkeypatch.setenv("WARSHEET_CACHE", str(tmp_path / "cache"))
    build(tmp_path / "first", RAW)
    entries = [path for path in (tmp_path / "cache").rglob("*") if path.is_file() and path.stat().st_size]
    assert len(entries) > 10
    for path in entries:
        path.write_bytes(path.read_bytes().replace(b"90", b"91") if path.suffix else path.read_bytes()[:-9])
    assert snapshot(build(tmp_path / "second", RAW)) == snapshot(samples)


def test_an_unchanged_build_merges_nothing_and_answers_the_same(tmp_path, monkeypatch):
    raw, output = write(copy_of_raw(tmp_path), {"empty.txt": ""}), tmp_path / "output"
    first = run("build", raw, "-o", output, expect=1)
    again = run("build", raw, "-o", output, expect=1)
    assert (again.stdout.replace(" (unchanged)", ""), again.stderr) == (first.stdout, first.stderr) != (again.stdout, again.stderr)  # fmt: skip
    merged = warsheet.build(raw, output, cache=False)
    monkeypatch.setattr("warsheet.builder.assembly.merge", None)
    assert warsheet.build(raw, output) == warsheet.build(raw, output, check=True) == merged
    with pytest.raises(warsheet.WarsheetError, match="--strict"):
        warsheet.build(raw, output, strict=True)


@pytest.mark.parametrize(
    "change",
    [
        lambda raw, output: edit(output / WARDENS, '"cost": 90', '"cost": 91'),
        lambda raw, output: (output / "diagnostics.json").unlink(),
        lambda raw, output: shutil.rmtree(output),
        lambda raw, output: (raw / "corrections.toml").unlink(),
        lambda raw, output: edit(raw / "sources.toml", "2026-04-01", "2026-04-02"),
        lambda raw, output: (raw / "pages").rename(raw / "saved"),
        lambda raw, output: write(raw, {"empty.txt": ""}),
        lambda raw, output: warsheet.build(raw, output, text=False),
    ],
)
def test_a_build_after_any_change_is_a_fresh_one(tmp_path, change):
    raw, output = copy_of_raw(tmp_path), tmp_path / "output"
    warsheet.build(raw, output)
    change(raw, output)
    assert warsheet.build(raw, output, check=True).changed and warsheet.build(raw, output).changed
    assert not warsheet.build(raw, output, check=True, cache=False).changed


def test_bad_files_are_named_and_the_others_converted(samples, tmp_path):
    raw = write(copy_of_raw(tmp_path), {"empty.txt": "", "recipe.txt": "Scones\nRub the butter into the flour.\n"})
    (raw / "photo.txt").write_bytes(bytes(range(256)) * 9)
    done = run("build", raw, tmp_path / "absent.txt", "-o", tmp_path / "output", expect=1)
    for message in (
        "empty.txt: is empty",
        "recipe.txt: is not a rules page",
        "photo.txt: is a binary",
        "absent.txt: cannot be read",
    ):
        assert message in done.stderr
    assert records(tmp_path / "output") == records(samples)
    assert sum(entry["severity"] == "error" for entry in diagnostics(tmp_path / "output")) == 4
    assert str(tmp_path) not in str(snapshot(tmp_path / "output"))


def test_the_summary(tmp_path):
    lines = run("build", RAW, "-o", tmp_path / "output").stdout.splitlines()
    assert [line.split()[0] for line in lines[:4]] == ["Read", "Written", "Repaired", "Missing"]


def test_check(output, tmp_path):
    raw, before = copy_of_raw(tmp_path), snapshot(output)
    run("build", raw, "-o", output, "--check")
    edit(raw / "export-wh40k-10e" / "Datasheets_models_cost.csv", "|55|", "|65|")
    done = run("build", raw, "-o", output, "--check", expect=1)
    assert "lantern-wardens.json differs" in done.stderr and "Lamplighter" in done.stdout
    assert snapshot(output) == before
    run("build", raw, "-o", tmp_path / "new" / "output", "--check", expect=1)
    assert not (tmp_path / "new").exists()


def test_strict_writes_nothing_after_a_warning(tmp_path):
    assert "--strict" in run("build", RAW, "-o", tmp_path / "output", "--strict", expect=1).stderr
    assert not (tmp_path / "output").exists()
    build(tmp_path / "output", RAW / "pages" / "Beacon-Crawler.html", "--strict")


def test_the_guard_stops_a_loss_of_records_until_told(output):
    before = snapshot(output)
    error = run("build", RAW / "pages", "-o", output, expect=1).stderr
    assert "units would go" in error and "moth-riders" in error and snapshot(output) == before
    assert "wh40k-10e/lantern-wardens/unit/moth-riders" not in records(build(output, RAW / "pages", "--allow-loss"))


def test_the_guard_stops_a_field_from_being_emptied(output, tmp_path):
    raw = copy_of_raw(tmp_path)
    (raw / "export-wh40k-10e" / "Datasheets_models.csv").unlink()
    assert "models would be emptied in 1 of 5 units" in run("build", raw, "-o", output, expect=1).stderr


@pytest.mark.parametrize("from_inside", [False, True])
def test_a_build_removes_only_its_own_files(output, from_inside):
    own = {"notes.txt": "mine", "wh40k-11e/my-list.json": "{}", ".git/HEAD": "ref"}
    write(output, own)
    (output / "empty").mkdir()
    run(
        "build",
        RAW / "export-aos-4e",
        "--allow-loss",
        "-o",
        "." if from_inside else output,
        cwd=output if from_inside else None,
    )
    assert all((output / name).read_text() == text for name, text in own.items()) and (output / "empty").is_dir()
    assert not (output / WARDENS).exists()
    run("validate", output)
    assert [path.name for path in output.parent.iterdir()] == ["output"]


def test_a_file_of_the_user_is_not_overwritten(tmp_path):
    folder = write(tmp_path / "site", {"manifest.json": '{"name": "my app"}'})
    assert "was not written by warsheet" in run("build", RAW, "-o", folder, expect=1).stderr
    assert list(snapshot(folder)) == ["manifest.json"]


def test_a_dataset_of_a_later_format_is_not_overwritten(tmp_path):
    output = build(tmp_path / "upgrade", RAW)
    edit(output / "manifest.json", '"format": 1', '"format": 2')
    before = snapshot(output)
    assert "has format 2" in run("build", RAW, "-o", output, expect=1).stderr and snapshot(output) == before


def test_no_text(output):
    build(output, RAW, "--no-text")
    run("validate", output)
    everything = b"".join(snapshot(output).values()).decode()
    for words in (
        "snipers",
        "sea wall",
        "can be replaced",
        "picks its targets",
        "marsh swallows",
        "range of its rifles",
        "Against ranged",
    ):
        assert words not in everything
    guard = records(output)["wh40k-10e/lantern-wardens/unit/lantern-guard"]
    assert guard["points"][0]["cost"] == 90 and guard["options"][0]["limit"]["per_models"] == 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"cost": 90', '"cost": 95', "was changed after the build"),
        ('"cost": 90', '"cost": "ninety"', "points[0].cost"),
        ('"cost": 90', '"cost": true', "points[0].cost"),
        ('"cost": 90', '"cost": 90, "mood": 1', "mood"),
        ('"cost": 90', '"cost": ', "is not JSON"),
        (
            '"id": "wh40k-10e/lantern-wardens/detachment/night-watch"',
            '"id": "wh40k-10e/lantern-wardens/detachment/z"',
            "refers to",
        ),
        ("unit/moth-riders", "unit/lantern-guard", "not unique"),
    ],
)
def test_validate_names_the_fault(output, old, new, cause):
    edit(output / WARDENS, old, new)
    error = run("validate", output, expect=1).stderr
    assert WARDENS in error and cause in error


def test_clean_prints_markdown_without_repeats_or_clutter():
    text = run("clean", RAW / "dumps" / "lantern-guard.txt").stdout
    assert text.startswith("# Lantern Wardens – Lantern Guard\n")
    assert '| Glim rifle [rapid fire 1] | 24" | 2 | 3+ | 4 | 0 | 1 |' in text and text.count("Glim rifle") == 1
    assert text.count("Pick that die up") == 1 and "\n### TRIM THE WICK\n" in text and "Army List" not in text


def test_parse_gives_an_object_for_a_bad_file_too(tmp_path):
    done = run(
        "parse", "--jsonl", write(tmp_path, {"a.txt": ""}) / "a.txt", RAW / "dumps" / "Moth-Riders.txt", expect=1
    )
    assert [len(json.loads(line)["units"]) for line in done.stdout.splitlines()] == [0, 1]


def test_usage():
    assert run("--version").stdout.startswith("warsheet, version ")
    assert all("Examples:" in command.help for command in (cli, *cli.commands.values()))
    assert list(options.GAME.choices) == list(GAMES)
    run("build", "--game", "chess", expect=2)
