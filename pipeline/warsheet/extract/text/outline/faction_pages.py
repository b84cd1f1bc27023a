"""Where the chapters of a faction page start, in either game. `RULES` gives the order of these rules."""

from warsheet.clean.paragraphs import is_closed, split_paragraphs
from warsheet.clean.words import HEADING, SEAM
from warsheet.extract.outline import Level
from warsheet.extract.text.outline.position import PageKind, Position, Stays, Verdict
from warsheet.extract.text.prose import is_flavour
from warsheet.games.aos.chapters import ARMY_LABEL, BATTLE_TRAITS, CATEGORIES_WITH_LISTS, FACTION_RULES
from warsheet.games.aos.headings import NEW_CATEGORY_SIGN
from warsheet.games.chapters import ASIDES, CAMPAIGNS
from warsheet.games.site import KEYWORDS
from warsheet.games.wh40k.chapters import (
    ANNOUNCES_PARTS,
    ARMY_RULE_PARTS,
    BOARDING_ACTIONS,
    BOARDING_RULES,
    DETACHMENT_POINTS,
    DETACHMENT_RULE_PARTS,
    ENHANCEMENTS_PART,
    NOTE_HEADINGS,
    PARTS,
    STOCK_SENTENCE,
)
from warsheet.games.wh40k.headings import STRATAGEM_LABEL
from warsheet.games.wh40k.vocabulary import ARMY_RULES
from warsheet.names import fold

_DETACHMENT_BOXES = ("stratagem", "enhancement")


def campaign_runs_on(at: Position) -> Verdict | None:
    """Crusade Rules and Path to Glory run to the next main heading, or where those are lost, to a detachment's box."""
    if at.main not in CAMPAIGNS:
        return None
    head = at.stretch.head
    if at.above.kind == "sign":
        ends = bool(head.kind in _DETACHMENT_BOXES and head.name and head.cost)
    else:
        ends = bool(opens_detachment(at) if at.clues.page is PageKind.FACTION else opens_army(at))
    is_main = head.is_main or at.key in at.layout.main
    return None if ends or (is_main and fold(head.name or "") not in CAMPAIGNS) else Stays.TEXT


def stock_sentence(at: Position) -> Verdict | None:
    """A chapter's stock sentence stands for its heading, unless that is printed above it."""
    head = at.stretch.head
    if head.kind != "sign":
        return None
    if head.is_main and head.name:
        return Stays.TEXT if at.main == fold(head.name) or not at.has_boxes else Level.MAIN
    level = Level.MAIN if head.is_main else Level.LISTED
    is_printed = at.chapter == fold(head.name) if head.name else at.level is level and not at.is_in_aside
    return Stays.TEXT if at.above.kind == "heading" and is_printed else level


def box_ends_uncovered_section(at: Position) -> Verdict | None:
    """An introduction has no boxes, so a heading was lost somewhere above."""
    is_box = at.stretch.head.kind in ("box", "prices", "card", *_DETACHMENT_BOXES)
    return Level.UNKNOWN if is_box and (at.is_in_aside or at.main in CAMPAIGNS) else None


def box_without_its_heading(at: Position) -> Verdict | None:
    """In a battletome, prices follow a heading, nothing follows a card, and most abilities stand in a named list."""
    kind, above = at.stretch.head.kind, at.above.kind
    lacks_list = at.chapter in CATEGORIES_WITH_LISTS and at.main in ("", FACTION_RULES)
    is_lost = (kind == "prices" and above != "heading") or (kind == "box" and (above == "card" or lacks_list))
    return Level.UNKNOWN if is_lost else None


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
    return Stays.TEXT if is_box and (at.previous.body.text.endswith(":") or not at.text_above.text) else None


def opens_detachment(at: Position) -> Verdict | None:
    """A detachment's name is known by the part that follows it. In Boarding Actions that is a rule for mustering."""
    if at.stretch.head.kind != "heading" or at.key in PARTS | BOARDING_RULES | ARMY_RULES:
        return None
    is_named = at.key in at.clues.detachments  # by a stratagem's type line
    is_like_name = not at.title.isupper() and at.above.kind != "ruling" and at.clues.has_breaks
    if not (is_named or is_like_name):
        return None
    after = at.next_heading()
    if after in BOARDING_RULES:
        is_between = at.above.kind != "heading" or at.is_in_aside or at.level is Level.MAIN
        return Level.LISTED if is_between else None
    if at.main == BOARDING_ACTIONS:  # there the parts come in any order, and follow an army rule's name too
        return Level.LISTED if is_named and after in PARTS else None
    if after not in DETACHMENT_RULE_PARTS:
        return None
    body = at.stretch.body.text
    return Level.MAIN if is_named or DETACHMENT_POINTS.match(body) or is_flavour(body, True) else Level.UNKNOWN


def opens_army(at: Position) -> Verdict | None:
    """An Army of Renown or a Spearhead says that it is one, or has Battle Traits of its own."""
    head = at.stretch.head
    is_in_army_text = at.above.kind == "heading" and at.level is Level.MAIN and at.main not in at.layout.main
    if head.kind != "heading" or at.title.isupper() or is_in_army_text or at.key in at.layout.listed:
        return None
    if not at.clues.has_breaks or at.above.kind == "sign" or at.key == ARMY_LABEL:
        return None
    sign = at.following[0].head if at.following_kind == "sign" else None
    has_traits = at.following_key == BATTLE_TRAITS and at.has_boxes
    return Level.MAIN if has_traits or (sign and sign.is_main and not sign.name) else None


