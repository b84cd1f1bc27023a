"""The files of a folder of releases."""

from typing import Annotated, TypeAlias

from pydantic import Field

from warsheet.model.base import Id, Part
from warsheet.model.files import Versioned

ReleaseName: TypeAlias = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d(\.\d+)?$")]
_RelativePath: TypeAlias = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9.-]*/[a-z0-9][a-z0-9.-]*$")]
_Sha256: TypeAlias = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class Release(Part):
    """One dataset, as it was published. Paths are relative to the index."""

    name: ReleaseName = Field(description="Its date. A day's second release is `2026-06-13.2`.")
    date: str = Field(pattern=r"^\d{4}-\d\d-\d\d$", description="The day that it is of.")
    archive: _RelativePath = Field(description="The path of the dataset's zip.")
    size: int = Field(description="The zip's size in bytes.")
    sha256: _Sha256 = Field(description="The zip's hash.")
    changelog: _RelativePath = Field(description="The path of the changes since the release before, in Markdown.")
    records_sha256: _Sha256 = Field(description="A hash of its records alone, which tells an unchanged dataset.")


class HistoryFile(Part):
    """A file that covers all releases, and so changes with each."""

    path: _RelativePath = Field(description="Relative to the index.")
    sha256: _Sha256 = Field(description="Its hash.")


class ReleaseIndex(Versioned):
    """The table of contents of a folder of releases."""

    attribution: str = Field(description="The credit to keep with the data.")
    releases: list[Release] = Field(min_length=1, description="Oldest first, so the last is today's.")
    ids: HistoryFile = Field(description="Every id that came, moved or went, as JSON.")
    prices: HistoryFile = Field(description="Every price through time, as CSV.")


class IdChanges(Part):
    """What one release did to the ids of the one before. Apply it all at once: an id can pass to another record."""

    release: ReleaseName = Field(description="The release's name.")
    moved: dict[str, Id] = Field(description="Each record's new id, by its old one.")
    gone: list[Id] = Field(description="The old ids of the records that went.")
    added: list[Id] = Field(description="The ids of the records that came; in the first release, of all.")
    returned: dict[str, ReleaseName] = Field(
        description="Those of `added` that are records which had gone, each with the release in which it went."
    )


class IdHistory(Versioned):
    """Every id that came, moved or went."""

    releases: list[IdChanges] = Field(description="Oldest first.")
