"""What a rule or a card says about mustering an army."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from warsheet.model.base import STATUS, KeywordTest, Part, Status
from warsheet.model.roles import Label, Role, RulesText

RestrictionKind: TypeAlias = Literal[
    "allies",
    "excluded",
    "limit",
    "required",
    "copies",
    "exempt",
    "warlord",
    "not_warlord",
    "may_be_warlord",
    "gains_keyword",
    "no_enhancements",
    "required_enhancement",
    "uncounted_enhancements",
    "barred",
    "leaders",
    "distinct_leaders",
    "shares_unit",
    "shared_keyword",
    "attaches_with",
    "regiment_of",
    "regiment_limit",
    "table_limit",
]


class Restriction(Part):
    """One rule of mustering. A sentence can give several, and a table gives one for each battle size."""

    text: RulesText | None = Field(description="The sentence as printed; null only in a dataset built without text.")
    status: Status = Field(description=STATUS)
    lacks: Label | None = Field(default=None, description="Why it is not `parsed`.")
    kind: RestrictionKind | None = Field(
        default=None, description="What it demands (see the page on army lists); null if it was not understood."
    )
    units: KeywordTest | None = Field(
        default=None, description="The units that it is about. Null: the card's own unit, or on a rule, every unit."
    )
    allied: bool = Field(default=False, description="It is only about units that join by this rule's `allies`.")
    count: int | None = Field(default=None, description="The most units, or for `required` the fewest.")
    points: int | None = Field(default=None, description="The most that the units may cost together.")
    per: KeywordTest | None = Field(default=None, description="`count` applies for each such unit in the army.")
    name: Label | None = Field(default=None, description="The keyword, rule, detachment or wargear that it names.")
    battle_size: Label | None = Field(default=None, description="It applies only at this battle size.")
    if_faction: Label | None = Field(default=None, description="It applies only to an army of this faction keyword.")
    if_every: KeywordTest | None = Field(default=None, description="It applies only if every other unit passes.")
    if_any: KeywordTest | None = Field(default=None, description="It applies only if some unit passes.")
    if_warlord: KeywordTest | None = Field(default=None, description="It applies only if the Warlord passes.")
    if_models: int | None = Field(default=None, description="It applies only to a unit of this size.")


Restrictions: TypeAlias = Annotated[list[Restriction] | None, Role.DERIVED, Role.UNGUARDED]
RESTRICTIONS = "What its text says about mustering an army. Null outside a built dataset."
