"""The files of a dataset, and what `warsheet parse` prints."""

from typing import Any, Literal, TypeAlias, cast, get_args

from pydantic import Field

from warsheet.model.aos import (
    AosEnhancement,
    AosFragment,
    AosRule,
    Formation,
    Lore,
    Regiment,
    Warscroll,
    WarscrollEntry,
)
from warsheet.model.base import Faq, Fragment, GameId, Id, Part, added
from warsheet.model.roles import parts_of
from warsheet.model.wh40k import Datasheet, DatasheetEntry, Detachment, Enhancement, Rule, Stratagem

Severity: TypeAlias = Literal["error", "warning", "info"]
Form: TypeAlias = Literal["page", "export", "dump"]


class Faction(Part):
    """An army, or a heading that the site treats as one."""

    id: str = Field(pattern=r"^[a-z0-9-]+$", description="As in Wahapedia's address, and the file's name.")
    name: str = Field(description="As printed.")
    army: bool | None = added(
        "False for a heading under which the site files what no army owns, such as Endless Spells."
    )


class Versioned(Part):
    """A file that states its format."""

    format: Literal[1] = Field(description="The version of the dataset format.")


class Wh40kRules(Versioned):
    """Everything in a 40k file but its units."""

    game: Literal["wh40k-10e", "wh40k-11e"] = Field(description="The game and edition.")
    faction: Faction | None = Field(description="Null in `core.json`.")
    rules: list[Rule] = Field(description="Core, army and detachment rules, by id.")
    enhancements: list[Enhancement] = Field(description="Enhancements, by id.")
    detachments: list[Detachment] = Field(description="Detachments, by id.")
    stratagems: list[Stratagem] = Field(description="Stratagems, by id.")
    fragments: list[Fragment] = Field(description="Text that lost its name or place, by id.")
    faqs: list[Faq] | None = added("Questions, answers and errata, by id.", since="0.3.0")


class Wh40kFile(Wh40kRules):
    """One faction of Warhammer 40,000, or what belongs to none."""

    units: list[Datasheet] = Field(description="Datasheets, by id.")


class AosRules(Versioned):
    """Everything in an Age of Sigmar file but its units."""

    game: Literal["aos-4e"] = Field(description="The game and edition.")
    faction: Faction | None = Field(description="Null in `core.json`.")
    rules: list[AosRule] = Field(description="Core rules and abilities of no unit, by id.")
    enhancements: list[AosEnhancement] = Field(description="Enhancements, by id.")
    formations: list[Formation] = Field(description="Battle formations, Armies of Renown and Spearheads, by id.")
    lores: list[Lore] = Field(description="Lores, by id.")
    regiments: list[Regiment] = Field(description="Regiments of Renown, by id; all in `core.json`.")
    fragments: list[AosFragment] = Field(description="Text that lost its name or place, by id.")
    faqs: list[Faq] | None = added("Questions, answers and errata, by id.", since="0.3.0")


class AosFile(AosRules):
    """One faction of Age of Sigmar, or what belongs to none."""

    units: list[Warscroll] = Field(description="Warscrolls, by id.")


class Diagnostic(Part):
    """Something that was missing, repaired, in dispute or not understood."""

    code: str = Field(description="The cause; the diagnostics page lists each with its remedy.")
    severity: Severity = Field(description="`error`: an input was unusable. `warning`: data is missing or in doubt.")
    message: str = Field(description="What was found.")
    source: str | None = Field(description="The input file.")
    line: int | None = Field(description="The line in it, from 1.")
    record: str | None = Field(description="The id of the record concerned.")


class Parsed(Part):
    """What `parse` adds to a file's lists."""

    source: str = Field(description="The path as given, with `#n` for one of several documents in a file.")
    address: str | None = added("The address that the page, or its record in a crawl, states.")
    date: str | None = added("The date of the export or of the crawl's record, or else the one in `sources.toml`.")
    diagnostics: list[Diagnostic] = Field(description="What reading this document found.")


class Wh40kDocument(Parsed, Wh40kRules):
    """One 40k input, unmerged, core and faction records together."""

    units: list[DatasheetEntry] = Field(description="Datasheets, by id.")


