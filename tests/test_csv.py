"""Wahapedia's CSV export as input."""

import csv
import re
import shutil

import pytest
from benchmarks.sentences import rows

from tests.support import RAW, codes, diagnostics, edit, facts, named, parse, records, run

EXPORTS = ["wh40k-10e-2025-01-01", "wh40k-10e-2025-11-14", "wh40k-10e-2026-06-13", "wh40k-11e-2026-08-partial",
           "aos-4e-2026-05-26"]  # fmt: skip
LEFTOVER = re.compile(r"</?[a-z]{1,6}[ >]|&(?:nbsp|amp|quot|lt);|[%$]\d{9}|\$FAQ")


@pytest.fixture
def export(tmp_path):
    return shutil.copytree(RAW / "export-wh40k-10e", tmp_path / "export")


@pytest.mark.parametrize("name", EXPORTS)
def test_a_real_export_builds_clean_records(export_dataset, name):
    output = export_dataset(name)
    run("validate", output)
    found = records(output)
    assert len(found) > 1500
    assert [id_ for id_, record in found.items() if LEFTOVER.search(str(record))] == []
    assert all(
        price["cost"] or name.startswith("aos") for record in found.values() for price in record.get("points") or ()
    )


@pytest.mark.parametrize(("table", "kind", "count"), [("Datasheets", "unit", 1712), ("Stratagems", "stratagem", 1481)])
def test_every_row_is_a_record_or_reported(corpus, export_dataset, table, kind, count):
    output = export_dataset(EXPORTS[2])
    kept = {record["wahapedia_id"] for id_, record in records(output).items() if f"/{kind}/" in id_}
    reported = {
        d["line"]
        for d in diagnostics(output)
        if d["source"].endswith(f"/{table}.csv") and d["code"] in ("skipped", "conflict")
    }
    assert len(rows(corpus / "exports" / EXPORTS[2], table)) == count == len(kept) + len(reported)


def test_namesakes_stay_apart(export_dataset):
    wh40k, aos = (records(export_dataset(name)) for name in (EXPORTS[2], EXPORTS[4]))
    for id_ in ("space-marines/unit/impulsor", "space-marines/unit/black-templars/impulsor", "chaos-daemons/unit/karanak",
                "chaos-daemons/unit/karanak-1"):  # fmt: skip
        assert f"wh40k-10e/{id_}" in wh40k
    incursions = [record for record in wh40k.values() if record["name"] == "Daemonic Incursion"]
    stratagems = [r for id_, r in wh40k.items() if "/stratagem/" in id_]
    assert {d["mode"]: sum(s["detachment"] == d["id"] for s in stratagems) for d in incursions} == {
        None: 6,
        "boarding-actions": 4,
    }
    assert aos["aos-4e/skaven/unit/clanrats"]["points"] and aos["aos-4e/skaven/unit/spearhead/clanrats"]["mode"]
    regiments = [record for id_, record in aos.items() if "/regiment/" in id_]
    assert len(regiments) == 69 and len(named(regiments, "Hargax’s Pit-Beasts")["factions"]) > 1


def test_eleventh_edition_prices(corpus, tmp_path):
    folder = shutil.copytree(corpus / "exports" / EXPORTS[3], tmp_path / "export")
    for path in (corpus / "wh40k-11e" / "export-rows").iterdir():
        shutil.copy(path, folder)
    (document,) = parse(folder)
    prices = {unit["wahapedia_id"][-4:]: unit["points"] for unit in document["units"]}
    assert [(price["cost"], price["copies"]) for price in prices["0060"]] == [(60, None)]
    assert [price["wargear"] for price in prices["0024"][-2:]] == ["Killsaw", "Twin killsaw"]
    assert [(p["cost"], p["condition"]) for p in prices["3819"] if p["copies"] and p["copies"]["first"] == 4] == [
        (100, "AGENTS OF THE IMPERIUM Detachment"),
        (115, "Assigned Agent"),
    ]
    assert (prices["2532"][1]["models"], prices["2532"][1]["models_maximum"]) == (6, 10)


