"""Age of Sigmar records."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from warsheet.model.base import STATUS, Book, Entry, Fragment, Id, KeywordTest, Part, Record, Status, Turn, Value, added
from warsheet.model.effects import COVERS_TEXT, EFFECTS, BaseEffect
from warsheet.model.restrictions import RESTRICTIONS, Restrictions
from warsheet.model.roles import Clause, Flavour, Label, LabelIf, NoneBeside, Note, ReadFrom, Role, RulesText
from warsheet.model.wargear import Price

AosPhase: TypeAlias = Literal[
    "deployment",
    "start_of_round",
    "start_of_turn",
    "hero",
    "movement",
    "shooting",
    "charge",
    "combat",
    "end_of_turn",
    "end_of_round",
]
AosMode: TypeAlias = Literal["spearhead", "path-to-glory", "virtual"]
AosRuleKind: TypeAlias = Literal["core", "battle-trait", "formation", "lore", "other"]
FormationKind: TypeAlias = Literal["battle-formation", "army-of-renown", "spearhead"]
LoreKind: TypeAlias = Literal["spell", "prayer", "manifestation"]

_FROM_BOX = ReadFrom("effect", also=("timing", "used_by", "declare"))
_FROM_RULE = ReadFrom("text", also=("timing",))
_FROM_ENHANCEMENT = ReadFrom("text", also=("ability",))


class AosModel(Part):
    """A warscroll's characteristics."""

    move: Value = Field(description="Move, in inches.")
    health: Value = Field(description="Health.")
    save: Value = Field(description="Save.")
    control: Value | None = Field(description="Control; null for a manifestation.")
    banishment: Value | None = Field(description="A manifestation's banishment value.")
    ward: Value | None = Field(description="Its ward save.")
    discipline: Value | None = Field(description="Relentless discipline points, where the card prints them.")


class AosWeaponAbility(Part):
    """An ability in a weapon's profile."""

    text: Label = Field(description="As printed: `Anti-HERO (+1 Rend)`.")
    name: Label = Field(description="Without its parameters: `Anti`, `Crit`, `Charge`.")
    target: Label | None = Field(description="What Anti works against: `HERO`, `charge`.")
    effect: Label | None = Field(description="What stands in the brackets: `Mortal`, `+1 Rend`.")
    bonus: int | None = Field(description="The number added, where the effect adds one.")
    characteristic: Label | None = Field(description="What it is added to: `rend`, `damage`.")
    rule: Annotated[Id | None, Role.DERIVED] = Field(
        default=None, description="The rule that defines it, if the dataset holds it."
    )


class AosProfile(Part):
    """One line of a weapon table."""

    name: Label | None = Field(description="Always null: a warscroll's weapons have one profile.")
    range: Value | None = Field(description="In inches; null for a melee weapon.")
    attacks: Value = Field(description="Atk.")
    hit: Value = Field(description="Hit.")
    wound: Value = Field(description="Wnd.")
    rend: Value = Field(description="Rnd: `-` or a positive number.")
    damage: Value = Field(description="Dmg.")
    abilities: Annotated[list[AosWeaponAbility], Role.UNORDERED] = Field(description="In printed order.")


class AosWeapon(Part):
    """A weapon."""

    name: Label = Field(description="Without its abilities.")
    kind: Literal["ranged", "melee"] = Field(description="The table that it stands in.")
    profiles: list[AosProfile] = Field(min_length=1, description="Its characteristics.")
    battle_damage: Annotated[bool | None, Role.COSMETIC] = Field(
        description="Whether BATTLE DAMAGED weakens it. Dumps do not tell."
    )


class UsageLimit(Part):
    """How often an ability can be used."""

    count: int = Field(description="So many times.")
    per: Literal["phase", "turn", "battle_round", "battle"] = Field(description="In this span.")
    army: bool = Field(description="Counted across the army, not for each unit.")


class AosTiming(Part):
    """An ability's timing bar."""

    text: Annotated[RulesText | None, LabelIf("kind", ("passive", "activated"))] = Field(
        description="As printed; null for a reaction in a dataset built without text."
    )
    status: Status = Field(description=STATUS)
    kind: Literal["passive", "reaction", "activated"] | None = Field(description="How it comes into play.")
    turn: Turn | None = Field(description="Whose turn; null where turns play no part.")
    phases: list[AosPhase] = Field(description="The phase; empty for passives and most reactions.")
    battle_round: int | None = Field(description="The one battle round that it names.")
    trigger: Clause | None = Field(description="What a reaction answers, as printed.")
    limit: UsageLimit | None = Field(description="Its usage limit.")


class AbilityCost(Part):
    """The number in an ability's corner."""

    kind: Label | None = Field(description="`spell` (casting value), `prayer` (chanting value), `command` or another.")
    value: Value = Field(description="The number, as printed.")


class AbilityText(Part):
    """The parts of an ability's box."""

    timing: AosTiming | None = Field(description="When it is used.")
    cost: AbilityCost | None = Field(description="Its casting value, chanting value or cost.")
    used_by: Annotated[RulesText | None, NoneBeside("effect")] = Field(description="The Used By text.")
    declare: Annotated[RulesText | None, NoneBeside("effect")] = Field(description="The Declare text.")
    effect: RulesText | None = Field(description="The Effect text.")
    keywords: Annotated[list[Label] | None, Role.UNORDERED] = Field(description="Its keywords, in capitals.")


