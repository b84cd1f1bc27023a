"""The public Python API."""

import shutil

import pytest

import warsheet
from tests.support import ROOT, edit, records, run

GUARD = "wh40k-10e/lantern-wardens/unit/lantern-guard"


@pytest.fixture(scope="module")
def dataset(samples):
    return warsheet.load(samples)


def test_look_up_by_id_or_name(dataset):
    guard = dataset.get("lantern guard", warsheet.Datasheet)
    assert guard is dataset[GUARD] and (guard.game, guard.faction) == ("wh40k-10e", "lantern-wardens")
    assert len(dataset.find("Second Chance")) == 2
    assert len(dataset.all(warsheet.Warscroll, faction="mirefolk")) == 4
    with pytest.raises(warsheet.NotFoundError, match="Lantern Guard"):
        dataset.get("Lantren Gaurd")
    with pytest.raises(LookupError, match="spearhead/reed-stalkers"):
        dataset.get("Reed Stalkers")


def test_following_links(dataset):
    assert dataset[dataset.get(GUARD, warsheet.Datasheet).led_by[0].id].name == "Lamplighter"
    assert "Unsleeping Vigil" in [record.name for record in dataset.members(dataset.get("Night Watch"))]


@pytest.mark.parametrize(
    ("unit", "detachment", "when", "names"),
    [
        ("Lantern Guard", "Night Watch", {"turn": "your", "phase": "shooting"}, {"SECOND CHANCE", "TRIM THE WICK"}),
        (
            "Lantern Guard",
            "Night Watch",
            {"turn": "opponent", "phase": "shooting"},
            {"SECOND CHANCE", "DOUSE THE LIGHTS"},
        ),
        ("Lantern Guard", "Night Watch", {"turn": "opponent", "phase": "fight"}, {"SECOND CHANCE", "TRIM THE WICK"}),
        ("Beacon Crawler", "Night Watch", {}, {"SECOND CHANCE", "FULL BEAM"}),
        ("Lantern Guard", None, {}, {"SECOND CHANCE"}),
    ],
)
def test_which_stratagems_a_unit_can_use(dataset, unit, detachment, when, names):
    found = dataset.stratagems_for(unit, detachment, **when)
    assert {stratagem.name for stratagem in found} == names and len(found) == len(names)


def test_a_folder_that_cannot_be_loaded(samples, tmp_path):
    with pytest.raises(warsheet.WarsheetError, match="is not a dataset"):
        warsheet.load(tmp_path)
    later = shutil.copytree(samples, tmp_path / "later")
    edit(later / "manifest.json", '"format": 1', '"format": 2')
    with pytest.raises(warsheet.WarsheetError, match="upgrade"):
        warsheet.load(later)


def test_every_exported_name_exists():
    assert all(getattr(warsheet, name) for name in warsheet.__all__)


@pytest.mark.parametrize("stored", sorted((ROOT / "tests" / "released").iterdir()), ids=lambda path: path.name)
def test_a_dataset_of_a_released_format_opens_whole(stored):
    """These are never rebuilt: they stand for what users have stored."""
    loaded = {record.id: record.model_dump() for record in warsheet.load(stored)}
    for id_, record in records(stored).items():
        assert "/fragment/" in id_ or record.items() <= loaded[id_].items()


def test_fields_of_a_later_release_are_ignored_by_all_but_validate(samples, tmp_path):
    later = shutil.copytree(samples, tmp_path / "later")
    edit(later / "manifest.json", '"text": true', '"text": true, "mood": 1')
    edit(later / "wh40k-10e" / "lantern-wardens.json", '"cost": 90', '"cost": 90, "mood": 1')
    edit(later / "wh40k-10e" / "lantern-wardens.json", '"lossy": false', '"lossy": false, "mood": 1')
    assert list(warsheet.load(later)) == list(warsheet.load(samples))
    assert run("diff", later, samples).stdout == "No differences.\n"
    assert "mood" in run("validate", later, expect=1).stderr
