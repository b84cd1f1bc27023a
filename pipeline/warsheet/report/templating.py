"""The site's templates, with the filters and links that they use."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from warsheet.dataset.describe import field_label
from warsheet.diagnostics import CAUSES
from warsheet.games import GAMES
from warsheet.model.files import Manifest
from warsheet.names import HOLE, id_game
from warsheet.report.addresses import Addresses, anchor_of, web_address
from warsheet.report.lines import FATES
from warsheet.show.card import Names, Term
from warsheet.show.layout import version_of
from warsheet.show.prose import text_blocks

_STATES = {"complete": "complete", "doubtful": "in doubt", "incomplete": "incomplete"}
_HOLE_MARK = f'<mark class="hole" title="The source lost words here">{HOLE}</mark>'
_CODE = re.compile(r"`([^`]+)`")
_KEYWORDS = re.compile(r"\b[A-Z][A-Z’-]{2,}[A-Z]\b(?: [A-Z][A-Z’-]*[A-Z]\b)*")


class Templates:
    """Renders the pages of one dataset's site."""

    def __init__(self, manifest: Manifest, names: Names, addresses: Addresses) -> None:
        self._shared = {"manifest": manifest, "names": names, "addresses": addresses}
        self._addresses = addresses

    def render(self, template: str, page: str, **values: Any) -> bytes:
        """`page` is the path that the result will have in the site."""
        links = _Links(self._addresses, page)
        text = (
            _environment()
            .get_template(template)
            .render(
                self._shared | values, page=page, root=links.root, link=links.link, place=links.place, terms=links.terms
            )
        )
        return text.encode(errors="replace")


class _Links:
    """Links from one page. A faction's page has thousands, and these are far quicker than a template's macros."""

    def __init__(self, addresses: Addresses, page: str) -> None:
        self._addresses, self._page = addresses, page
        self.root = "../" * page.count("/")
        self._term = cache(self._term_link)

    def link(self, address: str | None, text: str) -> Markup:
        """`address` is from the site's root. Without one, there is only the text."""
        if not address:
            return escape(text)
        relative = address.removeprefix(self._page) if address.startswith(f"{self._page}#") else self.root + address
        return Markup(f'<a href="{escape(relative)}">{escape(text)}</a>')

    def place(self, source: str, line: int | None) -> Markup:
        """An input's name and line, linked to that line if the site shows it."""
        link = self.link(self._addresses.source(source, line), f"{source}:{line}" if line else source)
        return Markup(f'<span class="place">{link}</span>')

    def terms(self, terms: tuple[Term, ...], separator: str = ", ") -> Markup:
        """Names in a row, each linked to its record if it has one."""
        return Markup(str(escape(separator)).join(map(self._term, terms)))

    def _term_link(self, term: Term) -> Markup:
        return self.link(self._addresses.record(term.id), term.text)


def _inline(text: str) -> Markup:
    """Rules text as HTML, with its keywords in bold and its holes marked."""
    # No entity that escaping writes has a capital, so the keywords found are the text's own.
    return Markup(_KEYWORDS.sub(r"<b>\g<0></b>", str(escape(text))).replace(HOLE, _HOLE_MARK))


def _with_code(text: str) -> Markup:
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


def _counted(count: int, plural: str) -> str:
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("warsheet.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(CAUSES=CAUSES, GAMES=GAMES, STATES=_STATES, FATES=FATES)
    environment.filters.update(
        inline=_inline,
        with_code=_with_code,
        text_blocks=text_blocks,
        counted=_counted,
        thousands="{:,}".format,
        version=version_of,
        field_labels=lambda fields: ", ".join(map(field_label, fields)),
        game_title=lambda id_: GAMES[id_game(id_)].title,
        anchor=anchor_of,
        web_address=web_address,
    )
    return environment
