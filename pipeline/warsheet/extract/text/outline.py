"""Decide where a dump's chapters start, by one ordered list of named rules.

`landmarks.py` cuts the words at every landmark, and at everything that looks like a heading. Each such stretch is put
to the `RULES` in turn, and the first that answers decides. A rule says only where things start and at what level;
what they are is for the interpreters.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from warsheet.clean.paragraphs import is_closed
from warsheet.clean.words import BREAKS, BULLETS, FARTHEST_MENTION, HEADING, SEAM, plain_lower_case
from warsheet.extract.outline import Level
from warsheet.extract.text.landmarks import Section
from warsheet.extract.text.position import Clues, Page, Position
from warsheet.extract.text.prose import is_flavour
from warsheet.games.aos.chapters import ARMY_LABEL, BATTLE_TRAITS, CATEGORIES_WITH_LISTS, FACTION_RULES
from warsheet.games.aos.headings import EXAMPLE_LABEL, NEW_CATEGORY_SIGN
from warsheet.games.chapters import ASIDES, CAMPAIGNS
from warsheet.games.keywords import ROLES
from warsheet.games.site import KEYWORDS, RULE_NUMBER, rule_name_parts
from warsheet.games.wh40k.chapters import (
    ANNOUNCES_PARTS,
    ARMY_RULE_PARTS,
    BOARDING_ACTIONS,
    BOARDING_RULES,
    DETACHMENT_RULE_PARTS,
    ENHANCEMENTS_PART,
    NOTE_HEADINGS,
    PARTS,
    STOCK_SENTENCE,
)
from warsheet.games.wh40k.headings import SUBHEADINGS
from warsheet.games.wh40k.naming import type_line_parts
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_ABILITIES
from warsheet.names import fold


class Stays(Enum):
    """The ways in which a stretch stays in the chapter above."""

    TEXT = auto()  # its head and words go on with those above
    BOX = auto()
    LABEL = auto()  # its head says nothing new, and only its words go on


# A level opens a chapter. Given to a box, it says that the box stands under no heading that the dump shows.
Verdict: TypeAlias = Level | Stays
Rule: TypeAlias = Callable[[Position], Verdict | None]

_CORE_ABILITIES = frozenset(map(fold, CORE_ABILITIES))
_FULL_STOP = re.compile(r"\.(?: |$)")
_DETACHMENT_BOXES = ("stratagem", "enhancement")


def _last_words(at: Position) -> str:
    return at.previous.body.text or at.previous.head.run.text


def campaign_runs_on(at: Position) -> Verdict | None:
    """Its boxes look like any other. Where its heading is lost, so may the next be: a detachment's box ends it."""
    if at.main not in CAMPAIGNS:
        return None
    head = at.section.head
    if at.above.kind == "sign":
        ends = bool(head.kind in _DETACHMENT_BOXES and head.name and head.cost)
    else:
        ends = bool(opens_detachment(at) if at.clues.page is Page.FACTION else opens_army(at))
    is_main = head.kind == "sign" and head.known if head.kind != "heading" else at.key in at.layout.main
    return None if ends or (is_main and fold(head.name or "") not in CAMPAIGNS) else Stays.TEXT


def stock_sentence(at: Position) -> Verdict | None:
    """It stands for the heading of its chapter, unless that is printed above it."""
    head = at.section.head
    if head.kind != "sign":
        return None
    if head.known and head.name:
        return Stays.TEXT if at.main == fold(head.name) or not at.has_boxes else Level.MAIN
    level = Level.MAIN if head.known else Level.LISTED
    is_printed = at.chapter == fold(head.name) if head.name else at.level is level and not at.is_in_aside
    return Stays.TEXT if at.above.kind == "heading" and is_printed else level


def box_ends_uncovered_section(at: Position) -> Verdict | None:
    """An introduction has no boxes, so a heading was lost somewhere above."""
    is_box = at.section.head.kind in ("box", "prices", "card", *_DETACHMENT_BOXES)
    return Level.UNKNOWN if is_box and (at.is_in_aside or at.main in CAMPAIGNS) else None


def box_without_its_heading(at: Position) -> Verdict | None:
    """In a battletome, prices follow a heading, nothing follows a card, and most abilities stand in a named list."""
    kind, above = at.section.head.kind, at.above.kind
    lacks_list = at.chapter in CATEGORIES_WITH_LISTS and at.main in ("", FACTION_RULES)
    is_lost = (kind == "prices" and above != "heading") or (kind == "box" and (above == "card" or lacks_list))
    return Level.UNKNOWN if is_lost else None


