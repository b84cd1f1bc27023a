"""Questions, answers and errata become records, linked to what they name."""

import pytest

from tests.support import RAW, build, convert_text, parse, records, sample
from tests.test_less_evidence import CONVERTERS
from warsheet.derive.faqs import link_faqs

PAGE = sample("pages/lantern-wardens.html")


def faqs(dataset):
    return {record["question"]: record for id_, record in records(dataset).items() if "/faq/" in id_}


def test_a_question_is_linked_to_what_it_names(samples):
    faq = faqs(samples)["Can a Beacon Crawler use the Full Beam Stratagem by day?"]
    assert (faq["heading"], faq["text"]) == ("Faction Pack: Lantern Wardens", "Yes, although nobody will notice.")
    assert faq["subjects"] == [
        "wh40k-10e/lantern-wardens/stratagem/night-watch/full-beam",
        "wh40k-10e/lantern-wardens/unit/beacon-crawler",
    ]


def test_an_erratum_under_a_card_and_a_question_in_a_core_rules_tooltip(samples):
    erratum, question = (
        faqs(samples)[words] for words in ("Storm Keepers - Abilities section", "Does a puddle count as the sea?")
    )
    assert (erratum["kind"], erratum["text"]) == ("erratum", "Add ‘Deep Strike’.")
    assert "wh40k-11e/lantern-wardens/unit/storm-keepers" in erratum["subjects"]
    assert question["id"].startswith("wh40k-11e/core/faq/") and question["subjects"] == ["wh40k-11e/core/rule/footing"]


@pytest.mark.parametrize("converter", CONVERTERS)
def test_a_dump_gives_the_pages_question(converter):
    (own,), (true,) = (convert_text(text)["faqs"] for text in (CONVERTERS[converter](PAGE), PAGE))
    assert (own["id"][-10:], own["question"], own["text"]) == (true["id"][-10:], true["question"], true["text"])


def test_an_answer_whose_end_is_unknown_is_reported():
    text = (
        CONVERTERS["markdownify"](PAGE).replace("Introduction\n------------", "").replace("Army Rules\n----------", "")
    )
    document = convert_text(text)
    assert document["faqs"] == []
    assert any("Can a Beacon Crawler" in entry["message"] for entry in document["diagnostics"])


@pytest.mark.parametrize(
    ("question", "subjects"),
    [
        ("Does Assault stack?", ["core/rule/assault"]),
        ("Does the Assault Ramp count?", []),
        ("Does the Bog Witch’s Assault count?", ["core/rule/assault", "bog/unit/bog-witch"]),
        ("Does Dive stack?", []),
        ("Does the Dive Enhancement stack?", ["bog/enhancement/dive"]),
    ],
)
def test_only_a_whole_name_that_fits_one_record_is_linked(question, subjects):
    ids = ("core/rule/assault", "bog/unit/bog-witch", "bog/enhancement/dive", "bog/stratagem/dive")
    known = {f"game/{id_}": {"name": id_.rpartition("/")[2]} for id_ in ids}
    faq = {"id": "game/bog/faq/1", "heading": None, "question": question, "text": "No."}
    link_faqs(known | {faq["id"]: faq})
    assert faq["subjects"] == sorted(f"game/{id_}" for id_ in subjects)


def test_no_text_leaves_out_the_question_and_the_answer(tmp_path):
    (faq,) = faqs(build(tmp_path / "out", RAW / "pages" / "lantern-wardens.html", "--no-text")).values()
    assert (faq["question"], faq["text"]) == (None, None) and faq["subjects"]


def test_every_question_of_the_real_faction_pages_is_a_record(corpus):
    for path in (corpus / "faction-pages" / "wh40k-10e" / "orks.html", corpus / "faction-pages/aos-4e/skaven.html"):
        (document,) = parse(path)
        assert len(document["faqs"]) == path.read_text(encoding="utf-8").count('class="faq_Q"')
        assert all(faq["question"] and faq["text"] and faq["heading"] for faq in document["faqs"])
