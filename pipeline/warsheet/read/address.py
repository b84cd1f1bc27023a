"""What an address says of a document: whose it is, and its game, faction and unit."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from warsheet.games import GAMES
from warsheet.names import SMALL_WORDS

_CANONICAL = re.compile(r"<link\b(?=[^<>]{0,400}rel=[\"']?canonical)[^<>]{0,400}?href=[\"']?([^\"'\s<>]+)")
GAME_FOLDER = r"wh40k\d+ed|aos\d|kill-team\d?|horus-heresy\w*"
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S{1,300})")
_LONGEST_HEAD = 400_000  # characters; a browser's copy holds the style sheets there
_WAYBACK = r"https?://web\.archive\.org/web/\w+/"
_CAPTURED = re.compile(r"https?://web\.archive\.org/web/(\d*)", re.IGNORECASE)
_OWN = re.compile(
    rf"(?:(?:{_WAYBACK})?(?:https?://)?(?:www\.)?wahapedia\.ru(?::\d+)?(?![^/?#])|(?=/(?:{GAME_FOLDER})/))([^?#]*)",
    re.IGNORECASE,
)
_PATH = re.compile(rf"/({GAME_FOLDER})(?:/factions/([\w-]+)(?:/([^/]+))?|/the-rules/([\w-]+))?(?![^/])")
_PAGE_END = re.compile(r"(?:/index)?\.html?$")
_ASSET = re.compile(r"\.(?:css|js|json|xml|txt|png|jpe?g|gif|svg|webp|ico|woff2?|ttf|xlsx|pdf)$", re.IGNORECASE)
_COPY_NUMBER = re.compile(r"-\d$")  # namesakes are Karanak and Karanak-1
_NOT_IN_ADDRESS = re.compile("[^a-z0-9]+")


class Address(NamedTuple):
    """The parts of /GAME/factions/FACTION/PAGE or of /GAME/the-rules/RULES."""

    game: str | None = None
    faction: str | None = None
    page: str | None = None
    rules: str | None = None

    @property
    def is_supported(self) -> bool:
        return any(game.address == self.game for game in GAMES.values())

    @property
    def is_numbered(self) -> bool:
        return bool(_COPY_NUMBER.search(self.page or ""))

    def names(self, name: str) -> bool:
        """Whether this is a unit's page. An address has a hyphen for any other sign: Kâhl is K-hl."""
        page = self.page or ""
        return _hyphenated(name) in (_hyphenated(page), _hyphenated(_COPY_NUMBER.sub("", page)))


def _hyphenated(name: str) -> str:
    return _NOT_IN_ADDRESS.sub("-", name.lower()).strip("-")


def own_path(url: str) -> str | None:
    """The path of an address on Wahapedia, also in the Wayback Machine. None for any other site."""
    found = _OWN.match(url)
    return unquote(found[1]) if found else None


def wayback_stamp(url: str) -> str | None:
    """The digits of the time in an address of the Wayback Machine. None for any other address."""
    found = _CAPTURED.match(url)
    return found[1] if found else None


def is_foreign(url: str) -> bool:
    """Whether a crawl's record is another site's, or a picture or script. A mere id is no address, so it is not."""
    path = own_path(url)
    return "://" in url if path is None else bool(_ASSET.search(path))


def read_address(url: str | None) -> Address:
    found = _PATH.match(_PAGE_END.sub("", own_path(url or "") or ""))
    return Address(*found.groups()) if found else Address()


def stated_address(html: str) -> str | None:
    """The address that a page gives as its own, or that the browser noted when it saved it."""
    word = html.find("canonical", 0, _LONGEST_HEAD)  # far quicker to look for than a tag
    link = _CANONICAL.search(html, max(word - 500, 0), _LONGEST_HEAD) if word >= 0 else None
    found = link or _SAVED_FROM.search(html, 0, 1000)
    return found[1] if found else None


def spelt(page: str) -> str:
    """The name in an address, which keeps its capitals: "Hargax-s-Pit-beasts" is "Hargax’s Pit-beasts"."""
    name, *rest = _COPY_NUMBER.sub("", page).replace("-s-", "’s-").strip("-").split("-")
    last = name
    for word in filter(None, rest):
        is_new_word = not word[0].islower() or word in SMALL_WORDS or last in SMALL_WORDS
        name, last = f"{name}{' ' if is_new_word else '-'}{word}", word
    return name
