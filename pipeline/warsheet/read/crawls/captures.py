"""What only all of a build's crawls together can tell: when a page was last seen, and which tables make an export."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from warsheet.diagnostics import Finding
from warsheet.read.address import own_path
from warsheet.read.files import File, member_path


def apply_revisits(files: list[File], revisits: Iterable[File]) -> tuple[list[File], list[File]]:
    """The files, each with the date of its last revisit; and the revisits that refer to none of them."""
    known = {key for file in files for key in file.warc_keys}
    latest: dict[str, str] = defaultdict(str)
    unresolved = []
    for revisit in revisits:
        if known.isdisjoint(revisit.warc_keys):
            unresolved.append(revisit)
        for key in revisit.warc_keys:
            latest[key] = max(latest[key], revisit.date or "")

    def dated(file: File) -> File:
        dates = [latest[key] for key in file.warc_keys]
        return file._replace(date=max([file.date or "", *dates]) or None)

    return list(map(dated, files)), unresolved


def table_path(file: File) -> str | None:
    """Where on Wahapedia a crawl's record lay, if it is a table of an export: /wh40k10ed/Factions.csv."""
    path = own_path(file.address or "") if file.crawl else None
    return member_path(path) if path and path.lower().endswith(".csv") else None


def newest_tables(files: Iterable[File]) -> dict[str, File]:
    """The last capture of each table, by its path on Wahapedia."""
    by_date = sorted(files, key=lambda file: (file.date or "", file.name))
    return {path: file for file in by_date if (path := table_path(file))}


def unused_tables(files: Iterable[File], newest: dict[str, File]) -> Iterator[tuple[File, Finding]]:
    """Each of the other captures, with why it is not read."""
    for file in files:
        used = newest.get(table_path(file) or "", file)
        if used == file:
            continue
        if file.date and file.date != used.date:
            yield file, Finding("skipped", f"is an older capture of this table; {used.name} was used")
        else:
            yield file, Finding("unused-copy", f"no date tells it from another capture; {used.name} was used")
