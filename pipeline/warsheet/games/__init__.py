"""What is known of each game, as data: its signs, headings, labels, columns, vocabulary and exceptions."""

from warsheet.games.aos import AOS_4E
from warsheet.games.game import Game
from warsheet.games.site import SITE
from warsheet.games.wh40k import WH40K_10E, WH40K_11E
from warsheet.games.wh40k.factions import CHAPTER_COLOURS, CHAPTER_PARENT_CODE
from warsheet.names import faction_slug, fold

GAMES = {game.id: game for game in (WH40K_10E, WH40K_11E, AOS_4E)}

_FACTIONS = [faction for game in GAMES.values() for faction in game.factions]
_BY_NAME = {fold(faction.name): faction.name for faction in _FACTIONS}
_BY_KEYWORD = {fold(word): faction.name for faction in _FACTIONS for word in faction.keywords}


def known_faction(name: str) -> str | None:
    """The usual spelling of a faction's name or address, if it is a known one."""
    return _BY_NAME.get(fold(name))


def faction_by_code(game: Game, code: str) -> str | None:
    code = CHAPTER_PARENT_CODE if code.startswith(CHAPTER_COLOURS) else code
    return next((faction.name for faction in game.factions if faction.code == code), None)


def faction_by_keywords(keywords: tuple[str, ...]) -> str | None:
    """The one faction that these faction keywords point to."""
    found = {_BY_KEYWORD[key] for key in map(fold, keywords) if key in _BY_KEYWORD}
    return found.pop() if len(found) == 1 else None


def unit_address(game: Game, faction: str | None, page: str | None) -> str | None:
    return f"{SITE}/{game.address}/factions/{faction_slug(faction)}/{page}" if faction and page else None
