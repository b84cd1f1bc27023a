"""The passages that `jsonl` writes and that SQLite searches: each piece of rules text, and each card."""

from collections.abc import Iterator
from typing import NamedTuple

from warsheet.model.base import Json
from warsheet.names import id_kind
from warsheet.search.passages import Passage, passages_of
from warsheet.show.library import Library, owner_of
from warsheet.show.markdown import as_plain_text


class PlacedPassage(NamedTuple):
    passage: Passage
    record: Json
    owner: str | None  # the name of its unit, regiment, detachment, lore or formation


def passages_in(library: Library, path: str) -> Iterator[PlacedPassage]:
    """Those of one of the dataset's files. In a dataset without text, a passage still tells that the rule exists."""
    has_text = library.store.manifest.text
    for id_, record in library.records_in(path).items():
        passages = [passage for passage in passages_of(record) if passage.text or not has_text]
        if all(passage.id != id_ for passage in passages):
            text = _card_text(library, id_) if has_text else None
            passages.insert(0, Passage(id_, "name", id_kind(id_), record["name"], text))
        owner = library.names.get(owner_of(record) or "")
        for passage in passages:
            yield PlacedPassage(passage, record, owner if passage.id == id_ else record["name"])


def _card_text(library: Library, id_: str) -> str:
    """For a record with no one text of its own: a unit's whole card, or a detachment's with what it holds."""
    members = (f"{id_kind(member).capitalize()}: {library.names.get(member, '')}" for member in library.members(id_))
    return "\n".join([as_plain_text(library.card(id_)._replace(flavour=None)), *members])
