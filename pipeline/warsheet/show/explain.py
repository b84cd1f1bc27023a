"""Tell where a record's values came from."""

from collections.abc import Iterator

from warsheet.dataset.describe import contrast, describe
from warsheet.dataset.paths import FieldError, locate
from warsheet.dataset.store import Store
from warsheet.diagnostics import WarsheetError
from warsheet.model.base import Json
from warsheet.model.fields import DERIVED, LISTED, READ_FROM
from warsheet.model.files import type_of
from warsheet.model.roles import Role, fields_with
from warsheet.names import shorten
from warsheet.show.find import find_record
from warsheet.show.library import Library

_HOW = {
    "stated": "from",
    "filled": "filled in from",
    "repaired": "mended from",
    "corrected": "corrected in",
}
_VERDICTS = {"conflict": "disagrees", "incomplete": "has less", "corrected": "had"}


def explain_record(store: Store, query: str, path: str | None) -> str:
    library, id_ = Library(store), find_record(store, query)
    record, history = library[id_], library.provenance(id_)
    if history is None:
        raise WarsheetError(f"{store.folder}: has no provenance for {id_}; build it again")
    count = history["sources"]
    lines = [f"{record.get('name') or 'A fragment'}  ({id_}), in {count} source{'s' * (count != 1)}"]
    if path:
        try:
            field, holder, key = locate(record, path)
        except FieldError as error:
            raise WarsheetError(f"{id_}: {error}") from error
        return "\n".join(
            [*lines, "", f"{path}: {describe(holder[key])}", *_history(record, field, history, whole=True)]
        )
    for field, value in record.items():
        if field not in DERIVED and value is not None:
            lines += ["", f"{field}: {shorten(describe(value), 110)}", *_history(record, field, history, whole=False)]
    if unknown := [field for field, value in record.items() if value is None]:
        lines += ["", f"No source gives: {', '.join(unknown)}"]
    notes = [f"  {d['severity']}: {d['message']}" for d in library.findings_of(id_)]
    return "\n".join(lines + (["", "Reported:", *notes] if notes else []))


def _place(place: Json) -> str:
    return f"{place['source']}{':' + str(place['line']) if place['line'] else ''} (sha256 {place['sha256'][:12]})"


def _history(record: Json, field: str, history: Json, whole: bool) -> Iterator[str]:
    origin = next((origin for origin in history["origins"] if field in origin["fields"]), None)
    if origin:
        yield f"  {_HOW[origin['how']]} {_place(origin)}"
    elif field in fields_with(type_of(record["id"]), Role.DERIVED) and field in READ_FROM:
        yield f"  read from the field {READ_FROM[field]}, which is"
        yield from _history(record, READ_FROM[field], history, whole)
    else:
        yield "  worked out by the build" if record[field] is not None else "  no source gives it"
    for other in history["others"]:
        if other["field"] == field:
            said = describe(other["value"]) if whole else contrast(record[field], other["value"])[1]
            is_other_list = field in LISTED and other["verdict"] == "incomplete"  # it can be as right, and longer
            yield f"  {_place(other)} {'lists' if is_other_list else _VERDICTS[other['verdict']]}: {said}"
