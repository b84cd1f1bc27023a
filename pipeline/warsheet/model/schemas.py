"""The published JSON Schemas, made from the model. `python -m warsheet.model.schemas DIR` writes them."""

import json
import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from warsheet.model.base import SINCE
from warsheet.model.changes import Diff
from warsheet.model.files import (
    AosDocument,
    AosFile,
    Diagnostic,
    Manifest,
    ProvenanceFile,
    RefusedDocument,
    Wh40kDocument,
    Wh40kFile,
)
from warsheet.model.hits import Hit
from warsheet.model.name_list import NameList
from warsheet.model.releases import IdHistory, ReleaseIndex
from warsheet.model.roster import Roster

_SCHEMAS: dict[str, tuple[Any, str, str]] = {
    "dataset": (Wh40kFile | AosFile, "DatasetFile", "One faction of one game, or what belongs to no faction."),
    "manifest": (Manifest, "Manifest", "The dataset's table of contents."),
    "names": (NameList, "NameList", "The name of every record and faction in a dataset."),
    "diagnostics": (list[Diagnostic], "Diagnostics", "All that a build reported, worst first."),
    "provenance": (ProvenanceFile, "ProvenanceFile", "Where each record's fields came from."),
    "document": (Wh40kDocument | AosDocument | RefusedDocument, "ParsedDocument", "One object of `warsheet parse`."),
    "diff": (Diff, "Diff", "The output of `warsheet diff --format json`."),
    "releases": (ReleaseIndex, "ReleaseIndex", "The `index.json` of a folder of releases."),
    "ids": (IdHistory, "IdHistory", "The `history/ids.json` of a folder of releases."),
    "hit": (Hit, "Hit", "One line of `warsheet search --format json`."),
    "roster": (Roster, "Roster", "One line of `warsheet roster --format json`."),
}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        """A title on each field would become a type of its own in TypeScript."""
        return False

    def model_schema(self, schema: Any) -> dict[str, Any]:
        """A dataset of an earlier release must stay valid."""
        described = super().model_schema(schema)
        described["required"] = [name for name in described["required"] if SINCE not in described["properties"][name]]
        return described

    def default_schema(self, schema: Any) -> dict[str, Any]:
        """Every field is written out, so a default would only mislead."""
        return self.generate_inner(schema["schema"])


def generate() -> dict[str, str]:
    """Each schema's text, by file name."""
    texts = {}
    for name, (type_, title, description) in _SCHEMAS.items():
        body = TypeAdapter(type_).json_schema(mode="serialization", schema_generator=_Generator)
        head = {"$schema": _Generator.schema_dialect, "title": title, "description": description}
        texts[f"{name}.schema.json"] = json.dumps(head | body | head, indent=2, ensure_ascii=False) + "\n"
    return texts


if __name__ == "__main__":
    for file, text in generate().items():
        (Path(sys.argv[1]) / file).write_bytes(text.encode())
