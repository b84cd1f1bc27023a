"""Warhammer 40,000 records, for 10th and 11th edition."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from warsheet.model.base import STATUS, Book, Entry, Id, KeywordTest, Link, Part, Record, Status, Turn, Value, added
from warsheet.model.effects import COVERS_TEXT, EFFECTS, BaseEffect
from warsheet.model.restrictions import RESTRICTIONS, Restrictions
from warsheet.model.roles import Clause, Label, NoneBeside, Note, Qualifier, ReadFrom, Role, RulesText
from warsheet.model.wargear import CompositionLine, Loadout, Option, Price, StatLineLink

Phase: TypeAlias = Literal["command", "movement", "shooting", "charge", "fight", "any"]
Mode: TypeAlias = Literal["boarding-actions", "challenger"]
AbilityKind: TypeAlias = Literal["core", "faction", "unit", "wargear", "weapon", "selectable", "special"]
RuleKind: TypeAlias = Literal["core", "army", "detachment", "other"]

_FROM_ABILITY = ReadFrom("text", also=("name", "kind"))
_FROM_STRATAGEM = ReadFrom("effect", also=("when", "target", "restrictions"))


class ConditionalSave(Part):
    """The invulnerable save that a model has against each kind of attack."""

    ranged: Value | None = Field(description="Null if it has none against ranged attacks.")
    melee: Value | None = Field(description="Null if it has none against melee attacks.")
    psychic: Value | None = Field(description="Null unless Psychic attacks have a save of their own.")
    status: Status = Field(description=STATUS)


class Model(Part):
    """One stat line."""

    name: Label | None = Field(description="The model's name; null if the card has one stat line.")
    move: Value = Field(description="M, in inches.")
    toughness: Value = Field(description="T.")
    save: Value = Field(description="Sv.")
    wounds: Value = Field(description="W.")
    leadership: Value = Field(description="Ld.")
    objective_control: Value = Field(description="OC.")
    invulnerable_save: Value | None = Field(description="Null if the source shows none.")
    invulnerable_save_condition: Qualifier | None = Field(description="The note that limits or changes that save.")
    base_size: Label | None = Field(description="As printed: `32mm`, `60 x 35mm`, `Use model`.")
    base_size_note: Annotated[Qualifier | None, Role.COSMETIC] = Field(description="A remark on the base size.")
    invulnerable_against: Annotated[ConditionalSave | None, Role.DERIVED, ReadFrom("invulnerable_save_condition")] = (
        added("The note as data; null if the save has no note.")
    )


class TargetCondition(Part):
    """The targets against which a weapon ability works."""

    text: Label = Field(description="As printed: `non-MONSTER/VEHICLE`.")
    keywords: Annotated[list[Label], Role.UNORDERED] = Field(
        description="The target has one of these, or none of them if `negated`."
    )
    negated: bool = Field(description="Printed with `non-`.")


class WeaponAbility(Part):
    """An ability in a weapon's profile."""

    text: Label = Field(description="As printed, in one spelling: `Anti-Infantry 4+`.")
    name: Label = Field(description="Without its parameters: `Anti`, `Sustained Hits`.")
    value: Value | None = Field(description="Its number, roll or threshold.")
    condition: TargetCondition | None = Field(description="Anti's keyword, or an 11th-edition condition.")
    rule: Annotated[Id | None, Role.DERIVED] = Field(
        default=None, description="The rule that defines it, if the dataset holds it."
    )


class Profile(Part):
    """One line of a weapon table."""

    name: Label | None = Field(description="What follows the dash in the weapon's name; null if nothing does.")
    range: Value = Field(description="In inches, or `Melee`.")
    attacks: Value = Field(description="A.")
    skill: Value = Field(description="BS or WS.")
    strength: Value = Field(description="S.")
    armour_penetration: Value = Field(description="AP: zero or less.")
    damage: Value = Field(description="D.")
    abilities: Annotated[list[WeaponAbility], Role.UNORDERED] = Field(description="In printed order.")
    roll: Label | None = Field(default=None, description="The dice result that selects this profile, such as `1-2`.")


class Weapon(Part):
    """A weapon. One that both shoots and fights is listed once for each kind."""

    name: Label = Field(description="Without profile name or abilities.")
    kind: Literal["ranged", "melee"] = Field(description="The table that it stands in.")
    profiles: list[Profile] = Field(min_length=1, description="One is chosen for each attack.")


