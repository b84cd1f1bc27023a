"""Where everything is in the site. Paths come from the manifest's checked file names, never from a record."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from warsheet.report.lines import DumpLines
from warsheet.show.library import file_of

_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]+")


def page_of(path: str) -> str:
    return f"{path.rpartition('.')[0]}.html"


def anchor_of(id_: str) -> str:
    """An id without its game and faction, which the page stands for."""
    return quote(id_.split("/", 2)[-1])


def web_address(url: str | None) -> str | None:
    """The address if it is safe to link to."""
    return url if url and _WEB_ADDRESS.fullmatch(url) else None


class Addresses:
    """Addresses from the site's root; None for what the site does not hold."""

    def __init__(self, ids: Iterable[str], dumps: Iterable[DumpLines]) -> None:
        self._positions = {id_: str(position) for position, id_ in enumerate(ids)}
        self._dumps = {dump.source: (dump.page, {line.number for line in dump.lines}) for dump in dumps}

    def record(self, id_: str | None) -> str | None:
        return f"{page_of(file_of(id_))}#{anchor_of(id_)}" if id_ and id_ in self._positions else None

    def source(self, source: str | None, line: int | None) -> str | None:
        """Only a dump has a page of its lines."""
        if source not in self._dumps:
            return None
        page, numbers = self._dumps[source]
        return f"{page}#L{line}" if line in numbers else page

    def positions(self, ids: Iterable[str]) -> str:
        """The records' places in the search index. A card lists its hundred stratagems so, to keep its page small."""
        return " ".join(filter(None, map(self._positions.get, ids)))
