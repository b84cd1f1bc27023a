"""Where the chapters of the core rules start. `RULES` gives the order of these rules."""

from warsheet.clean.words import BREAKS, HEADING
from warsheet.extract.outline import Level
from warsheet.extract.text.outline.position import Position, Stays, Verdict
from warsheet.games.chapters import ASIDES
from warsheet.games.site import RULE_NUMBER, rule_name_parts
from warsheet.games.wh40k.headings import SUBHEADINGS
from warsheet.games.wh40k.vocabulary import CORE_ABILITIES
from warsheet.names import fold

_CORE_ABILITIES = frozenset(map(fold, CORE_ABILITIES))


def core_ability(at: Position) -> Verdict | None:
    """It stands in a box of its own, under its name in capitals. In a diagram, a step's name follows its number."""
    is_ability = at.title.isupper() and at.name_key in _CORE_ABILITIES and at.stretch.head.has_text
    return Stays.BOX if is_ability and not at.last_words[-2:].strip().isdigit() else None


def core_rules_heading(at: Position) -> Verdict | None:
    """Diagrams have headings too. Where the notation marks headings, an unmarked one needs a rule's number."""
    head, clues = at.stretch.head, at.clues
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
