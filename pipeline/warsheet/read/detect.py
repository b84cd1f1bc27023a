"""Tell a document's form and game. A game is recognised by evidence, never by default."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice

from warsheet.diagnostics import Refusal
from warsheet.games import GAMES
from warsheet.games.aos import AOS_4E
from warsheet.games.aos.signs import AOS_PAGE_SIGNS, AOS_SIGNS, AOS_SURE_SIGNS
from warsheet.games.game import Game, squeezed
from warsheet.games.others import OTHER_GAMES
from warsheet.games.signs import SHARED_SIGNS
from warsheet.games.wh40k import WH40K_10E, WH40K_11E
from warsheet.games.wh40k import signs as wh40k
from warsheet.read.address import GAME_FOLDER, read_address, stated_address

UNKNOWN_EDITION = "unknown-edition"
_HEAD = 4000
_SAMPLE = 400_000
_LINKS_COUNTED = 60
_DOCUMENT = re.compile(r"<(?:html|head|body)\b", re.IGNORECASE)
_FRAGMENT = re.compile(r"<!doctype html|<(?:div|span)\s[^<>]{0,200}class=", re.IGNORECASE)
_MARKDOWN = re.compile(r"\]\((?:https?:|[/#])|\*\*[A-Z][^*<>\n]{1,80}\*\*")
_TABLE_HEADER = re.compile(r'"?(?:id|datasheet_id|faction_id|warscroll_id)\|\w+\|')
_SOURCE_VIEW = re.compile(r'class="line-gutter-backdrop"|class="html-(?:doctype|tag)"|id="viewsource"')
_LINK = re.compile(rf"/({GAME_FOLDER})/")
_BY_ADDRESS = {game.address: game for game in GAMES.values()}
_PAGE_SIGNS = ((AOS_4E, AOS_PAGE_SIGNS), (WH40K_11E, wh40k.PAGE_SIGNS_11E), (WH40K_10E, wh40k.PAGE_SIGNS_10E))


def is_page(text: str) -> bool:
    """Whether this is HTML, and not text or Markdown in which a converter left tags."""
    head = text[:_HEAD]
    if _TABLE_HEADER.match(head):
        raise Refusal("bad-export", "is one table of an export; give its folder, and keep the files' .csv names")
    if _SOURCE_VIEW.search(head):
        raise Refusal("unsupported-page", "is a browser's view of a page's source; save the page itself instead")
    if _DOCUMENT.search(head):
        return True
    is_fragment = _FRAGMENT.search(head) or (head.lstrip().startswith("<") and "</div>" in text)
    return bool(is_fragment) and not _MARKDOWN.search(text, 0, _SAMPLE)


def other_game(folder: str) -> Refusal:
    """The refusal of the unsupported game that has `folder` as its part of Wahapedia's addresses."""
    title = next((f"{game.title} ({folder})" for game in OTHER_GAMES if folder.startswith(game.address)), folder)
    return Refusal("unsupported-page", f"is for {title}, which is not supported")


def game_at(folder: str | None) -> Game | None:
    """The game with this part of Wahapedia's addresses. Refuses one that is not supported."""
    if folder and folder not in _BY_ADDRESS:
        raise other_game(folder)
    return _BY_ADDRESS.get(folder or "")


def linked_game(texts: Iterable[str]) -> Game | None:
    """The game that most of the first links lead to. A menu has a link or two for every other."""
    links = Counter(link[1] for text in texts for link in islice(_LINK.finditer(text), _LINKS_COUNTED))
    folder, count = links.most_common(1)[0] if links else (None, 0)
    return game_at(folder) if 2 * count > links.total() else None


def page_game(html: str) -> Game | None:
    """A page's game, by its own address or else its markup. Refuses one whose links are another game's."""
    if stated := game_at(read_address(stated_address(html)).game):
        return stated
    linked = linked_game([html])
    likely_first = sorted(_PAGE_SIGNS, key=lambda pair: pair[0] is not linked)  # an absent sign costs a whole search
    marked = next((game for game, signs in likely_first if any(sign in html for sign in signs)), None)
    return linked if marked is WH40K_10E and linked is WH40K_11E else marked  # which kept much of the 10th's markup


def dump_game(text: str, fewest_signs: int = 2, edition: Game | None = None) -> Game | None:
    """The game with the most signs in the text. Refuses one that is not supported.

    40k text that shows no edition is of `edition`, and is refused without one.
    """
    sample = text[:_SAMPLE]
    if _is_card_of_10th(sample):  # settles most dumps at a fraction of the cost
        return WH40K_10E
    if all(sign in sample for sign in AOS_SURE_SIGNS):
        return AOS_4E
    shows = cache(squeezed(sample).__contains__)
    for_wh40k = sum(map(shows, wh40k.WH40K_SIGNS))
    for_aos = _count_beyond(for_wh40k, AOS_SIGNS, shows)
    for_other, other = max((_count_beyond(max(for_wh40k, for_aos), game.signs, shows), game) for game in OTHER_GAMES)
    most = max(for_wh40k, for_aos, for_other)
    if not most or (most < fewest_signs and most + sum(map(shows, SHARED_SIGNS)) < fewest_signs):
        return None
    if for_other > max(for_wh40k, for_aos):
        if for_other < fewest_signs:
            return None
        raise other_game(other.address)
    if for_aos > for_wh40k:
        return AOS_4E
    edition = _edition(text) or edition
    if edition is None:
        choices = f"--game {WH40K_10E.id} or --game {WH40K_11E.id}"
        raise Refusal(UNKNOWN_EDITION, f"is Warhammer 40,000, but shows no edition; give {choices}")
    if edition.family != WH40K_10E.family:
        raise Refusal("wrong-game", f"is Warhammer 40,000, but is given as {edition.id}")
    return edition


def _is_card_of_10th(text: str) -> bool:
    return all(sign in text for sign in wh40k.SURE_SIGNS_10E) and not any(label in text for label in wh40k.LABELS_11E)


def _count_beyond(least: int, signs: Sequence[bytes], shows: Callable[[bytes], bool]) -> int:
    """How many signs show; 0 as soon as that cannot exceed `least`, since each absent one costs a whole search."""
    possible = len(signs)
    for sign in signs:
        possible -= not shows(sign)
        if possible <= least:
            return 0
    return possible


def _edition(text: str) -> Game | None:
    """The edition of 40k with more signs. All the text counts, since a faction page has them at its very end."""
    words, capitals = squeezed(text), "".join(text.split())
    tenth, eleventh = (
        sum(sign in words for sign in signs) + sum(label.replace(" ", "") in capitals for label in labels)
        for signs, labels in ((wh40k.SIGNS_10E, wh40k.LABELS_10E), (wh40k.SIGNS_11E, wh40k.LABELS_11E))
    )
    if tenth == eleventh:
        return None
    return WH40K_11E if eleventh > tenth else WH40K_10E


def named_game(name: str) -> Game | None:
    """The game whose part of Wahapedia's addresses stands in a file's name or path, as a crawler saves a page."""
    games = [game for game in GAMES.values() if game.address in name.lower()]
    return games[0] if len(games) == 1 else None


def settle(detected: Game, given: str | None) -> Game:
    """The game that was given, or else the detected one. Refuses to turn a warscroll into a datasheet."""
    if given and GAMES[given].family != detected.family:
        raise Refusal("wrong-game", f"is {detected.id}, but {given} was asked for")
    return GAMES[given] if given else detected
