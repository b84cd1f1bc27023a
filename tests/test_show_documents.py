"""Cards as Markdown, JSON and plain text."""

import json
import shutil

import lxml.html
import pytest
from markdown_it import MarkdownIt

import warsheet
from tests.support import RAW, build, named, read_json, records, run
from warsheet import names
from warsheet.dataset.store import Store
from warsheet.model.fields import roles_of
from warsheet.show.as_json import as_json
from warsheet.show.library import Library
from warsheet.show.markdown import as_markdown, as_plain_text
from warsheet.show.prose import text_blocks
from warsheet.show.whole import whole_card

WARDENS = "wh40k-10e/lantern-wardens"
GUARD = f"{WARDENS}/unit/lantern-guard"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
OUR_TAGS = {"div", "h1", "h2", "h3", "h4", "p", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}


def rendered(markdown):
    return lxml.html.fragment_fromstring(MARKDOWN.render(markdown), create_parent="div")


def words(text):
    return " ".join(text.split())


def values(part):
    """Every string that a card's JSON shows, with rules text cut into its paragraphs, items and cells."""
    if isinstance(part, dict):
        for key, value in part.items():
            yield from () if key in ("id", "url", "record") else values(value)
    elif isinstance(part, list):
        for value in part:
            yield from values(value)
    elif part:
        for block in text_blocks(part):
            yield from (block.paragraph, *(item for _, item in block.items), *(c for row in block.rows for c in row))


def stated(part):
    """Every text that a source states of a record, but for addresses and the model's own words for kinds."""
    if isinstance(part, dict):
        roles = roles_of(part)
        for field in ["text"] if roles.is_printed else part.keys() - roles.derived - roles.links:
            yield from () if field in ("kind", "url", "wahapedia_id") else stated(part[field])
    elif isinstance(part, list):
        for value in part:
            yield from stated(value)
    elif isinstance(part, str):
        yield part


def assert_whole(whole):
    id_, page = whole.card.id, rendered(as_markdown(whole))
    assert {element.tag for element in page.iter()} <= OUR_TAGS, id_
    shown = words(page.text_content())
    card = json.loads(as_json(whole))
    assert [value for value in values(card) if words(value) not in shown] == [], id_
    assert set(names.words(" ".join(stated(whole.record)))) <= set(names.words(shown)), id_
    rows = [[cell.text_content() for cell in row][1:] for row in page.iter("tr")]
    for section in card["sections"]:
        assert all(row["cells"] in rows for row in section["rows"] if section["columns"]), id_


def test_every_value_of_a_sample_card_is_in_its_markdown(samples, tmp_path):
    for dataset in (samples, build(tmp_path / "bare", RAW, "--no-text")):
        library = Library(Store(dataset))
        assert len(library) == len(records(dataset)) > 0
        for id_ in library:
            assert_whole(whole_card(library, id_))


@pytest.mark.parametrize("name", ["wh40k-10e-2026-06-13", "aos-4e-2026-05-26"])
def test_every_value_of_a_real_card_is_in_its_markdown(export_dataset, name):
    library = Library(Store(export_dataset(name)))
    assert len(library) > 3000
    for id_ in library:
        assert_whole(whole_card(library, id_)._replace(rules=[], members=[], related=[]))  # each has its own turn


def test_the_command_and_the_api_give_a_card_with_the_rules_that_it_links_to(samples):
    data = warsheet.load(samples)
    markdown = run("show", "lantern guard", samples, "--format", "markdown").stdout
    assert markdown == data.card("Lantern Guard") == data.card(data[GUARD])
    assert markdown.startswith("# Lantern Guard\n\nDatasheet · ")
    assert '| Oil thrower \\[Ignores Cover, Torrent\\] | 12" | D6+1 | N/A | 4 | 0 | 1 |' in markdown
    card = json.loads(run("show", GUARD, samples, "--format", "json").stdout)
    assert card == json.loads(data.card(GUARD, format="json"))
    assert card["record"] == records(samples)[GUARD]
    linked = {ability.rule for ability in data[GUARD].abilities if ability.rule}
    assert linked and linked <= {rule["id"] for rule in card["rules"]}
    for rule in linked:
        assert words(data[rule].text.split("\n")[0]) in words(rendered(markdown).text_content())
    with pytest.raises(ValueError, match="markdown or json"):
        data.card(GUARD, format="html")


def test_a_detachment_brings_its_cards(samples):
    headings = [heading.text for heading in rendered(warsheet.load(samples).card("Night Watch")).iter("h2")]
    assert {"Unsleeping Vigil", "FULL BEAM", "Everburning Wick"} <= set(headings)


def test_plain_text_names_each_value_of_a_table(samples):
    lines = as_plain_text(Library(Store(samples)).card(GUARD)).splitlines()
    assert 'Weapon Oil thrower [Ignores Cover, Torrent], Range 12", A D6+1, BS N/A, S 4, AP 0, D 1' in lines
    assert "- 10 models: 180" in lines


@pytest.mark.parametrize(
    "text",
    ["<b>a</b> *b* _c_ `d` [e](f) ![g](h) ~~i~~ &amp; j|k \\", "# a #", "1. a", "+ a", "> a", "---", "    a b c"],
)
def test_input_text_stays_text(samples, tmp_path, text):
    dataset = shutil.copytree(samples, tmp_path / "dataset")
    content = read_json(dataset / f"{WARDENS}.json")
    unit = named(content["units"], "Lantern Guard")
    unit["name"] = unit["flavour"] = unit["weapons"][0]["name"] = unit["options"][0]["text"] = text
    unit["abilities"][-1].update(name=text, text=f"{text}\n\n{text}")
    (dataset / f"{WARDENS}.json").write_text(json.dumps(content))
    page = rendered(warsheet.load(dataset).card(GUARD))
    assert {element.tag for element in page.iter()} <= OUR_TAGS
    assert page[0].text == words(text)
    assert page.text_content().count(words(text)) == 8  # the weapon has two profiles
