"""One unit as a list gives it, once each of its models is known."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from warsheet.dataset.army.builds import Armourer, Build, Effort
from warsheet.dataset.army.defaults import Recruit
from warsheet.dataset.army.groups import ModelGroup
from warsheet.dataset.army.search import Builds, share_out
from warsheet.model.wh40k import Datasheet


@dataclass(frozen=True)
class Muster:
    unit: Datasheet
    armed: Counter[Recruit]
    groups: tuple[ModelGroup, ...]
    loose: Counter[str]  # wargear that any model may carry
    effort: Effort

    @cached_property
    def builds(self) -> Builds:
        counts: Counter[str] = Counter()
        for recruit, count in self.armed.items():
            counts[recruit.model] += count
        at_hand = sum((Counter(group.wargear) for group in self.groups), self.loose)
        armourer = Armourer(self.unit, counts, at_hand, self.effort)
        return {recruit: armourer.builds(recruit) for recruit in self.armed}

    def share_out(self, builds: Builds) -> list[Build] | None:
        return share_out(self.groups, self.loose, self.armed, builds, self.effort)

    def is_legal(self) -> bool:
        return self.share_out(self.builds) is not None
