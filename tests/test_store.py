"""A stored dataset opens whole: from another release, from a checkout with CRLF, or while a build replaces it."""

import json
import shutil
import stat
import sys
from pathlib import Path

import pytest

import warsheet
from tests.support import RAW, ROOT, build, copy_of_raw, edit, read_json, records, run, snapshot, write
from warsheet.builder.opening import open_dataset
from warsheet.builder.run import Request, run_build
from warsheet.dataset.comparison import gist
from warsheet.dataset.store import Store
from warsheet.show.explain import explain_record

WARDENS = "wh40k-10e/lantern-wardens.json"
GUARD = "wh40k-10e/lantern-wardens/unit/lantern-guard"
FAULTY_LIST = ROOT / "examples" / "night-watch-faulty.txt"
EXPORTS = ("sqlite", "csv", "jsonl", "40kdc")

released = pytest.mark.parametrize(
    "stored", sorted((ROOT / "tests" / "released").iterdir()), ids=lambda path: path.name
)


@pytest.fixture
def output(samples, tmp_path):
    return shutil.copytree(samples, tmp_path / "output")


@pytest.fixture
def dearer(tmp_path):
    """The samples with a price changed in each of two games' files."""
    raw = copy_of_raw(tmp_path)
    edit(raw / "export-wh40k-10e" / "Datasheets_models_cost.csv", "|55|", "|65|")
    edit(raw / "export-aos-4e" / "Warscrolls.csv", "|Corpse Candle|", "|Fen Candle|")
    return raw


def holds(whole, part):
    """Whether all of `part` is in `whole`, which may have more fields at any depth."""
    if isinstance(part, dict):
        return all(holds(whole[name], value) for name, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def read_by_all(dataset, folder):
    """What each command that reads a dataset makes of it."""
    run("report", dataset, "-o", folder / "site")
    for form in EXPORTS:
        run("export", dataset, "--format", form, "-o", folder / form)
    said = [run(command, "Moth Riders", "-d", dataset).stdout for command in ("show", "explain")]
    return snapshot(folder), said


@released
def test_a_released_dataset_has_all_it_had_and_every_field_added_since(stored):
    """These are never rebuilt: they stand for what users have stored."""
    loaded, store = warsheet.load(stored), Store(stored)
    plain, derived = store.records(), open_dataset(stored).records()
    for id_, record in records(stored).items():
        assert holds(plain[id_], record) and gist(plain[id_]) == gist(derived[id_])
        assert "/fragment/" in id_ or loaded[id_].model_dump() == derived[id_]
        assert id_ in explain_record(store, id_, None)


@released
def test_a_released_dataset_answers_as_a_new_one_does(stored, samples):
    """The first release did not know that only a CHARACTER bears an enhancement."""
    old, new = (warsheet.load(folder).get("Everburning Wick", game="wh40k-10e") for folder in (stored, samples))
    assert old.bearer_keywords == new.bearer_keywords
    assert "cannot bear" in run("roster", FAULTY_LIST, "-d", stored, expect=1).stdout


def test_an_earlier_dataset_without_text_opens_but_must_be_rebuilt_for_verdicts(tmp_path):
    output = build(tmp_path / "output", RAW, "--no-text")
    edit(output / "manifest.json", f'"built_by": "{warsheet.__version__}"', '"built_by": "0.1.0"')
    data = warsheet.load(output)
    assert data[GUARD].points[0].cost == 90
    assert "build it again" in run("roster", FAULTY_LIST, "-d", output, expect=1).stderr
    with pytest.raises(warsheet.WarsheetError, match="build it again"):
        data.stratagems_for(GUARD)


@released
def test_a_released_dataset_opens_in_every_command(stored, tmp_path):
    run("validate", stored, "-j", 1)
    files, said = read_by_all(stored, tmp_path)
    assert all(any(name.startswith(form) and b"Moth Riders" in files[name] for name in files) for form in EXPORTS)
    assert all("Moth Riders" in text for text in said)


@released
def test_a_released_dataset_is_guarded_and_replaced(stored, samples, tmp_path):
    output = shutil.copytree(stored, tmp_path / "output")
    assert "units would go" in run("build", RAW / "pages", "-o", output, expect=1).stderr
    assert snapshot(build(output, RAW)) == snapshot(samples)


def test_diff_does_not_list_the_fields_that_the_first_release_lacked(samples, output):
    schemas = read_json(ROOT / "schemas" / "dataset.schema.json")["$defs"]
    added = [name for name, field in schemas["Warscroll"]["properties"].items() if "x-since" in field]
    content = read_json(output / "aos-4e/mirefolk.json")
    assert any(unit[name] for unit in content["units"] for name in added)
    content["units"] = [{name: unit[name] for name in unit if name not in added} for unit in content["units"]]
    (output / "aos-4e/mirefolk.json").write_text(json.dumps(content))
    assert run("diff", output, samples).stdout == run("diff", samples, output).stdout == "No differences.\n"
    uncompared = json.loads(run("diff", output, samples, "--format", "json").stdout)["uncompared"]
    assert uncompared == sorted(f"Warscroll.{name}" for name in added)


def test_fields_of_a_later_release_are_ignored_by_all_but_validate(samples, output, tmp_path):
    edit(output / "manifest.json", '"text": true', '"text": true, "mood": 1')
    edit(output / "diagnostics.json", '"code":', '"mood": 1, "code":')
    edit(output / WARDENS, '"cost": 90', '"cost": 90, "mood": 1')
    edit(output / WARDENS, '"unlisted": false', '"unlisted": false, "mood": 1')
    edit(output / "provenance" / WARDENS, '"fields": [', '"mood": 1, "fields": ["mood",')
    assert list(warsheet.load(output)) == list(warsheet.load(samples))
    assert run("diff", output, samples).stdout == "No differences.\n"
    assert read_by_all(output, tmp_path / "later") == read_by_all(samples, tmp_path / "ours")
    assert "mood" in run("validate", output, expect=1).stderr


def test_a_checkout_with_crlf_line_ends(samples, output, tmp_path):
    site = tmp_path / "site"
    run("report", samples, "-o", site)
    before = snapshot(site)
    for path in (path for folder in (output, site) for path in folder.rglob("*") if path.is_file()):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    run("validate", output, "-j", 1)
    run("report", output, "-o", site)
    assert snapshot(site) == before and list(warsheet.load(output)) == list(warsheet.load(samples))
    build(output, RAW, "--check")
    assert snapshot(build(output, RAW)) == snapshot(samples)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.unlink(), "manifest.json: is missing"),
        (lambda path: edit(path, '  "text"', '<<<<<<< HEAD\n  "text"'), "markers of a merge conflict"),
        (lambda path: path.write_text(""), "manifest.json: is not JSON"),
        (lambda path: path.write_text("{}"), "manifest.json: is not a manifest"),
    ],
)
def test_a_damaged_manifest_stops_a_build_until_told(output, tmp_path, damage, cause):
    own = {"wh40k-11e/my-copy.json": (output / WARDENS).read_text(encoding="utf-8")}
    damage(write(output, own) / "manifest.json")
    before, smaller = snapshot(output), RAW / "export-aos-4e"
    error = run("build", smaller, "-o", output, expect=1).stderr
    assert cause in error and "--allow-loss" in error and snapshot(output) == before
    fresh = write(build(tmp_path / "fresh", smaller), own)
    assert snapshot(build(output, smaller, "--allow-loss")) == snapshot(fresh)


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX modes")
@pytest.mark.parametrize("last", [0o710, 0o555], ids=["exchange", "read-only"])
def test_a_rebuild_keeps_the_modes_of_folders(output, dearer, last):
    write(output, {"private/deep/notes.txt": "mine", "last/inner/notes.txt": "mine"})
    (output / "empty").mkdir()
    modes = {".": 0o750, "private": 0o700, "private/deep": 0o751, "empty": 0o700, "aos-4e": 0o770, "last": last}
    for name, mode in modes.items():
        (output / name).chmod(mode)
    build(output, dearer)
    assert {name: stat.S_IMODE((output / name).stat().st_mode) for name in modes} == modes