def ability_in_or_after_rule(at: Position) -> Verdict | None:
    """A rule holds the box that it announces. Any other is a tooltip of its own, once tooltips have begun."""
    head, above = at.section.head, at.previous
    if head.kind != "box":
        return None
    is_announced = above.body.text.endswith(":") or (above.head.kind == "heading" and not above.body.text)
    if at.level is Level.PLAIN and at.chapter and (is_announced or EXAMPLE_LABEL.match(head.run.text)):
        return Stays.BOX
    return Level.PLAIN if at.is_past_card and head.detail else Level.UNKNOWN


def landmark(at: Position) -> Verdict | None:
    """Only headings are left for the rules below."""
    return None if at.section.head.kind == "heading" else Stays.BOX


def label(at: Position) -> Verdict | None:
    """ "Army of Renown" above an army's name, or "FEEL NO PAIN" straight under "Feel No Pain"."""
    is_twin = at.above.kind == "heading" and not at.open.body.text and at.key == at.chapter
    return Stays.LABEL if is_twin or at.key == ARMY_LABEL else None


def named_by_layout(at: Position) -> Verdict | None:
    """Menus and the table of books have the main names too, and an introduction explains the parts in capitals."""
    layout, key = at.layout, at.key
    if key in layout.main:
        opens_text = at.following_kind == "sign" or at.following_key in ASIDES or opens_army(at.ahead())
        return Level.MAIN if at.has_boxes or key == FACTION_RULES or opens_text else Stays.TEXT
    if key not in layout.listed | layout.parts | ASIDES:
        return None
    if at.title.isupper():
        return Stays.TEXT
    is_part = key in layout.parts or (key in ARMY_RULE_PARTS and at.main == BOARDING_ACTIONS)
    return Level.PLAIN if is_part else Level.LISTED


def announced_by_box(at: Position) -> Verdict | None:
    """A box that has no text yet, or whose text ends in a colon, goes on."""
    is_box = at.above.kind in ("box", "detachment rule", *_DETACHMENT_BOXES)
    return Stays.TEXT if is_box and (at.previous.body.text.endswith(":") or not at.open.body.text) else None


def opens_detachment(at: Position) -> Verdict | None:
    """Its name is known by the part that follows. In Boarding Actions that is a rule for mustering."""
    if at.section.head.kind != "heading" or at.key in PARTS | BOARDING_RULES | ARMY_RULES:
        return None
    is_named = at.key in at.clues.detachments  # by a stratagem's type line
    is_like_name = not at.title.isupper() and at.above.kind != "ruling" and at.clues.has_breaks
    if not (is_named or is_like_name):
        return None
    after = at.next_heading()
    if after in BOARDING_RULES:
        is_between = at.above.kind != "heading" or at.is_in_aside or at.level is Level.MAIN
        return Level.LISTED if is_between else None
    if after not in DETACHMENT_RULE_PARTS:
        return None
    if at.main == BOARDING_ACTIONS:  # there an army rule stands above that part
        return Level.LISTED if is_named else None
    return Level.MAIN if is_named or is_flavour(at.section.body.text, True) else None


def opens_army(at: Position) -> Verdict | None:
    """An Army of Renown or a Spearhead says that it is one, or has Battle Traits of its own."""
    head = at.section.head
    is_in_army_text = at.above.kind == "heading" and at.level is Level.MAIN and at.main not in at.layout.main
    if head.kind != "heading" or at.title.isupper() or is_in_army_text or at.key in at.layout.listed:
        return None
    if not at.clues.has_breaks or at.above.kind == "sign" or at.key == ARMY_LABEL:
        return None
    sign = at.following[0].head if at.following_kind == "sign" else None
    has_traits = at.following_key == BATTLE_TRAITS and at.has_boxes
    return Level.MAIN if has_traits or (sign and sign.known and not sign.name) else None


def army_rule_by_name(at: Position) -> Verdict | None:
    """Above the detachments, or under "Army Rules"."""
    is_among_them = at.part in ARMY_RULE_PARTS or not (at.part or at.has_boxes or at.above.kind == "ruling")
    return Level.PLAIN if is_among_them and at.key in ARMY_RULES and at.section.head.has_text else None


def inside_uncovered_section(at: Position) -> Verdict | None:
    """So too in the text under an army's name, and after a lost heading that only a stock sentence shows."""
    kind = at.above.kind
    is_army_text = at.clues.page is Page.BATTLETOME and kind == "heading" and at.level is Level.MAIN
    return Stays.TEXT if kind in ("ruling", "sign", "start") or at.is_in_aside or is_army_text else None


def needs_line_breaks(at: Position) -> Verdict | None:
    """On one line, a heading that is not known by name cannot be told from the words around it."""
    return None if at.clues.has_breaks else Level.UNKNOWN if at.above.kind != "heading" else Stays.TEXT


