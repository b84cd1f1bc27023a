"""The waist of the pipeline: what every source form is reduced to.

A draft holds plain strings, as printed. None means that the source does not tell; an empty tuple, that it says
there is none. Drafts are hashable and carry no position, so that one repeated on many pages is normalised once.
"""

from typing import Literal, NamedTuple, TypeAlias

from warsheet.model.aos import AosMode, FormationKind
from warsheet.model.base import FaqKind, FragmentKind
from warsheet.model.wh40k import AbilityKind, Mode, RuleKind


class StatLine(NamedTuple):
    values: tuple[str, ...]  # in the card's order
    name: str | None = None
    base: str | None = None
    base_note: str | None = None
    extra_save: str | None = None  # invulnerable save or ward
    extra_save_note: str | None = None
    discipline: str | None = None


class WeaponRow(NamedTuple):
    kind: Literal["ranged", "melee"]
    name: str
    abilities: tuple[str, ...] | None  # None: any abilities are still run into the name
    values: tuple[str, ...]  # range first; empty for an Age of Sigmar melee weapon's
    roll: str | None = None
    battle_damage: bool | None = None


class AbilityDraft(NamedTuple):
    kind: AbilityKind
    name: str | None
    text: str | None = None
    section: str | None = None


class OptionLine(NamedTuple):
    text: str
    depth: int = 0


class PriceRow(NamedTuple):
    text: str
    cost: str | None  # None for a heading


class KeywordLine(NamedTuple):
    model: str | None
    keywords: tuple[str, ...]


class UnitLink(NamedTuple):
    name: str
    url: str | None = None


class Mention(NamedTuple):
    """A stratagem, enhancement or detachment rule that a datasheet lists."""

    name: str
    owner: str | None  # the detachment, or Core and the like
    faction: str | None = None  # None: the datasheet's


class LeaderDraft(NamedTuple):
    role: Literal["leader", "support"]
    units: tuple[UnitLink, ...] | None
    text: str | None


class BookDraft(NamedTuple):
    name: str
    kind: str | None = None
    version: str | None = None
    day: str | None = None  # on which this version came out, which only the export tells


class DatasheetDraft(NamedTuple):
    name: str | None = None
    flavour: str | None = None
    role: str | None = None
    book: BookDraft | None = None
    legends: bool | None = None
    models: tuple[StatLine, ...] | None = None
    weapons: tuple[WeaponRow, ...] | None = None
    abilities: tuple[AbilityDraft, ...] | None = None
    composition: tuple[str, ...] | None = None
    loadouts: tuple[str, ...] | None = None
    composition_notes: str | None = None
    options: tuple[OptionLine, ...] | None = None
    points: tuple[PriceRow, ...] | None = None
    keywords: tuple[KeywordLine, ...] | None = None
    conditional_keywords: tuple[str, ...] | None = None
    faction_keywords: tuple[str, ...] | None = None
    damaged: tuple[str, str | None] | None = None  # the bracket, and the text
    transport: tuple[str | None] | None = None
    leader: LeaderDraft | None = None
    led_by: tuple[UnitLink, ...] | None = None
    supported_by: tuple[UnitLink, ...] | None = None
    stratagems: tuple[Mention, ...] | None = None
    enhancements: tuple[Mention, ...] | None = None
    detachment_rules: tuple[Mention, ...] | None = None
    wahapedia_id: str | None = None
    url: str | None = None
    namesake: bool = False  # another card of the document has the same owner and name


class StratagemDraft(NamedTuple):
    name: str
    cost: str | None
    type_line: str
    flavour: str | None = None
    text: str | None = None  # with its WHEN:, TARGET: and other labels
    detachment: str | None = None  # by the page's section or the export's column, which overrule the type line
    mode: Mode | None = None
    wahapedia_id: str | None = None


class EnhancementDraft(NamedTuple):
    name: str
    cost: str | None = None
    detachment: str | None = None
    flavour: str | None = None
    text: str | None = None
    upgrade: bool | None = None
    attachment: str | None = None
    wahapedia_id: str | None = None
    weapons: tuple[WeaponRow, ...] | None = None