def army_rule_by_name(at: Position) -> Verdict | None:
    """A known army rule starts a chapter above the detachments, or under "Army Rules"."""
    is_among_them = at.part in ARMY_RULE_PARTS or not (at.part or at.has_boxes or at.above.kind == "ruling")
    return Level.PLAIN if is_among_them and at.key in ARMY_RULES and at.stretch.head.has_text else None


def inside_uncovered_section(at: Position) -> Verdict | None:
    """No chapter starts inside an introduction, an answer, an army's blurb, or text whose own heading is lost."""
    kind = at.above.kind
    is_army_text = at.clues.page is PageKind.BATTLETOME and kind == "heading" and at.level is Level.MAIN
    return Stays.TEXT if kind in ("ruling", "sign", "start") or at.is_in_aside or is_army_text else None


def needs_line_breaks(at: Position) -> Verdict | None:
    """On one line, a heading that is not known by name cannot be told from the words around it."""
    if at.clues.has_breaks:
        return None
    return Stays.TEXT if at.above.kind == "heading" else Level.UNKNOWN


def heads_abilities(at: Position) -> Verdict | None:
    """A category has a list's name straight under it, or says that it is one. In an army, lists have no names."""
    last = at.last_words
    is_after_end = at.above.kind != "box" or is_closed(last) or KEYWORDS in last[-80:]
    is_name = at.stretch.head.known or (is_after_end and any(map(str.islower, at.title)))
    is_before_box = is_name and not at.stretch.head.home and at.following_kind in ("box", "prices")
    if not (is_before_box or at.is_in_contents or at.stretch.head.run.lead == HEADING):
        return Stays.TEXT
    is_over_list = at.following_kind == "heading" and not at.stretch.body.text
    if NEW_CATEGORY_SIGN in at.stretch.body.text:
        return Level.LISTED
    if at.main not in ("", FACTION_RULES):
        return Level.LISTED if at.is_in_contents or " enhancement" in at.stretch.body.text else Level.UNKNOWN
    return Level.LISTED if is_over_list else Level.PLAIN


def enhancement_without_cost(at: Position) -> Verdict | None:
    """In Boarding Actions an enhancement has only a name. Those of one detachment all have a cost, or none has."""
    is_among_them = at.chapter == ENHANCEMENTS_PART and not at.above.cost and at.stretch.head.has_text
    return Stays.BOX if is_among_them and not at.title.isupper() else None


def follows_boxes(at: Position) -> Verdict | None:
    """No rule of a detachment follows its boxes. A heading there opens a new section, if the contents list it."""
    if at.above.kind not in _DETACHMENT_BOXES:
        return None
    if at.title.isupper():  # a keyword with a line to itself
        return Stays.TEXT
    if (at.is_in_contents or at.stretch.head.run.lead == HEADING) and at.main != BOARDING_ACTIONS:
        return Level.LISTED
    # After rules text that is not the box's, it is a subheading of a rule that lost its name.
    last = "".join(paragraph.text for paragraph in split_paragraphs(at.text_above)[-1:])
    is_after_rule = at.above.kind == "stratagem" and not STRATAGEM_LABEL.match(last) and not is_flavour(last, True)
    return Stays.TEXT if is_after_rule else Level.UNKNOWN


def first_rule_of_part(at: Position) -> Verdict | None:
    """A heading straight under "Detachment Rule" is a rule's. Text between them may be a nameless rule's."""
    if at.chapter not in PARTS:
        return None
    return Stays.TEXT if STOCK_SENTENCE.sub("", at.text_above.text).strip() else Level.PLAIN


def note_beside_rule(at: Position) -> Verdict | None:
    """A note such as "Restrictions" can be a rule or part of the one above. Only the size of its heading tells."""
    if at.key not in NOTE_HEADINGS:
        return None
    is_heading = at.stretch.head.run.lead == HEADING or not at.title.isupper() or at.title == KEYWORDS
    return Level.UNKNOWN if is_heading else Stays.TEXT


def next_in_contents(at: Position) -> Verdict | None:
    """The contents list the rules, and not their subheadings. They leave out a name that is in capitals."""
    contents = at.clues.contents
    if contents is None or at.title.isupper():
        return None
    return Level.PLAIN if any(contents.has_in_turn(key, at.key) for key in (at.chapter, at.part)) else Stays.TEXT


def subheading_or_rule(at: Position) -> Verdict | None:
    """A rule opens with a story. So can a subheading's text, but the rule above usually announces those."""
    head = at.stretch.head
    is_marked = head.run.lead == HEADING and at.stretch.body.lead != SEAM  # html2text underlines a table's first row
    is_announced = ANNOUNCES_PARTS.search(at.text_above.text)
    if is_marked and not at.title.isupper():
        return Level.PLAIN
    if not head.has_text or (is_announced and (at.opens_with_story or not is_marked)):
        return Stays.TEXT
    return Level.UNKNOWN if is_marked or (at.opens_with_story and not at.title.isupper()) else Stays.TEXT
