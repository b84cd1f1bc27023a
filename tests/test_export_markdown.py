"""`warsheet export --format markdown`."""

import pytest

import warsheet
from tests.support import read_json, records, run


@pytest.fixture(scope="module")
def folder(samples, tmp_path_factory):
    path = tmp_path_factory.mktemp("markdown")
    run("export", samples, "--format", "markdown", "-o", path)
    return path


def test_every_record_is_in_a_document(samples, folder):
    known, shown = records(samples), set()
    for document in read_json(folder / "index.json")["resources"]:
        text = (folder / document["path"]).read_text(encoding="utf-8").replace("\\", "")
        assert [id_ for id_ in document["records"] if (known[id_]["name"] or "") not in text] == []
        shown.update(document["records"])
    assert shown == known.keys()


@pytest.mark.parametrize("path", ["unit/moth-riders", "detachment/night-watch"])
def test_a_document_is_the_card_that_the_api_gives(samples, folder, path):
    id_ = f"wh40k-10e/lantern-wardens/{path}"
    assert (folder / f"{id_}.md").read_text(encoding="utf-8").startswith(warsheet.load(samples).card(id_))


def test_records_of_no_detachment_are_gathered_by_kind(folder):
    assert "\n## Deadly Demise\n" in (folder / "wh40k-10e/core/rules.md").read_text(encoding="utf-8")