class AosEffect(BaseEffect):
    """One thing that an Age of Sigmar ability does."""

    weapon_ability: AosWeaponAbility | None = Field(description="The weapon ability that is granted.")


class AosAbility(AbilityText):
    """An ability on a warscroll."""

    name: Label | None = Field(description="In capitals. Null if a dump lost it.")
    kind: Literal["unit"] = Field(description="Always `unit`.")
    flavour: Flavour | None = Field(description="Background text with no effect on the game.")
    effects: Annotated[list[AosEffect] | None, Role.DERIVED, Role.UNGUARDED, _FROM_BOX] = added(EFFECTS, since="0.3.0")
    effects_cover_text: Annotated[bool | None, Role.DERIVED, Role.UNGUARDED, _FROM_BOX] = added(
        COVERS_TEXT, since="0.3.0"
    )


class BaseSize(Part):
    """The base of one model."""

    model: Label | None = Field(description="Null if all models share it.")
    size: Label = Field(description="As printed.")


class RegimentSlot(Part):
    """One of a hero's regiment options."""

    text: Label = Field(description="As printed: `0-1 Fen Elder`, `Any INFANTRY`.")
    status: Status = Field(description=STATUS)
    minimum: int | None = Field(description="The fewest such units in the regiment.")
    maximum: int | None = Field(description="The most; null for any number.")
    keywords: KeywordTest | None = Field(
        description="Which units fit. Try it on a unit's name, both keyword lines and `joins_as` together."
    )


class WeaponChoice(Part):
    """One way to take a weapon option."""

    items: list[Label] = Field(description="What is gained: the unit's weapons, or wargear that its abilities name.")


class WeaponOption(Part):
    """A sentence that arms some of a unit's models otherwise than the rest, or offers a choice."""

    text: RulesText | None = Field(description="As printed, with its list; null only in a dataset without text.")
    status: Status = Field(description=STATUS)
    required: bool | None = Field(default=None, description="Whether it must be taken.")
    models: int | None = Field(default=None, description="How many models take it, at most; null means each one.")
    per_models: int | None = Field(default=None, description="`models` applies for every so many in the unit.")
    champion: bool | None = Field(
        default=None, description="True if it is for the champion; false if the champion is barred from it."
    )
    replaces: list[Label] = Field(default=[], description="The weapons that a model gives up.")
    choices: list[WeaponChoice] = Field(default=[], description="The model gains one of these.")


class WarscrollEntry(Entry):
    """A warscroll as one document gives it. Null is unknown; `[]` is none."""

    mode: AosMode | None = Field(
        description="The game mode that this version is for; null for the ordinary one. `virtual`: the export keeps it "
        "out of the army list and does not say why."
    )
    role: Annotated[Label | None, Role.COSMETIC] = Field(
        description="Its role in the export: Infantry Hero, Faction Terrain."
    )
    book: Annotated[Book | None, Role.COSMETIC] = Field(description="Where it is published.")
    legends: Annotated[bool | None, Role.UNGUARDED] = Field(description="Whether it is a Warhammer Legends unit.")
    legends_from: Annotated[Label | None, Role.DERIVED, Role.UNGUARDED, ReadFrom("notes")] = added(
        "The day on which its notes say that it moves to Legends: `2026-06-01`. The site can be late to mark it."
    )
    models: list[AosModel] | None = Field(description="Its characteristics: one entry.")
    weapons: Annotated[list[AosWeapon] | None, Role.UNORDERED] = Field(
        description="Ranged weapons, then melee weapons."
    )
    abilities: Annotated[list[AosAbility] | None, Role.RULES, Role.UNORDERED] = Field(description="In printed order.")
    description: Annotated[RulesText | None, NoneBeside("name", if_whole=True)] = Field(
        description="How its models are armed and named."
    )
    weapon_options: Annotated[list[WeaponOption] | None, Role.DERIVED, ReadFrom("description")] = added(
        "The options in `description` as data. Null outside a built dataset."
    )
    unit_size: int | None = Field(description="How many models it has.")
    points: Annotated[list[Price] | None, Role.UNORDERED] = Field(description="Its price; `[]` if it has none.")
    base_sizes: list[BaseSize] | None = Field(description="Its bases.")
    reinforceable: bool | None = Field(description="Whether it can be reinforced.")
    # Earlier releases filled it for units that are no heroes, so the guard watches `regiment_slots` instead.
    regiment_options: Annotated[list[Label] | None, Role.UNGUARDED] = Field(
        description="Who may join a hero's regiment; null for other units."
    )
    regiment_slots: Annotated[list[RegimentSlot] | None, Role.DERIVED, ReadFrom("regiment_options")] = added(
        "`regiment_options` as data. Null outside a built dataset."
    )
    joins_as: Annotated[list[Label] | None, Role.DERIVED, ReadFrom("notes")] = added(
        "The titles under which a hero can join another's regiment, in capitals. Null outside a built dataset."
    )
    joins_heroes: Annotated[list[Id] | None, Role.DERIVED, ReadFrom("notes")] = added(
        "The heroes whose regiments its notes name as open to it. Null outside a built dataset."
    )
    notes: Annotated[Note | None, NoneBeside("name", if_whole=True)] = Field(description="The battle profile's notes.")
    keywords: Annotated[list[Label] | None, Role.UNORDERED] = Field(description="The card's first keyword line.")
    faction_keywords: Annotated[list[Label] | None, Role.UNORDERED] = Field(
        description="The card's second keyword line."
    )
    army_restrictions: Restrictions = added(RESTRICTIONS, since="0.3.0")


