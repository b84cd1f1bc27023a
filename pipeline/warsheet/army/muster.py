"""One unit as a list gives it, once each of its models is known."""

from collections import Counter
from dataclasses import dataclass, replace

from warsheet.army.bays import Bay
from warsheet.army.builds import Armourer, Build
from warsheet.army.defaults import Recruit, kit_of
from warsheet.army.groups import ModelGroup


@dataclass(frozen=True)
class Muster:
    armourer: Armourer
    armed: Counter[Recruit]
    groups: tuple[ModelGroup, ...]
    loose: Counter[str]  # wargear that any model may carry

    @property
    def counts(self) -> Counter[str]:
        return Counter(recruit.model for recruit in self.armed.elements())

    @property
    def builds(self) -> dict[Recruit, list[Build]]:
        return {recruit: self.armourer.builds(recruit) for recruit in self.armed}


def muster_in(
    bay: Bay, armourer: Armourer, armed: Counter[Recruit], groups: tuple[ModelGroup, ...], loose: Counter[str]
) -> Muster:
    """The unit with only the wargear of one bay."""
    recruits = Counter(Recruit(model, kit_of(bay.own(dict(kit)))) for model, kit in armed.elements())
    own = tuple(replace(group, wargear=bay.own(group.wargear)) for group in groups)
    return Muster(armourer, recruits, own, bay.own(loose))
