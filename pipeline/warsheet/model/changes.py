"""What `warsheet diff` finds."""

from typing import Any, Literal

from pydantic import Field

from warsheet.model import base  # for `base.added`, as a field below has that name
from warsheet.model.base import Id, Part
from warsheet.model.files import Versioned


class Mentioned(Part):
    """A record that only one of the datasets has."""

    id: Id = Field(description="Its id.")
    name: str | None = Field(description="Its name.")


class Renamed(Part):
    """A record whose id changed. A saved list should follow it."""

    old_id: Id = Field(description="Its id in the old dataset.")
    new_id: Id = Field(description="Its id in the new one.")
    name: str | None = Field(description="Its new name.")
    by: Literal["reference", "content"] = Field(description="Recognised by Wahapedia's id or address, or by its rules.")
    old_id_reused: bool | None = base.added(
        "Another record has the old id now, so a saved list that keeps it is wrong."
    )


class PointsChange(Part):
    """One price that changed, came or went."""

    id: Id = Field(description="The record, by its new id.")
    name: str | None = Field(description="Its name.")
    label: str | None = Field(description="Which of a unit's prices; null for a record that has one cost.")
    old: int | None = Field(description="The old cost; null if there was none.")
    new: int | None = Field(description="The new cost; null if there is none.")


class Change(Part):
    """One field that changed, other than points."""

    id: Id = Field(description="The record, by its new id.")
    name: str | None = Field(description="Its name.")
    field: str = Field(description="The path to the field. Entries of a list go by name: `weapons.Power fist`.")
    kind: Literal["value", "wording", "cosmetic"] = Field(
        description="`wording`: a text has other words. `cosmetic`: it differs only in punctuation, case or order."
    )
    old: Any = Field(description="The old value; null if there was none. For a list, the entries that went.")
    new: Any = Field(description="The new value; null if there is none. For a list, the entries that came.")
    path: list[str | int] | None = base.added(
        'The keys and positions that lead to the field in the new record: `["weapons", 2, "name"]`.', since="0.3.0"
    )


class Diff(Versioned):
    """The differences between two datasets. Each stands in one list only."""

    points: list[PointsChange] = Field(description="Points changes, by record.")
    added: list[Mentioned] = Field(description="Records that only the new dataset has.")
    removed: list[Mentioned] = Field(description="Records that only the old one has.")
    renamed: list[Renamed] = Field(description="Records with a new id.")
    changed: list[Change] = Field(description="Every other change, by record.")
    uncompared: list[str] | None = base.added("Fields that one dataset's release did not have, as `Type.field`.")

    @property
    def count(self) -> int:
        return len(self.points) + len(self.added) + len(self.removed) + len(self.renamed) + len(self.changed)
