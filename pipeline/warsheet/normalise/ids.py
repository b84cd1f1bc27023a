"""The ids of units and stratagems, whose owners take some working out."""

import re
from functools import lru_cache

from warsheet.games.wh40k.naming import limit_parts, stratagem_name_parts, type_line_parts
from warsheet.games.wh40k.vocabulary import CORE_SCOPES
from warsheet.model.drafts import DatasheetDraft, Mention, UnitDraft
from warsheet.names import CORE, UNKNOWN_FACTION, faction_slug, fold, record_id
from warsheet.normalise.allegiance import chapter
from warsheet.normalise.context import Context

_SUFFIX = re.compile(r"/([^/]*)-(\d{1,2})$")


def unit_id(context: Context, draft: UnitDraft) -> str | None:
    """Wahapedia numbers the addresses of namesakes: Karanak, Karanak-1.

    The number is kept, unless an owner (a chapter or a game mode) explains it. That way an id does not depend on
    which other units are present. Only two namesakes with one owner need to see each other.
    """
    if not draft.name:
        return None
    owner = chapter(draft.faction_keywords or ()) if isinstance(draft, DatasheetDraft) else draft.mode
    found = _SUFFIX.search(draft.url or "")
    suffix = found[2] if found and fold(found[1] + found[2]) != fold(draft.name) else ""
    if owner and suffix == "1" and not draft.namesake:
        suffix = ""
    return context.id("unit", owner, f"{draft.name} {suffix}")


@lru_cache(maxsize=16384)
def mentioned_id(game: str, faction: str | None, kind: str, mention: Mention) -> str:
    """The id of what a datasheet of this faction lists."""
    faction = mention.faction or faction
    if kind == "stratagem":
        return stratagem_id(game, faction, mention.owner or "", mention.name)
    owner = faction_slug(faction) if faction else UNKNOWN_FACTION
    return record_id(game, owner, kind, mention.owner, limit_parts(mention.name)[0])


@lru_cache(maxsize=8192)
def stratagem_id(game: str, faction: str | None, owner: str, name: str) -> str:
    """`owner` is a detachment's name or a type line."""
    owner, name = type_line_parts(owner)[0], stratagem_name_parts(name)[1]
    if fold(owner) in CORE_SCOPES or not (owner or faction):
        return record_id(game, CORE, "stratagem", CORE_SCOPES.get(fold(owner)), name)
    return record_id(game, faction_slug(faction) if faction else UNKNOWN_FACTION, "stratagem", owner, name)
