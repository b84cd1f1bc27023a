"""A 40k army as it is judged: records of the dataset, with what its list says of them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from warsheet.army.groups import ModelGroup
from warsheet.army.judgements import ListJudgement
from warsheet.army.restrictions import Member
from warsheet.games.wh40k.army import MUSTERING, MusteringRules
from warsheet.model.wh40k import Datasheet, Detachment, Enhancement, Rule


@dataclass(kw_only=True, eq=False)
class ArmyUnit(Member):
    card: Datasheet
    models: list[ModelGroup]
    wargear: Mapping[str, int]  # on no model in particular
    is_unclear: bool  # the list leaves open which models it has
    enhancements: list[Enhancement]
    picked_keywords: list[str]  # those that the player chose, such as a Mark of Chaos
    claimed_keywords: list[str] | None  # those that the list's headings and notes give it; None if it has no headings
    is_attached: bool = False  # as a leader or support, to a unit that may not have been found
    bodyguard: "ArmyUnit | None" = None

    @property
    def is_warlord(self) -> bool:
        return self.judgement.is_warlord

    @property
    def size(self) -> int:
        return sum(group.count for group in self.models)


@dataclass(kw_only=True)
class Army:
    judgement: ListJudgement
    chapter: str | None = None
    detachments: list[Detachment] = field(default_factory=list)
    units: list[ArmyUnit] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)  # all of its own faction's, and of its units' factions'
    battle_size: str | None = None
    stated_detachment_points: int | None = None
    shows_attachments: bool = False  # its list is of a form that names them
    has_whole_faction: bool = False  # the dataset has all of the faction's cards, so no namesake stands in for one
    other_wargear: Container[str] = ()  # see `wargear_names`

    @property
    def faction(self) -> str | None:
        return self.judgement.faction

    @property
    def mustering(self) -> MusteringRules:
        return MUSTERING[self.judgement.game]

    @property
    def without_rules(self) -> list[Detachment]:
        """Its detachments of which the dataset has no rule's text."""
        held = {rule.detachment for rule in self.rules if rule.army_restrictions is not None}
        return [detachment for detachment in self.detachments if detachment.id not in held]

    def may_have_gained(self, unit: ArmyUnit, keyword: str) -> bool:
        """Whether a rule that the dataset lacks could give the unit a keyword.

        An export can lack a part of a detachment's rules unseen, so the list's word is enough for doubt.
        """
        return bool(self.without_rules) if unit.claimed_keywords is None else keyword in unit.claimed_keywords
