"""The shape of the words with which a game states effects."""

from collections.abc import Mapping
from dataclasses import dataclass

from warsheet.model.effects import Characteristic, Roll


@dataclass(frozen=True, eq=False)
class EffectWords:
    """One game's part of the grammar of effects."""

    rolls: Mapping[str, Roll]  # by the words before "roll", "test" or "throw", in lower case
    characteristics: Mapping[str, Characteristic]  # by name, in lower case
    abbreviations: Mapping[str, Characteristic]  # as in "+1 S"
    # A bonus improves these, although their numbers fall.
    better_when_lower: frozenset[Characteristic]
    core_abilities: tuple[str, ...]  # that a rule can grant
    weapon_abilities: frozenset[str]  # their names, folded. Another may be a misprint, or hold a condition.
    # Patterns, each with words in lower case of which a sentence must hold one for it to be tried.
    weapon_ability: tuple[str, tuple[str, ...]]  # the ability is its group `ability`
    ward: tuple[str, tuple[str, ...]]  # the roll is its group `value`
