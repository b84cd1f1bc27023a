"""Which addresses may be asked for, and the file that each page is kept in."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

import httpx

from warsheet.diagnostics import Refusal, WarsheetError
from warsheet.games import GAMES
from warsheet.games.game import Game
from warsheet.games.site import SITE
from warsheet.names import excerpt
from warsheet.read.decode import decode

_HOST = SITE.partition("//")[2]
_HOSTS = (_HOST, f"www.{_HOST}")
_GAME_ADDRESSES = frozenset(game.address for game in GAMES.values())
# No dot, backslash or colon, so no part can lead out of the folder or hide the file from `build`.
_PAGE_PATH = re.compile(r"(?:[\w'’()!,+-]{1,120}/){0,7}[\w'’()!,+-]{1,120}")


class Page(NamedTuple):
    path: str  # below the site's root, as it is sent
    file: str  # below the folder of downloads


def site_root(base_url: str | None) -> httpx.URL:
    """The address that every path is put under. It ends with a slash."""
    given = SITE if base_url is None else base_url
    problem = WarsheetError(f"--base-url: {excerpt(given)} is not an address such as https://example.org/mirror")
    try:
        root = httpx.URL(given.rstrip("/") + "/")
        if root.scheme not in ("http", "https") or not root.host or root.query or root.fragment:
            raise problem
        root.raw_host.decode().encode("idna")  # the resolver would raise this later: an empty or overlong label
    except (httpx.InvalidURL, ValueError) as error:
        raise problem from error
    if not 0 < (root.port or 1) < 2**16:
        raise problem
    return root


def listed_lines(file: Path) -> list[tuple[int, str]]:
    """The lines of a list of pages, with their numbers, without blanks and comments."""
    try:
        text = decode(file.read_bytes())
    except OSError as error:
        raise WarsheetError(f"{file}: cannot be read: {error.strerror}") from error
    except Refusal as refusal:
        raise WarsheetError(f"{file}: {refusal}") from refusal
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    if listed := [(number, line) for number, line in lines if line and not line.startswith("#")]:
        return listed
    raise WarsheetError(f"{file}: lists no pages")


def page_of(line: str, game: Game, root: httpx.URL) -> Page:
    """The page that a full address or a path stands for. Raises `WarsheetError`."""
    shown = repr(line[:200])
    line = line.removeprefix(str(root))
    try:
        address = urlsplit(f"//{line}" if line.partition("/")[0].lower() in _HOSTS else line)
    except ValueError as error:
        raise WarsheetError(f"{shown} is not an address") from error
    is_full = address.scheme or address.netloc
    if is_full and (address.scheme not in ("", "http", "https") or address.netloc.lower() not in _HOSTS):
        raise WarsheetError(f"{shown} is not on {_HOST}")
    path = unquote(address.path).removeprefix("/")
    first, _, rest = path.partition("/")
    if first == game.address:
        path = rest
    elif is_full or first in _GAME_ADDRESSES:
        raise WarsheetError(f"{shown} is not a page of {game.id}, which lie under /{game.address}/")
    name = path.removesuffix("/").removesuffix(".html")
    if address.query or not _PAGE_PATH.fullmatch(name):
        raise WarsheetError(f"{shown} is not the path of a page, such as factions/orks/Boyz")
    return Page(f"{game.address}/{quote(path)}", f"{game.id}/pages/{name}.html")
