"""The core rules and abilities in an Age of Sigmar page's tooltips."""

from collections import deque
from itertools import dropwhile

from warsheet.clean.words import Run
from warsheet.extract.text.aos.boxes import box_heads, read_box
from warsheet.extract.text.landmarks import (
    Head,
    Section,
    discard_furniture,
    discard_menu,
    furniture,
    in_order,
    joined,
    sections,
)
from warsheet.extract.text.passages import Passages
from warsheet.extract.text.prose import sentences
from warsheet.extract.text.reading import Reading
from warsheet.games.aos.headings import EXAMPLE_LABEL, UNIVERSAL_TITLE
from warsheet.games.aos.vocabulary import AOS_CORE_ABILITIES, AOS_CORE_RULES
from warsheet.games.keywords import ROLES
from warsheet.games.site import KEYWORDS, rule_name_parts
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import LooseAbilityDraft, RuleDraft
from warsheet.names import fold


def rule_sections(run: Run, names: frozenset[str] = AOS_CORE_RULES) -> list[Section]:
    titles = [
        Head("heading", run.cut(*found.span()), found[0], known=True) for found in UNIVERSAL_TITLE.finditer(run.text)
    ]
    return sections(run, in_order([*furniture(run), *titles, *box_heads(run)]), names)


def without_first_boxes(found: list[Section]) -> list[Section]:
    """After a card that lost its keywords, these may be its own or a tooltip's. They are left to be reported."""
    rest = dropwhile(lambda section: section.head.kind == "box", found[1:])
    return [*found[:1], *rest]


def with_parts_joined(reading: Reading, found: list[Section]) -> list[Section]:
    """A heading that is no rule's is part of the text above, if it is in capitals, in a table, or announced."""
    kept: list[Section] = []
    for section in found:
        if kept and section.head.kind == "heading" and not section.head.known and _is_part(section, kept[-1]):
            kept[-1] = joined(reading, kept[-1], section)
        else:
            kept.append(section)
    return kept


def _is_part(section: Section, last: Section) -> bool:
    head = section.head
    if last.head.kind not in ("heading", "box"):
        return last.head.kind == "start" and (fold(head.run.text) in ROLES or not head.has_text)
    is_cell = bool(section.body.text) and not head.has_text
    return head.run.text.isupper() or is_cell or not last.body.text.endswith(".")


def read_tooltips(reading: Reading, found: list[Section]) -> None:
    waiting = deque(with_parts_joined(reading, found))
    while waiting:
        section = waiting.popleft()
        head = section.head
        if head.kind == "furniture":
            discard_furniture(reading, section)
        elif head.kind == "start":
            discard_menu(reading, section.body)
        elif head.kind == "box":
            _read_ability(reading, section, is_inside=False)
        elif head.known:
            _read_rule(reading, section, waiting)


def _read_rule(reading: Reading, section: Section, waiting: deque[Section]) -> None:
    """A rule's text runs on around the boxes inside it, and ends at one that it did not announce."""
    heading, text = section.head.run, list(reading.passages.once(_own_blocks, section.body))
    reading.ledger.use(heading)
    while (
        waiting
        and waiting[0].head.kind == "box"
        and (_is_example(waiting[0]) or not text or text[-1].text.endswith(":"))
    ):
        box = waiting.popleft()
        own = _before_rule_resumes(box.body, heading.text)
        rest = _read_ability(reading, box._replace(body=own), is_inside=True)
        rest = box.body.cut(rest.start - box.body.start) if rest.text else box.body.after(own)
        text += reading.passages.once(_own_blocks, rest) if rest.text else []
    if text and not UNIVERSAL_TITLE.match(heading.text):
        reading.add(RuleDraft(heading.text, "core", None, markdown(text)), heading)


def _is_example(box: Section) -> bool:
    return bool(EXAMPLE_LABEL.match(box.head.run.text))


def _own_blocks(passages: Passages, body: Run) -> list[Block]:
    return passages.blocks(passages.own(body))


def _before_rule_resumes(body: Run, heading: str) -> Run:
    """Nothing marks the end of a box without keywords, but an ability does not speak of the rule around it by name."""
    name = f" {rule_name_parts(heading)[1].lower()} "
    effect = body.text.find("Effect:")
    later = sentences(body.cut(effect))[1:] if effect >= 0 and KEYWORDS not in body.text else []
    return next((body.before(sentence) for sentence in later if name in sentence.text), body)


def _read_ability(reading: Reading, section: Section, is_inside: bool) -> Run:
    is_example = _is_example(section)
    box, rest = read_box(reading, section)
    if box.name:
        is_core = is_example or is_inside or fold(box.name) in AOS_CORE_ABILITIES
        reading.add(LooseAbilityDraft(box, is_core, is_example), section.head.run)
    else:
        reading.ledger.reject(reading.span(section.head.run, section.body))
    return rest