class AosDocument(Parsed, AosRules):
    """One Age of Sigmar input, unmerged, core and faction records together."""

    units: list[WarscrollEntry] = Field(description="Warscrolls, by id.")


class RefusedDocument(Parsed, Versioned):
    """An input that could not be used."""

    game: None = Field(description="Unknown.")
    faction: None = Field(description="Unknown.")
    units: list[None] = Field(max_length=0, description="Empty.")
    rules: list[None] = Field(max_length=0, description="Empty.")
    enhancements: list[None] = Field(max_length=0, description="Empty.")


class FileEntry(Part):
    """A file that the build wrote."""

    path: str = Field(
        pattern=r"^([a-z0-9-]+/)*[a-z0-9-]+\.(json|tsv)$", description="Relative to the manifest, with forward slashes."
    )
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$", description="Of its bytes.")
    counts: dict[str, int] = Field(description="How many records each of its lists holds; empty if it has none.")


class InputEntry(Part):
    """A document that the build read. Copies with the same content are listed once."""

    source: str = Field(description="Its path below the input folder, with `#n` for one of several in a file.")
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$", description="Of its bytes; for an export, of its tables' hashes.")
    form: Form = Field(description="What it was read as.")
    game: GameId = Field(description="Its game.")
    faction: str | None = Field(description="The id of its faction, if it has one.")
    date: str | None = Field(
        description="The date of the export or of the crawl's record, or else the one in `sources.toml`."
    )
    lines: str | None = Field(description="For a dump, the file that tells what became of each line.")
    address: str | None = added("The address that the page, or its record in a crawl, states.")
    copies: list[str] | None = added("The other inputs with the same content, by source.")


class Manifest(Versioned):
    """The dataset's table of contents."""

    attribution: str = Field(description="The credit to keep with the data.")
    built_by: str | None = added("The release of warsheet that built it.", since="0.3.0")
    text: bool = Field(description="False if built with `--no-text`.")
    files: list[FileEntry] = Field(description="Every other file of the dataset, by path.")
    inputs: list[InputEntry] = Field(description="What it was built from, by source.")


class Place(Part):
    """A place in an input."""

    source: str = Field(description="The file; for an export, the table.")
    sha256: str = Field(description="That file's hash.")
    line: int | None = Field(description="The line on which the part or its first row starts.")


class Origin(Place):
    """Where some fields of a record came from."""

    fields: list[str] = Field(description="The record's fields.")
    how: Literal["stated", "filled", "repaired", "corrected"] = Field(
        description="`stated` by the highest-ranking source; `filled` because that one lacks them; `repaired` because "
        "its text had holes; `corrected` in `corrections.toml`."
    )


class Dissent(Place):
    """Another value that a source gave for a field."""

    field: str = Field(description="The record's field.")
    verdict: Literal["conflict", "incomplete", "corrected"] = Field(
        description="`conflict`: it really differs. `incomplete`: it is the value with holes. `corrected`: replaced."
    )
    value: Any = Field(description="What it said; null in a dataset built with `--no-text` if that is text.")


class RecordProvenance(Part):
    """The history of one record."""

    id: Id = Field(description="The record.")
    sources: int = Field(description="How many documents hold it.")
    origins: list[Origin] = Field(description="Where its fields came from.")
    others: list[Dissent] = Field(description="Each differing value, with the highest-ranking source that gave it.")


class ProvenanceFile(Versioned):
    """The provenance of the dataset file of the same name."""

    records: list[RecordProvenance] = Field(description="By id.")


FILE_TYPES: dict[str, type[Wh40kFile] | type[AosFile]] = {
    game: file for file in (Wh40kFile, AosFile) for game in get_args(file.model_fields["game"].annotation)
}


def file_type(game: str) -> type[Wh40kFile] | type[AosFile]:
    """An id or a file's path will do for the game."""
    return FILE_TYPES[game.partition("/")[0]]


def record_type(game: str, kind: str) -> type[Part]:
    """The type of the records in one of a file's lists. An id will do for the game."""
    return cast("type[Part]", parts_of(file_type(game))[kind])


def type_of(id_: str) -> type[Part]:
    """The type of the record with this id."""
    return record_type(id_, f"{id_.split('/')[2]}s")
