"""Put the faction keyword back into a 40k dump's rules. The site prints it in hidden spans, which trafilatura skips."""

import re

from warsheet.extract.extraction import Extraction
from warsheet.games.game import Game
from warsheet.games.wh40k.headings import OWN_KEYWORDS
from warsheet.model.drafts import DatasheetDraft, Draft, EnhancementDraft, FragmentDraft, RuleDraft, StratagemDraft
from warsheet.names import HOLE

_HOLE = re.escape(HOLE)
_KEYWORDS = r"[A-Z][A-Z’-]++(?:,? [A-Z][A-Z’-]++)*+"
# The sentences that admit only a faction keyword. Elsewhere a hole can be a picture, a table or half a sentence.
_KEYWORD_HOLE = re.compile(
    rf"(?<=Army Faction is ){_HOLE}(?=[,.])|{_HOLE}(?= Faction keyword)"
    rf"|(?<=[a-z] ){_HOLE}(?= (?:(?:or |and )?{_KEYWORDS} )?(?:unit|model)s?\b)"
)
_VOWELS = tuple("AEIOU")


def fill_faction_keyword(extraction: Extraction, titled_faction: str) -> None:
    """Only a title tells whose page this is: a card's own keyword can be an ally's."""
    keyword = _own_keyword(extraction.game, titled_faction)
    if keyword is None:
        return
    for position, found in enumerate(extraction.found):
        draft = _filled(found.draft, keyword)
        if draft != found.draft:
            extraction.found[position] = found._replace(draft=draft)
            name = getattr(draft, "name", None) or "a rule with no name"
            message = f"{name} lost a keyword, which is taken to be {keyword}, from the page's title"
            extraction.report("inferred", message, found.line)


def _own_keyword(game: Game, faction_name: str) -> str | None:
    """None for a faction that is not known, or whose rules speak of several, as the Aeldari's do."""
    is_known = game.family == "wh40k" and any(faction.name == faction_name for faction in game.factions)
    return OWN_KEYWORDS.get(faction_name, faction_name.upper()) if is_known else None


def _filled(draft: Draft, keyword: str) -> Draft:
    if isinstance(draft, RuleDraft | StratagemDraft | EnhancementDraft | FragmentDraft):
        return draft._replace(text=_with_keyword(draft.text, keyword))
    if isinstance(draft, DatasheetDraft) and draft.abilities:
        abilities = (ability._replace(text=_with_keyword(ability.text, keyword)) for ability in draft.abilities)
        return draft._replace(abilities=tuple(abilities))
    return draft


def _with_keyword(text: str | None, keyword: str) -> str | None:
    if not text or HOLE not in text:
        return text
    return _KEYWORD_HOLE.sub(lambda hole: keyword if _fits(keyword, hole) else HOLE, text)


def _fits(keyword: str, hole: re.Match[str]) -> bool:
    """Not after the wrong article, and not beside itself: "ORKS or […] unit"."""
    before = hole.string[max(0, hole.start() - len(keyword) - 5) : hole.start()]
    after = hole.string[hole.end() : hole.end() + len(keyword) + 5]
    wrong_article = " a " if keyword.startswith(_VOWELS) else " an "
    return not before.lower().endswith(wrong_article) and keyword not in before and keyword not in after
