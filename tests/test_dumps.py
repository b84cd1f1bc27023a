"""What the dump reader does beyond a single card: names, doubts, other converters and long pages."""

import re
import textwrap

import html2text
import inscriptis
import pytest
from bs4 import BeautifulSoup
from markdownify import markdownify

from tests.support import (
    RAW,
    build,
    codes,
    convert_bytes,
    convert_text,
    facts,
    named,
    read_json,
    records,
    sample,
    write,
)
from tests.test_white_space import cards, inventions
from warsheet.normalise.vetting import is_name

RIDERS, GUARD = sample("dumps/Moth-Riders.txt"), sample("dumps/lantern-guard.txt")
STALKERS = sample("dumps/Reed-Stalkers.txt")


def with_references(html):
    converter = html2text.HTML2Text()
    converter.inline_links = False
    return converter.handle(html)


CONVERTERS = {
    "markdownify": markdownify,
    "html2text": html2text.html2text,
    "html2text with references": with_references,
    "inscriptis": inscriptis.get_text,
    "get_text": lambda html: BeautifulSoup(html, "lxml").get_text("\n"),
    "get_text, stripped": lambda html: BeautifulSoup(html, "lxml").get_text("\n", strip=True),
}


@pytest.mark.parametrize("name", ["lantern-moth-riders.txt", "wardens_moth_riders_v2.txt", "Moth-Riders.txt", "x.txt"])
def test_a_name_from_a_file_keeps_only_the_words_that_the_card_bears_out(name):
    assert convert_text(RIDERS, name)["units"][0]["name"] == "Moth Riders"


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("Reed Stalkers Rules.txt", "Reed Stalkers"),
        ("wahapedia_reed_stalkers_warscroll_v2.txt", "Reed Stalkers"),
        ("Reed-Stalkers-on-Herons.txt", None),
        ("Reed Stalkers Painted.txt", None),
        ("Rules.txt", None),
    ],
)
def test_a_file_adds_no_word_to_the_name_of_a_warscroll(file, name):
    assert convert_text(STALKERS, file)["units"][0]["name"] == name


@pytest.mark.parametrize(
    ("title", "sentence", "expected"),
    [
        ("Orks", "If your Army Faction is , you gain 1CP.", "If your Army Faction is ORKS, you gain 1CP."),
        ("Orks", "Each time an unit from your army hides, you gain 1CP.", "Each time an ORKS unit from"),
        ("Space Marines", "Each time an unit from your army hides, you gain 1CP.", "an ADEPTUS ASTARTES unit"),
        ("Necrons", "Each time a INFANTRY unit from your army hides, you gain 1CP.", "a NECRONS INFANTRY unit"),
        ("Necrons", "Each time an unit from your army hides, you gain 1CP.", "an […] unit"),
        ("Necrons", "Pick one NECRONS or unit from your army to gain 1CP.", "NECRONS or […] unit"),
        ("Aeldari", "If your Army Faction is , you gain 1CP.", "is […], you"),
        (None, "If your Army Faction is , you gain 1CP.", "is […], you"),
    ],
)
def test_a_lost_faction_keyword_is_put_back_where_nothing_else_fits(title, sentence, expected):
    above = f"{title} – Lantern Guard\n" if title else ""
    card = GUARD[GUARD.index("RANGED WEAPONS") : GUARD.index("STRATAGEMS")]
    document = convert_text(f"{above}{card}Quiet Feet\nNight Watch Detachment\nThey slip by.\n{sentence}\n")
    assert expected in named(document["rules"], "Quiet Feet")["text"]
    notes = [entry["code"] for entry in document["diagnostics"] if entry["message"].startswith("Quiet Feet")]
    assert notes == ["hole" if "[…]" in expected else "inferred"]


def test_each_weapon_table_has_the_line_of_its_first_row_with_values(tmp_path):
    output = build(tmp_path / "out", write(tmp_path / "in", {"guard.txt": GUARD}))
    (file,) = output.glob("provenance/*/lantern-wardens.json")
    (unit,) = (entry for entry in read_json(file)["records"] if "/unit/" in entry["id"])
    lines = [GUARD.split("\n")[origin["line"] - 1] for origin in unit["origins"] if "weapons" in origin["fields"]]
    assert [line.split(" | ")[1] for line in lines] == ['12"', "Melee"]


def test_a_warscroll_takes_no_name_from_what_follows_a_banner_that_lost_it():
    banner = "•MIREFOLK WARSCROLL•\n"
    text = f'{banner}6"\n2\n5+\n1\nThey wade through the fen on stilts.\n{banner}Eel Spear\nUnit Size: 5 Points: 110\n'
    assert convert_text(f"{text}Base size: 32mm\nCan be reinforced: Yes\n")["units"][0]["name"] is None


def test_a_row_that_kept_only_its_abilities_names_no_weapon():
    lost = re.sub(r"\| Eel Spear \[.*\n\| Eel Spear ", "| ", STALKERS)
    document = convert_text(lost)
    assert lost != STALKERS and document["units"][0]["weapons"] is None and "broken-table" in codes(document)


