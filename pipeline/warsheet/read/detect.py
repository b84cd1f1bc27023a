"""Tell a document's form and game from its content."""

import re

from warsheet.diagnostics import Refusal
from warsheet.games import GAMES
from warsheet.games.aos import AOS_4E
from warsheet.games.aos.signs import AOS_PAGE_SIGNS, AOS_SIGNS
from warsheet.games.game import Game
from warsheet.games.wh40k import WH40K_10E, WH40K_11E
from warsheet.games.wh40k.signs import PAGE_SIGNS_10E, PAGE_SIGNS_11E, SIGNS_10E, SIGNS_11E, SURE_SIGNS_10E, WH40K_SIGNS

_HEAD = 4000
_SAMPLE = 200_000
_MARKUP = re.compile(r"<(?:!doctype html|html|head|body)\b|<(?:div|span)\s[^<>]{0,200}class=", re.IGNORECASE)
_TABLE_HEADER = re.compile(r'"?(?:id|datasheet_id|faction_id|warscroll_id)\|\w+\|')
CANONICAL = re.compile(r"<link\b(?=[^<>]{0,400}rel=[\"']?canonical)[^<>]{0,400}?href=[\"']?([^\"'\s<>]+)")
_ADDRESS = re.compile(r"/(wh40k\d+ed|aos\d|kill-team\d?|horus-heresy\w*)/")
_BY_ADDRESS = {game.address: game for game in GAMES.values()}

_PAGE_SIGNS = ((AOS_4E, AOS_PAGE_SIGNS), (WH40K_11E, PAGE_SIGNS_11E), (WH40K_10E, PAGE_SIGNS_10E))
_DETACHMENT_POINTS = re.compile(r"DP(?<=\dDP)\W{0,3}$", re.MULTILINE)


def is_page(text: str) -> bool:
    """Whether this is HTML, and not text or Markdown with a stray tag."""
    head = text[:_HEAD]
    if _TABLE_HEADER.match(head):
        raise Refusal("bad-export", "is one table of an export; give its folder, and keep the files' .csv names")
    return bool(_MARKUP.search(head)) or (head.lstrip().startswith("<") and "</div>" in text)


def _signs(text: str, signs: tuple[str, ...]) -> int:
    return sum(sign in text for sign in signs)


def page_game(text: str) -> Game | None:
    """By the page's own address; failing that, by its markup. Menus link to every game, so they do not count."""
    canonical = CANONICAL.search(text, 0, 400_000)
    address = _ADDRESS.search(canonical[1]) if canonical else None
    if address and address[1] not in _BY_ADDRESS:
        raise Refusal("unsupported-page", f"is not a supported page: it is for {address[1]}")
    if address:
        return _BY_ADDRESS[address[1]]
    return next((game for game, signs in _PAGE_SIGNS if any(sign in text for sign in signs)), None)


def dump_game(text: str) -> Game:
    sample = text[:_SAMPLE]
    if all(sign in sample for sign in SURE_SIGNS_10E):  # settles most dumps within their first lines
        return WH40K_10E
    if _signs(sample, AOS_SIGNS) > _signs(sample, WH40K_SIGNS):
        return AOS_4E
    eleventh = _signs(sample, SIGNS_11E) + bool(_DETACHMENT_POINTS.search(sample))
    return WH40K_11E if eleventh and eleventh > _signs(sample, SIGNS_10E) else WH40K_10E


def settle(detected: Game, given: str | None) -> Game:
    """The user's word decides the edition, but cannot turn a warscroll into a datasheet."""
    if given and GAMES[given].family != detected.family:
        raise Refusal("wrong-game", f"is {detected.id}, but {given} was asked for")
    return GAMES[given] if given else detected
