"""HTML pages, and the same pages as other converters give them."""

import html2text
import inscriptis
import markdownify
import pytest
from bs4 import BeautifulSoup

from tests.support import codes, convert_text, named, parse, run, sample
from warsheet.dataset.comparison import gist
from warsheet.extract.markup import blocks_of
from warsheet.extract.markup import parse as parse_html
from warsheet.extract.page.slices import slice_page
from warsheet.model.blocks import markdown

CONVERTERS = {
    "page": lambda html: html,
    "html2text": html2text.html2text,
    "inscriptis": inscriptis.get_text,
    "markdownify": markdownify.markdownify,
}
CARD = ("name", "models", "weapons", "abilities", "composition", "options", "points", "keywords", "faction_keywords",
        "damaged", "transport", "leader")  # fmt: skip


def same(one, other, fields):
    return {field: gist(one[field], field) for field in fields} == {
        field: gist(other[field], field) for field in fields
    }


def printed(part, *fields):
    return " ".join(part[field]["text"] for field in fields)


@pytest.fixture(params=CONVERTERS)
def card(request, corpus):
    def read(name):
        html = (corpus / "wh40k-11e" / "cards" / f"{name}.html").read_text(encoding="utf-8")
        document = convert_text(CONVERTERS[request.param](html))
        assert document["game"] == "wh40k-11e"
        return document["units"][0] if document["units"] else document

    return read


def test_meganobz(card):
    unit = card("Meganobz")
    assert unit["id"] == "wh40k-11e/orks/unit/meganobz"
    stats = printed(unit["models"][0], "move", "toughness", "save", "wounds", "leadership", "objective_control")
    assert (stats, unit["models"][0]["base_size"]) == ('5" 6 2+ 3 7+ 1', "40mm")
    assert [(price["cost"], price["copies"]) for price in unit["points"] if price["models"] == 2] == [
        (75, {"first": 1, "last": 2}),
        (115, {"first": 3, "last": None}),
    ]
    assert {price["wargear"]: price["cost"] for price in unit["points"] if price["kind"] == "wargear"} == {
        "Killsaw": 5,
        "Twin Killsaws": 5,
    }
    profiles = named(unit["weapons"], "Kombi-weapon")["profiles"]
    assert [profile["name"] for profile in profiles] == ["Shoota", "Kill Shot", "Point Blank"]
    lethal = profiles[0]["abilities"][0]
    assert (lethal["name"], lethal["condition"]) == (
        "Lethal Hits",
        {"text": "non-MONSTER/VEHICLE", "keywords": ["MONSTER", "VEHICLE"], "negated": True},
    )
    assert unit["keywords"] == ["INFANTRY", "EXPLOSIVES", "MEGA ARMOUR"]
    assert [option["status"] for option in unit["options"]] == ["parsed"] * 3


def test_the_other_cards(card):
    ghazghkull = card("Ghazghkull-Thraka")
    assert (ghazghkull["models"][0]["invulnerable_save"]["number"], ghazghkull["points"][0]["cost"]) == (4, 300)
    assert named(ghazghkull["abilities"], "SUPREME COMMANDER")["kind"] == "special"
    datasmith = card("Cybernetica-Datasmith")["leader"]
    assert (datasmith["role"], [unit["name"] for unit in datasmith["units"]]) == ("support", ["KASTELAN ROBOTS"])
    onager = card("Onager-Dunecrawler")
    assert (onager["damaged"]["minimum"], onager["damaged"]["maximum"]) == (1, 4)
    assert named(onager["abilities"], "Broad spectrum data-tether")["kind"] == "wargear"
    dunerider = card("Skorpius-Dunerider")
    assert (dunerider["transport"]["capacity"], named(dunerider["abilities"], "Firing Deck 2")["value"]["number"]) == (
        12,
        2,
    )
    assert [(price["cost"], price["copies"]["first"]) for price in dunerider["points"]] == [(75, 1), (85, 4)]
    assert len(card("Tech-priest-Manipulus")["leader"]["units"]) == 11


def test_the_detachment(card):
    document = card("Rad-Zone-Corps.detachment")
    (detachment,) = document["detachments"]
    assert (detachment["id"], detachment["detachment_points"]) == (
        "wh40k-11e/adeptus-mechanicus/detachment/rad-zone-corps",
        2,
    )
    assert [rule["name"] for rule in document["rules"]] == ["Rad-bombardment"]
    assert sorted(entry["cost"] for entry in document["enhancements"]) == [15, 20, 20, 25]
    assert named(document["stratagems"], "BALEFUL HALO")["cost"] == 2
    assert all(
        stratagem["effect"] and stratagem["detachment"] == detachment["id"] for stratagem in document["stratagems"]
    )