@pytest.mark.parametrize("inside", [False, True], ids=["exchange", "journal"])
def test_a_build_while_a_reader_opens_the_dataset(output, dearer, monkeypatch, inside):
    read_bytes = Path.read_bytes

    def rebuild_half_way(path):
        if path == output / WARDENS:
            monkeypatch.setattr(Path, "read_bytes", read_bytes)
            assert not run_build(Request((str(dearer),), output)).failed
        return read_bytes(path)

    monkeypatch.chdir(output if inside else output.parent)
    monkeypatch.setattr(Path, "read_bytes", rebuild_half_way)
    data = warsheet.load(output)
    assert data.get("Lamplighter", warsheet.Datasheet).points[0].cost == 65 and data.find("Fen Candle")


def test_a_build_after_a_reader_opened_the_dataset(samples, output, dearer):
    data, store = warsheet.load(output), Store(output)
    build(output, dearer)
    assert list(data) == list(warsheet.load(samples))
    assert all(store.read_bytes(path) == (samples / path).read_bytes() for path in store.entries)


@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: path.write_text(""), lambda path: edit(path, '"cost": 90', '"cost": "much"')]
)
def test_load_raises_for_a_file_that_no_look_up_has_needed_yet(output, damage):
    damage(output / WARDENS)
    with pytest.raises(warsheet.WarsheetError, match="lantern-wardens"):
        warsheet.load(output)


def test_a_file_edited_by_hand_is_read(output):
    edit(output / WARDENS, '"cost": 90', '"cost": 95')
    edit(output / WARDENS, '{\n  "format"', '\ufeff{\n  "format"')
    assert warsheet.load(output)[GUARD].points[0].cost == 95


def test_show_reads_only_the_files_that_it_needs_and_finds_a_name_edited_by_hand(output):
    (output / "aos-4e/mirefolk.json").write_text("damaged")
    assert "Lantern Guard" in run("show", GUARD, output).stdout
    assert "mirefolk.json" in run("show", "Reed Stalkers", output, expect=1).stderr
    shutil.copy(ROOT / "output/aos-4e/mirefolk.json", output / "aos-4e")
    edit(output / WARDENS, '"name": "Lantern Guard"', '"name": "Candle Guard"')
    assert GUARD in run("explain", "Candle Guard", "-d", output).stdout
