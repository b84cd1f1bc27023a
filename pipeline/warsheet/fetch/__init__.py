"""Download a game's export and core rules, or a list of its pages, into the input folder."""

from collections.abc import Generator, Iterator
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from warsheet.diagnostics import WarsheetError
from warsheet.fetch.addresses import Page, listed_lines, page_of, site_root
from warsheet.fetch.checks import WebPage, check_page, check_table
from warsheet.fetch.client import Disallowed, Failure, RequestLimits, Site, StopFetching, open_session
from warsheet.fetch.downloads import Download, Downloads, date_of, download_of
from warsheet.games.game import Game
from warsheet.system.replace import locked

_STAMP = "Last_update"
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_DEFAULT_LIMITS = RequestLimits()
# Only for the message: the robots.txt of the day decides.
_KNOWN_BANS = {
    "wh40k10ed": "Wahapedia has been reported to disallow all of /wh40k10ed/ (2026-08-05), and warsheet obeys that: "
    "fetch wh40k-11e, or build from 10th-edition files that you already have"
}


class Result(NamedTuple):
    """What became of one file."""

    name: str
    message: str
    failed: bool = False


def fetch_game(
    game: Game, folder: Path, pages: Path | None, base_url: str | None, limits: RequestLimits = _DEFAULT_LIMITS
) -> Iterator[Result]:
    """Fetch the export and the core rules into `folder`/downloads, or else the pages that the file `pages` lists."""
    root = site_root(base_url)
    wanted: dict[str, Page] = {}
    for number, line in listed_lines(pages) if pages else []:
        try:
            page = page_of(line, game, root)
            wanted.setdefault(page.file, page)
        except WarsheetError as error:
            yield Result(f"{pages}:{number}", str(error), failed=True)
    if folder.exists() and not folder.is_dir():
        raise WarsheetError(f"{folder}: is not a folder")
    with locked(folder / "downloads"), open_session(limits) as session:
        site, downloads = Site(session, root, limits), Downloads(folder / "downloads")
        if pages:
            yield from _fetch_pages(game, list(wanted.values()), site, downloads)
        else:
            is_fetched = yield from _fetch_export(game, site, downloads)
            if is_fetched:
                yield _fetch_core_rules(game, page_of(game.core_rules_page, game, root), site, downloads)


def _download(site: Site, downloads: Downloads, path: str, file: str) -> Download:
    address, saved = site.address(path), downloads.saved_copy(file)
    receipt = downloads.receipt(file, address, saved) if saved else None
    reply = site.get(path, receipt.conditions if receipt else {})
    if saved and receipt and reply.status == HTTPStatus.NOT_MODIFIED:
        return Download(saved, receipt, date_of(receipt.conditions), changed=False)
    # A table that was cut between two rows looks whole; a page shows its own end.
    if saved and not reply.is_delimited and file.endswith(".csv") and len(reply.body) < len(saved):
        raise Failure("came without its length and is shorter than the copy here; delete that copy if this is right")
    return download_of(address, reply, saved)


def _outcome(download: Download) -> str:
    return f"downloaded, {len(download.body):,} bytes" if download.changed else "unchanged"


def _problem(error: Failure | StopFetching, game: Game) -> str:
    ban = _KNOWN_BANS.get(game.address) if isinstance(error, Disallowed) else None
    return f"{error}. {ban}" if ban else str(error)


def _fetch_page(game: Game, page: Page, site: Site, downloads: Downloads) -> Result:
    download = _download(site, downloads, page.path, page.file)
    if download.changed:
        check_page(download.body, game)
    downloads.keep(page.file, game, {page.file: download})
    return Result(page.path, _outcome(download))


def _fetch_core_rules(game: Game, page: Page, site: Site, downloads: Downloads) -> Result:
    """The export names weapon abilities, and only this page defines them. A mirror need not offer it."""
    try:
        return _fetch_page(game, page, site, downloads)
    except (Failure, StopFetching) as error:
        is_not_offered = isinstance(error, Disallowed) or (isinstance(error, Failure) and error.status in _GONE)
        return Result(page.path, f"{error}; the core rules were not fetched", failed=not is_not_offered)


def _fetch_pages(game: Game, pages: list[Page], site: Site, downloads: Downloads) -> Iterator[Result]:
    for number, page in enumerate(pages, 1):
        try:
            yield _fetch_page(game, page, site, downloads)
        except Failure as failure:
            yield Result(page.path, _problem(failure, game), failed=True)
        except StopFetching as stop:
            rest = f"; {len(pages) - number} of the {len(pages)} pages were not asked for" * (number < len(pages))
            yield Result(page.path, f"{stop}{rest}", failed=True)
            return


def _may_be_absent(game: Game, table: str, failure: Failure) -> bool:
    """A site may answer with its error page and status 200 for a table that no specification promises."""
    is_gone = failure.status in _GONE
    if table in game.optional_tables:
        return is_gone or isinstance(failure, WebPage)
    return is_gone and table in game.later_tables


def _fetch_export(game: Game, site: Site, downloads: Downloads) -> Generator[Result, None, bool]:
    """Tables refer to each other's rows, so either all are replaced or none. Returns whether it succeeded."""
    source, layout = f"{game.id}/export", game.tables
    tables: dict[str, Download] = {}
    removed = set()
    try:
        for name in sorted(layout, key=lambda name: name != _STAMP):
            path, file = f"{game.address}/{name}.csv", f"{source}/{name}.csv"
            try:
                table = _download(site, downloads, path, file)
                if table.changed:
                    check_table(table.body, layout[name], downloads.saved_copy(file))
            except Failure as failure:
                if not _may_be_absent(game, name, failure):
                    raise
                if downloads.saved_copy(file) is not None:
                    removed.add(file)
                yield Result(path, "not on the server; not every export has it")
            else:
                tables[file] = table
                yield Result(path, _outcome(table))
        changes = len(removed) + sum(table.changed for table in tables.values())
        path, stamp = f"{game.address}/{_STAMP}.csv", tables[f"{source}/{_STAMP}.csv"]
        if changes and site.get(path, {}).body != stamp.body:
            raise Failure("changed during the download, so the tables may be of two dates; try again")
    except (Failure, StopFetching) as error:
        yield Result(path, f"{_problem(error, game)}; no table was replaced", failed=True)
        return False
    downloads.keep(source, game, tables, removed)
    yield Result(str(downloads.folder / source), f"{len(tables)} tables, {changes} changed")
    return True
