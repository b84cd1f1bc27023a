"""Tell the edition of a 40k text that shows none, by the records of a build's other sources."""

import re
from collections import defaultdict
from collections.abc import Iterable

from pydantic_core import from_json

from warsheet.dataset.comparison import is_part_of
from warsheet.model.base import Json
from warsheet.model.claims import Document
from warsheet.model.fields import COSMETIC, DERIVED
from warsheet.names import fold

_START_OF_ID = re.compile(r'"wh40k-\w+/[\w-]+/')


class KnownRecords:
    """All that the documents of one edition say."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._by_name: dict[str, dict[str, list[Json]]] = defaultdict(lambda: defaultdict(list))
        for kind, body in {(claim.kind, claim.body) for document in documents for claim in document.claims}:
            record = _record(body)
            self._by_name[kind][fold(record.get("name") or "")].append(record)

    def bear_out(self, document: Document) -> bool:
        """Whether each of the document's records is known, and says nothing new.

        Most of them would not be enough, since the 11th edition repeats much of the 10th word for word.
        """
        claims = [claim for claim in document.claims if claim.kind not in ("fragments", "faqs")]
        return bool(claims) and all(self._holds(claim.kind, _record(claim.body)) for claim in claims)

    def _holds(self, kind: str, record: Json) -> bool:
        by_name = self._by_name[kind]
        groups = [by_name[fold(record["name"])]] if record["name"] else by_name.values()
        stated = {field: value for field, value in record.items() if value is not None}
        return any(_agrees(stated, known) for group in groups for known in group)


def _record(body: str) -> Json:
    """With no game and faction in its ids, since a text need not tell its faction."""
    record: Json = from_json(_START_OF_ID.sub('"', body))
    return record


def _agrees(stated: Json, known: Json) -> bool:
    compared = (field for field in stated if field not in DERIVED and field not in COSMETIC and field != "id")
    return all(is_part_of(stated[field], known.get(field)) for field in compared)