@pytest.mark.parametrize("converter", ["html2text", "inscriptis", "markdownify"])
def test_a_card_reads_the_same_as_text(corpus, converter):
    paths = sorted((corpus / "wh40k-11e" / "cards").glob("*[!t].html"))
    assert len(paths) >= 5
    for path in paths:
        html = path.read_text(encoding="utf-8")
        (page,), (text,) = (convert_text(form)["units"] for form in (html, CONVERTERS[converter](html)))
        assert same(page, text, CARD), path.name


def test_text_that_people_keep(corpus):
    found = corpus / "found"
    pasted, markdown, page, glued = parse(
        found / "pasted-thousand-sons.txt",
        found / "markdown-admech-datasheets",
        *corpus.glob("pages/wh40k-10e/collated-*/*"),
        found / "glued-cells-grey-hunters.txt",
    )
    assert len(pasted["units"]) == 28 and all(unit["name"] and unit["points"] for unit in pasted["units"])
    assert len(page["units"]) == 36
    for one, other in zip(markdown["units"], page["units"], strict=True):
        assert same(one, other, ("name", "models", "weapons", "points")), one["name"]
    assert len(markdown["enhancements"]) == 30 and not markdown["fragments"]
    assert glued["units"][0]["weapons"] and "broken-table" not in codes(glued)


def test_the_corpus_pages_are_understood(corpus):
    documents = parse(corpus / "pages", corpus / "faction-pages")
    assert [
        d["message"] for document in documents for d in document["diagnostics"] if d["code"] == "not-understood"
    ] == []


def test_the_core_rules(corpus):
    (document,) = parse(corpus / "other" / "core-rules-10e.html")
    assert document["faction"] is None and len(document["stratagems"]) == 11
    assert "| --- |" in named(document["rules"], "Wound Roll")["text"]
    assert all(named(document["rules"], name)["text"] for name in ("Deep Strike", "Sustained Hits", "Engagement Range"))


@pytest.mark.parametrize(("name", "title"), [("not-found", "404 Not Found"), ("mission-pack", "Chapter Approved")])
def test_other_pages_are_refused_by_name(corpus, name, title):
    error = run("parse", corpus / "other" / f"{name}.html", expect=1).stderr
    assert f"{name}.html: is not a supported page" in error and title in error


def test_the_sample_page():
    document = convert_text(sample("pages/Beacon-Crawler.html"))
    (unit,) = document["units"]
    assert unit["book"] == {"name": "Lantern Wardens", "kind": "Faction Pack", "version": "1.1"}
    assert unit["models"][0]["invulnerable_save_condition"] == "Against ranged attacks only"
    assert [weapon["kind"] for weapon in unit["weapons"]] == ["ranged"] * 3 + ["melee"]
    assert [ability["kind"] for ability in unit["abilities"]] == ["core", "faction", "unit", "weapon", "special"]
    assert document["stratagems"][0]["target"] == "One LANTERN WARDENS VEHICLE unit from your army."
    assert (unit["lossy"], codes(document)) == (False, [])


def test_a_page_saved_by_another_tool_reads_the_same():
    html = sample("pages/Beacon-Crawler.html")
    resaved = BeautifulSoup(html, "lxml").decode(formatter="html").replace('class="dsOuter', 'id="x" class="dsOuter')
    assert convert_text(resaved)["units"] == convert_text(html)["units"]


@pytest.mark.parametrize(
    ("old", "new", "code", "field"),
    [
        (
            '<div class="dsHeader">TRANSPORT',
            '<section>Heat sink 3</section><div class="dsHeader">TRANSPORT',
            "not-understood",
            None,
        ),
        (">BS<", ">SKILL<", "broken-table", "weapons"),
        (">Sv<", ">Armour<", "broken-table", "models"),
        ("dsLeftСolKW", "keywordBar", "not-understood", "keywords"),
    ],
)
def test_changed_markup_is_loud(old, new, code, field):
    document = convert_text(sample("pages/Beacon-Crawler.html").replace(old, new))
    assert code in codes(document)
    assert field is None or document["units"][0][field] is None