def test_the_tail_of_a_page_says_that_its_card_is_missing():
    tail = STALKERS[STALKERS.index("The INFANTRY keyword") :]
    assert "missing-card" in codes(convert_text(tail)) and "missing-card" not in codes(convert_text(STALKERS))


def test_a_stratagem_whose_paragraphs_were_dropped_takes_no_text_from_the_next():
    head = "TRIM THE WICK\n1CP\nNight Watch – Battle Tactic Stratagem\nA steady flame makes for a steady aim.\n"
    other = "One whistle is enough, and the whole line goes dark.\nWHEN: Your Fight phase.\nEFFECT: It hides.\n"
    index = "The SCOUT keyword is used in the following Lantern Wardens datasheets:\n"
    (stratagem,) = convert_text(f"{head}{other}{index}")["stratagems"]
    assert (stratagem["name"], stratagem["cost"], stratagem["when"]) == ("TRIM THE WICK", 1, None)


def test_sizes_that_lost_their_costs_do_not_price_each_other():
    assert convert_text(re.sub(r"\| (\d+ models) \|.*", r"\1", GUARD))["units"][0]["points"] is None


def test_a_composition_that_lost_its_heading_is_no_ability():
    whole, headless = (convert_text(text)["units"][0] for text in (GUARD, GUARD.replace("UNIT COMPOSITION\n", "")))
    assert headless["abilities"] == whole["abilities"] and headless["composition"] is None


def test_a_weapon_table_that_lost_its_labels_makes_the_weapons_unknown():
    document = convert_text(re.sub(r"MELEE WEAPONS.*\n(\|.*\n)+", "MELEE WEAPONS\nLamp Hook: It is sharp.\n", GUARD))
    assert document["units"][0]["weapons"] is None and "broken-table" in codes(document)


def test_a_heading_whose_options_are_lost_does_not_say_that_there_are_none():
    card = sample("dumps/pasted-from-browser.txt").replace("\nABILITIES\n", "\nWARGEAR OPTIONS\nABILITIES\n")
    assert convert_text(card)["units"][0]["options"] is None


def test_a_size_that_lost_its_cost_is_no_model():
    unit = convert_text(re.sub(r"Every model is equipped.*\n(\|.*\n)+", "5 models\n", GUARD))["units"][0]
    assert [entry["text"] for entry in unit["composition"]] == ["1 Wick Sergeant", "4-9 Lantern Guard"]


@pytest.mark.parametrize(
    "text",
    ["[INFANTRY][12]", "pistol]", "**Leader", "ads.push()", "Ember <b>pistol", "It hides in a hole. Then it waits"],
)
def test_notation_scripts_and_sentences_are_no_names(text):
    assert not is_name(text)


@pytest.mark.parametrize(
    "text", ["WARD (5+)", "Mek’s Kustom Job!", "Fire! Second Rank, Fire!", "[BLAST]24.05", "St. Elmo’s Lamp"]
)
def test_odd_names_are_names(text):
    assert is_name(text)


def test_a_keyword_with_notation_makes_the_list_unknown_in_any_form():
    page = sample("pages/Beacon-Crawler.html")
    assert ">VEHICLE<" in page
    document = convert_text(page.replace(">VEHICLE<", ">VEHICLE{.kw}<"))
    assert document["units"][0]["keywords"] is None and {"not-understood", "missing-field"} <= set(codes(document))


def test_a_footnote_mark_is_no_part_of_a_keyword():
    assert "FLY" in convert_text(RIDERS.replace("MOUNTED, FLY", "MOUNTED, FLY*"))["units"][0]["keywords"]


def test_a_dump_that_lost_the_spaces_around_its_links_says_so():
    glued = GUARD + "Dig In\n" + "Each time theBearer takes aLeadership test, roll again.\n" * 8
    assert "glued-words" in codes(convert_text(glued)) and "glued-words" not in codes(convert_text(GUARD))


def test_an_enhancement_with_no_owner_joins_its_namesake_or_stays_without_one(tmp_path):
    def owners(*inputs):
        found = records(build(tmp_path / str(len(inputs)), *inputs))
        return {record["name"]: bool(record["detachment"]) for id_, record in found.items() if "/enhancement/" in id_}

    folder = write(tmp_path / "in", {"guard.txt": GUARD})
    assert owners(folder) == {"Everburning Wick": False, "Owl Lenses": False}
    assert owners(folder, RAW / "export-wh40k-10e") == {"Everburning Wick": True, "Owl Lenses": False}


def test_a_second_stat_line_among_pasted_cards_starts_no_other_document():
    second = '* Against ranged attacks only\n6"\n4\n3+\n1\n8+\n1\nWICK BOY\n'
    pasted = sample("dumps/pasted-from-browser.txt").replace("* Against ranged attacks only\n", second)
    pasted = pasted.replace("KEYWORDS: INFANTRY", "KEYWORDS – ALL MODELS: INFANTRY")
    assert [len(unit["models"]) for unit in convert_text(pasted)["units"]] == [2, 1]