class Drone(Part):
    """A drone that a loadout or option names. It is wargear, not a model."""

    name: Label = Field(description="As the item is named.")
    status: Status = Field(description="`parsed` if its rules were found and each weapon in them; else `partial`.")
    rule: Id | None = Field(description="The faction's rule that defines it; null if an ability does, or none.")
    weapons: list[Weapon] | None = Field(description="What it equips its bearer with; null if that is unknown.")


class Effect(BaseEffect):
    """One thing that a 40k rule does."""

    weapon_ability: WeaponAbility | None = Field(description="The weapon ability that is granted.")


class Ability(Part):
    """An ability on a datasheet."""

    name: Label | None = Field(description="As printed, with its parameter. Null if a dump lost the heading.")
    kind: AbilityKind = Field(
        description="`core` and `faction` name a shared rule. `weapon` explains a weapon's ability. `selectable` is "
        "one of a list that another ability picks from. `special` is a section with its own heading, such as ORDERS."
    )
    text: RulesText | None = Field(description="The rules text; null for a shared rule.")
    base_name: Annotated[Label | None, Role.DERIVED, ReadFrom("name")] = Field(
        description="Without parameter or tags: `Feel No Pain`."
    )
    value: Annotated[Value | None, ReadFrom("name")] = Field(description="A core or faction ability's parameter.")
    tags: Annotated[list[Label], Role.DERIVED, ReadFrom("name")] = Field(
        description="What stands in brackets after the name: `Aura`, `Psychic`."
    )
    section: Annotated[Label | None, Role.COSMETIC] = Field(
        description="The heading of the list that a `selectable` ability stands in."
    )
    rule: Annotated[Id | None, Role.DERIVED] = Field(
        default=None, description="The shared rule, if the dataset holds it."
    )
    effects: Annotated[list[Effect] | None, Role.DERIVED, Role.UNGUARDED, _FROM_ABILITY] = added(EFFECTS, since="0.3.0")
    effects_cover_text: Annotated[bool | None, Role.DERIVED, Role.UNGUARDED, _FROM_ABILITY] = added(
        COVERS_TEXT, since="0.3.0"
    )


class ModelKeywords(Part):
    """Keywords that the card gives to some models by name."""

    model: Label = Field(description="The label as printed: `ALL MODELS`, or a model's name.")
    keywords: Annotated[list[Label], Role.UNORDERED] = Field(description="Its keywords.")


class Damaged(Part):
    """The bracket in which a model is weakened."""

    minimum: int | None = Field(description="From this many wounds remaining.")
    maximum: int | None = Field(description="To this many.")
    text: RulesText | None = Field(description="The rules text; null where the core ability Damaged gives the bracket.")


class Bulk(Part):
    """Models that count as several in a transport."""

    keywords: list[Label] = Field(description="The model has one of these.")
    space: int = Field(description="How many models it counts as.")


class Transport(Part):
    """What a unit can carry."""

    capacity: Annotated[int | None, ReadFrom("text")] = Field(
        description="The capacity first stated. The text says who fits and what changes it."
    )
    text: RulesText | None = Field(description="The rules text.")
    passengers: Annotated[KeywordTest | None, Role.DERIVED, ReadFrom("text")] = added(
        "The models that `capacity` is for. It is `partial` if the text has a second capacity or an exception."
    )
    bulky: Annotated[list[Bulk] | None, Role.DERIVED, ReadFrom("text")] = added(
        "Those that take more room. The list is whole if `passengers` is `parsed`."
    )


class Leader(Part):
    """The units that this one can join."""

    role: Literal["leader", "support"] = Field(description="How it joins them.")
    units: Annotated[list[Link] | None, Role.UNORDERED] = Field(description="By name.")
    text: RulesText | None = Field(description="Further rules printed with the list.")


