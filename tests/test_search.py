"""`warsheet search` and `Dataset.search`."""

import json
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest

import warsheet
from tests.support import RAW, ROOT, build, read_json, run
from warsheet.names import fold

WARDENS = "wh40k-10e/lantern-wardens"


@pytest.fixture(scope="module")
def data(samples):
    return warsheet.load(samples)


@pytest.fixture(scope="module")
def real(export_dataset):
    return warsheet.load(export_dataset("wh40k-10e-2026-06-13"))


@pytest.mark.parametrize(
    "query",
    ["Moth Riders", "moth-rider", "MOTHRIDERS", "“moth” riders?!", "moth ridres", "mohr riders", "riders", "warden moth", "what are moth riders"],
)  # fmt: skip
def test_a_name_is_found_as_people_type_it(data, query):
    assert data.search(query)[0].id == f"{WARDENS}/unit/moth-riders"


def test_an_owner_and_a_kind_give_its_records(data):
    hit = data.search("night watch stratagems", game="wh40k-10e")[0]
    assert (hit.kind, hit.owner, hit.faction) == ("stratagem", "Night Watch", "Lantern Wardens")


def test_a_rule_comes_before_the_units_that_have_it(data):
    first, second = data.search("deadly demise d3", game="wh40k-10e", limit=2)
    assert (first.name, second.kind, second.snippet) == ("Deadly Demise", "unit", "Deadly Demise D3")


def test_text_is_found_in_other_forms_and_shown(data):
    hit = next(hit for hit in data.search("regaining wounds") if hit.name == "Everburning Wick")
    assert "regain" in hit.snippet


def test_a_question_is_found_with_its_answer(data):
    hit = data.search("does a puddle count as sea?")[0]
    assert hit.kind == "faq" and "Not unless" in hit.snippet


def test_a_word_is_found_without_its_hyphen(data):
    assert data.search("battleshock") == data.search("battle-shock") != []


@pytest.mark.parametrize("query", ["", "  ", '"', "*", "()", "xqzzyk", "名前", "\0", "q" * 100_000])
def test_a_query_that_means_nothing_has_no_hits(data, query):
    assert data.search(query) == []


@pytest.mark.parametrize("query", ['lantern" OR', "NEAR(lantern", "name:lantern", "^lantern* -", "lantern " * 5000])
def test_no_character_is_syntax(data, query):
    assert data.search(query)


def test_threads_can_share_a_dataset(samples, data):
    shared = warsheet.load(samples)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.search, ["regain wounds"] * 8)) == [data.search("regain wounds")] * 8


def test_the_command_prints_what_the_call_gives(samples, data):
    lines = run("search", "lantern", samples, "--format", "json", "-n", "3").stdout.splitlines()
    assert list(map(json.loads, lines)) == [hit.model_dump() for hit in data.search("lantern", limit=3)]
    jsonschema.validate(json.loads(lines[0]), read_json(ROOT / "schemas/hit.schema.json"))
    assert run("search", "moth riders", samples).stdout.startswith("Moth Riders  (unit · Lantern Wardens)\n")


def test_a_game_or_faction_narrows_the_search(samples, data):
    assert {hit.faction for hit in data.search("unit", faction="Mirefolk")} == {"Mirefolk"}
    assert "Mirefolk" in run("search", "unit", samples, "--faction", "mirefolks", expect=1).stderr


def test_an_earlier_release_and_a_dataset_without_text_are_searched(tmp_path):
    for dataset in (ROOT / "tests/released/0.2.0", build(tmp_path / "output", RAW, "--no-text")):
        assert warsheet.load(dataset).search("dusk lance")[0].name == "Moth Riders"


@pytest.mark.parametrize("export", ["wh40k-10e-2026-06-13", "aos-4e-2026-05-26"])
def test_every_real_name_comes_first(export_dataset, export):
    data = warsheet.load(export_dataset(export))
    names = {entry["name"] for entry in read_json(export_dataset(export) / "names.json")["records"]} - {None}
    assert len(names) > 2000
    assert [name for name in names if fold(data.search(name, limit=1)[0].name) != fold(name)] == []


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("fire overwatch", "core/stratagem/fire-overwatch"),
        ("gladius stratagems", "space-marines/stratagem/gladius-task-force/"),
        ("intercessors", "space-marines/unit/intercessor-squad"),
        ("feel no pain 5+", "core/rule/feel-no-pain"),
        ("tau crisis", "t-au-empire/unit/crisis"),
        ("long angs", "space-marines/unit/space-wolves/long-fangs"),
    ],
)
def test_real_queries(real, query, start):
    assert real.search(query)[0].id.startswith(f"wh40k-10e/{start}")
