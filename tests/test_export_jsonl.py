"""`warsheet export --format jsonl`."""

import json

import pytest

from tests.support import RAW, build, named, records, run


def lines_of(dataset):
    return [json.loads(line) for line in run("export", dataset, "--format", "jsonl", "-o", "-").stdout.split("\n")[:-1]]


@pytest.fixture(scope="module")
def lines(samples):
    return lines_of(samples)


def test_every_rules_text_is_in_a_line_of_its_record(samples, lines):
    for id_, record in records(samples).items():
        own = "\n".join(line["text"] for line in lines if line["record"] == id_)
        for part in (record, *(record.get("abilities") or ()), record.get("damaged") or {}):
            for field in (
                "when",
                "target",
                "declare",
                "effect",
                "restrictions",
                *(() if "effect" in part else ["text"]),
            ):
                assert (part.get(field) or "") in own, (id_, field)


def test_a_line_can_be_read_and_cited_alone(lines):
    line = named(lines, "Everburning Wick")
    assert line["text"].startswith("15 points\n\nLANTERN WARDENS model only.")
    citation = line["citation"]
    assert citation["title"] == "Warhammer 40,000, 10th edition › Lantern Wardens › Night Watch › Everburning Wick"
    assert citation["date"] == "2026-04-01"
    source = (RAW / citation["source"]).read_text(encoding="utf-8").split("\n")
    assert "Everburning Wick" in source[citation["line"] - 1]


def test_a_spell_keeps_its_timing_and_casting_value(lines):
    line = named(lines, "SINKING FEELING")
    assert line["id"] == f"{line['record']}#ability/sinking-feeling"
    assert line["text"].startswith("Your Hero Phase\n\nSpell: 6\n\nDeclare: Pick")


def test_a_units_line_is_its_card(lines):
    text = named(lines, "Moth Riders")["text"]
    assert all(value in text for value in ('M 14"', "160", "MOUNTED"))


def test_every_record_has_a_line(samples, lines):
    assert records(samples).keys() <= {line["id"] for line in lines}


def test_without_text_the_rules_are_listed_with_null(lines, tmp_path):
    bare = lines_of(build(tmp_path / "output", RAW, "--no-text"))
    assert {line["text"] for line in bare} == {None}
    assert {line["id"] for line in lines if line["kind"] == "stratagem"} < {line["id"] for line in bare}


@pytest.mark.parametrize("export", ["wh40k-10e-2026-06-13", "aos-4e-2026-05-26"])
def test_real_lines_have_their_own_ids_and_a_source(export_dataset, export):
    lines = lines_of(export_dataset(export))
    assert len({line["id"] for line in lines}) == len(lines) > 0
    assert [line["id"] for line in lines if not line["citation"]["date"]] == []
