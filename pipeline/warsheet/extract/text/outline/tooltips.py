"""Where tooltips start. `RULES` gives the order of these rules."""

import re

from warsheet.clean.words import BULLETS, FARTHEST_MENTION, HEADING, plain_lower_case
from warsheet.extract.outline import Level
from warsheet.extract.text.outline.position import Position, Stays, Verdict
from warsheet.games.aos.headings import EXAMPLE_LABEL
from warsheet.games.keywords import ROLES
from warsheet.games.wh40k.headings import SUBHEADINGS
from warsheet.games.wh40k.naming import type_line_parts

_FULL_STOP = re.compile(r"\.(?: |$)")


def ability_in_or_after_rule(at: Position) -> Verdict | None:
    """A rule holds the box that it announces. Any other is a tooltip of its own, once tooltips have begun."""
    head, above = at.stretch.head, at.previous
    if head.kind != "box":
        return None
    is_announced = above.body.text.endswith(":") or (above.head.kind == "heading" and not above.body.text)
    if at.level is Level.PLAIN and at.chapter and (is_announced or EXAMPLE_LABEL.match(head.run.text)):
        return Stays.BOX
    return Level.PLAIN if at.is_past_card and head.detail else Level.UNKNOWN


def known_subheading(at: Position) -> Verdict | None:
    """A rule's name in capitals, within that rule, heads a table."""
    is_part = SUBHEADINGS.get(at.key) == at.chapter or (at.key == at.chapter and at.title.isupper())
    return Stays.TEXT if is_part and at.above.kind == "heading" else None


def known_rule(at: Position) -> Verdict | None:
    head = at.stretch.head
    return Level.PLAIN if head.known and head.home else None


def inside_40k_tooltip(at: Position) -> Verdict | None:
    """A heading is part of the rule above where that announces it, or is of a kind that has headed parts."""
    head, above, text = at.stretch.head, at.above, at.text_above
    if above.kind in ("start", "furniture") or head.known or (head.run.lead == HEADING and above.kind == "stratagem"):
        return None
    if above.kind == "stratagem" and "WHEN" not in text.text:  # in its flavour text
        return Stays.TEXT if not text.text.endswith(".") or not head.has_text else None
    if above.kind == "ruling":
        return Stays.TEXT
    if not text.text:
        return None
    if above.kind == "detachment rule" or above.home == "faction" or text.text.endswith((":", "below.")):
        return Stays.TEXT
    is_summed_up = text.at_breaks()[-1].lead in BULLETS  # as a core rule is at its end
    return Stays.TEXT if above.known and (not head.has_text or (at.title.isupper() and not is_summed_up)) else None


def inside_aos_tooltip(at: Position) -> Verdict | None:
    """A heading that is no rule's is part of the text above if it is in capitals, in a table, or announced."""
    head, kind = at.stretch.head, at.above.kind
    if kind not in ("heading", "box", "ruling"):
        return Stays.TEXT if kind == "start" and (at.key in ROLES or not head.has_text) else None
    is_cell = bool(at.stretch.body.text) and not head.has_text
    return Stays.TEXT if at.title.isupper() or is_cell or not at.last_words.endswith(".") else None


def named_by_another_rule(at: Position) -> Verdict | None:
    """A tooltip exists because a rule names it. This keeps any headed paragraph, such as a notice, from being one."""
    head, page = at.stretch.head, at.clues.ledger.lower_case
    if head.home:
        return Level.PLAIN
    if at.clues.ledger.habits.drops_paragraphs:  # then any line can stand above any text
        return None
    if not _FULL_STOP.search(at.stretch.body.text):  # a menu
        return None
    if not head.has_text or len(at.title) <= 2 or at.key in ROLES or type_line_parts(at.title)[1]:
        return None
    start, end = head.run.start, head.run.end
    sides = (max(0, start - FARTHEST_MENTION), start), (end, end + FARTHEST_MENTION)
    return Level.PLAIN if any(page.find(plain_lower_case(at.title).rstrip("s"), *side) >= 0 for side in sides) else None