def heads_abilities(at: Position) -> Verdict | None:
    """A category has a list's name straight under it, or says that it is one. In an army, lists have no names."""
    last = _last_words(at)
    is_after_end = at.above.kind != "box" or is_closed(last) or KEYWORDS in last[-80:]
    is_name = at.section.head.known or (is_after_end and any(map(str.islower, at.title)))
    is_before_box = is_name and not at.section.head.home and at.following_kind in ("box", "prices")
    if not (is_before_box or at.is_in_contents or at.section.head.run.lead == HEADING):
        return Stays.TEXT
    is_over_list = at.following_kind == "heading" and not at.section.body.text
    if NEW_CATEGORY_SIGN in at.section.body.text:
        return Level.LISTED
    if at.main not in ("", FACTION_RULES):
        return Level.LISTED if at.is_in_contents else Level.UNKNOWN
    return Level.LISTED if is_over_list else Level.PLAIN


def enhancement_without_cost(at: Position) -> Verdict | None:
    """In Boarding Actions they have only a name. Those of one detachment all have a cost, or none has."""
    is_among_them = at.chapter == ENHANCEMENTS_PART and not at.above.cost and at.section.head.has_text
    return Stays.BOX if is_among_them and not at.title.isupper() else None


def follows_boxes(at: Position) -> Verdict | None:
    """No rule of a detachment does. This is a section of its own, if the contents list it."""
    if at.above.kind not in _DETACHMENT_BOXES:
        return None
    if at.title.isupper():  # a keyword with a line to itself
        return Stays.TEXT
    is_section = at.is_in_contents or at.section.head.run.lead == HEADING
    return Level.LISTED if is_section and at.main != BOARDING_ACTIONS else Level.UNKNOWN


def first_rule_of_part(at: Position) -> Verdict | None:
    """Unless text stands between, which may be that of a rule whose heading is lost."""
    if at.chapter not in PARTS:
        return None
    return Stays.TEXT if STOCK_SENTENCE.sub("", at.open.body.text).strip() else Level.PLAIN


def note_beside_rule(at: Position) -> Verdict | None:
    """ "Restrictions" is now a rule of its own and now a part of the one above. Only the size of its heading tells."""
    if at.key not in NOTE_HEADINGS:
        return None
    is_heading = at.section.head.run.lead == HEADING or not at.title.isupper() or at.title == KEYWORDS
    return Level.UNKNOWN if is_heading else Stays.TEXT


def next_in_contents(at: Position) -> Verdict | None:
    """The contents list the rules, and not their subheadings. They leave out a name that is in capitals."""
    contents = at.clues.contents
    if contents is None or at.title.isupper():
        return None
    return Level.PLAIN if any(contents.has_in_turn(key, at.key) for key in (at.chapter, at.part)) else Stays.TEXT


def subheading_or_rule(at: Position) -> Verdict | None:
    """A rule opens with a story. So can a subheading's text, but the rule above usually announces those."""
    head = at.section.head
    is_marked = head.run.lead == HEADING and at.section.body.lead != SEAM  # html2text underlines a table's first row
    is_announced = ANNOUNCES_PARTS.search(at.open.body.text)
    if is_marked and not at.title.isupper():
        return Level.PLAIN
    if not head.has_text or (is_announced and (at.opens_with_story or not is_marked)):
        return Stays.TEXT
    return Level.UNKNOWN if is_marked or (at.opens_with_story and not at.title.isupper()) else Stays.TEXT


def core_ability(at: Position) -> Verdict | None:
    """It stands in a box of its own, under its name in capitals. In a diagram, a step's name follows its number."""
    is_ability = at.title.isupper() and at.name_key in _CORE_ABILITIES and at.section.head.has_text
    return Stays.BOX if is_ability and not _last_words(at)[-2:].strip().isdigit() else None


def core_rules_heading(at: Position) -> Verdict | None:
    """Diagrams have headings too. Where the notation marks headings, an unmarked one needs a rule's number."""
    head, clues = at.section.head, at.clues
    number, _ = rule_name_parts(at.title)
    is_numbered = (head.known and number and head.has_text) or RULE_NUMBER.fullmatch(number or "")
    is_alone = (head.known or head.run.lead in BREAKS) and at.title[0].isalpha() and len(at.title) > 2
    is_plain = head.has_text and is_alone and not at.title.isupper() and at.name_key not in SUBHEADINGS
    # The introduction and the diagrams name the phases before their chapters do.
    is_phase = at.is_in_contents and clues.last_copies.get(at.title) == head.run.start
    if not (head.run.lead == HEADING or is_numbered or (not clues.marks_headings and (is_plain or is_phase))):
        return Stays.TEXT
    if at.key in ASIDES or (clues.contents and clues.contents.is_next(at.title)):
        return Level.LISTED
    if clues.marks_headings or is_numbered:
        return Level.PLAIN
    # With no notation, a name that stands twice is a rule once, and once the caption of a diagram or a summary.
    return Stays.TEXT if at.key == at.chapter else Level.UNKNOWN if at.name_key in at.names_above else Level.PLAIN