class DatasheetEntry(Entry):
    """A datasheet as one document gives it. Null is unknown; `[]` is none."""

    role: Annotated[Label | None, Role.COSMETIC] = Field(
        description="Its battlefield role in the export: Characters, Battleline."
    )
    book: Annotated[Book | None, Role.COSMETIC] = Field(description="Where it is published.")
    legends: Annotated[bool | None, Role.UNGUARDED] = Field(description="Whether it is a Warhammer Legends unit.")
    models: list[Model] | None = Field(description="Its stat lines.")
    weapons: Annotated[list[Weapon] | None, Role.UNORDERED] = Field(description="Ranged weapons, then melee weapons.")
    abilities: Annotated[list[Ability] | None, Role.RULES, Role.UNORDERED] = Field(
        description="By kind, then in printed order."
    )
    composition: list[CompositionLine] | None = Field(description="Which models it holds.")
    stat_line_links: Annotated[list[StatLineLink] | None, Role.DERIVED, Role.UNGUARDED] = added(
        "Which stat line each model of the composition has."
    )
    loadouts: Annotated[list[Loadout] | None, Role.NOTE] = Field(description="What they carry by default.")
    composition_notes: Annotated[Note | None, Role.UNGUARDED, NoneBeside("composition")] = Field(
        description="Other text in the composition section."
    )
    options: Annotated[list[Option] | None, Role.RULES] = Field(description="Its wargear options.")
    option_notes: Annotated[Note | None, Role.UNGUARDED, NoneBeside("options")] = Field(
        description="Text among the options that belongs to no one of them."
    )
    drones: Annotated[list[Drone] | None, Role.DERIVED, Role.UNGUARDED] = added("The drones that it has or may take.")
    points: Annotated[list[Price] | None, Role.UNORDERED] = Field(description="Its prices.")
    keywords: Annotated[list[Label] | None, Role.UNORDERED] = Field(
        description="Every keyword of any of its models, in capitals."
    )
    model_keywords: Annotated[list[ModelKeywords] | None, Role.UNORDERED] = Field(
        description="Which model has which; `[]` if all share all."
    )
    conditional_keywords: Annotated[list[Label] | None, Role.UNGUARDED] = Field(
        description="Those of `keywords` that it has only in some detachments. Only pages tell."
    )
    faction_keywords: Annotated[list[Label] | None, Role.UNORDERED] = Field(
        description="Its faction keywords, in capitals. An ally lacks its host's."
    )
    damaged: Annotated[Damaged | None, Role.RULES, NoneBeside("name", if_whole=True)] = Field(
        description="Its DAMAGED section."
    )
    transport: Annotated[Transport | None, Role.RULES, NoneBeside("name", if_whole=True)] = Field(
        description="Its TRANSPORT section."
    )
    leader: Annotated[Leader | None, NoneBeside("led_by", if_whole=True)] = Field(
        description="Its LEADER or SUPPORT section."
    )
    led_by: Annotated[list[Link] | None, Role.UNORDERED] = Field(description="The units that can lead it.")
    supported_by: Annotated[list[Link] | None, Role.UNORDERED] = Field(description="The units that can support it.")
    stratagems: Annotated[list[Id] | None, Role.LISTED, Role.UNORDERED] = Field(
        description="The stratagems that Wahapedia lists for it."
    )
    enhancements: Annotated[list[Id] | None, Role.LISTED, Role.UNORDERED] = Field(
        description="The enhancements that Wahapedia lists for it."
    )
    detachment_rules: Annotated[list[Id] | None, Role.LISTED, Role.UNORDERED] = Field(
        description="The detachment rules that Wahapedia lists for it."
    )
    ally: Annotated[bool | None, Role.DERIVED, ReadFrom("faction_keywords")] = added(
        "It comes from another faction, and joins this one's armies without gaining its keyword."
    )
    chapter: Annotated[Label | None, Role.DERIVED, ReadFrom("faction_keywords")] = added(
        "The keyword of its Space Marines chapter."
    )
    enhanceable: Annotated[bool | None, Role.DERIVED, ReadFrom("abilities")] = added(
        "False if one of its abilities forbids it enhancements."
    )
    optional_keywords: Annotated[list[Label] | None, Role.DERIVED, ReadFrom("abilities")] = added(
        "Keywords of which it gains one, by the player's choice."
    )
    army_restrictions: Restrictions = added(RESTRICTIONS, since="0.3.0")


class Datasheet(Record, DatasheetEntry):
    """A 40k unit. Null is unknown; `[]` is none."""


