"""The corpus's answer keys, and the export's own columns, as floors."""

import re
import shlex
import subprocess
import sys

import pytest
from benchmarks import sentences
from benchmarks.accuracy import parse, units
from benchmarks.agreement import differences
from benchmarks.corpus import SHARED, WARSHEET

import warsheet
from tests.support import build, diagnostics, records
from warsheet.army.eligibility import may_bear

WHOLE_FORMS = ("resiliparse", "markdown", "get-text", "get-text-plain", "one-line")
TEXT_FORMS = ("trafilatura", "trafilatura-strict", *WHOLE_FORMS)
LATEST = "wh40k-10e-2026-06-13"


def measure(tool, corpus, *arguments):
    command = [sys.executable, SHARED / tool, corpus, *arguments, "--run", shlex.join(WARSHEET)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def faults(corpus, name):
    """The wrong values and the misses that `score` lists, and the number of facts."""
    report = measure("score", corpus, name, "--show", "9999").stdout
    wrong, missed = (re.findall(rf"^    {kind} .*", report, re.MULTILINE) for kind in ("wrong", "missed"))
    return wrong, missed, sum(map(int, re.findall(r"found +\d+ of +(\d+)", report)))


@pytest.mark.parametrize("name", ["wh40k-10e.html", "wh40k-10e.faction-html", "aos-4e.html"])
def test_pages_give_every_fact(corpus, name):
    wrong, missed, total = faults(corpus, name)
    assert total > 1000 and wrong == missed == []


@pytest.mark.parametrize("form", TEXT_FORMS)
@pytest.mark.parametrize("game", ["wh40k-10e", "aos-4e"])
def test_dumps_give_nearly_every_fact_and_no_wrong_one(corpus, game, form):
    wrong, missed, total = faults(corpus, f"{game}.{form}")
    assert total > 500 and wrong == [] and len(missed) <= total / 2000, missed


@pytest.mark.parametrize(("forms", "least"), [(WHOLE_FORMS, 95), (["trafilatura"], 83)])
def test_dumps_agree_with_their_pages(corpus, forms, least):
    done = measure("agree", corpus, *forms, "--show", "9", "--min-given", str(least), "--max-wrong", "0.05")
    assert done.returncode == 0 and done.stdout.count("% given") == len(forms), done.stdout


@pytest.mark.parametrize(("tool", "most_wrong", "sets"), [("agree", "0.5", 5), ("score", "1", 10)])
def test_converters_that_drop_evidence_give_hardly_a_wrong_value(corpus, tool, most_wrong, sets):
    done = measure(tool, corpus / "more-forms", "--show", "9", "--max-wrong", most_wrong)
    assert done.returncode == 0 and len(re.findall(r"^\S+: \d", done.stdout, re.MULTILINE)) == sets, done.stdout


def test_faction_pages_as_text_give_hardly_a_wrong_record(corpus):
    forms = ("markdown", "get-text", "resiliparse", "trafilatura")
    done = measure("whole", corpus, *forms, "--show", "9", "--max-wrong", "0.5")
    assert done.returncode == 0 and all(form in done.stdout for form in forms), done.stdout


def test_dumps_add_no_id_to_an_export_that_their_pages_do_not(corpus, tmp_path):
    export = corpus / "exports" / LATEST
    with_pages = records(build(tmp_path / "pages", export, corpus / "pages" / "wh40k-10e"))
    with_dumps = records(build(tmp_path / "dumps", export, *corpus.glob("dumps/*/wh40k-10e")))
    assert with_dumps.keys() - with_pages.keys() == set()


def test_options_compositions_timings_and_targets(corpus, export_dataset):
    dataset = warsheet.load(export_dataset(LATEST))
    options = sentences.parsed(dataset, "options").percent
    assert options >= 97
    assert sentences.parsed(dataset, "composition").percent >= 99
    assert sentences.timings(dataset, corpus / "exports" / LATEST).percent >= 97
    assert min(share.percent for share in sentences.targets(dataset)) >= 97.5
    eleventh = warsheet.load(export_dataset("wh40k-11e-2026-08-partial"))
    assert sentences.parsed(eleventh, "options").percent >= options - 2
    assert sentences.parsed(eleventh, "composition").percent >= 97


def test_parsed_keyword_tests_agree_with_the_link_tables(export_dataset):
    dataset = warsheet.load(export_dataset(LATEST))
    stratagems, enhancements = (list(sentences.pairs(dataset, field)) for field in ("stratagems", "enhancements"))
    for compared in (stratagems, enhancements):
        assert sum(one.is_parsed for one in compared) >= 0.94 * len(compared)
    assert min(share.percent for share in sentences.agreement([one for one in stratagems if one.is_parsed])) >= 98.9
    assert min(share.percent for share in sentences.agreement(sentences.lawful(dataset, enhancements))) >= 99


def test_allies_and_bearers_in_the_export(export_dataset):
    dataset = warsheet.load(export_dataset(LATEST))
    assert sum(unit.ally for unit in dataset.all(warsheet.Datasheet)) == 191
    tank, miners = (f"wh40k-10e/genestealer-cults/unit/{name}" for name in ("leman-russ-battle-tank", "aberrants"))
    offered = [{one.name for one in dataset.stratagems_for(unit, "Host of Ascension")} for unit in (tank, miners)]
    assert ["TUNNEL CRAWLERS" in names for names in offered] == [False, True]
    armour = dataset["wh40k-10e/space-marines/enhancement/gladius-task-force/artificer-armour"]
    bearers = (dataset[f"wh40k-10e/space-marines/unit/{name}"] for name in ("captain", "rhino", "dark-angels/azrael"))
    assert [may_bear(armour, unit) for unit in bearers] == [True, False, False]


def test_pages_and_the_export_of_the_same_weeks_agree(corpus, export_dataset):
    pages = units(*corpus.glob("pages/wh40k-10e/*-2026-05"))
    exported = records(export_dataset(LATEST))
    assert len(pages) == 24 and pages.keys() <= exported.keys()
    assert list(differences(pages, exported)) == []


def test_warscrolls_differ_only_where_the_export_is_cut_or_lacks_a_column(corpus, export_dataset):
    pages, output = units(corpus / "pages" / "aos-4e"), export_dataset("aos-4e-2026-05-26")
    exported = records(output)
    assert len(pages) == 284 and pages.keys() <= exported.keys()
    cut = {entry["record"] for entry in diagnostics(output, "hole")}
    for id_, field, difference in differences(pages, exported):
        assert (field == "abilities" and id_ in cut) or pages[id_]["models"][0]["discipline"], (id_, difference)


def test_battletome_pages_and_the_export_give_each_rule_the_same_owner(corpus, export_dataset):
    exported = records(export_dataset("aos-4e-2026-05-26"))
    pages = parse(corpus / "faction-pages" / "aos-4e")
    kinds = ("rules", "enhancements", "formations", "lores")
    own = {record["id"] for page in pages for kind in kinds for record in page[kind] if "/core/" not in record["id"]}
    assert len(own) > 800 and own <= exported.keys()
