"""Pages give no record for what is only a heading, a blurb, or a part of another rule."""

import pytest

from tests.support import build, codes, convert_text, named, records, sample, write

FACTION_PAGE = "pages/lantern-wardens.html"


def with_tooltip(content):
    return sample("pages/Beacon-Crawler.html").replace(
        "</body>", f'<div class="tooltip_templates">{content}</div></body>'
    )


def part(name, text):
    link = '<a href="/wh40k10ed/factions/lantern-wardens/#Keep-the-Flame"></a>'
    return with_tooltip(f'<p class="impact18">{name}</p>{link}<p>{text}</p>')


def names(document):
    return [rule["name"] for rule in document["rules"]]


def test_a_part_alone_is_no_army_rule():
    assert named(convert_text(part("Spending Flame", "Spend one."))["rules"], "Spending Flame")["kind"] == "other"


@pytest.mark.parametrize(
    ("text", "date", "is_kept"),
    [
        (
            "Spend one Flame token to let a unit from your army shrug off a failed Battle-shock test.",
            "2026-01-01",
            False,
        ),
        ("Spend two Flame tokens to let a unit shrug off a failed test.", "2025-01-01", False),
        ("Spend two Flame tokens to let a unit shrug off a failed test.", "2026-01-01", True),
        ("Something else of the same name.", "2025-01-01", True),
    ],
)
def test_a_part_gives_way_to_its_whole(tmp_path, text, date, is_kept):
    settings = f'[[source]]\npath = "unit.html"\ndate = {date}\n[[source]]\npath = "army.html"\ndate = 2026-01-01\n'
    files = {"unit.html": part("Spending Flame", text), "army.html": sample(FACTION_PAGE), "sources.toml": settings}
    found = records(build(tmp_path / "out", write(tmp_path / "in", files)))
    assert ("wh40k-10e/lantern-wardens/rule/spending-flame" in found) == is_kept
    assert "Spending Flame\n\nSpend one" in found["wh40k-10e/lantern-wardens/rule/keep-the-flame"]["text"]


def test_a_boarding_actions_blurb_is_flavour():
    section = (
        '<h2 class="outline_header">Boarding Actions</h2><h3 class="outline_header">Hold Lights</h3>'
        '<p class="desc_indent"><b>They light the bilges.</b></p><h3>Detachment Rule</h3><h4>Low Beam</h4>Duck.'
    )
    page = convert_text(sample(FACTION_PAGE).replace("</body>", f"{section}</body>"))
    assert named(page["detachments"], "Hold Lights")["flavour"] == "They light the bilges."
    assert "Low Beam" in names(page) and "Hold Lights" not in names(page)


def test_text_under_a_parts_heading_is_no_rule_of_that_name():
    openings = {
        "Detachment Rule": "If your Army Faction is WARDENS, you can use this Night Watch Detachment rule.<br>"
        "RESTRICTIONS<ul><li>No moths.</li></ul>",
        "Enhancements": "If you are using the Night Watch Detachment rule, you can use these Night Watch Enhancements.",
        "Stratagems": "Use these only after dusk.",
    }
    html = sample(FACTION_PAGE)
    for heading, text in openings.items():
        html = html.replace(f"<h2>{heading}</h2>", f"<h2>{heading}</h2>{text}")
    page = convert_text(html)
    assert names(page) == ["Keep the Flame", "RESTRICTIONS", "Unsleeping Vigil"]
    assert named(page["rules"], "RESTRICTIONS")["text"] == "- No moths."
    assert [fragment["text"] for fragment in page["fragments"]] == ["Use these only after dusk."]
    assert "nameless-text" in codes(page)


def test_the_boxes_in_an_army_rule_are_no_core_rules():
    header = '<div class="tooltip_header">Stances</div><a href="/wh40k10ed/factions/lantern-wardens/#Stances"></a>'
    box = '<div class="str11Wrap"><div class="str11Name">CROUCH</div><div class="str11Text">Get low.</div></div>'
    page = convert_text(with_tooltip(f"{header}Pick one.{box}"))
    assert named(page["rules"], "Stances")["text"] == "Pick one.\n\nCROUCH\n\nGet low."
    assert "Crouch" not in names(page)


def test_numbers_and_namesakes_on_the_core_rules_page():
    page = convert_text(
        '<html><h1 class="page_header">Core Rules</h1>'
        '<h2 class="outline_header">Basics <div class="h_number_red">01</div></h2>Read on.<h3>Pits</h3>They are deep.'
        "<div>2</div><h3>Dig</h3>Take a spade.<h3>Stratagems Key</h3>YOUR TURN"
        '<div class="str11Wrap"></div><div class="abWrap"><div class="abName">[DAMP]24.01</div>It fizzles.</div>'
        '<h3>[DAMP]</h3>It never burns.<h2 class="outline_header">Pits</h2>More on pits.</html>'
    )
    assert {rule["name"]: (rule["number"], rule["text"]) for rule in page["rules"]} == {
        "Basics": ("01", "Read on."),
        "Pits": (None, "They are deep."),
        "Dig": ("2", "Take a spade."),
        "Damp": ("24.01", "It fizzles.\n\nIt never burns."),
        "Pits (Introduction)": (None, "More on pits."),
    }


def test_the_corpus_pages_add_only_what_an_export_omits(corpus, export_dataset, tmp_path):
    pages = corpus / "pages" / "wh40k-10e"
    dataset = build(
        tmp_path / "out",
        corpus / "exports" / "wh40k-10e-2026-06-13",
        pages / "aeldari-2026-05",
        pages / "space-marines-2026-01" / "Aggressor-Squad.html",
        pages / "astra-militarum-2026-01" / "Cadian-Command-Squad.html",
        corpus / "faction-pages" / "wh40k-10e" / "space-marines.html",
    )
    found = records(dataset)
    added = found.keys() - records(export_dataset("wh40k-10e-2026-06-13")).keys()
    assert [id_ for id_ in added if "/rule/" in id_ and found[id_]["kind"] in ("army", "detachment")] == [
        "wh40k-10e/space-marines/rule/black-spear-task-force/restrictions"
    ]
    assert not [id_ for id_ in found if id_.endswith(("/detachment-rule", "/pilum-strike-team/pilum-strike-team"))]