class Window(Part):
    """One turn and phase in which a stratagem can be used."""

    turn: Turn = Field(description="Whose turn.")
    phase: Phase = Field(description="Which phase.")
    moment: Literal["start", "during", "end"] = Field(description="Where in the phase.")
    step: Label | None = Field(description="The step of the phase, if one is named: `Reinforcements`.")
    trigger: Clause | None = Field(description="The event that it waits for, as printed.")
    of_turn: bool | None = added("`moment` is the start or end of the turn, and `phase` is the one next to it.")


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

    number: Label | None = Field(description="A core stratagem's number in the 11th-edition rules.")
    detachment: Id | None = Field(description="Null for a core stratagem.")
    mode: Mode | None = Field(description="The game mode that it is limited to.")
    category: Label | None = Field(description="Battle Tactic, Epic Deed, Strategic Ploy or Wargear.")
    cost: int | None = Field(ge=0, description="Command points.")
    when: RulesText | None = Field(description="The WHEN text.")
    target: Annotated[RulesText | None, NoneBeside("effect")] = Field(description="The TARGET text.")
    effect: RulesText | None = Field(description="The EFFECT text.")
    restrictions: Annotated[RulesText | None, NoneBeside("effect")] = Field(description="The RESTRICTIONS text.")
    timing: Annotated[Timing | None, Role.DERIVED, ReadFrom("when")] = Field(
        default=None, description="`when` as data."
    )
    target_keywords: Annotated[KeywordTest | None, Role.DERIVED, ReadFrom("target")] = Field(
        default=None, description="Which of your units it can target."
    )
    effects: Annotated[list[Effect] | None, Role.DERIVED, Role.UNGUARDED, _FROM_STRATAGEM] = added(
        EFFECTS, since="0.3.0"
    )
    effects_cover_text: Annotated[bool | None, Role.DERIVED, Role.UNGUARDED, _FROM_STRATAGEM] = added(
        COVERS_TEXT, since="0.3.0"
    )


class Enhancement(Record):
    """An enhancement."""

    detachment: Id | None = Field(description="Null if the source does not say.")
    cost: int | None = Field(ge=0, description="Points; null if none is printed.")
    text: RulesText | None = Field(description="The rules text.")
    upgrade: bool | None = Field(description="Marked UPGRADE, in 11th edition.")
    attachment: Clause | None = Field(description="The LEADER or SUPPORT line that it grants, in 11th edition.")
    bearer_keywords: Annotated[KeywordTest | None, Role.DERIVED, ReadFrom("text")] = Field(
        default=None, description="Who can take it, by its text, the core rules and its detachment's."
    )
    limit_per_army: int | None = added("The limit printed after its name: 1 for `(one per army)`.")
    weapons: Annotated[list[Weapon] | None, Role.UNORDERED] = added("The weapons that it gives, in 11th edition.")
    effects: Annotated[list[Effect] | None, Role.DERIVED, Role.UNGUARDED, ReadFrom("text")] = added(
        EFFECTS, since="0.3.0"
    )
    effects_cover_text: Annotated[bool | None, Role.DERIVED, Role.UNGUARDED, ReadFrom("text")] = added(
        COVERS_TEXT, since="0.3.0"
    )


class ChapterCost(Part):
    """What a detachment costs one chapter."""

    keyword: Label = Field(description="The chapter's faction keyword.")
    points: int = Field(description="Detachment points.")


class Detachment(Record):
    """A detachment."""

    mode: Mode | None = Field(description="The game mode that it is limited to.")
    detachment_points: int | None = Field(description="Its cost, in 11th edition.")
    chapter_points: list[ChapterCost] | None = Field(description="Chapters that pay another cost.")
    force_disposition: Label | None = Field(description="Its force dispositions as printed, in 11th edition.")
    force_dispositions: Annotated[list[Label] | None, Role.DERIVED, ReadFrom("force_disposition")] = added(
        "Each of them."
    )
    exclusive_tags: Annotated[list[Label] | None, Role.DERIVED] = added(
        "An army cannot hold two detachments that share one of these."
    )
    chapter: Annotated[Label | None, Role.DERIVED] = added("The only Space Marines chapter that its rules admit.")


class Rule(Record):
    """A core rule, glossary entry, army rule or detachment rule."""

    kind: RuleKind = Field(description="`other`: a faction's rule that the source does not place.")
    number: Label | None = Field(description="The number printed before or after its name.")
    detachment: Id | None = Field(description="The detachment that it belongs to.")
    text: RulesText | None = Field(description="The rules text.")
    effects: Annotated[list[Effect] | None, Role.DERIVED, Role.UNGUARDED, ReadFrom("text")] = added(
        EFFECTS, since="0.3.0"
    )
    effects_cover_text: Annotated[bool | None, Role.DERIVED, Role.UNGUARDED, ReadFrom("text")] = added(
        COVERS_TEXT, since="0.3.0"
    )
    army_restrictions: Restrictions = added(RESTRICTIONS, since="0.3.0")
