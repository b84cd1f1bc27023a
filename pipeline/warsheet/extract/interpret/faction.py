"""A 40k faction page: army rules, and detachments with their rules, enhancements and stratagems."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from warsheet.extract.interpret.coverage import covered
from warsheet.extract.outline import BoxDraft, Chapter, Level, Results
from warsheet.games.wh40k.chapters import (
    ARMY_RULE_PARTS,
    BOARDING_ACTIONS,
    DETACHMENT_PARTS,
    DETACHMENT_RULE_PARTS,
    NOTE_HEADINGS,
    PARTS,
    STOCK_SENTENCE,
)
from warsheet.games.wh40k.naming import boarding_name, type_line_parts
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_SCOPES
from warsheet.model.drafts import DetachmentDraft, FragmentDraft, LooseAbilityDraft, RuleDraft, StratagemDraft
from warsheet.model.wh40k import Mode, RuleKind
from warsheet.names import fold


class _Owner(NamedTuple):
    """The detachment that a section of the page is about."""

    name: str | None = None
    mode: Mode | None = None
    is_headed: bool = False  # if not, only its stratagems' type lines name it


def interpret_faction_page(chapters: list[Chapter], results: Results) -> None:
    mode: Mode | None = None
    ordinary: set[str] = set()  # the detachments above the Boarding Actions section
    for section in _sections(covered(chapters, results)):
        head = section[0]
        if head.level is Level.MAIN and head.title:
            mode = "boarding-actions" if head.key == BOARDING_ACTIONS else None
        is_headed = _heads_detachment(head) and any(chapter.key in DETACHMENT_PARTS for chapter in section)
        name = head.title if is_headed else _named_by_type_lines(section)
        owner = _Owner(boarding_name(name, ordinary) if name and mode else name, mode, is_headed)
        ordinary.update([name] if name and not mode else [])
        if is_headed:
            _keep_detachment(head, owner, results)
        _keep_rules(section[1:] if is_headed else section, owner, results)
        _keep_boxes(section, owner, results)


def _sections(chapters: list[Chapter]) -> list[list[Chapter]]:
    """The chapters of each detachment, or of whatever else has a listed heading."""
    sections: list[list[Chapter]] = []
    for chapter in chapters:
        if not sections or chapter.level <= Level.LISTED or _follows_lost_heading(chapter, sections[-1]):
            sections.append([])
        sections[-1].append(chapter)
    return sections


def _follows_lost_heading(chapter: Chapter, section: list[Chapter]) -> bool:
    """A detachment has each part once, army rules have none of them, and no rule follows the boxes."""
    if chapter.key not in DETACHMENT_PARTS:
        return chapter.level is Level.UNKNOWN and bool(section[-1].boxes)
    head = section[0]
    is_of_army = head.level <= Level.LISTED and head.title is not None and not _heads_detachment(head)
    if chapter.key in DETACHMENT_RULE_PARTS and section[-1].boxes:
        return True
    return is_of_army or any(chapter.key == earlier.key for earlier in section)


def _heads_detachment(head: Chapter) -> bool:
    return bool(head.title) and head.level <= Level.LISTED and head.key not in PARTS | {BOARDING_ACTIONS}


def _printed_owners(section: list[Chapter]) -> Counter[str]:
    drafts = (box.draft for chapter in section for box in chapter.boxes)
    owners = (type_line_parts(draft.type_line)[0] for draft in drafts if isinstance(draft, StratagemDraft))
    return Counter(owner for owner in owners if fold(owner) not in CORE_SCOPES)


def _named_by_type_lines(section: list[Chapter]) -> str | None:
    """The detachment that all its stratagems name. One of three or more may differ, as the site misprints some."""
    owners = _printed_owners(section)
    for name, count in owners.most_common(1):
        if count == owners.total() or count == owners.total() - 1 > 1:
            return name
    return None


def _keep_detachment(head: Chapter, owner: _Owner, results: Results) -> None:
    flavour, text = head.flavour, head.text
    if owner.mode and not flavour:  # a Boarding Actions blurb is not marked as flavour text
        flavour, text = text, None
    points, disposition = head.prices.get(""), head.force_disposition
    draft = DetachmentDraft(owner.name or "", flavour, owner.mode, points, force_disposition=disposition)
    results.keep(draft, head.place)
    _keep_note(replace(head, flavour=None, text=text), "other", owner, results)


def _keep_boxes(section: list[Chapter], owner: _Owner, results: Results) -> None:
    for chapter in section:
        for draft, place in chapter.boxes:
            results.keep(_with_owner(draft, owner), place)


def _with_owner(draft: BoxDraft, owner: _Owner) -> BoxDraft:
    if isinstance(draft, StratagemDraft):
        printed = type_line_parts(draft.type_line)[0]
        # Where only the type line names the owner, the draft says no more, so that a source with a heading can differ.
        is_placed = owner.is_headed or (printed != owner.name and fold(printed) not in CORE_SCOPES)
        return draft._replace(detachment=owner.name if is_placed else None, mode=owner.mode)
    if isinstance(draft, LooseAbilityDraft) or draft.detachment:
        return draft
    return draft._replace(detachment=owner.name)


def _keep_rules(chapters: list[Chapter], owner: _Owner, results: Results) -> None:
    """A rule's kind is told by the heading of the part that it stands in."""
    kind: RuleKind | None = "other" if owner.is_headed else None
    for chapter in _with_minor_headings_joined(chapters):
        if chapter.key in DETACHMENT_PARTS:
            kind = "detachment" if chapter.key in DETACHMENT_RULE_PARTS else "other"
        elif chapter.title and chapter.level <= Level.LISTED:
            kind = "army" if any(part in chapter.key for part in ARMY_RULE_PARTS) else "other"
        elif kind is None and chapter.key in ARMY_RULES and chapter.text and chapter.level is not Level.UNKNOWN:
            results.keep(RuleDraft(chapter.title or "", "army", chapter.flavour, chapter.text), chapter.place)
            continue
        if chapter.title:
            _keep_rule(chapter, kind, owner, results)


