"""The tooltips at the end of any page, in either game. Each is one chapter."""

from collections.abc import Iterable

from warsheet.extract.interpret.battletome import ability_fragment
from warsheet.extract.outline import Box, BoxDraft, Chapter, Home, Level, Results
from warsheet.games.aos.chapters import UNIVERSAL_HEADING
from warsheet.games.aos.vocabulary import AOS_CORE_ABILITIES
from warsheet.games.game import Game
from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.naming import type_line_parts
from warsheet.games.wh40k.vocabulary import CORE_SCOPES
from warsheet.model.drafts import LooseAbilityDraft, RuleDraft, StratagemDraft
from warsheet.model.wh40k import RuleKind
from warsheet.names import fold


def tooltip_rules(tooltip: Chapter, game: Game) -> list[Box]:
    """The rules in one tooltip: its boxes, and its own text if that has a heading."""
    title = tooltip.title if tooltip.level is not Level.UNKNOWN else None
    kind = tooltip_kind(title, tooltip.home, game) if title else None
    rules = [
        Box(_ability(draft, title, kind), place) if isinstance(draft, LooseAbilityDraft) else Box(draft, place)
        for draft, place in tooltip.boxes
    ]
    if title and kind and tooltip.text:
        rules.append(Box(RuleDraft(title, kind, tooltip.flavour, tooltip.text), tooltip.place))
    return rules


def tooltip_kind(title: str, home: Home | None, game: Game) -> RuleKind:
    number, name = rule_name_parts(title)
    if home == "core" or fold(name) in game.core_rules or (number and game.numbers_mark_core_rules):
        return "core"
    return "army" if fold(name) in game.army_rules or (game.army_rules and home == "faction") else "other"


def _ability(draft: LooseAbilityDraft, title: str | None, kind: RuleKind | None) -> BoxDraft:
    """With no heading above it, an ability can as well be one from a warscroll whose other parts are lost."""
    is_in_core_rule = kind == "core" or (title or "").startswith(UNIVERSAL_HEADING)
    if is_in_core_rule or draft.example or fold(draft.box.name or "") in AOS_CORE_ABILITIES:
        return draft._replace(core=True)
    return draft if title is not None else ability_fragment(draft.box)


def keep_tooltips(rules: Iterable[Box], results: Results, on_long_page: bool) -> list[Box]:
    """A faction page or the core rules say it better in their chapters, so there only new core rules are kept.

    Returns the others.
    """
    drafts = (found.draft for found in results.extraction.found if on_long_page)
    own = {fold(draft.name) for draft in drafts if isinstance(draft, RuleDraft)}
    others = []
    for rule in rules:
        if not on_long_page or _is_new_core_rule(rule.draft, own):
            results.keep(*rule)
        else:
            others.append(rule)
    return others


def _is_new_core_rule(draft: BoxDraft, own: set[str]) -> bool:
    if isinstance(draft, StratagemDraft):
        return fold(type_line_parts(draft.type_line)[0]) in CORE_SCOPES
    if isinstance(draft, RuleDraft):
        return draft.kind == "core" and fold(draft.name) not in own
    return isinstance(draft, LooseAbilityDraft) and draft.core
