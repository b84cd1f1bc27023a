"""`build --no-text`: people publish this output, so no rules text may be anywhere in it."""

import html
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest

from tests.support import RAW, build, diagnostics, edit, named, records, run, snapshot, write
from warsheet.builder.run import Request, run_build
from warsheet.model.roles import WITHHELD, LabelIf, fields_with, marks_of, parts_of
from warsheet.system.workers import default_jobs
from warsheet.write.layout import lay_out
from warsheet.write.textless import label

WARDENS = "wh40k-10e/lantern-wardens"
SENTENCE = "Each warden that holds a lit wick can see through any smoke at all"
EXPORTS = {"sqlite": "rules.db", "csv": "csv", "jsonl": "rules.jsonl", "40kdc": "40kdc"}
RUN = 10
WORD = re.compile(r"[a-z0-9]+")
CELL_END = re.compile(r"</t[dh]>")
TAG = re.compile(r"<[^<>]*>")


def everything(folder):
    return b"".join(snapshot(folder).values()).decode().lower().replace("-", " ")


@pytest.fixture
def export(tmp_path):
    return shutil.copytree(RAW / "export-wh40k-10e", tmp_path / "in" / "export")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Lantern Guard Sergeant with Jump Pack and Oil Thrower", None),
        ("No Light. No Mercy.", None),
        ("https://wahapedia.ru/wh40k10ed/factions/lantern-wardens/Lantern-Guard-With-Jump-Packs", None),
        (SENTENCE, "Each warden that…"),
        ("It cannot be your general.", "It cannot be…"),
    ],
)
def test_a_label_is_kept_unless_it_is_a_sentence(text, kept):
    assert label(text) == (kept or text)


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [
        ("Datasheets_unit_composition.csv", "1 Lamplighter", SENTENCE),
        ("Datasheets_unit_composition.csv", "1 Lamplighter", "It can see through any smoke"),
        ("Datasheets_abilities.csv", "Shuttered Lamps", SENTENCE),
        ("Datasheets_abilities.csv", "Shuttered Lamps", "and can see through any smoke"),
        ("Datasheets_keywords.csv", "Grenades", SENTENCE),
        ("Datasheets_options.csv", "1 ember pistol", "1 lamp that can see through any smoke"),
        ("Datasheets_models_cost.csv", "|55|", f"|{SENTENCE}|"),
        ("Detachment_abilities.csv", "Unsleeping Vigil", SENTENCE),
        ("Stratagems.csv", "TRIM THE WICK", SENTENCE),
    ],
)
def test_a_sentence_where_a_name_belongs(export, tmp_path, table, old, new):
    edit(export / table, old, new)
    outcomes = [
        run_build(Request((str(export),), tmp_path / name, text=name == "full")) for name in ("full", "bare")
    ]  # fmt: skip
    assert not any(outcome.failed for outcome in outcomes)
    assert "see through any smoke" in everything(tmp_path / "full")
    assert "see through any smoke" not in everything(tmp_path / "bare")


def test_diagnostics_quote_nothing_and_still_say_what_is_wrong(export, tmp_path):
    correction = """[[correction]]
        id = "wh40k-10e/core/rule/leader"
        field = "text"
        old = "A model with this ability can join one of the units that its datasheet lists."
        new = "A model with the “Leader” ability can join one of the units that its datasheet lists."
        reason = "The card says: can join one of the units."
    """
    output = build(tmp_path / "output", write(export.parent, {"corrections.toml": correction}), "--no-text")
    assert "can join one" not in everything(output)
    (corrected,) = diagnostics(output, "corrected")
    assert corrected["message"].startswith("Leader: ") and corrected["message"].endswith("It concerns text.")
    missing = {entry["record"]: entry["message"] for entry in diagnostics(output, "missing-field")}
    assert missing[f"{WARDENS}/unit/lantern-guard"].endswith("It concerns weapons.")
    assert named(records(output)[f"{WARDENS}/unit/moth-riders"]["weapons"], "Dusk lance")


def texts(model, part):
    """The rules and flavour texts of a record."""
    for name, value in part.items():
        for entry in value if isinstance(value, list) else [value]:
            if isinstance(entry, dict):
                yield from texts(parts_of(model)[name], entry)
            elif entry and name in fields_with(model, *WITHHELD) and name not in marks_of(model, LabelIf):
                yield entry


def runs(text):
    found = WORD.findall(text.lower())
    return zip(*(found[start:] for start in range(RUN)), strict=False)


def lines_of(path):
    """A table's cells count singly: a weapon's row has the same heads and numbers wherever it is printed."""
    if path.suffix == ".db":
        with closing(sqlite3.connect(path)) as database:
            tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            rows = (row for table in tables for row in database.execute(f'SELECT * FROM "{table}"'))
            return {cell for row in rows for cell in row if isinstance(cell, str)}
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        text = html.unescape(TAG.sub(" ", CELL_END.sub("\n", text.replace("\n", " "))))
    return set(text.splitlines())


def is_list_of_units(words, pairs):
    """Names are published, and two long ones side by side read the same wherever they stand.

    `pairs` holds the words that follow each other in any unit's name.
    """
    in_names = {place + step for place, pair in enumerate(pairwise(words)) if pair in pairs for step in (0, 1)}
    return len(in_names) >= RUN / 2


def test_no_ten_words_of_the_corpus_are_in_the_dataset_its_site_or_its_exports(corpus, tmp_path, monkeypatch):
    prose = set()

    def lay_out_and_note_texts(result, *arguments):  # which spares a second build, with text
        for merged in result.records.values():
            prose.update(texts(merged.type, merged.record))
            prose.update(
                text for other in merged.others for text in texts(merged.type, {other["field"]: other["value"]})
            )
        return lay_out(result, *arguments)

    monkeypatch.setattr("warsheet.builder.assembly.lay_out", lay_out_and_note_texts)
    folders = ("pages", "faction-pages", "dumps", "found", "exports", "other", "reference", "wh40k-11e")
    inputs, dataset = tuple(str(corpus / name) for name in folders), tmp_path / "dataset"
    assert not run_build(Request(inputs, dataset, jobs=default_jobs(), text=False)).stopped
    commands = [("report", dataset, "-o", tmp_path / "site")]
    commands += (("export", dataset, "--format", form, "-o", tmp_path / name) for form, name in EXPORTS.items())
    with ThreadPoolExecutor(default_jobs()) as pool:
        list(pool.map(lambda command: run(*command), commands))

    forbidden = {words for text in prose for words in runs(text)}
    assert len(forbidden) > 300_000
    lines = set().union(*(lines_of(path) for path in tmp_path.rglob("*") if path.is_file()))
    shared = {words for line in lines for words in forbidden.intersection(runs(line))}
    names = (record["name"] for id_, record in records(dataset).items() if "/unit/" in id_)
    pairs = {pair for name in names for pair in pairwise(WORD.findall(name.lower()))}
    assert [" ".join(words) for words in shared if not is_list_of_units(words, pairs)] == []
