"""An Age of Sigmar army as it is judged: records of the dataset, with what its list says of them."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from warsheet.army.judgements import ListJudgement, UnitJudgement
from warsheet.army.restrictions import Member
from warsheet.games.aos.army import SEASON
from warsheet.model.aos import AosEnhancement, Formation, Lore, Regiment, Warscroll
from warsheet.model.roster import Verdict

GroupKind: TypeAlias = Literal["regiment", "renown", "terrain", "other"]
_PARAMETER = re.compile(r" \(.*\)$")


def keywords_of(card: Warscroll) -> list[str]:
    """All that a rule can call a unit. WIZARD (1) is a WIZARD, and a season's version is the unit itself."""
    printed = [*(card.keywords or ()), *(card.faction_keywords or ())]
    plain = (_PARAMETER.sub("", keyword) for keyword in printed)
    return [card.name, SEASON.sub("", card.name), *(card.joins_as or ()), *printed, *plain]


@dataclass(kw_only=True, eq=False)
class ArmyUnit(Member):
    card: Warscroll
    is_reinforced: bool
    weapons: Counter[str] = field(default_factory=Counter)  # the options taken, in the card's spelling
    enhancements: list[AosEnhancement] = field(default_factory=list)


@dataclass(kw_only=True)
class UnitGroup:
    """A regiment, a Regiment of Renown, the faction's terrain, or auxiliaries."""

    kind: GroupKind
    listed: list[UnitJudgement] = field(default_factory=list)  # every unit, whether its card was found or not
    units: list[ArmyUnit] = field(default_factory=list)
    head: UnitJudgement | None = None  # the line of a Regiment of Renown itself
    renown: Regiment | None = None

    @property
    def is_whole(self) -> bool:
        return len(self.listed) == len(self.units)


@dataclass(kw_only=True)
class Army:
    judgement: ListJudgement
    formation: Formation | None = None
    lores: list[Lore] = field(default_factory=list)
    groups: list[UnitGroup] = field(default_factory=list)
    unpriced_points: int = 0  # what the list charges for choices that have no price in the dataset

    @property
    def faction(self) -> str | None:
        return self.judgement.faction

    @property
    def units(self) -> list[ArmyUnit]:
        return [unit for group in self.groups for unit in group.units]

    @property
    def army_of_renown(self) -> Formation | None:
        return self.formation if self.formation and self.formation.kind != "battle-formation" else None

    @property
    def if_unfit(self) -> Verdict:
        """The verdict on a unit that keywords rule out. An Army of Renown adds keywords by rules that are only text."""
        return "illegal" if self.formation and not self.army_of_renown else "unknown"
