"""The site in headless Chromium, opened from disk."""

import json
import os
import re
import shutil

import pytest
from benchmarks.report import find_chromium
from playwright.sync_api import expect, sync_playwright

from tests.support import named, read_json, run

WARDENS = "wh40k-10e/lantern-wardens"
PLANTED = """<img src=x onerror="window.ran=1"></script><script>window.ran=1</script>{{7*7}}"""


@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
    if chromium is None:
        (pytest.fail if os.environ.get("WARSHEET_TEST_ALL") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def site(browser, samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "site"
    run("report", samples, "-o", folder)
    return folder


@pytest.fixture
def page(browser):
    """Every test fails on a console error, or on a request for anything but a file."""
    page = browser.new_page(offline=True)
    problems = []
    page.on("console", lambda message: message.type in ("error", "warning") and problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
    yield page
    page.close()
    assert problems == []


def visit(page, site, name):
    page.goto((site / name).as_uri())


def card(page, anchor):
    return page.locator(f'article[id="{anchor}"]')


def test_search_by_keyboard_then_follow_links(page, site):
    visit(page, site, "index.html")
    page.keyboard.press("/")
    page.keyboard.type("lantern gu")
    page.keyboard.press("Enter")
    expect(card(page, "unit/lantern-guard")).to_be_in_viewport()
    card(page, "unit/lantern-guard").get_by_text("Stratagems (").click()
    card(page, "unit/lantern-guard").get_by_role("link", name="TRIM THE WICK").click()
    expect(card(page, "stratagem/night-watch/trim-the-wick")).to_be_in_viewport()
    card(page, "unit/lantern-guard").get_by_role("link", name="Feel No Pain 6+").click()
    expect(card(page, "rule/feel-no-pain")).to_be_in_viewport()


def test_search_by_keyword(page, site):
    visit(page, site, f"{WARDENS}.html")
    box = page.get_by_role("combobox")
    box.fill("walker TRANSPORT")
    expect(page.locator("#results b")).to_have_text(["Beacon Crawler"])
    box.fill("no such thing")
    expect(page.get_by_role("status")).to_contain_text("Nothing")
    box.fill("reed stalkers")
    expect(page.get_by_role("option")).to_have_count(2)
    box.press("ArrowDown")
    box.press("Enter")
    expect(card(page, "unit/spearhead/reed-stalkers")).to_be_in_viewport()


def test_a_conflict_leads_to_its_line(page, site):
    visit(page, site, f"{WARDENS}.html")
    card(page, "unit/moth-riders").locator(".mark.doubt a").click()
    expect(page.locator("tr:target")).to_contain_text("85")
    page.get_by_label(re.compile(r"^\d+ used$")).uncheck()
    expect(page.locator("tr:target")).to_be_hidden()


def test_the_filter_keeps_what_needs_attention_and_yields_to_a_link(page, site):
    visit(page, site, f"{WARDENS}.html")
    page.get_by_label("Only what needs attention").check()
    expect(page.locator(".unit:visible h3")).to_have_text(["Moth Riders", "Tallow Hound"])
    card(page, "unit/moth-riders").get_by_role("link", name="Keep the Flame").click()
    expect(card(page, "rule/keep-the-flame")).to_be_in_viewport()


def test_every_page_fits_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 6000})
    overflowing = """() => [document.documentElement, ...document.querySelectorAll(".card, .main, .side")]
        .filter((element) => element.scrollWidth > element.clientWidth).length"""
    for path in sorted(site.rglob("*.html")):
        visit(page, site, path)
        assert page.evaluate(overflowing) == 0, path


def test_the_theme_follows_the_system_and_the_button(page, site):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    visit(page, site, "index.html")
    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.get_by_label("Switch between light and dark").click()
    assert background() == light


def test_one_card_prints_alone_on_one_sheet(page, site):
    visit(page, site, f"{WARDENS}.html")
    page.evaluate("window.print = () => {}; null")
    card(page, "unit/lantern-guard").get_by_role("button", name="Print").click()
    page.emulate_media(media="print")
    expect(page.locator("article:visible h3")).to_have_text(["Lantern Guard"])
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1


def test_planted_markup_is_shown_as_text(page, samples, tmp_path):
    dataset = shutil.copytree(samples, tmp_path / "dataset")
    content, findings = read_json(dataset / f"{WARDENS}.json"), read_json(dataset / "diagnostics.json")
    unit = named(content["units"], "Lantern Guard")
    unit["name"] = unit["flavour"] = unit["keywords"][0] = unit["weapons"][0]["name"] = PLANTED
    content["faction"]["name"] = findings[0]["message"] = findings[0]["source"] = PLANTED
    unit["options"][0]["text"] = f"{PLANTED}\n\n- {PLANTED}\n\n| {PLANTED} | b |\n| --- | --- |"
    unit["url"] = "javascript:window.ran=1"
    (dataset / f"{WARDENS}.json").write_text(json.dumps(content))
    (dataset / "diagnostics.json").write_text(json.dumps(findings))
    run("report", dataset, "-o", tmp_path / "site")

    visit(page, tmp_path / "site", "index.html")
    expect(page.get_by_role("link", name=PLANTED, exact=True).first).to_be_visible()
    page.get_by_role("combobox").fill("img src x")
    expect(page.locator("#results b").first).to_have_text(PLANTED)
    assert page.locator("body img, body script").count() == 0
    page.keyboard.press("Enter")
    for place in ("h3", ".flavour", ".entry li", ".prose th"):
        expect(card(page, "unit/lantern-guard").locator(place).first).to_have_text(PLANTED)
    assert page.locator("body img, body script, [href^=javascript]").count() == 0
    assert page.evaluate("window.ran") is None