def test_faction_pages():
    wh40k, aos = (convert_text(sample(f"pages/{name}.html")) for name in ("lantern-wardens", "mirefolk"))
    assert named(wh40k["rules"], "Keep the Flame")["text"].endswith("| --- | --- |\n| Small | 2 |\n| Large | 4 |")
    assert named(wh40k["stratagems"], "FULL BEAM")["detachment"].endswith("/night-watch")
    assert "Old Soot" not in str(wh40k["rules"]) and "skipped" in codes(wh40k)
    assert named(aos["rules"], "FEN FOG")["lore"] == aos["lores"][0]["id"]
    assert named(aos["rules"], "CROAK")["formation"] == aos["formations"][0]["id"]
    assert aos["enhancements"][0]["bearer_keywords"]["clauses"] == [{"all_of": ["HERO"], "any_of": [], "none_of": []}]


def with_army_of_renown(heading):
    box = sample("pages/mirefolk.html").split("\n")[7].replace("WEBBED FEET", "STILTS")
    army = f'{heading}Only waders may join.<h3 class="outline_header3">Battle Traits</h3>They start in reserve.{box}'
    return convert_text(sample("pages/mirefolk.html").replace("</body>", f"{army}</body>"))


@pytest.mark.parametrize(
    "heading",
    [
        '<div class="h2_ArmyOfRenown">Army of Renown</div><h2 class="outline_header">Heron Host</h2>',
        '<h2 class="outline_header3">Heron Host</h2>',
    ],
)
def test_an_army_of_renown_keeps_its_rules_to_itself(heading):
    page = with_army_of_renown(heading)
    host = named(page["formations"], "Heron Host")
    assert (host["kind"], host["text"], page["lores"][0]["text"]) == ("army-of-renown", "Only waders may join.", None)
    own = {rule["name"]: rule["text"] for rule in page["rules"] if rule["formation"] == host["id"]}
    assert own.keys() == {"STILTS", "Battle Traits"} and own["Battle Traits"] == "They start in reserve."


@pytest.mark.parametrize("converter", CONVERTERS)
def test_what_stands_around_an_11th_edition_card(converter):
    document = convert_text(CONVERTERS[converter](sample("pages/Storm-Keepers-11e.html")))
    warnings = [entry["message"] for entry in document["diagnostics"] if entry["code"] != "skipped"]
    assert sorted(warnings) == ["Bilge Patrol lacks detachment_points", "Squall Line lacks detachment_points"]
    core = {rule["name"]: rule["number"] for rule in document["rules"] if rule["kind"] == "core"}
    assert core == {
        "Footing": "07.03",
        "Leader": "24.22",
        "Support": "24.23",
        "Torrent": "24.35",
        "Wading Move": "09.08",
    }
    assert "puddle" not in str(document["rules"])
    again = named(document["stratagems"], "TRY AGAIN")
    assert (again["id"], again["number"], again["timing"]["phases"]) == (
        "wh40k-11e/core/stratagem/try-again",
        "15.02",
        ["any"],
    )
    assert document["units"][0]["stratagems"] == [stratagem["id"] for stratagem in document["stratagems"]]
    assert [(entry["name"], entry["cost"], entry["upgrade"]) for entry in document["enhancements"]] == [
        ("Oilskins", 10, True)
    ]


def test_a_numbered_list_keeps_its_numbers():
    text = markdown(blocks_of(parse_html("Roll a D3:<ol><li>Fog.</li><li>Rain:<ul><li>heavy</li></ul></li></ol>")))
    assert text == "Roll a D3:\n\n1. Fog.\n\n2. Rain:\n\n- heavy"


def test_a_page_shows_dice_and_game_modes_without_words():
    page = convert_text(sample("pages/Storm-Keepers-11e.html"))
    assert "| Unmodified 1 | It falls over. |" in named(page["rules"], "Footing")["text"]
    assert [stratagem["name"] for stratagem in page["stratagems"] if stratagem["mode"]] == ["BAIL OUT"]


@pytest.mark.parametrize("converter", ["inscriptis", "markdownify"])
def test_a_faction_page_as_text_gives_each_rule_to_its_detachment(corpus, converter):
    html = (corpus / "faction-pages" / "wh40k-10e" / "orks.html").read_text(encoding="utf-8")
    page, text = convert_text(html), convert_text(CONVERTERS[converter](html))
    assert [(entry["id"], entry["mode"]) for entry in text["detachments"]] == [
        (entry["id"], entry["mode"]) for entry in page["detachments"]
    ]
    owned, true = ({rule["id"] for rule in form["rules"] if rule["kind"] == "detachment"} for form in (text, page))
    assert owned <= true and {id_.rpartition("/")[2] for id_ in true - owned} == {"keywords"}
    assert named(text["fragments"], "KEYWORDS")["detachment"].endswith("/dread-mob")  # no text shows its level


