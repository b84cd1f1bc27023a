"""What an ability, stratagem, enhancement or rule does, as data."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from warsheet.model.base import KeywordTest, Part, Value
from warsheet.model.roles import Clause, Label, Role

EffectKind: TypeAlias = Literal[
    "reroll",
    "roll-modifier",
    "characteristic",
    "weapon-ability",
    "core-ability",
    "invulnerable-save",
    "ward",
    "critical",
    "mortal-wounds",
]
Roll: TypeAlias = Literal[
    "hit",
    "wound",
    "save",
    "damage",
    "attacks",
    "ward",
    "advance",
    "run",
    "charge",
    "battle-shock",
    "leadership",
    "hazardous",
    "desperate-escape",
    "casting",
    "chanting",
    "unbinding",
    "banishment",
]
Characteristic: TypeAlias = Literal[
    "move",
    "toughness",
    "save",
    "wounds",
    "leadership",
    "objective_control",
    "health",
    "control",
    "control_score",
    "power_level",
    "range",
    "attacks",
    "ballistic_skill",
    "weapon_skill",
    "strength",
    "armour_penetration",
    "rend",
    "damage",
]
Change: TypeAlias = Literal["add", "improve", "worsen", "set"]
Source: TypeAlias = Literal["model", "unit", "bearer", "target", "general"]
Who: TypeAlias = Literal[Source, "friendly", "enemy"]
AttackKind: TypeAlias = Literal["melee", "ranged"]
Duration: TypeAlias = Literal[
    "attacks", "phase", "turn", "battle-round", "battle", "your-next-turn", "your-next-command-phase", "other"
]
# These keep the rule's words, and make an effect partial.
WordedKind: TypeAlias = Literal["instead", "choice", "lost", "other"]
ConditionKind: TypeAlias = Literal[
    "used",
    "equipped",
    "leading",
    "led",
    "charged",
    "damaged",
    "target",
    "attacker",
    "stronger",
    "successful",
    "within",
    "wholly-within",
    "near-friendly",
    "near-enemy",
    "against-mortal-wounds",
    "against-psychic-attacks",
    WordedKind,
]

EFFECTS = "What it does, in printed order. Null where there is no text."
COVERS_TEXT = "Whether all of `effects` are `parsed` and the text says nothing more."


class EffectCondition(Part):
    """Something that must hold for an effect to apply."""

    kind: ConditionKind = Field(description="`choice`, `instead`, `lost` and `other` are not data: read their `text`.")
    keywords: KeywordTest | None = Field(description="Which leader, target, attacker or nearby unit; null for any.")
    number: int | None = Field(description="Inches; for `damaged`, the fewest damage points.")
    source: Source | None = Field(
        description="What the inches are measured from; or who charged or is damaged, if not the effect's `who`."
    )
    text: Clause | None = Field(description="The words of a condition that is not data.")


class BaseEffect(Part):
    """The fields that the effects of every game have."""

    kind: EffectKind = Field(description="What it does. `ward` is also Feel No Pain.")
    status: Literal["parsed", "partial"] = Field(
        description="`parsed`: it can be applied from its fields alone. `partial`: a condition is kept as words."
    )
    roll: Roll | None = Field(description="The roll that is re-rolled, modified or critical.")
    reroll: Literal["ones", "one", "any"] | None = Field(description="Rolls of 1, a single roll, or any of them.")
    characteristic: Characteristic | None = Field(description="The characteristic that changes.")
    change: Change | None = Field(description="How it changes. What is subtracted is added, with a negative `value`.")
    value: Value | None = Field(description="The amount, save or threshold, or a core ability's parameter.")
    core_ability: Label | None = Field(description="The core ability that is granted, without its parameter.")
    who: Who | None = Field(
        description="Whom it concerns: this `model`, its `unit`, the `bearer`, a stratagem's `target`, your `general`, "
        "or a `friendly` or `enemy` unit. Null if only the words tell."
    )
    keywords: KeywordTest | None = Field(description="Which of those units or models; null for all.")
    attacks: Literal["made", "received"] | None = Field(description="Null if it is not about their attacks.")
    attack_kind: AttackKind | None = Field(description="Null for both kinds.")
    weapons: Annotated[list[Label] | None, Role.UNORDERED] = Field(
        description="The unit's weapons that it is limited to; null for all."
    )
    duration: Duration | None = Field(description="Until the end of this, or the start of the next. Null if unstated.")
    conditions: list[EffectCondition] = Field(description="All of them must hold.")
    start: int = Field(ge=0, description="Where its sentence starts in `effect`, or else in `text`, in characters.")
    end: int = Field(ge=0, description="Where that sentence ends.")
