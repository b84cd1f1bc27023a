"""Render every file of the site."""

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from functools import partial
from importlib.resources import files
from typing import NamedTuple

from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.report.addresses import Addresses
from warsheet.report.causes import by_cause
from warsheet.report.factions import FactionPage, FactionSummary, faction_page
from warsheet.report.inputs import Inputs
from warsheet.report.lines import DumpLines, read_dumps
from warsheet.report.remedies import RecordSources, Remedies
from warsheet.report.search import search_index
from warsheet.report.templating import Templates
from warsheet.show.library import Library
from warsheet.system.workers import run_all

_STATIC = ("site.css", "cards.css", "paper.css", "site.js", "search.js", "ranking.js", "place.js", "print.js")


class GameSummary(NamedTuple):
    """A game's table on the overview."""

    title: str
    factions: list[FactionSummary]
    forms: Counter[str]  # of its inputs


def render_site(library: Library, jobs: int) -> dict[str, bytes]:
    """Each file's content by its path in the site."""
    manifest, dumps = library.store.manifest, read_dumps(library.store)
    templates = Templates(manifest, library.names, Addresses(library.store.names, dumps))
    inputs = Inputs(manifest.inputs)
    factions = _faction_pages(library, templates, inputs, jobs)
    sources = {id_: own for faction in factions for id_, own in faction.sources.items()}
    findings = [*library.diagnostics, *(finding for faction in factions for finding in faction.unreported)]
    remedies = Remedies(inputs, findings, sources)
    causes = by_cause(findings, remedies)
    refused = [finding for finding in findings if finding["severity"] == "error"]
    passed_over = [each for each in findings if each["code"] == "skipped" and not inputs.named(each["source"])]
    summaries = [faction.summary for faction in factions]

    site = {f"static/{name}": files(__package__).joinpath("static", name).read_bytes() for name in _STATIC}
    site["static/index.js"] = search_index(library, ChainMap(*(faction.search_rows for faction in factions)))
    site |= {faction.summary.page: faction.html for faction in factions}
    site |= {group.page: templates.render("cause.html", group.page, group=group) for group in causes}
    site |= _dump_pages(templates, dumps, sources, findings)
    site["index.html"] = templates.render(
        "overview.html",
        "index.html",
        games=list(_by_game(summaries, inputs)),
        states=sum((summary.states for summary in summaries), Counter[str]()),
        causes=causes,
        refused=refused,
        remedies=remedies,
    )
    site["inputs.html"] = templates.render(
        "inputs.html",
        "inputs.html",
        dumps={dump.source: dump for dump in dumps},
        refused=refused,
        passed_over=passed_over,
        remedies=remedies,
    )
    return site


def _faction_pages(library: Library, templates: Templates, inputs: Inputs, jobs: int) -> list[FactionPage]:
    """The page of each file that has records. The largest start first, so that the workers finish together."""
    sizes = {entry.path: sum((entry.counts or {}).values()) for entry in library.store.datasets}
    paths = sorted(sizes, key=sizes.__getitem__, reverse=True)
    pages = run_all(partial(faction_page, library, templates, inputs), paths, jobs, batch=1)
    return sorted((page for page in pages if page.search_rows), key=lambda page: page.summary.page)


def _by_game(factions: list[FactionSummary], inputs: Inputs) -> Iterator[GameSummary]:
    core_first = sorted(factions, key=lambda faction: (not faction.page.endswith("/core.html"), faction.name))
    for game in GAMES.values():
        if own := [faction for faction in core_first if faction.game == game.id]:
            yield GameSummary(game.title, own, inputs.forms_of_game(game.id))


def _dump_pages(
    templates: Templates, dumps: list[DumpLines], sources: Mapping[str, RecordSources], findings: list[Json]
) -> Iterator[tuple[str, bytes]]:
    """Each dump's page, with the records and warnings that start at each of its lines."""
    records: dict[str, dict[int | None, list[str]]] = {dump.source: {} for dump in dumps}
    warnings: dict[str, dict[int | None, list[Json]]] = {dump.source: {} for dump in dumps}
    for id_, own in sources.items():
        for source, line in dict.fromkeys(place for place in own.places if place.source in records):
            records[source].setdefault(line, []).append(id_)
    for finding in findings:
        if finding["severity"] != "info" and finding["source"] in warnings:
            warnings[finding["source"]].setdefault(finding["line"], []).append(finding)
    for dump in dumps:
        here = {"records": records[dump.source], "findings": warnings[dump.source]}
        yield dump.page, templates.render("lines.html", dump.page, dump=dump, **here)
