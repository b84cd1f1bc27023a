"""Drafts from a cleaned text dump."""

import re
from collections import Counter

from warsheet.clean import clean
from warsheet.clean.ledger import Ledger
from warsheet.extract.extraction import Extraction
from warsheet.extract.text.aos import read_aos
from warsheet.extract.text.naming import name_units
from warsheet.extract.text.wh40k import read_wh40k
from warsheet.games import faction_by_keywords, known_faction
from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.aos.headings import WARSCROLL_BANNER
from warsheet.games.game import Game
from warsheet.games.site import TITLE
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft, WarscrollDraft
from warsheet.names import fold, title_case

_TITLE_WITHIN = 12
_COLLATED = ("Datasheets", "Warscrolls")
_CARD_PARTS = ("stats", "weapon", "price", "stratagem", "broken")
_OWN_SIDE = re.compile(r"([A-Z][A-Z’ ]{3,40}) (?:models? only|units? from your army)")


def extract_dump(text: str, game: Game, file_stem: str) -> tuple[Extraction, Ledger]:
    blocks, ledger = clean(text, game)
    indexed = Counter(block.cells[0] for block in blocks if block.kind == "index" and block.cells[0])
    extraction = Extraction(game, next(iter(indexed), None) if len(indexed) == 1 else None)
    blocks, title = _take_title(blocks, extraction, ledger)
    (read_aos if game.family == "aos" else read_wh40k)(blocks, extraction, ledger)
    if extraction.faction is None:
        _infer_faction(extraction, blocks)
    name_units(extraction, title, file_stem)
    extraction.findings += ledger.findings()
    return extraction, ledger


def _take_title(blocks: list[Block], extraction: Extraction, ledger: Ledger) -> tuple[list[Block], str | None]:
    """A title reads "Faction – Unit". So does many a note, so the faction must be known or borne out."""
    for position, block in enumerate(blocks[:_TITLE_WITHIN]):
        if block.kind in _CARD_PARTS:
            break
        title = TITLE.fullmatch(block.text)
        faction = title[1] if title else block.text if block.kind == "label" else ""
        is_borne_out = title and (
            fold(faction) == fold(extraction.faction or "")
            or any(faction.upper() in other.text for other in blocks[position + 1 :] if other.text.isupper())
        )
        is_faction_page = not title and position == 0 and not any(other.kind == "weapon" for other in blocks)
        if is_borne_out or (known_faction(faction) and (title or is_faction_page)):
            extraction.faction = known_faction(faction) or faction
            ledger.use([block])
            ledger.reject(note for note in blocks[:position] if note.kind != "break")
            return blocks[position + 1 :], title[2] if title and title[2] not in _COLLATED else None
    return blocks, None


def _infer_faction(extraction: Extraction, blocks: list[Block]) -> None:
    """Cards pasted together may be of several factions, so each goes by its own keywords."""
    votes: Counter[str] = Counter()
    for position, found in enumerate(extraction.found):
        if isinstance(found.draft, DatasheetDraft | WarscrollDraft):
            keywords = tuple(word for word in found.draft.faction_keywords or () if word not in ALLIANCES)
            faction = faction_by_keywords(keywords) or (title_case(keywords[0]) if len(keywords) == 1 else None)
            extraction.found[position] = found._replace(faction=faction)
            votes.update([faction] if faction else [])
    banners = (WARSCROLL_BANNER.fullmatch(block.text) for block in blocks if block.kind == "label")
    votes.update(known_faction(b[1]) or title_case(b[1]) for b in banners if b and b[1] != "SPEARHEAD")
    extraction.faction = votes.most_common(1)[0][0] if votes else faction_in_rules(extraction.game, blocks)
    if extraction.faction and not votes:
        extraction.report("inferred", f"the faction is taken to be {extraction.faction}, from the rules' keywords")


def faction_in_rules(game: Game, blocks: list[Block]) -> str | None:
    """The one faction whose keyword stands where rules name their own side: "One ORKS unit from your army"."""
    own_side = (found[1] for block in blocks for found in _OWN_SIDE.finditer(block.text))
    text = " ".join(own_side)
    named = [faction.name for faction in game.factions if any(word in text for word in faction.keywords)]
    return named[0] if len(named) == 1 else None