def _keep_rule(chapter: Chapter, kind: RuleKind | None, owner: _Owner, results: Results) -> None:
    # "Army Rule" can have a sentence of its own. Flavour text under it opens a rule that lost its name.
    is_nameless = chapter.key in PARTS | {BOARDING_ACTIONS} and bool(chapter.flavour or not owner.is_headed)
    if chapter.key in DETACHMENT_PARTS or is_nameless:
        _keep_note(chapter, kind, owner, results)
    elif not chapter.text:
        results.use(chapter.place)
    elif kind is None or chapter.level is Level.UNKNOWN or (kind == "other" and _lacks_owner(chapter, owner)):
        detachment = owner.name if owner.is_headed else None
        results.keep(FragmentDraft(None, chapter.flavour, chapter.text, detachment, chapter.title), chapter.place)
    else:
        own_kind = "other" if chapter.key in PARTS else kind
        draft = RuleDraft(chapter.title or "", own_kind, chapter.flavour, chapter.text, owner.name)
        results.keep(draft, chapter.place)


def _lacks_owner(chapter: Chapter, owner: _Owner) -> bool:
    """A rule in the Boarding Actions section is some detachment's."""
    return owner.mode is not None and owner.name is None and chapter.level > Level.LISTED


def _with_minor_headings_joined(chapters: list[Chapter]) -> list[Chapter]:
    joined: list[Chapter] = []
    for chapter in chapters:
        last = joined[-1] if joined else None
        is_part = chapter.level is Level.MINOR and chapter.key not in ARMY_RULES
        if is_part and last and last.key not in PARTS and last.level < Level.MINOR:
            texts = (last.text, chapter.title, chapter.flavour, chapter.text)
            joined[-1] = replace(last, text="\n\n".join(filter(None, texts)))
        else:
            joined.append(chapter)
    return joined


def _keep_note(chapter: Chapter, kind: RuleKind | None, owner: _Owner, results: Results) -> None:
    """Text straight under a detachment's name, or under "Enhancements", is no rule of that name."""
    text = STOCK_SENTENCE.sub("", chapter.text or "").strip()
    heading, _, rest = text.partition("\n\n")
    if kind and owner.name and rest and fold(heading) in NOTE_HEADINGS:
        results.keep(RuleDraft(heading, kind, None, rest, owner.name), chapter.place)
    elif text:
        results.keep(FragmentDraft("rule", chapter.flavour, text, owner.name), chapter.place)
    elif not chapter.flavour:  # what reads as a story here may be a nameless rule, and is left to be reported
        results.use(chapter.place)
