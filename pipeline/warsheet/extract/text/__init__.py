"""Drafts from a text dump. Landmarks cut its words into sections, and a small grammar reads each or gives it up."""

from collections import Counter

from warsheet.clean.ledger import Ledger
from warsheet.extract.extraction import Extraction
from warsheet.extract.text.aos import read_aos
from warsheet.extract.text.dump import Dump
from warsheet.extract.text.hidden_keyword import fill_faction_keyword
from warsheet.extract.text.naming import name_units
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.wh40k import read_wh40k
from warsheet.games import faction_by_keywords
from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.furniture import INDEX
from warsheet.games.game import Game
from warsheet.games.wh40k.headings import OWN_SIDE
from warsheet.model.drafts import DatasheetDraft, WarscrollDraft
from warsheet.names import title_case

_READERS = {"wh40k": read_wh40k, "aos": read_aos}


def extract_dump(dump: Dump, game: Game, file_stem: str) -> tuple[Extraction, Ledger]:
    ledger = dump.ledger
    indexed = Counter(found[1] for found in INDEX.finditer(ledger.words.text) if found[1])
    extraction = Extraction(game, next((name for name, count in indexed.items() if 2 * count > indexed.total()), None))
    title = _READERS[game.family](DumpReading(extraction, ledger), dump.cards[game.family])
    if extraction.faction is None:
        _infer_faction(extraction, ledger.words.text)
    if title:
        fill_faction_keyword(extraction, title.faction)
    name_units(extraction, title and title.unit, file_stem)
    extraction.findings += ledger.findings()
    return extraction, ledger


def _infer_faction(extraction: Extraction, text: str) -> None:
    """Cards pasted together may be of several factions, so each goes by its own keywords."""
    votes: Counter[str] = Counter()
    for position, found in enumerate(extraction.found):
        if isinstance(found.draft, DatasheetDraft | WarscrollDraft):
            keywords = tuple(word for word in found.draft.faction_keywords or () if word not in ALLIANCES)
            only = title_case(keywords[0]) if len(keywords) == 1 else None
            faction = faction_by_keywords(keywords) or found.faction or only
            extraction.found[position] = found._replace(faction=faction)
            votes.update([faction] if faction else [])
    extraction.faction = votes.most_common(1)[0][0] if votes else _faction_in_rules(extraction.game, text)
    if extraction.faction and not votes:
        extraction.report("inferred", f"the faction is taken to be {extraction.faction}, from the rules' keywords")


def _faction_in_rules(game: Game, text: str) -> str | None:
    """The one faction whose keyword stands where rules name their own side: "One ORKS unit from your army"."""
    own_side = " ".join(OWN_SIDE.findall(text))
    named = [faction.name for faction in game.factions if any(word in own_side for word in faction.keywords)]
    return named[0] if len(named) == 1 else None
