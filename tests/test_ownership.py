"""The one rule for which files in a folder are warsheet's."""

import pytest

from tests.support import write
from warsheet.diagnostics import WarsheetError
from warsheet.system.ownership import digest, plan

OLD, NEW = digest(b"old\n"), digest(b"new\n")


def test_only_listed_files_are_replaced_or_removed(tmp_path):
    files = {"same": "new\n", "changed": "old\n", "stale": "old\n", "edited": "mine", "unlisted": "old\n"}
    folder = write(tmp_path / "site", files)
    write(tmp_path, {"outside": "old\n"})
    index = dict.fromkeys(["changed", "stale", "edited", "vanished", "../outside", str(tmp_path / "outside")], OLD)
    assert plan(folder, dict.fromkeys(["same", "changed", "a/added"], NEW), index) == (
        ["a/added"],
        ["changed"],
        ["stale"],
    )


@pytest.mark.parametrize(("name", "index"), [("page", {}), ("page", {"page": OLD}), ("page/part", {})])
def test_a_file_of_the_user_in_the_way(tmp_path, name, index):
    with pytest.raises(WarsheetError, match="page: was not written by warsheet"):
        plan(write(tmp_path, {"page": "mine"}), {name: NEW}, index)


def test_a_link_is_followed_only_if_our_files_are_behind_it_already(tmp_path):
    folder = write(tmp_path / "site", {"index": "mine"})
    (folder / "part").symlink_to(write(tmp_path / "elsewhere", {"page": "old\n"}))
    assert plan(folder, {"part/page": NEW}, {"part/page": OLD}).changed == ["part/page"]
    with pytest.raises(WarsheetError, match="part: was not written by warsheet"):
        plan(folder, {"part/other": NEW}, {})