def test_the_traps_of_the_sample(export):
    (document,) = parse(export)
    guard, riders, lamplighter = (named(document["units"], n) for n in ("Lantern Guard", "Moth Riders", "Lamplighter"))
    assert (guard["weapons"], guard["flavour"]) == (None, "They walk the sea wall from dusk until dawn.")
    assert named(riders["abilities"], "Drawn to the Light")["text"].endswith("while it does so.")
    assert (lamplighter["options"], len(lamplighter["weapons"][0]["profiles"])) == ([], 1)
    assert document["enhancements"][0]["text"].startswith("LANTERN WARDENS model only.")
    assert {"bad-row", "skipped"} <= set(codes(document)) and len(document["units"]) == 3


def test_a_cell_that_the_export_cut_shows_its_hole(export):
    old = "Friendly <span"
    row = next(line for line in (export / "Datasheets_abilities.csv").read_text().split("\n") if old in line)
    edit(export / "Datasheets_abilities.csv", row.split("|")[5], ("Light the lamp again. " * 60)[:1024])
    (document,) = parse(export)
    assert named(document["units"], "Lamplighter")["abilities"][-1]["text"].endswith("Light the […]")
    assert "hole" in codes(document)


def test_a_missing_table_costs_only_its_own_facts(export):
    (before,) = parse(export)
    (export / "Datasheets_models_cost.csv").unlink()
    (after,) = parse(export)
    assert after["units"] == [unit | {"points": None} for unit in before["units"]]
    assert "missing-table" in codes(after)


def test_columns_go_by_name_and_unknown_ones_are_reported(export):
    (before,) = parse(export)
    path = export / "Datasheets_models.csv"
    lines = [line.split("|")[:-1] for line in path.read_text(encoding="utf-8-sig").splitlines()]
    path.write_text("".join("|".join([*reversed(cells), "mood", "\n"]) for cells in lines))
    (export / "Weather.csv").write_text("id|name|\n")
    (after,) = parse(export)
    assert facts(after) == facts(before) and codes(after).count("unknown-table") == 2


def test_a_short_row_costs_only_itself(export):
    edit(export / "Datasheets_models_cost.csv", "000000101|1|5 models|90|", "000000101|5 models|90|")
    (document,) = parse(export)
    assert [len(unit["points"]) for unit in document["units"]] == [1, 1, 2]
    assert any(d["code"] == "bad-row" and d["line"] == 2 for d in document["diagnostics"])


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
def test_a_resaved_copy_reads_the_same(export, delimiter):
    (before,) = parse(export)
    for path in export.iterdir():
        table = rows(export, path.stem)
        with path.open("w", encoding="utf-16", newline="") as file:
            writer = csv.DictWriter(file, table[0], delimiter=delimiter)
            writer.writeheader()
            writer.writerows(table)
    assert facts(parse(export)[0]) == facts(before)


def test_a_copy_whose_cells_a_spreadsheet_converted_is_refused(export):
    edit(export / "Datasheets.csv", "\n000000", "\n")
    assert "Datasheets.csv was changed by a spreadsheet" in run("parse", export, expect=1).stderr


def test_a_line_that_tells_excel_the_separator_costs_nothing(export):
    (before,) = parse(export)
    for path in export.iterdir():
        path.write_text("sep=|\n" + path.read_text(encoding="utf-8-sig"), encoding="utf-8")
    assert facts(parse(export)[0]) == facts(before)


def test_a_weapon_without_its_name_leaves_the_weapons_unknown(export):
    edit(export / "Datasheets_wargear.csv", "|Dusk lance|", "||")
    (document,) = parse(export)
    assert named(document["units"], "Moth Riders")["weapons"] is None
    assert named(document["units"], "Lamplighter")["weapons"]
    assert any("a weapon has no name" in entry["message"] for entry in document["diagnostics"])


def test_a_zipped_export_reads_the_same(export, tmp_path):
    assert facts(parse(shutil.make_archive(tmp_path / "zipped", "zip", export))[0]) == facts(parse(export)[0])


