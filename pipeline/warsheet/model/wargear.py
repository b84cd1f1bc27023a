"""What a 40k unit is made of and may be armed with."""

from typing import Annotated, Literal

from pydantic import Field

from warsheet.model.base import STATUS, Part, Status, added
from warsheet.model.roles import Label, Role, RulesText


class Item(Part):
    """So many of one weapon or piece of wargear."""

    name: Label = Field(description="The name of the unit's weapon or wargear; as written, if `kind` is null.")
    count: int | None = Field(description="How many. Null where a model's own are meant and no number is given.")
    kind: Literal["weapon", "wargear", "army"] | None = Field(
        description="Found in the unit's `weapons`; among its `abilities`; a drone, which its army's rules define; "
        "or null if not found."
    )
    inferred_from: Annotated[Label | None, Role.DERIVED] = added(
        "What the sentence calls it, where that is not its name and `name` was inferred."
    )


class Prerequisite(Part):
    """Other models that a unit must hold before it can hold so many of one model."""

    count: int = Field(description="From this many of the model.")
    model: Label = Field(description="The other model, as the composition names it.")
    minimum: int = Field(description="The fewest of those.")


class ModelCount(Part):
    """How many of one model a unit holds."""

    name: Label = Field(description="The model's name, as the unit's composition first prints it.")
    minimum: int = Field(description="The fewest.")
    maximum: int = Field(description="The most.")
    detail: Label | None = Field(description="What is printed with the name: characters' names, or sections.")
    keywords: Annotated[list[Label], Role.UNORDERED] = Field(
        description="Keywords printed after the name, such as EPIC HERO."
    )
    prerequisite: Annotated[Prerequisite | None, Role.DERIVED] = added("What a footnote demands for more of them.")


class StatLineLink(Part):
    """Which stat line one model of the composition has."""

    model: Label = Field(description="As the composition names it.")
    stat_line: int | None = Field(description="Its place in the unit's `models`, from 0.")
    status: Status = Field(description="`unparsed`, with no `stat_line`, if the names do not settle it.")


class CompositionLine(Part):
    """One line of a unit's composition."""

    text: Label = Field(description="The line as printed.")
    status: Status = Field(description=STATUS)
    alternative: int = Field(description="Lines with one number go together; a unit uses one number. From 1.")
    models: list[ModelCount] = Field(description="The models that the line names.")
    unit_maximum: int | None = Field(default=None, description="A cap that the line puts on the whole unit.")


class Loadout(Part):
    """What a model carries by default."""

    text: RulesText | None = Field(description="The sentence as printed; null only in a dataset built without text.")
    status: Status = Field(description=STATUS)
    models: list[Label] | None = Field(description="Names from the composition; `[]` means any model of the unit.")
    count: int | None = Field(description="How many of them; null means every one, or every other one.")
    others: bool = Field(description="It is for models that an earlier sentence did not arm.")
    items: list[Item] = Field(description="What each carries.")
    per_models: int | None = added("`count` applies for every so many models in the unit.")
    unit_minimum: int | None = added("It applies only to a unit of at least this size.")
    unit_maximum: int | None = added("It applies only to a unit of at most this size.")
    additional: bool | None = added("The items come on top of what another sentence gives these models.")
    in_battle: bool | None = added("It is for models that an ability adds in battle, which the composition lacks.")


class Condition(Part):
    """Something that must hold for an option to be taken, or that follows from taking it."""

    text: RulesText | None = Field(description="The words as printed; null only in a dataset built without text.")
    kind: (
        Literal[
            "equipped",
            "not_equipped",
            "unit_size",
            "per_item",
            "cannot_replace",
            "not_together",
            "max_per_model",
            "max_per_unit",
            "max_ranged_weapons",
            "pistol_pairing",
            "one_option",
            "remark",
        ]
        | None
    ) = Field(description="What the words mean (see the data model page); null if they were not understood.")
    items: list[Item] = Field(default=[], description="The items that it is about; none means each of the choices.")
    minimum: int | None = Field(default=None, description="`unit_size`: the fewest models.")
    maximum: int | None = Field(default=None, description="`unit_size`: the most models. `max_…`: the cap.")
    per_models: int | None = Field(default=None, description="The cap applies for every so many models in the unit.")
    unless_models: int | None = Field(default=None, description="A unit of this size has `raised_maximum` instead.")
    raised_maximum: int | None = Field(default=None, description="The cap at `unless_models`.")


