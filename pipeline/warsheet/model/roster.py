"""What `warsheet roster` finds in an army list."""

from typing import Literal, TypeAlias

from pydantic import Field

from warsheet.model.base import GameId, Id, Part

Verdict: TypeAlias = Literal["legal", "illegal", "unknown"]


class RosterItem(Part):
    """So many of one weapon or piece of wargear."""

    name: str = Field(description="As the unit's card spells it; as the list does, if the card lacks it.")
    count: int = Field(description="How many.")


class RosterModels(Part):
    """Like models of a unit."""

    name: str | None = Field(description="As the unit's composition spells it; null if the list names no model.")
    count: int | None = Field(description="How many; null for wargear that is listed for the unit as a whole.")
    wargear: list[RosterItem] = Field(description="What they carry between them. In Age of Sigmar, only the options.")


class RosterUnit(Part):
    """One unit of a list, or a Regiment of Renown."""

    name: str = Field(description="As the list spells it.")
    id: Id | None = Field(description="Its record; null if none was found.")
    points: int | None = Field(
        description="Its price, with enhancements; null if unknown. 0 for a unit that a Regiment of Renown pays for."
    )
    stated_points: int | None = Field(description="The price that the list gives.")
    verdict: Verdict = Field(description="`unknown` where the data cannot decide.")
    problems: list[str] = Field(description="The reasons for the verdict, then remarks that leave it as it is.")
    line: int = Field(description="Its line in the file, from 1.")
    group: str | None = Field(description="The heading that it stands under, such as its regiment.")
    warlord: bool = Field(description="Whether the list makes it the Warlord or general.")
    models: list[RosterModels] = Field(description="Its models and their wargear.")
    enhancements: list[Id] = Field(description="Those of its enhancements that were found.")


class Roster(Part):
    """An army list, priced and checked."""

    source: str = Field(description="The path as given; with `#1`, `#2` and so on if the file holds several lists.")
    game: GameId | None = Field(description="Null if the file is unreadable.")
    faction: str | None = Field(description="The faction's id; null if it was not found.")
    points: int | None = Field(description="The total; null if a unit's price is unknown.")
    stated_points: int | None = Field(description="The total that the list gives.")
    points_limit: int | None = Field(description="The most that it may cost; null if the list does not say.")
    verdict: Verdict = Field(description="The worst verdict of any unit or of the army as a whole.")
    problems: list[str] = Field(description="Those that belong to no one unit.")
    units: list[RosterUnit] = Field(description="In the list's order.")
    warlord: str | None = Field(
        description="The `name` of the unit that is its Warlord or general; null if it has none, or several."
    )
    choices: list[Id] = Field(description="Its detachments, or its formation and lores.")
    not_checked: list[str] = Field(description="The rules that no list can show, such as an event's own.")