def test_a_core_ability_loses_its_box(export):
    text = "This unit can wait off the table and land later, well clear of the foe."
    head = '<div class="abName">DEEP STRIKE<span>24.09</span></div><p class="ShowFluff">They arrive from above.</p>'
    edit(export / "Abilities.csv", text, f'<div class="abWrap">{head}{text}</div>Mind the roof.')
    rule = named(parse(export)[0]["rules"], "Deep Strike")
    assert (rule["number"], rule["text"]) == ("24.09", f"{text}\n\nMind the roof.")


def test_path_to_glory_rows_are_reported_and_are_no_enhancements(export_dataset):
    output = export_dataset(EXPORTS[4])
    assert "PATH TO GLORY" not in {record.get("category") for record in records(output).values()}
    assert sum("Path to Glory" in entry["message"] for entry in diagnostics(output, "skipped")) == 5


def test_the_11th_edition_export_holds_left_over_core_stratagems(corpus):
    (document,) = parse(corpus / "wh40k-11e" / "export-rows")
    bravery = named([entry for entry in document["stratagems"] if not entry["mode"]], "INSANE BRAVERY")
    assert bravery["wahapedia_id"] == "000010810004"
    assert [entry["code"] for entry in document["diagnostics"] if "INSANE BRAVERY" in entry["message"]] == ["skipped"]


def test_an_export_survives_its_folder(export):
    (before,) = parse(export)
    costs = export / "Datasheets_models_cost.csv"
    for copy in ("Datasheets_models_cost.bak.csv", "Datasheets_models_cost.csv.bak", "Datasheets_models_cost (1).csv"):
        edit(shutil.copy(costs, export / copy), "|90|", "|11|")
    (export / "Datasheets.csv").rename(export / "Datasheets (2).csv")
    (export / "Datasheets (1).csv").write_text("id|name|faction_id|\n")
    (export / "notes.csv").touch()
    (export / "~$Datasheets.csv").write_bytes(bytes(165))
    (after,) = parse(export)
    assert facts(after) == facts(before) and codes(after).count("unknown-table") == 1
    assert [d["message"].rpartition("; ")[2] for d in after["diagnostics"] if d["code"] == "unused-copy"] == [
        "Datasheets (2).csv was used",
        *["Datasheets_models_cost.csv was used"] * 3,
    ]


def test_an_empty_table_costs_only_its_own_facts(export):
    (export / "Datasheets_models_cost.csv").write_text("")
    (document,) = parse(export)
    assert [unit["points"] for unit in document["units"]] == [None] * 3 and "missing-table" in codes(document)


@pytest.mark.parametrize("delimiter", [",", "|"])
def test_odd_columns_cost_nothing(export, delimiter):
    (before,) = parse(export)
    for path in export.iterdir():
        table = rows(export, path.stem)
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter=delimiter)
            writer.writerow(["", *table[0], "заметка", "Unnamed: 13"])
            writer.writerows([number, *row.values(), "да", ""] for number, row in enumerate(table))
    (after,) = parse(export)
    assert facts(after) == facts(before) and "unknown-table" in codes(after)


@pytest.mark.parametrize(("old", "new"), [("/wh40k10ed/", "/wh40k9ed/"), ("|link|", "|power_points|")])
def test_an_export_of_the_9th_edition_is_refused(export, old, new):
    for path in export.iterdir():
        text = path.read_text(encoding="utf-8").replace(old, new).replace("/wh40k10ed/", "/")
        path.write_text(text, encoding="utf-8")
    assert "9th edition" in run("parse", export, expect=1).stderr


def test_the_leader_table_under_the_specifications_column_names(export):
    edit(export / "Datasheets_leader.csv", "leader_id|attached_id|", "datasheet_id|attached_datasheet_id|")
    (renamed,), (usual,) = parse(export), parse(RAW / "export-wh40k-10e")
    assert (facts(renamed), codes(renamed)) == (facts(usual), codes(usual))


def test_an_export_whose_last_update_has_no_row_says_so(export):
    (export / "Last_update.csv").write_text("last_update|\n")
    (document,) = parse(export)
    assert document["date"] is None and "odd-value" in codes(document)
