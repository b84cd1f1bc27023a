"""The search index. It is a script, as a page opened from disk may not fetch JSON."""

import json

from warsheet.report.addresses import anchor_of
from warsheet.report.contents import FactionPage
from warsheet.show.layout import version_of
from warsheet.show.library import Library, owner_of

_OUT_OF_THE_ORDINARY = ("mode", "legends", "unlisted", "example")


def _rarity(library: Library, id_: str) -> int:
    """In how many ways a record is not the ordinary version. Of two that match alike, the lower comes first."""
    record = library[id_]
    owner = library.get(owner_of(record) or "", {})
    return bool(version_of(id_)) + sum(bool(record.get(field) or owner.get(field)) for field in _OUT_OF_THE_ORDINARY)


def positions(factions: list[FactionPage]) -> dict[str, str]:
    """Each record's place in the index. A card lists its hundred stratagems by these, to keep its page small."""
    return {id_: str(number) for number, id_ in enumerate(id_ for faction in factions for id_ in faction.cards)}


def search_index(library: Library, factions: list[FactionPage]) -> bytes:
    rows = []
    for number, faction in enumerate(factions):
        for id_, card in faction.cards.items():
            record = library[id_]
            keywords = [*(record.get("keywords") or ()), *(record.get("faction_keywords") or ())]
            owner = next((label.text for label in card.labels if label.id), None) or version_of(id_)
            name, rarity = card.name or card.kind, _rarity(library, id_)
            rows.append([name, card.kind, number, anchor_of(id_), owner, ", ".join(keywords), rarity])
    pages = [[faction.page, faction.name, faction.game.id, faction.game.title] for faction in factions]
    index = {"pages": pages, "records": rows}
    # A string that is parsed as JSON loads faster than the same data as a literal.
    return f"window.warsheetIndex = JSON.parse({json.dumps(json.dumps(index, separators=(',', ':')))});\n".encode()
