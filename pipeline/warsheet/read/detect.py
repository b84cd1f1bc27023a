"""Tell a document's form and game from its content."""

import re

from warsheet.diagnostics import Refusal
from warsheet.games import AOS_4E, GAMES, WH40K_10E, WH40K_11E, Game

_HEAD = 4000
_SAMPLE = 200_000
_MARKUP = re.compile(r"<(?:!doctype html|html|head|body)\b|<(?:div|span)\s[^<>]{0,200}class=", re.IGNORECASE)
_TABLE_HEADER = re.compile(r'"?(?:id|datasheet_id|faction_id|warscroll_id)\|\w+\|')
CANONICAL = re.compile(r"<link\b(?=[^<>]{0,400}rel=[\"']?canonical)[^<>]{0,400}?href=[\"']?([^\"'\s<>]+)")
_ADDRESS = re.compile(r"/(wh40k\d+ed|aos\d|kill-team\d?|horus-heresy\w*)/")
_BY_ADDRESS = {game.address: game for game in GAMES.values()}

# Plain strings, since searching for one is many times faster than a pattern.
_PAGE_SIGNS = (
    (AOS_4E, ("wsHeaderIn", "abBody")),
    (WH40K_11E, ("dsCoreArmy", "str11Wrap", "ColFlat", "dsUnitCostHeader")),
    (WH40K_10E, ("dsH2Header", "str10Wrap", "EnhancementsPts")),
)
_AOS_SIGNS = ("warscroll", "WARSCROLL", "Declare:", "Effect:", "Atk", "Dmg", "BATTLE PROFILE", "Passive", "Rend ")
_WH40K_SIGNS = ("datasheet", "UNIT COMPOSITION", "WHEN:", "1CP", "FACTION KEYWORDS", "Melee", "Stratagem")
_11E_SIGNS = (
    "UNIT COSTS",
    "UNITS COST",
    "CORE ABILITIES",
    "ARMY RULES",
    "INSV",
    "/wh40k11ed/factions/",
    "(11th edition",
)
_10E_SIGNS = ("CORE:", "FACTION:", "INVULNERABLE SAVE", "/wh40k10ed/factions/", "(10th edition")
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
    if "UNIT COMPOSITION" in sample and "FACTION:" in sample:  # settles most dumps within their first lines
        return WH40K_10E
    if _signs(sample, _AOS_SIGNS) > _signs(sample, _WH40K_SIGNS):
        return AOS_4E
    eleventh = _signs(sample, _11E_SIGNS) + bool(_DETACHMENT_POINTS.search(sample))
    return WH40K_11E if eleventh and eleventh > _signs(sample, _10E_SIGNS) else WH40K_10E


def settle(detected: Game, given: str | None) -> Game:
    """The user's word decides the edition, but cannot turn a warscroll into a datasheet."""
    if given and GAMES[given].is_aos != detected.is_aos:
        raise Refusal("wrong-game", f"is {detected.id}, but {given} was asked for")
    return GAMES[given] if given else detected