class Limit(Part):
    """How many models may take an option."""

    kind: Literal["one", "up_to", "any", "all"] = Field(description="`all`: every model takes it, or none does.")
    count: int | None = Field(description="The most models, for `one` and `up_to`.")
    per_models: int | None = Field(description="`count` applies for every so many models in the unit.")
    counted: list[Label] = Field(default=[], description="The models that count towards `per_models`; `[]` is all.")


class Choice(Part):
    """One entry of an option's list."""

    items: list[Item] = Field(description="What is gained, all together.")
    picks: int = Field(default=1, description="How many of the option's picks it uses up.")
    up_to: bool = Field(default=False, description="The counts are maxima: fewer may be taken.")
    conditions: list[Condition] = Field(default=[], description="Footnotes and brackets on this entry alone.")
    replaces: list[Item] | None = added("What is given up for this entry alone, besides the option's `replaces`.")
    status: Status | None = added("`parsed` if this entry can be relied on, even where another one leaves a doubt.")


class Option(Part):
    """A wargear option."""

    text: RulesText | None = Field(
        description="As printed, with its list and footnotes; null only in a dataset without text."
    )
    status: Status = Field(description=STATUS)
    required: bool = Field(default=False, description="It must be taken.")
    holder: Literal["model", "unit"] | None = Field(default=None, description="Whether models or the unit take it.")
    models: list[Label] | None = Field(default=None, description="Who may: names from the composition; `[]` is any.")
    others: bool = Field(default=False, description="It is for other models than took the option before it.")
    limit: Limit | None = Field(default=None, description="How many models may.")
    replaces: list[Item] = Field(default=[], description="What the model gives up; empty if it only gains.")
    replaces_one_of: bool = Field(default=False, description="It gives up one entry of `replaces`, not all.")
    times: int | None = Field(
        default=1, description="How often one model may do so; null means once for each copy of the item concerned."
    )
    choices: list[Choice] = Field(default=[], description="What it may gain.")
    picks_minimum: int = Field(default=1, description="The fewest choices picked when the option is taken.")
    picks_maximum: int = Field(default=1, description="The most.")
    no_duplicates: bool | None = Field(
        default=None, description="Whether picking one choice twice is forbidden; null if the text does not say."
    )
    conditions: list[Condition] = Field(default=[], description="Conditions and footnote limits on the whole option.")


class Copies(Part):
    """Which copies of a unit in one army a price is for."""

    first: int = Field(description="From this copy, counting from 1.")
    last: int | None = Field(description="To this one; null means all later ones.")


class PricedModels(Part):
    """How many of one model a price is for."""

    name: Label = Field(description="As the composition names it; as printed, if the price is `partial`.")
    minimum: int = Field(description="The fewest.")
    maximum: int = Field(description="The most.")


class Price(Part):
    """A points cost."""

    text: Label = Field(description="What is bought, as printed.")
    kind: Literal["unit", "extra", "wargear"] = Field(
        description="`unit`: the whole unit. `extra`: a model added to it. `wargear`: each copy of an item."
    )
    models: int | None = Field(description="The unit's size; the smallest, if a range is printed.")
    models_maximum: int | None = Field(default=None, description="The largest size, if a range is printed.")
    cost: int = Field(ge=0, description="Points.")
    copies: Copies | None = Field(default=None, description="The copies that it applies to; null means all.")
    wargear: Label | None = Field(default=None, description="The unit's weapon or wargear that it is for, by name.")
    condition: Label | None = Field(default=None, description="When it applies, such as `Assigned Agent`.")
    composition: Label | None = Field(default=None, description="The models that make up this size, where printed.")
    disputed: Annotated[bool | None, Role.COSMETIC] = added(
        "True if its source gives another cost for the same thing, which is listed too; otherwise null.", since="0.3.0"
    )
    model_counts: Annotated[list[PricedModels] | None, Role.DERIVED] = added(
        "`composition` as data; for an `extra`, the model that is added."
    )
    allied: Annotated[bool | None, Role.DERIVED] = added(
        "`condition` as data: true in another faction's army, false in its own; null if the price is for both."
    )
    status: Annotated[Status | None, Role.DERIVED] = added(
        "`partial` if a model, item or condition that it names is not known."
    )
