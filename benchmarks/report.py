"""The size of the review site for a whole export, and how long it takes to open and search."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.corpus import WARSHEET, need_corpus

EXPORT = "wh40k-10e-2026-06-13"
RUNS = 5
# Milliseconds from the start of navigation until a frame is drawn after the page has loaded.
_OPENED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
_SEARCHED = """(query) => new Promise((done) => {
    const input = document.getElementById("search"), start = performance.now();
    const drawn = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    new MutationObserver(drawn).observe(document.getElementById("results"), { childList: true });
    input.value = query;
    input.dispatchEvent(new Event("input"));
})"""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def _run(*arguments: str | Path) -> None:
    subprocess.run([*WARSHEET, *arguments], check=True, stdout=subprocess.DEVNULL)


def _visit(browser: Browser, path: Path) -> list[float]:
    page = browser.new_page()
    page.goto(path.as_uri())
    times = [page.evaluate(_OPENED), page.evaluate(_SEARCHED, "terminator"), page.evaluate(_SEARCHED, "infantry")]
    page.close()
    return times


def main() -> None:
    chromium = find_chromium() or sys.exit("Chromium is not on PATH")
    with tempfile.TemporaryDirectory() as scratch:
        dataset, site = Path(scratch, "dataset"), Path(scratch, "site")
        _run("build", need_corpus() / "exports" / EXPORT, "-o", dataset)
        _run("report", dataset, "-o", site)
        sizes = {path: path.stat().st_size / 1e6 for path in site.rglob("*") if path.is_file()}
        largest = max(site.rglob("*.html"), key=sizes.__getitem__)
        print(f"{EXPORT}, medians of {RUNS} runs")
        print(f"site: {sum(sizes.values()):.1f} MB in {len(sizes)} files")
        print(f"search index: {sizes[site / 'static' / 'index.js']:.2f} MB")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            print(f"Chromium {browser.version}")
            for path in (site / "index.html", largest):
                opened, first, later = map(median, zip(*(_visit(browser, path) for _ in range(RUNS)), strict=True))
                print(
                    f"{path.name} ({sizes[path]:.2f} MB): opens in {opened:.0f} ms; "
                    f"first search {first:.0f} ms, later ones {later:.0f} ms"
                )


if __name__ == "__main__":
    main()
