"""The public Python API."""

import pickle
import shutil

import pytest

import warsheet
from tests.support import edit, records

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


def test_records_come_in_the_order_of_their_ids_however_they_were_first_asked_for(samples):
    data = warsheet.load(samples)
    assert GUARD in data and "wh40k-10e/nobody/unit/guard" not in data and None not in data
    guard = data[GUARD]
    ids = sorted(id_ for id_ in records(samples) if "/fragment/" not in id_)
    assert [record.id for record in data] == ids and len(data) == len(ids) and data[GUARD] is guard
    assert list(warsheet.Dataset(reversed(list(data)))) == list(data)


def test_a_dataset_can_be_sent_to_another_process(samples):
    assert pickle.loads(pickle.dumps(warsheet.load(samples)))[GUARD].name == "Lantern Guard"
