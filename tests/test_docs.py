"""The manual: its examples run, its list of diagnostics is the program's, and its links lead somewhere.

A `text` block that directly follows a `python` block is what that must print. A guide's `sh` blocks run as one script.
"""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import ROOT, run
from warsheet.diagnostics import CAUSES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")
HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)
CAUSE_ROW = re.compile(r"^\| `([\w-]+)` \| (error|warning|info) \| (.+) \| (.+) \|$", re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def examples(language):
    found = [
        pytest.param(code, shown, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, (marked, code, shown) in enumerate(BLOCK.findall(read(page)), 1)
        if marked == language
    ]
    assert found, f"the manual has no {language} example"
    return found


def environment():
    """With `warsheet` on the path."""
    return os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def prose(page):
    return BLOCK.sub("", read(page))


def anchors(page):
    """As GitHub makes them from the headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in HEADING.findall(prose(page))}


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("docs") / "rules.db"
    run("export", ROOT / "output", "--format", "sqlite", "-o", path)
    with closing(sqlite3.connect(path)) as connection:
        yield connection


@pytest.mark.parametrize(("code", "shown"), examples("python"))
def test_a_python_example_prints_what_it_shows(code, shown):
    command = [sys.executable, "-X", "utf8", "-c", code]
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    if shown:
        assert done.stdout == shown


@pytest.mark.parametrize("guide", sorted(ROOT.glob("docs/guide-*.md")), ids=lambda page: page.stem)
def test_a_guide_can_be_followed(guide, tmp_path):
    script = "".join(code for language, code, _ in BLOCK.findall(read(guide)) if language == "sh")
    assert "warsheet " in script
    for folder in ("raw", "output"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("downloads"))
    command = ["bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("query", "shown"), examples("sql"))
def test_an_sql_example_gives_rows(database, query, shown):
    assert database.execute(query).fetchall()


def test_the_diagnostics_page_lists_every_cause_once():
    listed = CAUSE_ROW.findall(read(ROOT / "docs/diagnostics.md"))
    assert sorted(listed) == sorted((code, *cause) for code, cause in CAUSES.items())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_relative_links_resolve(page):
    def resolves(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in LINK.findall(prose(page)) if not resolves(*link)] == []
