"""The GitHub Actions workflow in docs/: linted whole, and its steps that need no network run."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.support import RAW, ROOT, read_json

WORKFLOW = ROOT / "docs/update-dataset.yml"
GITHUB_BODY_LIMIT = 65_536


def tool(name):
    found = shutil.which(name) or shutil.which(name, path=ROOT / ".tools/bin")
    if found is None:
        (pytest.fail if os.environ.get("WARSHEET_TEST_ALL") else pytest.skip)(f"{name} is not on PATH or in .tools/bin")
    return found


def run_step(step, folder, temp, before=""):
    """Run a step's script as a runner does, after the shell commands `before`."""
    script = re.search(rf"id: {step}\n.*?run: \|\n((?: {{10}}[^\n]*\n)+)", WORKFLOW.read_text(), re.DOTALL)[1]
    temp.mkdir(exist_ok=True)
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "DATASET": "output",
        "RELEASES": "releases",
        "RUNNER_TEMP": str(temp),
        "GITHUB_OUTPUT": str(temp / "outputs"),
    }
    command = [tool("bash"), "-eo", "pipefail", "-c", f"{before}\n{textwrap.dedent(script)}"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False).returncode


def pull_request(temp):
    """Its body, or None if none would be opened."""
    return (temp / "body.md").read_text(encoding="utf-8") if (temp / "outputs").exists() else None


def test_it_passes_actionlint():
    done = subprocess.run([tool("actionlint"), WORKFLOW], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_first_build_and_a_change_open_a_pull_request_with_a_release_and_nothing_else_does(tmp_path):
    def week(name):
        assert [run_step(step, tmp_path, tmp_path / name) for step in ("build", "describe")] == [0, 0]
        body = pull_request(tmp_path / name)
        assert body is None or run_step("release", tmp_path, tmp_path / name) == 0
        return body

    export = shutil.copytree(RAW / "export-wh40k-10e", tmp_path / "raw/export")
    assert "first build" in week("first")
    assert week("second") is None
    prices = export / "Datasheets_models_cost.csv"
    prices.write_bytes(re.sub(rb"\|\d+\|(?=\r?\n)", b"|987|", prices.read_bytes(), count=1))
    assert "987" in week("third")
    _, second = read_json(tmp_path / "releases/index.json")["releases"]
    assert "987" in (tmp_path / "releases" / second["changelog"]).read_text(encoding="utf-8")


def test_a_long_diff_is_cut_between_lines_to_fit(tmp_path):
    (tmp_path / "old").mkdir()
    long_diff = 'warsheet() { for n in {1..9000}; do echo "| T’au $n → |"; done; return 1; }'
    assert run_step("describe", tmp_path, tmp_path, before=long_diff) == 0
    body = pull_request(tmp_path)
    assert GITHUB_BODY_LIMIT / 2 < len(body) < GITHUB_BODY_LIMIT
    assert "→ |\n\n\nCut short" in body


def test_a_failing_diff_is_not_taken_for_a_change(tmp_path):
    (tmp_path / "old").mkdir()
    assert run_step("describe", tmp_path, tmp_path) == 1
    assert pull_request(tmp_path) is None