def known_subheading(at: Position) -> Verdict | None:
    """A rule's name in capitals, within that rule, heads a table."""
    is_part = SUBHEADINGS.get(at.key) == at.chapter or (at.key == at.chapter and at.title.isupper())
    return Stays.TEXT if is_part and at.above.kind == "heading" else None


def known_rule(at: Position) -> Verdict | None:
    head = at.section.head
    return Level.PLAIN if head.known and head.home else None


def inside_40k_tooltip(at: Position) -> Verdict | None:
    """A heading is part of the rule above where that announces it, or is of a kind that has headed parts."""
    head, (above, text) = at.section.head, at.open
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
    head, kind = at.section.head, at.above.kind
    if kind not in ("heading", "box", "ruling"):
        return Stays.TEXT if kind == "start" and (at.key in ROLES or not head.has_text) else None
    is_cell = bool(at.section.body.text) and not head.has_text
    return Stays.TEXT if at.title.isupper() or is_cell or not _last_words(at).endswith(".") else None


def named_by_another_rule(at: Position) -> Verdict | None:
    """A tooltip exists because a rule names it. This keeps any headed paragraph, such as a notice, from being one."""
    head, page = at.section.head, at.clues.ledger.lower_case
    if head.home:
        return Level.PLAIN
    if at.clues.ledger.habits.drops_paragraphs:  # then any line can stand above any text
        return None
    if not _FULL_STOP.search(at.section.body.text):  # a menu
        return None
    if not head.has_text or len(at.title) <= 2 or at.key in ROLES or type_line_parts(at.title)[1]:
        return None
    start, end = head.run.start, head.run.end
    sides = (max(0, start - FARTHEST_MENTION), start), (end, end + FARTHEST_MENTION)
    return Level.PLAIN if any(page.find(plain_lower_case(at.title).rstrip("s"), *side) >= 0 for side in sides) else None


_FACTIONS = Page.FACTION | Page.BATTLETOME
_TOOLTIPS = Page.WH40K_TOOLTIPS | Page.AOS_TOOLTIPS
RULES: tuple[tuple[Rule, Page], ...] = (
    (campaign_runs_on, _FACTIONS),
    (stock_sentence, _FACTIONS),
    (box_ends_uncovered_section, _FACTIONS),
    (box_without_its_heading, Page.BATTLETOME),
    (ability_in_or_after_rule, Page.AOS_TOOLTIPS),
    (landmark, _FACTIONS | Page.CORE_RULES | _TOOLTIPS),
    (label, Page.BATTLETOME | Page.WH40K_TOOLTIPS),
    (named_by_layout, _FACTIONS),
    (opens_detachment, Page.FACTION),
    (opens_army, Page.BATTLETOME),
    (announced_by_box, _FACTIONS),
    (army_rule_by_name, Page.FACTION),
    (inside_uncovered_section, _FACTIONS),
    (needs_line_breaks, _FACTIONS),
    (heads_abilities, Page.BATTLETOME),
    (enhancement_without_cost, Page.FACTION),
    (follows_boxes, Page.FACTION),
    (first_rule_of_part, Page.FACTION),
    (note_beside_rule, Page.FACTION),
    (next_in_contents, Page.FACTION),
    (subheading_or_rule, Page.FACTION),
    (core_ability, Page.CORE_RULES),
    (core_rules_heading, Page.CORE_RULES),
    (known_subheading, Page.WH40K_TOOLTIPS),
    (known_rule, _TOOLTIPS),
    (inside_40k_tooltip, Page.WH40K_TOOLTIPS),
    (inside_aos_tooltip, Page.AOS_TOOLTIPS),
    (named_by_another_rule, Page.WH40K_TOOLTIPS),
)


class Division(NamedTuple):
    """A chapter's head or a box, with all the words that go on from it."""

    section: Section
    verdict: Verdict


def divide(sections: list[Section], clues: Clues) -> list[Division]:
    """`sections` start with the words above the first landmark. What no rule decides has an unknown level."""
    rules = [rule for rule, pages in RULES if clues.page in pages]
    at = Position(sections, clues)
    divisions: list[Division] = []
    open_verdict: Verdict = Level.LISTED
    while at.advance():
        verdict = decide(at, rules)
        if verdict is Stays.LABEL:
            at.pass_label()
        elif verdict is not Stays.TEXT:
            divisions.append(Division(at.open, open_verdict))
            open_verdict = verdict
            at.start_division(verdict if isinstance(verdict, Level) else None)
    return [*divisions, Division(at.open, open_verdict)]


def decide(at: Position, rules: list[Rule]) -> Verdict:
    for rule in rules:
        if verdict := rule(at):
            return verdict
    return Level.UNKNOWN
