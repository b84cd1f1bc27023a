"""Join the short entries under a datasheet to the full rules further down the page."""

from collections import defaultdict
from typing import Literal, NamedTuple, TypeAlias

from warsheet.extract.cards import CardBuilder
from warsheet.extract.extraction import Extraction
from warsheet.games.wh40k.naming import enhancement_name_parts, stratagem_name_parts, type_line_parts
from warsheet.model.drafts import DatasheetDraft, Draft, EnhancementDraft, Found, Mention, RuleDraft, StratagemDraft
from warsheet.model.wh40k import Mode
from warsheet.names import fold

ListField: TypeAlias = Literal["stratagems", "enhancements", "detachment_rules"]
LISTS = ("stratagems", "enhancements", "detachment_rules")


class ListedRule(NamedTuple):
    field: ListField
    mention: Mention  # a stratagem's owner is still its whole type line
    cost: str | None
    line: int
    mode: Mode | None = None


def join_listed(
    cards: list[tuple[CardBuilder[DatasheetDraft], list[ListedRule] | None]], extraction: Extraction, complete: bool
) -> None:
    """Add the cards to the extraction. An entry whose rule is not in the document becomes a record without text."""
    known: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for position, found in enumerate(extraction.found):
        if key := _key(found.draft):
            known[key].append(position)
    for card, listed in cards:
        mentions: dict[str, dict[Mention, None]] = {field: {} for field in LISTS}
        for entry in listed or ():
            if not fold(entry.mention.name):
                extraction.report("not-understood", "an entry under the card has no name", entry.line)
                continue
            draft = _bare(entry)
            key = _key(draft)
            assert key is not None
            if key not in known:
                known[key].append(len(extraction.found))
                extraction.add(draft, entry.line)
            card.places.setdefault(entry.field, ("", entry.line))
            for position in known[key]:
                found = extraction.found[position] = _completed(extraction.found[position], entry, len(known[key]))
                mentions[entry.field][_mention(found.draft, entry)] = None
        if listed is not None:
            card.put(card.line, "", **{field: tuple(found) for field, found in mentions.items() if found or complete})
        extraction.found.append(card.found())


def _bare(entry: ListedRule) -> Draft:
    if entry.field == "stratagems":
        return StratagemDraft(entry.mention.name, entry.cost, entry.mention.owner or "")
    if entry.field == "enhancements":
        name, upgrade = enhancement_name_parts(entry.mention.name)
        return EnhancementDraft(name, entry.cost, upgrade=upgrade)
    return RuleDraft(entry.mention.name, "detachment")


def _key(draft: Draft) -> tuple[str, str, str] | None:
    if isinstance(draft, StratagemDraft):
        return "stratagem", fold(stratagem_name_parts(draft.name)[1]), fold(type_line_parts(draft.type_line)[0])
    if isinstance(draft, EnhancementDraft):
        return "enhancement", fold(draft.name), ""
    if isinstance(draft, RuleDraft) and draft.kind == "detachment":
        return "rule", fold(draft.name), ""
    return None


def _completed(found: Found, entry: ListedRule, namesakes: int) -> Found:
    draft = found.draft
    if isinstance(draft, EnhancementDraft) and draft.cost is None and draft.text and namesakes == 1:
        return found._replace(draft=draft._replace(cost=entry.cost))
    if isinstance(draft, StratagemDraft) and entry.mode and namesakes == 1:
        return found._replace(draft=draft._replace(mode=entry.mode))
    return found


def _mention(draft: Draft, entry: ListedRule) -> Mention:
    if isinstance(draft, StratagemDraft):
        return Mention(draft.name, draft.detachment or type_line_parts(draft.type_line)[0])
    if isinstance(draft, EnhancementDraft):
        return Mention(draft.name, draft.detachment)
    return Mention(entry.mention.name, draft.detachment if isinstance(draft, RuleDraft) else None)