class DetachmentDraft(NamedTuple):
    name: str
    flavour: str | None = None
    mode: Mode | None = None
    points: str | None = None
    chapter_points: tuple[tuple[str, str], ...] | None = None
    force_disposition: str | None = None
    wahapedia_id: str | None = None


class RuleDraft(NamedTuple):
    """A rule of either game that is plain text under a heading."""

    name: str
    kind: RuleKind
    flavour: str | None = None
    text: str | None = None
    detachment: str | None = None
    wahapedia_id: str | None = None


class AbilityBox(NamedTuple):
    """An Age of Sigmar ability."""

    name: str | None
    timing: str | None
    flavour: str | None
    text: str | None  # with its Declare: and Effect: labels
    keywords: tuple[str, ...] | None = ()
    cost: str | None = None
    cost_kind: str | None = None


class FragmentDraft(NamedTuple):
    """Rules text whose name, kind, owner or end is not known, with as much as is."""

    kind: FragmentKind | None
    flavour: str | None
    text: str | None  # with its labels
    detachment: str | None = None
    name: str | None = None
    cost: str | None = None
    box: AbilityBox | None = None  # an Age of Sigmar ability, whole


class FaqDraft(NamedTuple):
    """A question with its answer, or an erratum with the line that says what it changes."""

    kind: FaqKind
    question: str | None
    text: str | None
    heading: str | None = None
    is_core: bool = False


class WarscrollDraft(NamedTuple):
    name: str | None = None
    flavour: str | None = None
    mode: AosMode | None = None
    role: str | None = None
    book: BookDraft | None = None
    legends: bool | None = None
    models: tuple[StatLine, ...] | None = None
    weapons: tuple[WeaponRow, ...] | None = None
    abilities: tuple[AbilityBox, ...] | None = None
    description: str | None = None
    unit_size: str | None = None
    points: str | None = None  # empty: it has no price
    base_sizes: tuple[tuple[str | None, str], ...] | None = None
    reinforceable: bool | None = None
    regiment_options: str | None = None
    notes: str | None = None
    keywords: tuple[str, ...] | None = None
    faction_keywords: tuple[str, ...] | None = None
    wahapedia_id: str | None = None
    url: str | None = None
    namesake: bool = False


class Section(NamedTuple):
    """Where in an Age of Sigmar faction's rules something stands."""

    category: str = ""  # Battle Traits, Battle Formations, Spell Lore, Heroic Traits and so on
    table: str | None = None  # the formation, lore or list of enhancements
    army: str | None = None  # the Army of Renown or Spearhead
    army_kind: FormationKind = "army-of-renown"


class SectionDraft(NamedTuple):
    """A formation, lore or Army of Renown itself, apart from its abilities."""

    section: Section
    flavour: str | None = None
    text: str | None = None
    points: str | None = None
    wahapedia_id: str | None = None


class LooseAbilityDraft(NamedTuple):
    """An Age of Sigmar ability that belongs to no unit."""

    box: AbilityBox
    core: bool = False
    example: bool = False
    section: Section | None = None
    bearer: str | None = None
    points: str | None = None


class RegimentDraft(NamedTuple):
    name: str
    flavour: str | None = None
    book: BookDraft | None = None
    points: str | None = None
    factions: tuple[str, ...] | None = None
    units: tuple[tuple[str, str], ...] | None = None
    abilities: tuple[AbilityBox, ...] | None = None
    notes: str | None = None
    wahapedia_id: str | None = None
    url: str | None = None


UnitDraft: TypeAlias = DatasheetDraft | WarscrollDraft
Draft: TypeAlias = (
    UnitDraft
    | StratagemDraft
    | EnhancementDraft
    | DetachmentDraft
    | RuleDraft
    | FragmentDraft
    | FaqDraft
    | SectionDraft
    | LooseAbilityDraft
    | RegimentDraft
)
# A field that starts elsewhere than its record: the field, the export's table (or ""), and the line.
Places: TypeAlias = tuple[tuple[str, str, int], ...]


class Found(NamedTuple):
    """A draft and where it stands."""

    draft: Draft
    line: int
    places: Places = ()
    table: str = ""
    faction: str | None = None  # None: the document's
    guessed: bool = False  # the name was worked out, not stated
