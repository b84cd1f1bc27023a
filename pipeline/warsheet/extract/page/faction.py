"""A 40k faction page: army rules, and detachments with their rules, enhancements and stratagems."""

from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import Element, has_class, words_of
from warsheet.extract.page.boxes import is_stratagem, read_enhancement, read_stratagem, split_flavour
from warsheet.extract.page.chapters import Chapter, chapters
from warsheet.games.wh40k.chapters import (
    ARMY_RULE_PARTS,
    BOARDING_ACTIONS,
    DETACHMENT_PARTS,
    DETACHMENT_POINTS_SUFFIX,
    DETACHMENT_RULE_PARTS,
    FORCE_DISPOSITION_LABEL,
    NOTE_HEADINGS,
    PARTS,
    STOCK_SENTENCE,
)
from warsheet.games.wh40k.naming import boarding_name
from warsheet.games.wh40k.vocabulary import ARMY_RULES
from warsheet.model.blocks import Block
from warsheet.model.drafts import DetachmentDraft, FragmentDraft, RuleDraft, StratagemDraft
from warsheet.model.wh40k import Mode, RuleKind
from warsheet.names import fold, tidy


def read_faction_page(body: Element, extraction: Extraction) -> None:
    kept = chapters(body, extraction)
    sections: list[list[Chapter]] = []
    for chapter in kept:
        if chapter.listed or not sections:
            sections.append([])
        sections[-1].append(chapter)
    if not any(chapter.key in PARTS for chapter in kept):
        return
    mode: Mode | None = None
    ordinary: set[str] = set()  # they come before the Boarding Actions section
    for section in sections:
        head = section[0]
        if head.is_main:
            mode = "boarding-actions" if head.key == BOARDING_ACTIONS else None
        if any(chapter.key in DETACHMENT_PARTS for chapter in section[1:]):
            _read_detachment(boarding_name(head.title, ordinary) if mode else head.title, section, mode, extraction)
            ordinary.update(() if mode else [head.title])
        else:
            _read_rules(
                section, "army" if any(part in head.key for part in ARMY_RULE_PARTS) else "other", None, extraction
            )


def _read_detachment(name: str, section: list[Chapter], mode: Mode | None, extraction: Extraction) -> None:
    head = section[0]
    points = words_of(head.badge).removesuffix(DETACHMENT_POINTS_SUFFIX) or None
    flavour, text = split_flavour(head.parts)
    if mode and not flavour:  # its blurb is not marked as flavour text
        flavour, text = text, None
    extraction.add(DetachmentDraft(name, flavour, mode, points, force_disposition=_dispositions(head)), head.line)
    _add_note(text, "other", name, head.line, extraction)
    groups: list[list[Chapter]] = [[]]
    for chapter in section[1:]:
        if chapter.key in PARTS:
            groups.append([])
        groups[-1].append(chapter._replace(parts=_take_boxes(chapter.parts, name, mode, extraction)))
    for group in filter(None, groups):
        _read_rules(group, "detachment" if group[0].key in DETACHMENT_RULE_PARTS else "other", name, extraction)


def _dispositions(head: Chapter) -> str | None:
    """Each has a picture beside the detachment's points. They are joined as the export joins them."""
    titles = (tidy(image.get("title") or "") for image in (() if head.badge is None else head.badge.iter("img")))
    names = [
        title.removeprefix(FORCE_DISPOSITION_LABEL) for title in titles if title.startswith(FORCE_DISPOSITION_LABEL)
    ]
    return ", ".join(names) or None


def _take_boxes(
    parts: list[Block | Element], detachment: str, mode: Mode | None, extraction: Extraction
) -> list[Block | Element]:
    """Add the stratagems and enhancements among these parts, and return the others."""
    rest: list[Block | Element] = []
    enhancements: list[tuple[Element, list[Block | Element]]] = []
    into = rest
    for part in parts:
        if isinstance(part, Block):
            into = rest if part.kind == "break" else into
            into.append(part)
        elif has_class(part, "EnhancementsPts"):
            into = []
            enhancements.append((part, into))
        elif is_stratagem(part) and isinstance(draft := read_stratagem(part), StratagemDraft):
            extraction.add(draft._replace(detachment=detachment, mode=mode), part.sourceline or 1)
        else:
            into.append(part)
    for head, text in enhancements:
        extraction.add(read_enhancement(head, text, detachment), head.sourceline or 1)
    return rest


def _read_rules(group: list[Chapter], kind: RuleKind, detachment: str | None, extraction: Extraction) -> None:
    rules: list[Chapter] = []
    for chapter in group:
        last = rules[-1] if rules else None
        if last and last.key not in PARTS and chapter.level == 4 > last.level and chapter.key not in ARMY_RULES:
            last.parts.extend([Block("prose", chapter.title), *chapter.parts])
        else:
            rules.append(chapter)
    for rule in rules:
        flavour, text = split_flavour(rule.parts)
        if detachment and rule.key in DETACHMENT_PARTS:
            _add_note(text, kind, detachment, rule.line, extraction)
        elif text and rule.title:
            own_kind = "other" if rule.key in PARTS else kind
            extraction.add(RuleDraft(rule.title, own_kind, flavour, text, detachment), rule.line)


def _add_note(text: str | None, kind: RuleKind, detachment: str, line: int, extraction: Extraction) -> None:
    """Text straight under a detachment's name, or under "Enhancements", is no rule of that name."""
    text = STOCK_SENTENCE.sub("", text or "").strip()
    heading, _, rest = text.partition("\n\n")
    if rest and fold(heading) in NOTE_HEADINGS:
        extraction.add(RuleDraft(heading, kind, None, rest, detachment), line)
    elif text:
        extraction.add(FragmentDraft("rule", None, text, detachment), line)
