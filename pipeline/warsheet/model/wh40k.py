"""Warhammer 40,000 records, for 10th and 11th edition."""

from typing import Literal, TypeAlias

from pydantic import Field

from warsheet.model.base import STATUS, Book, Entry, Id, KeywordTest, Link, Part, Record, Status, Turn, Value
from warsheet.model.wargear import CompositionLine, Loadout, Option, Price

Phase: TypeAlias = Literal["command", "movement", "shooting", "charge", "fight", "any"]
Mode: TypeAlias = Literal["boarding-actions", "challenger"]
AbilityKind: TypeAlias = Literal["core", "faction", "unit", "wargear", "weapon", "selectable", "special"]
RuleKind: TypeAlias = Literal["core", "army", "detachment", "other"]


class Model(Part):
    """One stat line."""

    name: str | None = Field(description="The model's name; null if the card has one stat line.")
    move: Value = Field(description="M, in inches.")
    toughness: Value = Field(description="T.")
    save: Value = Field(description="Sv.")
    wounds: Value = Field(description="W.")
    leadership: Value = Field(description="Ld.")
    objective_control: Value = Field(description="OC.")
    invulnerable_save: Value | None = Field(description="Null if the source shows none.")
    invulnerable_save_condition: str | None = Field(description="The note that limits or changes that save.")
    base_size: str | None = Field(description="As printed: `32mm`, `60 x 35mm`, `Use model`.")
    base_size_note: str | None = Field(description="A remark on the base size.")


class TargetCondition(Part):
    """The targets against which a weapon ability works."""

    text: str = Field(description="As printed: `non-MONSTER/VEHICLE`.")
    keywords: list[str] = Field(description="The target has one of these, or none of them if `negated`.")
    negated: bool = Field(description="Printed with `non-`.")


class WeaponAbility(Part):
    """An ability in a weapon's profile."""

    text: str = Field(description="As printed, in one spelling: `Anti-Infantry 4+`.")
    name: str = Field(description="Without its parameters: `Anti`, `Sustained Hits`.")
    value: Value | None = Field(description="Its number, roll or threshold.")
    condition: TargetCondition | None = Field(description="Anti's keyword, or an 11th-edition condition.")
    rule: Id | None = Field(default=None, description="The rule that defines it, if the dataset holds it.")


class Profile(Part):
    """One line of a weapon table."""

    name: str | None = Field(description="What follows the dash in the weapon's name; null if nothing does.")
    range: Value = Field(description="In inches, or `Melee`.")
    attacks: Value = Field(description="A.")
    skill: Value = Field(description="BS or WS.")
    strength: Value = Field(description="S.")
    armour_penetration: Value = Field(description="AP: zero or less.")
    damage: Value = Field(description="D.")
    abilities: list[WeaponAbility] = Field(description="In printed order.")
    roll: str | None = Field(default=None, description="The dice result that selects this profile, such as `1-2`.")


class Weapon(Part):
    """A weapon. One that both shoots and fights is listed once for each kind."""

    name: str = Field(description="Without profile name or abilities.")
    kind: Literal["ranged", "melee"] = Field(description="The table that it stands in.")
    profiles: list[Profile] = Field(min_length=1, description="One is chosen for each attack.")


class Ability(Part):
    """An ability on a datasheet."""

    name: str | None = Field(description="As printed, with its parameter. Null if a dump lost the heading.")
    kind: AbilityKind = Field(
        description="`core` and `faction` name a shared rule. `weapon` explains a weapon's ability. `selectable` is "
        "one of a list that another ability picks from. `special` is a section with its own heading, such as ORDERS."
    )
    text: str | None = Field(description="The rules text; null for a shared rule.")
    base_name: str | None = Field(description="Without parameter or tags: `Feel No Pain`.")
    value: Value | None = Field(description="A core ability's parameter.")
    tags: list[str] = Field(description="What stands in brackets after the name: `Aura`, `Psychic`.")
    section: str | None = Field(description="The heading of the list that a `selectable` ability stands in.")
    rule: Id | None = Field(default=None, description="The shared rule, if the dataset holds it.")


class ModelKeywords(Part):
    """Keywords that the card gives to some models by name."""

    model: str = Field(description="The label as printed: `ALL MODELS`, or a model's name.")
    keywords: list[str] = Field(description="Its keywords.")


class Damaged(Part):
    """The bracket in which a model is weakened."""

    minimum: int | None = Field(description="From this many wounds remaining.")
    maximum: int | None = Field(description="To this many.")
    text: str | None = Field(description="The rules text.")


class Transport(Part):
    """What a unit can carry."""

    capacity: int | None = Field(description="The capacity first stated. The text says who fits and what changes it.")
    text: str | None = Field(description="The rules text.")


class Leader(Part):
    """The units that this one can join."""

    role: Literal["leader", "support"] = Field(description="How it joins them.")
    units: list[Link] | None = Field(description="By name.")
    text: str | None = Field(description="Further rules printed with the list.")