def test_pictures_in_rules_are_read_or_marked():
    pictures = '<img src="/img/d5.png"> or more.<br>See this:<br><div class=" img-opa"><img src="/img/chart.png"></div>'
    page = convert_text(sample("pages/Storm-Keepers-11e.html").replace("Before the battle,", f"On a {pictures}"))
    assert named(page["rules"], "Leader")["text"].startswith("On a 5 or more.\n\nSee this: […]\n\n")
    assert "hole" in codes(page)


def test_a_detachment_with_two_force_dispositions(corpus):
    (document,) = parse(corpus / "wh40k-11e" / "pages" / "faction-custodes.html")
    assert document["detachments"][0]["force_disposition"] == "Priority Assets, Purge the Foe"


def test_bare_cards_of_several_factions_keep_their_own(corpus):
    cards = (corpus / "wh40k-11e" / "cards" / f"{name}.html" for name in ("Meganobz", "Onager-Dunecrawler"))
    document = convert_text("".join(path.read_text(encoding="utf-8") for path in cards))
    assert [unit["id"] for unit in document["units"]] == [
        "wh40k-11e/adeptus-mechanicus/unit/onager-dunecrawler",
        "wh40k-11e/orks/unit/meganobz",
    ]


@pytest.mark.parametrize(
    ("name", "place", "holder"),
    [
        ("lantern-wardens", "<h2>Stratagems</h2>", "<table><tr><td>{}</td></tr></table>"),
        ("Beacon-Crawler", "</body>", '<div class="tooltip_templates">{}</div>'),
    ],
)
def test_an_enhancement_with_a_weapon(name, place, holder):
    def row(*cells):
        return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"

    def page(skill):
        head = row("RANGED WEAPONS", "RANGE", "A", skill, "S", "AP", "D")
        weapon = row('Flare <span class="kwb2 kwbw">TORRENT</span>', '12"', "D6", "N/A", "4", "0", "1")
        title = '<ul class="EnhancementsPts"><li><span>Flare Gun</span> <span>5 pts</span></li></ul>'
        enhancement = holder.format(f'{title}It has the following weapon:<table class="wTable">{head}{weapon}</table>')
        html = sample(f"pages/{name}.html").replace(place, enhancement + place)
        return named(convert_text(html)["enhancements"], "Flare Gun")

    read, unknown = page("BS"), page("SKILL")
    (profile,) = named(read["weapons"], "Flare")["profiles"]
    assert (profile["attacks"]["text"], profile["abilities"][0]["name"]) == ("D6", "Torrent")
    assert read["text"].endswith("It has the following weapon:")
    assert not unknown["weapons"] and unknown["text"].endswith('| Flare [TORRENT] | 12" | D6 | N/A | 4 | 0 | 1 |')


def test_the_lists_under_a_card_read_alike_in_any_spelling(corpus):
    html = (corpus / "pages" / "wh40k-10e" / "astra-militarum-2026-01" / "Baneblade.html").read_text(encoding="utf-8")
    plain, respelt = convert_text(html), convert_text(html.replace('<div class="s10Wrap', '<div id="x" class="s10Wrap'))
    assert len(plain["units"][0]["stratagems"]) == 17 and plain == respelt


def test_an_entry_under_a_card_in_new_markup_is_reported_and_no_ability():
    html = sample("pages/Beacon-Crawler.html")
    changed = convert_text(html.replace("s10NameWrap", "s12NameWrap"))
    assert "not-understood" in codes(changed)
    assert changed["units"][0]["abilities"] == convert_text(html)["units"][0]["abilities"]


@pytest.mark.parametrize(
    "ending", ["Duck twice.", "Jump.", "Duck.\nAgain.", "Duck.</span></div><p>Stray</p><div><span>"]
)
def test_a_tooltip_is_not_taken_for_an_earlier_one_that_opens_alike(ending):
    def page(last_words):
        tooltips = (
            f'<div class="tooltip_templates"><span id="tooltip_content0000{number}">'
            f'<div class="tooltip_header">{name}</div>{"Mind the beam. " * 40}{text}</span></div>'
            for number, (name, text) in enumerate([("Low Beam", last_words), ("High Beam", "Stand.")])
        )
        return sample("pages/Beacon-Crawler.html").replace("</body>", "".join(tooltips) + "</body>")

    slice_page(page("Duck."))
    *_, low, high = slice_page(page(ending)).tooltips
    assert low.html.endswith(f"{ending}</span></div>") and high.line == low.line + ending.count("\n")
