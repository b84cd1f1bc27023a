"""`warsheet export` as SQLite, CSV and Parquet."""

import csv
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pyarrow.parquet
import pytest

from tests.support import RAW, build, read_json, records, run
from warsheet.dataset.store import Store
from warsheet.export.rows import rows_of
from warsheet.export.tables import TABLES
from warsheet.games.site import ATTRIBUTION
from warsheet.model.schemas import generate

REAL = ("wh40k-10e-2026-06-13", "aos-4e-2026-05-26")
FACTION = "wh40k-10e/lantern-wardens.json"


def exported(dataset, form, path):
    run("export", dataset, "--format", form, "-o", path)
    return path


def query(database, sql, *parameters):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql, parameters).fetchall()


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def edited(samples, tmp_path, edit):
    dataset = shutil.copytree(samples, tmp_path / "edited")
    content = read_json(dataset / FACTION)
    edit(content)
    (dataset / FACTION).write_text(json.dumps(content))
    return dataset


@pytest.fixture(scope="module")
def database(samples, tmp_path_factory):
    return exported(samples, "sqlite", tmp_path_factory.mktemp("sqlite") / "rules.db")


@pytest.fixture(params=["samples", *REAL])
def dataset(request, samples):
    return samples if request.param == "samples" else request.getfixturevalue("export_dataset")(request.param)


def test_sqlite_finds_no_broken_key_and_holds_every_record(dataset, tmp_path):
    database = exported(dataset, "sqlite", tmp_path / "rules.db")
    assert query(database, "SELECT \"table\" FROM pragma_foreign_key_list('weapons')") == [("units",)]
    assert query(database, "PRAGMA foreign_key_check") == []
    assert query(database, "PRAGMA integrity_check") == [("ok",)]
    lists = (table.name for table in TABLES if not table.parent and table.name not in ("about", "factions"))
    assert {id_ for name in lists for (id_,) in query(database, f"SELECT id FROM {name}")} == set(records(dataset))


def test_frictionless_accepts_the_package(dataset, tmp_path):
    package = exported(dataset, "csv", tmp_path / "tables")
    command = [sys.executable, "-m", "frictionless", "validate", "--json", "datapackage.json"]
    done = subprocess.run(command, cwd=package, capture_output=True, text=True, check=False)
    report = json.loads(done.stdout)
    assert report["valid"], report["errors"] or [task["errors"][:2] for task in report["tasks"] if task["errors"]]
    assert len(report["tasks"]) == len(TABLES)


def test_every_column_reads_a_field_of_the_model():
    """A column whose field was renamed would otherwise just be null."""

    class Probe(dict):
        def get(self, key):
            asked.add(key)
            return Probe()

    asked = set()
    for table in TABLES:
        for column in table.columns:
            column.read(Probe())
    types = json.loads(generate()["dataset.schema.json"])["$defs"].values()
    derived = {"parent", "position", "faction_id", "slug", "relation", "other", "unit", "is_faction", "is_conditional"}
    assert asked - {field for type_ in types for field in type_.get("properties", ())} == derived


def test_profiles_keep_their_numbers_and_their_printed_form(samples, database):
    rows = query(
        database,
        "SELECT unit_id, weapons.name, damage, damage_text, damage_mean FROM profiles "
        "JOIN weapons ON weapons.id = weapon_id",
    )
    expected = [
        (unit["id"], weapon["name"], profile["damage"].get("number"), profile["damage"]["text"])
        for unit in records(samples).values()
        for weapon in unit.get("weapons") or ()
        for profile in weapon["profiles"]
    ]
    assert sorted((row[:4] for row in rows), key=str) == sorted(expected, key=str)
    means = {text: mean for *_, text, mean in rows}
    assert (means["2"], means["D3"]) == (2, 2)