def test_the_name_of_a_row_without_values_does_not_join_the_next():
    row = '| Dusk lance heavy | 36" | 1 | 3+ | 10 | -3 | D6 | |\n'
    echo = "| Spark pistol anti-infantry 4+ pistol | |||||||\n"
    document = convert_text(RIDERS.replace(row + echo, row + echo + row + echo))
    assert document["units"][0]["weapons"] is None and "broken-table" in codes(document)


@pytest.mark.parametrize(
    ("cell", "name", "abilities"),
    [
        ("HYLas lamp pistol pistol", "HYLas lamp pistol", [("Pistol", None)]),
        ("Sparkpistol pistol", "Sparkpistol", [("Pistol", None)]),
        ("Spark pistol sustained hits d3 pistol", "Spark pistol", [("Sustained Hits", "D3"), ("Pistol", None)]),
    ],
)
def test_a_weapon_is_spelt_as_printed(cell, name, abilities):
    weapon = convert_text(RIDERS.replace("Spark pistol anti-infantry 4+ pistol", cell))["units"][0]["weapons"][1]
    read = [(one["name"], one["value"] and one["value"]["text"]) for one in weapon["profiles"][0]["abilities"]]
    assert (weapon["name"], read) == (name, abilities)


def test_flavour_text_can_open_with_the_name_of_a_core_rule():
    rule = "Quiet Feet\nNight Watch Detachment\nHunter Packs slip past any sentry, and are gone by the morning.\n"
    document = convert_text(f"{GUARD}{rule}Each time a unit from your army scores, you gain 1VP, as shown below.\n")
    read = named(document["rules"], "Quiet Feet")
    assert read["flavour"].startswith("Hunter Packs") and read["text"].endswith("1VP, as shown below.\n\n[…]")


@pytest.mark.parametrize("opening", ['<div class="wrapper">', "<!doctype html>"])
def test_markdown_with_tags_left_in_it_is_a_dump(opening):
    linked = GUARD.replace("Battle-shock test", "[Battle-shock test](/rules/#shock)")
    tagged = f"{opening}\n\n{linked}\n</div>\n"
    assert cards(convert_text(tagged)) == cards(convert_text(GUARD))


@pytest.mark.parametrize("link", ["\n\n{0}", "[{0}]({0})"])
def test_the_address_of_a_link_without_words_is_passed_over(link):
    link = link.format("/wh40k10ed/factions/lantern-wardens/#Flame")
    addressed = GUARD.replace("\nKeep the Flame\n", f"\nKeep the Flame{link}\n")
    assert addressed != GUARD and facts(convert_text(addressed)) == facts(convert_text(GUARD))


def test_the_abilities_of_a_warscroll_that_lost_its_keywords_are_not_its_factions():
    card = "BATTLE PROFILE\nUnit Size: 1 Points: 100\nBase size: 32mm\nPassive\nSLOW: It plods.\nEffect: This unit cannot run.\n"
    document = convert_text(card)
    assert document["rules"] == [] and named(document["fragments"], "SLOW")["ability"]["timing"]["kind"] == "passive"


def test_the_wrapped_sample_gives_the_records_of_the_unwrapped_one():
    wrapped = "\n".join(part for line in GUARD.split("\n") for part in textwrap.wrap(line, 72) or [""])
    assert facts(convert_text(wrapped)) == facts(convert_text(GUARD))


@pytest.mark.parametrize("converter", CONVERTERS)
def test_other_converters_give_the_real_cards(corpus, converter):
    paths = sorted(corpus.glob("pages/*/*/*"))[::40]
    assert len(paths) == 10
    for path in paths:
        page, dump = (
            convert_bytes(path.read_bytes()),
            convert_text(CONVERTERS[converter](path.read_text(encoding="utf-8"))),
        )
        for own, true in zip(cards(dump), cards(page), strict=True):
            assert (own["name"], own["keywords"]) == (true["name"], true["keywords"])
            assert (own["points"] or []) == true["points"]  # text cannot show that a card has no price
            assert [weapon["name"] for weapon in own["weapons"] or ()] == [weapon["name"] for weapon in true["weapons"]]
        assert inventions(dump, page) == [], path.name


def ids(document):
    lists = (
        entries
        for kind, entries in document.items()
        if isinstance(entries, list) and kind not in ("diagnostics", "fragments")
    )
    return {record["id"] for entries in lists for record in entries}


@pytest.mark.parametrize("converter", ["markdownify", "get_text"])
@pytest.mark.parametrize(
    ("pattern", "least"),
    [("faction-pages/wh40k-10e/*", 0.99), ("faction-pages/aos-4e/*", 0.99), ("other/core-rules-10e.html", 0.85)],
)
def test_long_pages_as_text_give_the_records_of_their_html(corpus, converter, pattern, least):
    true, own = set(), set()
    for path in corpus.glob(pattern):
        true |= ids(convert_bytes(path.read_bytes()))
        own |= ids(convert_text(CONVERTERS[converter](path.read_text(encoding="utf-8"))))
    assert len(true) > 100 and len(own & true) >= least * max(len(true), len(own))
