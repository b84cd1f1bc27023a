"""The site in headless Chromium, opened from disk."""

import json
import os
import re
import shutil

import pytest
from benchmarks.report import find_chromium
from playwright.sync_api import expect, sync_playwright

import warsheet
from tests.support import RAW, build, diagnostics, named, read_json, run

WARDENS = "wh40k-10e/lantern-wardens"
DRUKHARI, MARINES = "wh40k-10e/drukhari.html", "wh40k-10e/space-marines.html"
PLANTED = """<img src=x onerror="window.ran=1"></script><script>window.ran=1</script>{{7*7}}"""


@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
    if chromium is None:
        (pytest.fail if os.environ.get("WARSHEET_TEST_ALL") else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=30_000)  # a real faction's page opens slowly on a busy machine
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def site(browser, samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "site"
    run("report", samples, "-o", folder)
    return folder


@pytest.fixture(scope="module")
def real_site(browser, export_dataset, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "site"
    run("report", export_dataset("wh40k-10e-2026-06-13"), "-o", folder)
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


def search(page, query):
    page.get_by_role("combobox").fill(query)
    page.get_by_role("combobox").press("Enter")


def top_of(page, anchor):
    """Where the card stands in the window, once the page has come to rest."""
    at_rest = """async (card) => {
        let top;
        for (let still = 0; still < 15; still++) {
            await new Promise(requestAnimationFrame);
            if (top !== card.getBoundingClientRect().top) [top, still] = [card.getBoundingClientRect().top, 0];
        }
        return top;
    }"""
    return card(page, anchor).evaluate(at_rest)


def assert_stands_at(page, anchor, top):
    assert top_of(page, anchor) == pytest.approx(top, abs=2)


def go_to(page, query, anchor):
    search(page, query)
    page.wait_for_url(f"**#{anchor}")
    expect(card(page, anchor).locator("h3")).to_be_in_viewport()
    return top_of(page, anchor)


def press_print(page, anchor):
    """There is no dialogue to answer here; `sheets` does the printing."""
    page.evaluate("window.print = () => {}; null")
    card(page, anchor).get_by_role("button", name="Print").click()


def sheets(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def overflowing(page):
    page.evaluate("document.querySelectorAll('.card').forEach((card) => card.classList.add('laid-out'))")
    return page.evaluate("""() => [...document.querySelectorAll("html, .card, .card > header, .title, .main, .side")]
        .filter((element) => element.scrollWidth > element.clientWidth)
        .map((element) => element.closest(".card")?.id ?? "the page")""")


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
    card(page, "unit/moth-riders").locator(".readings div", has_text="Not used").get_by_role("link").click()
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
    for path in sorted(site.rglob("*.html")):
        visit(page, site, path)
        assert overflowing(page) == [], path


def test_long_names_fit_a_phone(page, samples, tmp_path):
    dataset = shutil.copytree(samples, tmp_path / "dataset")
    files = (f"{WARDENS}.json", "aos-4e/mirefolk.json")
    for file in files:
        content = read_json(dataset / file)
        for record in (content["faction"], *content["units"], *content["rules"], *content["enhancements"]):
            record["name"] += " of the Everunextinguishablelamplighters"
        (dataset / file).write_text(json.dumps(content))
    run("report", dataset, "-o", tmp_path / "site")
    page.set_viewport_size({"width": 360, "height": 800})
    for name in ("index.html", *(file.replace(".json", ".html") for file in files)):
        visit(page, tmp_path / "site", name)
        assert overflowing(page) == [], name


def test_the_theme_follows_the_system_and_the_button(page, site):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    visit(page, site, "index.html")
    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.get_by_label("Switch between light and dark").click()
    assert background() == light


def test_one_card_prints_alone_on_one_sheet_and_names_its_game(page, site):
    visit(page, site, f"{WARDENS}.html")
    press_print(page, "unit/lantern-guard")
    page.emulate_media(media="print")
    expect(page.locator("article:visible h3")).to_have_text(["Lantern Guard"])
    expect(card(page, "unit/lantern-guard").get_by_text("Warhammer 40,000, 10th edition")).to_be_visible()
    assert sheets(page, "A4") == 1


def test_a_detachment_prints_with_all_its_cards_whatever_the_filter(page, site):
    visit(page, site, f"{WARDENS}.html")
    family = page.locator(".family", has=card(page, "detachment/harbour-patrol")).locator("h3").all_text_contents()
    page.get_by_label("Only what needs attention").check()
    press_print(page, "detachment/harbour-patrol")
    page.emulate_media(media="print")
    assert len(family) > 2
    expect(page.locator("article:visible h3")).to_have_text(family)
    assert sheets(page, "Letter") == 1


def test_the_longest_real_cards_take_one_sheet_and_the_place_is_kept(page, real_site):
    visit(page, real_site, MARINES)
    for anchor, paper in (("unit/tactical-squad", "A4"), ("unit/command-squad", "Letter")):
        press_print(page, anchor)
        top = top_of(page, anchor)
        assert sheets(page, paper) == 1
        assert_stands_at(page, anchor, top)


def test_back_forward_and_reload_return_to_the_card(page, real_site):
    visit(page, real_site, DRUKHARI)
    wracks = go_to(page, "Wracks", "unit/wracks")
    incubi = go_to(page, "Incubi", "unit/incubi")
    page.go_back()
    assert_stands_at(page, "unit/wracks", wracks)
    page.reload()
    assert_stands_at(page, "unit/wracks", wracks)
    page.go_forward()
    assert_stands_at(page, "unit/incubi", incubi)


def test_a_place_that_was_scrolled_to_outlasts_reload_and_another_page(page, real_site):
    visit(page, real_site, DRUKHARI)
    go_to(page, "Incubi", "unit/incubi")
    card(page, "unit/venom").get_by_role("button", name="Print").scroll_into_view_if_needed()
    top = top_of(page, "unit/venom")
    page.reload()
    assert_stands_at(page, "unit/venom", top)
    go_to(page, "Boyz", "unit/boyz")
    page.go_back()
    page.wait_for_url("**#unit/incubi")
    assert_stands_at(page, "unit/venom", top)


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("command reroll", "wh40k-10e/core.html#stratagem/command-re-roll"),
        ("wracks 10e", f"{DRUKHARI}#unit/wracks"),
        ("drukhari", DRUKHARI),
        ("tau empire 40k", "wh40k-10e/t-au-empire.html"),
        ("sternguard veteran squad", f"{MARINES}#unit/sternguard-veteran-squad"),
    ],
)
def test_what_a_search_finds_first(page, real_site, query, address):
    visit(page, real_site, "index.html")
    page.get_by_role("combobox").fill(query)
    expect(page.get_by_role("option").first).to_have_attribute("href", address)


def test_search_tells_editions_apart(page, site):
    visit(page, site, "index.html")
    page.get_by_role("combobox").fill("lantern wardens 11e")
    expect(page.get_by_role("option").first).to_have_attribute("href", "wh40k-11e/lantern-wardens.html")


def test_search_reveals_a_hidden_card_that_the_address_already_names(page, site):
    visit(page, site, f"{WARDENS}.html")
    go_to(page, "lantern guard", "unit/lantern-guard")
    page.get_by_label("Only what needs attention").check()
    expect(card(page, "unit/lantern-guard")).to_be_hidden()
    go_to(page, "lantern guard", "unit/lantern-guard")


def first_hits(page, queries):
    """For each query, the id of the first record that the site's search finds."""
    first = """async (queries) => {
        const { find } = await index();
        return queries.map((query) => find(query).find((hit) => hit.faction)?.id);
    }"""
    return page.evaluate(first, queries)


def test_search_agrees_with_the_command(page, real_site, export_dataset):
    data = warsheet.load(export_dataset("wh40k-10e-2026-06-13"))
    names = [record.name.lower() for record in data][::40]
    queries = [
        *("gladius stratagems", "intercessors", "feel no pain 5+", "how does deep strike work", "ork boyz"),
        *("command reroll", "terminators", "necron warrior", "tau crisis", "wracks 10e", "land raider"),
        *names,
        *(f"{name}s" for name in names if not name.endswith("s")),
        *(name[:4] + name[5:] for name in names if len(name) > 12 and name[:7].isalpha()),
    ]
    visit(page, real_site, "index.html")
    by_command = [data.search(query, limit=1)[0].id for query in queries]
    assert dict(zip(queries, first_hits(page, queries), strict=True)) == dict(zip(queries, by_command, strict=True))


def test_a_card_names_its_edition(page, site):
    visit(page, site, "wh40k-11e/lantern-wardens.html")
    expect(page.locator(".card .labels").first).to_contain_text("11th edition", use_inner_text=True)


def test_names_that_the_export_lacks_are_filled_from_a_saved_page(page, corpus, tmp_path):
    export = shutil.copytree(corpus / "exports/wh40k-11e-2026-08-partial", tmp_path / "export")
    head, *rows = (export / "Datasheets.csv").read_bytes().split(b"\r\n")
    (export / "Datasheets.csv").write_bytes(b"\r\n".join([head, *(row for row in rows if b"|AdM|" in row), b""]))
    shutil.copy(RAW / "export-wh40k-10e/Last_update.csv", export)  # with a date, the export outranks the pages
    dataset = build(tmp_path / "dataset", export, corpus / "wh40k-11e/cards")
    run("report", dataset, "-o", tmp_path / "site")
    visit(page, tmp_path / "site", "wh40k-11e/adeptus-mechanicus.html")
    for name in ("cybernetica-datasmith", "onager-dunecrawler", "skorpius-dunerider", "tech-priest-manipulus"):
        abilities = card(page, f"unit/{name}").locator("section", has_text="Faction:")
        expect(abilities).to_contain_text("Faction: Doctrina Imperatives")
        expect(abilities).not_to_contain_text(re.compile(r"missing|\(no name\)"))


def test_every_card_that_needs_attention_stands_under_a_cause(page, samples, tmp_path):
    dataset = shutil.copytree(samples, tmp_path / "dataset")
    content = read_json(dataset / f"{WARDENS}.json")
    named(content["stratagems"], "FULL BEAM")["target_keywords"].update(status="partial", lacks="no unit is a WISP")
    (dataset / f"{WARDENS}.json").write_text(json.dumps(content))
    run("report", dataset, "-o", tmp_path / "site")
    visit(page, tmp_path / "site", "index.html")
    needy = sum(map(int, page.locator(".tiles .figure").all_text_contents()[1:]))
    causes = page.locator(".cause:has(.chip.warning) > p > a").evaluate_all("links => links.map((link) => link.href)")
    cards = set()
    for address in causes:
        page.goto(address)
        cards.update(page.locator(".findings small > a").evaluate_all("links => links.map((link) => link.href)"))
    assert len(cards) == needy
    for address in cards:
        page.goto(address)
        expect(page.locator(".card:target .mark:is(.gap, .doubt)").first).to_be_visible()
    visit(page, tmp_path / "site", "diagnostics/unparsed.html")
    page.get_by_role("listitem").filter(has_text="no unit is a WISP").get_by_role("link").click()
    expect(page.locator(".card:target")).to_contain_text("no unit is a WISP")


def test_a_search_for_a_filtered_card_lands_on_it_and_back_brings_the_filter_again(page, real_site):
    visit(page, real_site, "wh40k-10e/astra-militarum.html")
    top = go_to(page, "Cadian Shock Troops", "unit/cadian-shock-troops")
    attention = page.get_by_label("Only what needs attention")
    attention.check()
    needy = page.locator('.card[data-state="doubtful"]').nth(3)
    anchor = needy.get_attribute("id")
    needy.get_by_role("button", name="Print").scroll_into_view_if_needed()
    filtered_top = top_of(page, anchor)
    assert go_to(page, "Kasrkin", "unit/kasrkin") == pytest.approx(top, abs=2)
    page.go_back()
    expect(attention).to_be_checked()
    assert_stands_at(page, anchor, filtered_top)
    page.reload()
    expect(attention).to_be_checked()
    assert_stands_at(page, anchor, filtered_top)


def test_an_open_list_outlasts_reload_and_back(page, real_site):
    visit(page, real_site, DRUKHARI)
    go_to(page, "Wracks", "unit/wracks")
    card(page, "unit/wracks").get_by_text("Stratagems (").click()
    link = card(page, "unit/wracks").get_by_role("link", name="FIRE OVERWATCH")
    link.scroll_into_view_if_needed()
    top = top_of(page, "unit/wracks")
    page.reload()
    expect(link).to_be_in_viewport()
    assert_stands_at(page, "unit/wracks", top)
    link.click()
    page.wait_for_url("**#stratagem/fire-overwatch")
    page.go_back()
    expect(link).to_be_in_viewport()
    assert_stands_at(page, "unit/wracks", top)


@pytest.fixture(scope="module")
def dump_site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    run("report", build(folder / "dataset", RAW / "dumps/lantern-guard.txt"), "-o", folder / "site")
    return folder / "site"


@pytest.mark.parametrize(
    ("table", "row"), [("Ranged weapons", r'Ember pistol.*\| 12" \|'), ("Melee weapons", r"Lamp hook \| Melee \|")]
)
def test_a_weapon_table_links_to_its_own_first_row(page, dump_site, table, row):
    visit(page, dump_site, f"{WARDENS}.html")
    card(page, "unit/lantern-guard").locator("section", has_text=table).locator(".origin").click()
    expect(page.locator("tr:target")).to_contain_text(re.compile(row))
    expect(page.locator("tr:target")).to_be_in_viewport()


def test_the_lines_not_understood_are_as_many_as_the_diagnostics_say(page, corpus, tmp_path):
    dataset = build(tmp_path / "dataset", *corpus.glob("reference/003*"))
    counts = [re.match(r"\d*", finding["message"])[0] or 1 for finding in diagnostics(dataset, "not-understood")]
    run("report", dataset, "-o", tmp_path / "site")
    visit(page, tmp_path / "site", next((tmp_path / "site").glob("lines/*.html")))
    for fate in ("used", "repeat", "clutter"):
        page.get_by_label(re.compile(rf"^[\d,]+ {fate}$")).uncheck()
    expect(page.locator(".lines tbody tr:visible")).to_have_count(sum(map(int, counts)))


def test_the_page_of_a_dump_keeps_its_filter_and_place(page, dump_site):
    page.set_viewport_size({"width": 800, "height": 400})
    visit(page, dump_site, next(dump_site.glob("lines/*.html")))
    repeats = page.get_by_label(re.compile(r"^\d+ repeat$"))
    repeats.uncheck()
    link = page.locator(".became a").last
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    for leave_and_return in (page.reload, lambda: (link.click(), page.wait_for_selector(".card"), page.go_back())):
        leave_and_return()
        expect(repeats).not_to_be_checked()
        expect(link).to_be_in_viewport()
        assert link.bounding_box()["y"] == pytest.approx(top, abs=2)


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
