"""Render every file of the site."""

import re
from collections import Counter
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from warsheet.dataset.describe import field_label
from warsheet.diagnostics import CAUSES
from warsheet.model.base import Json
from warsheet.names import HOLE
from warsheet.report.addresses import Addresses, anchor_of, web_address
from warsheet.report.contents import by_cause, by_game, faction_of, unread
from warsheet.report.lines import FATES, read_dumps
from warsheet.report.search import positions, search_index
from warsheet.show.layout import version_of
from warsheet.show.library import Library
from warsheet.show.prose import text_blocks

_STATES = {"complete": "complete", "doubtful": "in doubt", "incomplete": "incomplete"}
_STATIC = ("site.css", "cards.css", "paper.css", "site.js", "place.js", "print.js")
_HOLE_MARK = Markup('<mark class="hole" title="The source lost words here">{}</mark>').format(HOLE)
_CODE = re.compile(r"`([^`]+)`")
_KEYWORDS = re.compile(r"\b[A-Z][A-Z’-]{2,}[A-Z]\b(?: [A-Z][A-Z’-]*[A-Z]\b)*")


def _inline(text: str) -> Markup:
    """Rules text as HTML, with its keywords in bold and its holes marked."""
    # No entity that escaping writes has a capital, so the keywords found are the text's own.
    return Markup(_KEYWORDS.sub(r"<b>\g<0></b>", str(escape(text)))).replace(HOLE, _HOLE_MARK)


def _remedy(text: str) -> Markup:
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


def _counted(count: int, plural: str) -> str:
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("warsheet.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        inline=_inline,
        remedy=_remedy,
        text_blocks=text_blocks,
        counted=_counted,
        thousands="{:,}".format,
        version=version_of,
        field_label=field_label,
        anchor=anchor_of,
        web_address=web_address,
    )
    return environment


def _records_by_line(library: Library) -> dict[str, dict[int, list[str]]]:
    """For each source, the records that took a value from each of its lines."""
    found: dict[str, dict[int, list[str]]] = {}
    for id_ in library:
        for origin in (library.provenance(id_) or {}).get("origins", ()):
            ids = found.setdefault(origin["source"], {}).setdefault(origin["line"], [])
            if id_ not in ids:
                ids.append(id_)
    return found


def render_site(library: Library) -> dict[str, bytes]:
    manifest = library.store.manifest
    factions = [faction for path in library.paths if (faction := faction_of(library, path)).cards]
    dumps, causes = read_dumps(library.store), by_cause(library.diagnostics, manifest.inputs)
    environment = _environment()
    places = positions(factions)
    environment.filters["positions"] = lambda ids: " ".join(places[id_] for id_ in ids if id_ in places)
    environment.globals.update(
        addresses=Addresses(library, dumps),
        CAUSES=CAUSES,
        names=library.names,
        manifest=manifest,
        STATES=_STATES,
        FATES=FATES,
    )
    site = {f"static/{name}": files(__package__).joinpath("static", name).read_bytes() for name in _STATIC}
    site["static/index.js"] = search_index(library, factions)

    def add(page: str, template: str, **values: Any) -> None:
        text = environment.get_template(template).render(page=page, root="../" * page.count("/"), **values)
        site[page] = text.encode(errors="replace")

    states = sum((faction.states for faction in factions), Counter[str]())
    add("index.html", "overview.html", games=by_game(factions, manifest.inputs), causes=causes, states=states)
    left_out = unread(library.diagnostics, manifest.inputs)
    add("inputs.html", "inputs.html", dumps={dump.source: dump for dump in dumps}, unread=left_out)
    for faction in factions:
        add(faction.page, "faction.html", faction=faction)
    for group in causes:
        add(group.page, "cause.html", group=group)
    records = _records_by_line(library) if dumps else {}
    findings: dict[str, dict[int | None, list[Json]]] = {}
    for finding in library.diagnostics:
        if finding["severity"] != "info":
            findings.setdefault(finding["source"], {}).setdefault(finding["line"], []).append(finding)
    for dump in dumps:
        here = {"records": records.get(dump.source, {}), "findings": findings.get(dump.source, {})}
        add(dump.page, "lines.html", dump=dump, **here)
    return site