class Warscroll(Record, WarscrollEntry):
    """An Age of Sigmar unit. Null is unknown; `[]` is none."""


class AosRule(AbilityText, Record):
    """A core rule, or an ability that belongs to no unit."""

    kind: AosRuleKind = Field(description="Where it comes from.")
    number: Label | None = Field(description="Its section number in the core rules.")
    example: bool = Field(description="Printed only to illustrate the rules; it cannot be used.")
    formation: Id | None = Field(description="The formation, Army of Renown or Spearhead that it belongs to.")
    lore: Id | None = Field(description="The lore that it belongs to.")
    text: Annotated[RulesText | None, ReadFrom("effect")] = Field(
        description="The rules text; for an ability, its Used By, Declare and Effect texts."
    )
    effects: Annotated[list[AosEffect] | None, Role.DERIVED, Role.UNGUARDED, _FROM_RULE] = added(EFFECTS, since="0.3.0")
    effects_cover_text: Annotated[bool | None, Role.DERIVED, Role.UNGUARDED, _FROM_RULE] = added(
        COVERS_TEXT, since="0.3.0"
    )


class AosEnhancement(Record):
    """A heroic trait, artefact of power or other enhancement."""

    category: Label = Field(description="Heroic Traits, Artefacts of Power and so on.")
    table: Label | None = Field(description="The list that it is picked from.")
    formation: Id | None = Field(description="The Army of Renown or Spearhead that it belongs to.")
    cost: int | None = Field(ge=0, description="Points; null if none is printed.")
    text: RulesText | None = Field(description="The ability's Used By, Declare and Effect texts.")
    ability: AbilityText = Field(description="The ability that it grants.")
    bearer: Clause | None = Field(description="Who can take it, as printed above its list.")
    bearer_keywords: Annotated[KeywordTest | None, Role.DERIVED] = Field(default=None, description="`bearer` as data.")
    army_restrictions: Restrictions = added(RESTRICTIONS, since="0.3.0")
    effects: Annotated[list[AosEffect] | None, Role.DERIVED, Role.UNGUARDED, _FROM_ENHANCEMENT] = added(
        EFFECTS, since="0.3.0"
    )
    effects_cover_text: Annotated[bool | None, Role.DERIVED, Role.UNGUARDED, _FROM_ENHANCEMENT] = added(
        COVERS_TEXT, since="0.3.0"
    )


class AosFragment(Fragment):
    """Age of Sigmar rules text whose name, kind or owner the source lost."""

    ability: AbilityText | None = added("Its timing, cost and parts, if it is an ability.", since="0.3.0")


class Formation(Record):
    """A battle formation, an Army of Renown or a Spearhead."""

    kind: FormationKind = Field(description="Which of the three it is.")
    cost: int | None = Field(ge=0, description="Points; null if none is printed.")
    text: RulesText | None = Field(description="Rules that stand outside its abilities.")


class Lore(Record):
    """A list of spells, prayers or manifestations."""

    kind: LoreKind = Field(description="What it lists.")
    formation: Id | None = Field(description="The Army of Renown that it belongs to.")
    cost: int | None = Field(ge=0, description="Points; null if none is printed.")
    text: RulesText | None = Field(description="Rules that stand outside its abilities.")


class RegimentUnit(Part):
    """One line of a Regiment of Renown's organisation."""

    text: Label = Field(description="The unit as printed.")
    count: int | None = Field(description="The number printed with it.")
    status: Annotated[Status | None, Role.DERIVED] = added(STATUS)
    id: Annotated[Id | None, Role.DERIVED] = added("The warscroll; null if the dataset does not hold it.")
    copies: Annotated[int | None, Role.DERIVED] = added("How many units the line stands for.")
    unit_size: Annotated[int | None, Role.DERIVED] = added("How many models each of them has.")


class Regiment(Record):
    """A Regiment of Renown, stored once."""

    book: Annotated[Book | None, Role.COSMETIC] = Field(description="Where it is published.")
    cost: int | None = Field(ge=0, description="Points.")
    factions: list[Label] | None = Field(description="The ids of the factions that may take it.")
    units: Annotated[list[RegimentUnit] | None, Role.UNORDERED] = Field(description="What it is made of.")
    abilities: Annotated[list[AosAbility] | None, Role.RULES, Role.UNORDERED] = Field(description="Its own abilities.")
    notes: Annotated[Note | None, NoneBeside("name", if_whole=True)] = Field(description="Further rules.")
