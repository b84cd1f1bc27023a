"""Models and wargear as an army list gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ModelGroup:
    """So many like models, and what they carry between them: `ModelGroup("Trooper", 4, {"Lasgun": 3, "Flamer": 1})`.

    A `name` of None stands for whichever of the unit's models fit.
    """

    name: str | None
    count: int
    wargear: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.count < 0 or any(count < 0 for count in self.wargear.values()):
            raise ValueError(f"{self.name or 'a group of models'} has a negative count")