class DatasheetEntry(Entry):
    """A datasheet as one document gives it. Null is unknown; `[]` is none."""

    role: str | None = Field(description="Its battlefield role in the export: Characters, Battleline.")
    book: Book | None = Field(description="Where it is published.")
    legends: bool | None = Field(description="Whether it is a Warhammer Legends unit.")
    models: list[Model] | None = Field(description="Its stat lines.")
    weapons: list[Weapon] | None = Field(description="Ranged weapons, then melee weapons.")
    abilities: list[Ability] | None = Field(description="By kind, then in printed order.")
    composition: list[CompositionLine] | None = Field(description="Which models it holds.")
    loadouts: list[Loadout] | None = Field(description="What they carry by default.")
    composition_notes: str | None = Field(description="Other text in the composition section.")
    options: list[Option] | None = Field(description="Its wargear options.")
    option_notes: str | None = Field(description="Text among the options that belongs to no one of them.")
    points: list[Price] | None = Field(description="Its prices.")
    keywords: list[str] | None = Field(description="Every keyword of any of its models, in capitals.")
    model_keywords: list[ModelKeywords] | None = Field(description="Which model has which; `[]` if all share all.")
    conditional_keywords: list[str] | None = Field(
        description="Those of `keywords` that it has only in some detachments. Only pages tell."
    )
    faction_keywords: list[str] | None = Field(description="Its faction keywords, in capitals.")
    damaged: Damaged | None = Field(description="Its DAMAGED section.")
    transport: Transport | None = Field(description="Its TRANSPORT section.")
    leader: Leader | None = Field(description="Its LEADER or SUPPORT section.")
    led_by: list[Link] | None = Field(description="The units that can lead it.")
    supported_by: list[Link] | None = Field(description="The units that can support it.")
    stratagems: list[Id] | None = Field(description="The stratagems that Wahapedia lists for it.")
    enhancements: list[Id] | None = Field(description="The enhancements that Wahapedia lists for it.")
    detachment_rules: list[Id] | None = Field(description="The detachment rules that Wahapedia lists for it.")


class Datasheet(Record, DatasheetEntry):
    """A 40k unit. Null is unknown; `[]` is none."""


class Window(Part):
    """One turn and phase in which a stratagem can be used."""

    turn: Turn = Field(description="Whose turn.")
    phase: Phase = Field(description="Which phase.")
    moment: Literal["start", "during", "end"] = Field(description="Where in the phase.")
    step: str | None = Field(description="The step of the phase, if one is named: `Reinforcements`.")
    trigger: str | None = Field(description="The event that it waits for, as printed.")


class Timing(Part):
    """When a stratagem can be used, read from its WHEN text."""

    turn: Turn = Field(description="`either` if the windows differ in turn.")
    phases: list[Phase] = Field(description="The phases of all windows.")
    windows: list[Window] = Field(description="Turn and phase in pairs.")
    status: Status = Field(description=STATUS)

    def allows(self, turn: Turn | None = None, phase: Phase | None = None) -> bool:
        """Whether one window is open in this turn and phase. None stands for any."""
        return any(
            (turn is None or window.turn in (turn, "either"))
            and (phase in (None, "any") or window.phase in (phase, "any"))
            for window in self.windows
        )


class Stratagem(Record):
    """A stratagem."""

    number: str | None = Field(description="A core stratagem's number in the 11th-edition rules.")
    detachment: Id | None = Field(description="Null for a core stratagem.")
    mode: Mode | None = Field(description="The game mode that it is limited to.")
    category: str | None = Field(description="Battle Tactic, Epic Deed, Strategic Ploy or Wargear.")
    cost: int | None = Field(ge=0, description="Command points.")
    when: str | None = Field(description="The WHEN text.")
    target: str | None = Field(description="The TARGET text.")
    effect: str | None = Field(description="The EFFECT text.")
    restrictions: str | None = Field(description="The RESTRICTIONS text.")
    timing: Timing | None = Field(default=None, description="`when` as data.")
    target_keywords: KeywordTest | None = Field(default=None, description="Which of your units it can target.")


class Enhancement(Record):
    """An enhancement."""

    detachment: Id | None = Field(description="Null if the source does not say.")
    cost: int | None = Field(ge=0, description="Points; null if none is printed.")
    text: str | None = Field(description="The rules text.")
    upgrade: bool | None = Field(description="Marked UPGRADE, in 11th edition.")
    attachment: str | None = Field(description="The LEADER or SUPPORT line that it grants, in 11th edition.")
    bearer_keywords: KeywordTest | None = Field(default=None, description="Who can take it, by its own text.")


class ChapterCost(Part):
    """What a detachment costs one chapter."""

    keyword: str = Field(description="The chapter's faction keyword.")
    points: int = Field(description="Detachment points.")


class Detachment(Record):
    """A detachment."""

    mode: Mode | None = Field(description="The game mode that it is limited to.")
    detachment_points: int | None = Field(description="Its cost, in 11th edition.")
    chapter_points: list[ChapterCost] | None = Field(description="Chapters that pay another cost.")
    force_disposition: str | None = Field(description="Its force disposition, in 11th edition.")


class Rule(Record):
    """A core rule, glossary entry, army rule or detachment rule."""

    kind: RuleKind = Field(description="`other`: a faction's rule that the source does not place.")
    number: str | None = Field(description="The number printed before or after its name.")
    detachment: Id | None = Field(description="The detachment that it belongs to.")
    text: str | None = Field(description="The rules text.")
