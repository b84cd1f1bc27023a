"""The TypeScript types in types/, as the compiler sees them."""

import json
import os
import shutil
import subprocess

import pytest

from tests.support import ROOT, read_json

TYPES = ROOT / "types"
TSC = TYPES / "node_modules/typescript/bin/tsc"


@pytest.fixture
def compile_as(tmp_path):
    """A function from (schema, type, value) triples to the compiler's complaints."""
    node = shutil.which("node")
    if node is None or not TSC.exists():
        reason = "node or types/node_modules is absent; run `make types`"
        (pytest.fail if os.environ.get("WARSHEET_TEST_ALL") else pytest.skip)(reason)

    def compile_(*cases):
        for declarations in TYPES.glob("*.d.ts"):
            shutil.copy(declarations, tmp_path)
        # Written as literals, since an imported JSON file has `string` where the types have "ranged" | "melee".
        lines = (
            f'export const case{number}: import("./{schema}").{type_} = {json.dumps(value, indent=0)};\n'
            for number, (schema, type_, value) in enumerate(cases)
        )
        (tmp_path / "check.ts").write_text("".join(lines))
        command = [node, TSC, "--strict", "--noEmit", "check.ts"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        return f"exit {done.returncode}: {done.stdout}{done.stderr}" if done.returncode else ""

    return compile_


def test_each_schema_has_its_types():
    schemas = {path.name.removesuffix(".schema.json") for path in (ROOT / "schemas").glob("*.schema.json")}
    assert {path.name.removesuffix(".d.ts") for path in TYPES.glob("*.d.ts")} == schemas


def test_the_lock_file_ties_nobody_to_a_registry():
    packages = read_json(TYPES / "package-lock.json")["packages"]
    assert len(packages) > 1
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_every_file_of_the_samples_fits(compile_as, samples):
    assert not compile_as(
        ("manifest", "Manifest", read_json(samples / "manifest.json")),
        ("diagnostics", "Diagnostics", read_json(samples / "diagnostics.json")),
        *(("dataset", "DatasetFile", read_json(path)) for path in samples.glob("*-*/*.json")),
        *(("provenance", "ProvenanceFile", read_json(path)) for path in samples.glob("provenance/*/*.json")),
    )


@pytest.mark.parametrize(
    ("export", "files"),
    [
        ("wh40k-10e-2026-06-13", ("wh40k-10e/space-marines.json", "wh40k-10e/core.json")),
        ("aos-4e-2026-05-26", ("aos-4e/stormcast-eternals.json", "aos-4e/core.json")),
    ],
)
def test_real_files_fit(compile_as, export_dataset, export, files):
    assert not compile_as(*(("dataset", "DatasetFile", read_json(export_dataset(export) / file)) for file in files))


@pytest.mark.parametrize("file", ["wh40k-10e/lantern-wardens.json", "aos-4e/mirefolk.json"])
def test_a_wrong_value_is_rejected(compile_as, samples, file):
    content = read_json(samples / file)
    content["units"][0]["weapons"][0]["kind"] = "thrown"
    assert '"thrown"' in compile_as(("dataset", "DatasetFile", content))