def test_unknown_is_told_from_none(samples, tmp_path):
    dataset = edited(samples, tmp_path, lambda content: content["units"][0].update(weapons=None, options=[]))
    unit = read_json(dataset / FACTION)["units"][0]["id"]
    database = exported(dataset, "sqlite", tmp_path / "rules.db")
    unknown = query(database, "SELECT value FROM units, json_each(unknown) WHERE units.id = ?", unit)
    assert ("weapons",) in unknown and ("options",) not in unknown


def test_search_finds_other_forms_of_a_word(database):
    found = query(database, "SELECT record_id FROM search WHERE search MATCH 'regaining'")
    assert ("wh40k-10e/lantern-wardens/enhancement/night-watch/everburning-wick",) in found


def test_search_puts_a_name_above_the_texts_that_mention_it(database):
    found = query(database, "SELECT kind FROM search WHERE search MATCH 'lantern guard' ORDER BY rank")
    assert found[0] == ("unit",) and len(set(found)) > 1


def test_parquet_and_sqlite_hold_the_same_cells(samples, database, tmp_path):
    folder = exported(samples, "parquet", tmp_path / "tables")
    for table in TABLES:
        rows = pyarrow.parquet.read_table(folder / f"{table.name}.parquet").to_pylist()
        assert {tuple(row.values()) for row in rows} == set(query(database, f"SELECT * FROM {table.name}")), table.name


def test_csv_and_sqlite_hold_the_same_cells_and_the_attribution(samples, database, tmp_path):
    package = exported(samples, "csv", tmp_path / "tables")
    parsers = {"integer": int, "number": float, "boolean": ["false", "true"].index}
    for table in TABLES:
        read = [parsers.get(column.type, lambda text: text.removeprefix("'")) for column in table.columns]
        rows = [
            tuple(parse(cell) if cell else None for parse, cell in zip(read, row.values(), strict=True))
            for row in read_csv(package / f"{table.name}.csv")
        ]
        assert set(rows) == set(query(database, f"SELECT * FROM {table.name}")), table.name
    assert ("attribution", ATTRIBUTION) in query(database, "SELECT * FROM about")
    assert ATTRIBUTION in read_json(package / "datapackage.json")["description"]


def test_no_text_cell_is_a_formula_and_numbers_stay_numbers(samples, tmp_path):
    names = ["=1+1", "+1 to hit", "- a list", "@A1", "\t=1", " =1", "'tis"]

    def edit(content):
        rule = content["rules"][0]
        content["rules"] += [rule | {"id": f"{rule['id']}-{n}", "name": name} for n, name in enumerate(names)]

    package = exported(edited(samples, tmp_path, edit), "csv", tmp_path / "tables")
    assert {f"'{name}" for name in names} <= {row["name"] for row in read_csv(package / "rules.csv")}
    profiles = read_csv(package / "profiles.csv")
    assert ("-1", "'-1") in {(row["armour_penetration"], row["armour_penetration_text"]) for row in profiles}


def test_a_dataset_without_text_gives_the_same_rows_without_it(samples, tmp_path):
    stores = Store(samples), Store(build(tmp_path / "output", RAW, "--no-text"))
    whole, bare = ({name: len(rows) for name, rows in rows_of(s, list(s.files())).items()} for s in stores)
    assert bare == whole | {"fragments": 0}  # a fragment is nothing but text
    database = exported(tmp_path / "output", "sqlite", tmp_path / "rules.db")
    assert query(database, "SELECT effect FROM stratagems UNION SELECT text FROM search") == [(None,)]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda content: content["detachments"].clear(), "which the dataset lacks"),
        (lambda content: content["units"].append(content["units"][0]), "occurs twice"),
    ],
)
def test_an_edit_that_breaks_a_key_is_refused(samples, tmp_path, edit, cause):
    done = run("export", edited(samples, tmp_path, edit), "--format", "csv", "-o", tmp_path / "tables", expect=1)
    assert cause in done.stderr
    assert not (tmp_path / "tables").exists()
