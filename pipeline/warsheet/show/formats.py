"""A whole card as a document, for `show --format` and `Dataset.card`."""

from typing import Literal, TypeAlias

from warsheet.show.as_json import as_json
from warsheet.show.library import Library
from warsheet.show.markdown import as_markdown
from warsheet.show.whole import whole_card

CardFormat: TypeAlias = Literal["markdown", "json"]


def card_document(library: Library, id_: str, format: CardFormat) -> str:
    if format not in ("markdown", "json"):
        raise ValueError(f"format must be markdown or json, not {format!r}")
    whole = whole_card(library, id_)
    return as_markdown(whole) if format == "markdown" else as_json(whole)
