"""Decide where a dump's chapters start, by one ordered list of named rules.

`landmarks.py` cuts the words at every landmark, and at everything that looks like a heading. Each such stretch is put
to the `RULES` in turn, and the first that answers decides. A rule says only where things start and at what level;
what they are is for the interpreters.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from warsheet.extract.outline import Level
from warsheet.extract.text.landmarks import Stretch
from warsheet.extract.text.outline import core_rules, faction_pages, tooltips
from warsheet.extract.text.outline.position import Clues, PageKind, Position, Stays, Verdict
from warsheet.games.aos.chapters import ARMY_LABEL

Rule: TypeAlias = Callable[[Position], Verdict | None]


def landmark(at: Position) -> Verdict | None:
    """Any other landmark is a box of the open chapter. This leaves only headings for the rules below."""
    return None if at.stretch.head.kind == "heading" else Stays.BOX


def label(at: Position) -> Verdict | None:
    """A label says nothing new: "Army of Renown" above an army's name, or "STEALTH" straight under "Stealth"."""
    is_twin = at.above.kind == "heading" and not at.text_above.text and at.key == at.chapter
    return Stays.LABEL if is_twin or at.key == ARMY_LABEL else None


_FACTIONS = PageKind.FACTION | PageKind.BATTLETOME
_TOOLTIPS = PageKind.WH40K_TOOLTIPS | PageKind.AOS_TOOLTIPS
RULES: tuple[tuple[Rule, PageKind], ...] = (
    (faction_pages.campaign_runs_on, _FACTIONS),
    (faction_pages.stock_sentence, _FACTIONS),
    (faction_pages.box_ends_uncovered_section, _FACTIONS),
    (faction_pages.box_without_its_heading, PageKind.BATTLETOME),
    (tooltips.ability_in_or_after_rule, PageKind.AOS_TOOLTIPS),
    (landmark, _FACTIONS | PageKind.CORE_RULES | _TOOLTIPS),
    (label, PageKind.BATTLETOME | PageKind.WH40K_TOOLTIPS),
    (faction_pages.named_by_layout, _FACTIONS),
    (faction_pages.opens_detachment, PageKind.FACTION),
    (faction_pages.opens_army, PageKind.BATTLETOME),
    (faction_pages.announced_by_box, _FACTIONS),
    (faction_pages.army_rule_by_name, PageKind.FACTION),
    (faction_pages.inside_uncovered_section, _FACTIONS),
    (faction_pages.needs_line_breaks, _FACTIONS),
    (faction_pages.heads_abilities, PageKind.BATTLETOME),
    (faction_pages.enhancement_without_cost, PageKind.FACTION),
    (faction_pages.follows_boxes, PageKind.FACTION),
    (faction_pages.first_rule_of_part, PageKind.FACTION),
    (faction_pages.note_beside_rule, PageKind.FACTION),
    (faction_pages.next_in_contents, PageKind.FACTION),
    (faction_pages.subheading_or_rule, PageKind.FACTION),
    (core_rules.core_ability, PageKind.CORE_RULES),
    (core_rules.core_rules_heading, PageKind.CORE_RULES),
    (tooltips.known_subheading, PageKind.WH40K_TOOLTIPS),
    (tooltips.known_rule, _TOOLTIPS),
    (tooltips.inside_40k_tooltip, PageKind.WH40K_TOOLTIPS),
    (tooltips.inside_aos_tooltip, PageKind.AOS_TOOLTIPS),
    (tooltips.named_by_another_rule, PageKind.WH40K_TOOLTIPS),
)


class Division(NamedTuple):
    """A chapter's head or a box, with all the words that go on from it."""

    stretch: Stretch
    verdict: Verdict


def divide(stretches: list[Stretch], clues: Clues) -> list[Division]:
    """`stretches` start with the words above the first landmark. What no rule decides has an unknown level."""
    rules = [rule for rule, pages in RULES if clues.page in pages]
    at = Position(stretches, clues)
    divisions: list[Division] = []
    open_verdict: Verdict = Level.LISTED
    while at.advance():
        verdict = decide(at, rules)
        if verdict is Stays.LABEL:
            at.pass_label()
        elif verdict is not Stays.TEXT:
            divisions.append(Division(at.close(), open_verdict))
            open_verdict = verdict
            at.start_division(verdict if isinstance(verdict, Level) else None)
    return [*divisions, Division(at.close(), open_verdict)]


def decide(at: Position, rules: list[Rule]) -> Verdict:
    for rule in rules:
        if verdict := rule(at):
            return verdict
    return Level.UNKNOWN
