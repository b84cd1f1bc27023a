"""Recognise a 40k faction page or the core rules, and find their landmarks."""

import re

from warsheet.clean.words import Run
from warsheet.extract.outline import BoxDraft
from warsheet.extract.text.contents import CONTENTS_WITHIN, take_contents
from warsheet.extract.text.landmarks import Stretch, in_order, page_furniture, ruling_heads, stretches
from warsheet.extract.text.long_pages import read_core_rules, read_faction_page
from warsheet.extract.text.outline.position import Clues, PageKind
from warsheet.extract.text.passages import Passages, rule_texts
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.wh40k.detachments import Evidence, detachment_heads, priced_heads
from warsheet.extract.text.wh40k.rules import Known, at_run_in_names, read_box, told_apart
from warsheet.extract.text.wh40k.stratagems import stratagem_heads, type_line_owners
from warsheet.games.chapters import ASIDES, CAMPAIGNS
from warsheet.games.site import CORE_RULES_CONTENTS, CORE_RULES_TITLE
from warsheet.games.wh40k.chapters import FACTION_PAGE
from warsheet.games.wh40k.headings import ENHANCEMENTS, PART_HEADING
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_RULES, CORE_SCOPES
from warsheet.model.drafts import RuleDraft

_OWN_ENHANCEMENT = re.compile(r" pts (?<=\d pts )(?![^.]{0,80} Detachment)[A-Z][^.\d]{20,400}\.")


def is_rules_page(page: Run) -> bool:
    has_sign = any(sign.words in page.text for sign in FACTION_PAGE.signs)
    # Under a card, enhancements are listed. In a tooltip, the detachment follows the cost.
    has_enhancement = ENHANCEMENTS not in page.text and _OWN_ENHANCEMENT.search(page.text)
    return has_sign or bool(has_enhancement) or _is_core_rules(page) or bool(PART_HEADING.search(page.text))


def _is_core_rules(page: Run) -> bool:
    return bool(CORE_RULES_TITLE.match(page.text) or CORE_RULES_CONTENTS.search(page.text, 0, CONTENTS_WITHIN))


def read_rules_page(reading: DumpReading) -> None:
    contents, body = take_contents(reading)
    stratagems = stratagem_heads(body, set())
    detachments = type_line_owners(head.detail for head in stratagems).difference(CORE_SCOPES)
    boxes = [*stratagems, *detachment_heads(body, Evidence(detachments)), *priced_heads(body)]
    heads = in_order([*page_furniture(body, boxes), *ruling_heads(body), *boxes])
    names = CORE_RULES | ARMY_RULES | ASIDES | CAMPAIGNS | (contents.names if contents else frozenset())
    if _is_core_rules(reading.page):
        read_core_rules(reading, told_apart(stretches(body, heads, names), Known()), contents, _read_core_box)
        return
    found = told_apart(stretches(body, heads, names | FACTION_PAGE.names | detachments), Known())
    found = [part for stretch in found for part in at_run_in_names(stretch, reading.page)]
    read_faction_page(
        reading, found, Clues(PageKind.FACTION, reading.ledger, reading.has_breaks, contents, detachments), read_box
    )


def _read_core_box(passages: Passages, stretch: Stretch) -> BoxDraft | None:
    """In the core rules, a box under a plain heading is a core ability."""
    head, body = stretch
    if head.kind != "heading":
        return read_box(passages, stretch)
    passages.ledger.use(head.run)
    return RuleDraft(head.run.text, "core", *passages.once(rule_texts, body))
