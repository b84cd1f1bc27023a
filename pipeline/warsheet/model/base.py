"""What the records of every game share."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from warsheet.model.roles import Flavour, Label, Note, Role, RulesText
from warsheet.names import CORE, stem

Json: TypeAlias = dict[str, Any]
GameId: TypeAlias = Literal["wh40k-10e", "wh40k-11e", "aos-4e"]
Id: TypeAlias = Annotated[str, Field(pattern=r"^[a-z0-9-]+(/[a-z0-9-]+){3,}$"), Role.LABEL]
Turn: TypeAlias = Literal["your", "opponent", "either"]
FaqKind: TypeAlias = Literal["question", "erratum"]
FragmentKind: TypeAlias = Literal["enhancement", "rule", "stratagem"]
Status: TypeAlias = Literal["parsed", "partial", "unparsed"]

SINCE = "x-since"
STATUS = "`parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text."


class Part(BaseModel):
    """A frozen value whose fields are all written out, so that unknown is always an explicit null."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, json_schema_serialization_defaults_required=True
    )


def dumped(part: Part | None) -> Json | None:
    return part.model_dump() if part else None


def added(description: str, since: str = "0.2.0") -> Any:
    """A field that datasets of earlier releases lack. The schemas do not require it, and it reads as null there."""
    return Field(default=None, description=description, json_schema_extra={SINCE: since})


def _absent(value: object) -> bool:
    return value is None


class Dice(Part):
    """A roll such as 2D6+1."""

    count: int = Field(ge=1, description="How many dice are rolled.")
    sides: int = Field(ge=1, description="How many sides each has.")
    bonus: int = Field(description="What is added to the total.")

    @property
    def minimum(self) -> int:
        return self.count + self.bonus

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus

    @property
    def maximum(self) -> int:
        return self.count * self.sides + self.bonus


class Value(Part):
    """A characteristic as printed, beside its meaning where it has one."""

    text: Label = Field(description='As printed: `3+`, `12"`, `D6+1`, `N/A`.')
    number: int | None = Field(default=None, exclude_if=_absent, description="The value, if it is one plain number.")
    dice: Dice | None = Field(default=None, exclude_if=_absent, description="The roll, if it is one.")

    @property
    def minimum(self) -> int | None:
        return self.dice.minimum if self.dice else self.number

    @property
    def mean(self) -> float | None:
        return self.dice.mean if self.dice else self.number

    @property
    def maximum(self) -> int | None:
        return self.dice.maximum if self.dice else self.number


class KeywordClause(Part):
    """One way to pass a keyword test. All three lists must hold."""

    all_of: list[Label] = Field(description="Keywords that the unit must all have.")
    any_of: list[Label] = Field(description="Keywords of which it must have one, unless the list is empty.")
    none_of: list[Label] = Field(description="Keywords that it must not have.")


class KeywordTest(Part):
    """Which units a rule can apply to, as far as keywords decide. A unit's name counts as one of its keywords."""

    clauses: list[KeywordClause] = Field(description="A unit passes if it meets any one of these.")
    status: Status = Field(
        description="`partial` if the text has a hole, names a keyword that no unit has, or asks something else of the "
        "datasheet, such as an ability."
    )
    lossy: Annotated[bool, Role.DERIVED, Role.UNGUARDED] = Field(
        description="Made from a text that may have lost keywords, so it may let too many pass."
    )
    lacks: Annotated[Note | None, Role.DERIVED, Role.UNGUARDED] = added("What a `partial` test lacks.", since="0.3.0")

    def passes(self, keywords: Iterable[str]) -> bool:
        """Whether a unit with these keywords passes. Case and plurals do not matter."""
        own = set(map(stem, keywords))
        return any(
            own.issuperset(map(stem, clause.all_of))
            and (not clause.any_of or not own.isdisjoint(map(stem, clause.any_of)))
            and own.isdisjoint(map(stem, clause.none_of))
            for clause in self.clauses
        )


class Link(Part):
    """A mention of another unit."""

    name: Label = Field(description="The name as the source prints it.")
    id: Annotated[Id | None, Role.DERIVED] = Field(
        default=None, description="The unit's id; null if the dataset does not hold it."
    )
    url: Annotated[Label | None, Role.COSMETIC] = Field(default=None, description="Its address on Wahapedia.")


class Book(Part):
    """The publication that a card comes from."""

    name: Label = Field(description="Its title.")
    kind: Label | None = Field(description="Codex, Faction Pack, Battletome and so on.")
    version: Label | None = Field(description="The errata version.")


class Entry(Part):
    """The fields that every record has."""

    id: Annotated[Id | None, Role.DERIVED] = Field(description="Null where the document does not name the unit.")
    name: Label | None = Field(description="Null where the document does not name the unit.")
    flavour: Flavour | None = Field(default=None, description="Background text with no effect on the game.")
    wahapedia_id: Annotated[Label | None, Role.COSMETIC] = Field(
        default=None, description="The row's id in Wahapedia's export."
    )
    url: Annotated[Label | None, Role.COSMETIC] = Field(default=None, description="The address on Wahapedia.")
    lossy: Annotated[bool, Role.DERIVED, Role.UNGUARDED] = Field(
        default=False, description="Its text comes from a form that can drop words unseen."
    )
    unlisted: Annotated[bool, Role.DERIVED, Role.UNGUARDED] = Field(
        default=False, description="A newer, complete export lacks it: it may be withdrawn."
    )


class Record(Entry):
    """An entry that has an id and a name, as all do in a built dataset."""

    id: Annotated[Id, Role.DERIVED] = Field(
        description="`game/faction/kind/[owner/]name`, made from the record's own facts."
    )
    name: Label = Field(description="The name as printed.")

    @property
    def game(self) -> str:
        return self.id.split("/")[0]

    @property
    def faction(self) -> str | None:
        """The faction's id; None for a core record."""
        owner = self.id.split("/")[1]
        return None if owner == CORE else owner


class Faq(Record):
    """A question and its answer, or an erratum. Its `name` is `FAQ` or `Errata`, and its id ends in a hash."""

    kind: FaqKind = Field(description="The page's rules already have an erratum applied.")
    heading: Annotated[Label | None, Role.COSMETIC] = Field(
        description="The book, rule or unit that it stands under. Only pages tell."
    )
    question: RulesText | None = Field(description="The question, or the line that says what an erratum changes.")
    text: RulesText | None = Field(description="The answer, or the change.")
    subjects: Annotated[list[Id] | None, Role.DERIVED, Role.UNGUARDED] = Field(
        default=None, description="The records that it names, of its own faction or core. Null outside a built dataset."
    )


class Fragment(Part):
    """Rules text whose name, kind, owner or end the source lost. It is kept, and given to no record on a guess."""

    id: Annotated[Id, Role.DERIVED] = Field(description="`game/faction/fragment/hash`, made from the name and text.")
    kind: FragmentKind | None = Field(description="What the text belongs to; null if nothing shows it.")
    detachment: Id | None = Field(description="The detachment named above the text.")
    text: RulesText | None = Field(description="The rules text.")
    flavour: Flavour | None = Field(description="The background text above it.")
    name: Label | None = added("The name above the text, if that was kept.", since="0.3.0")
    cost: int | None = added("An enhancement's points, or a stratagem's command points.", since="0.3.0")
