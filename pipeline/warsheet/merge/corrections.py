"""Apply `corrections.toml`. A correction that no longer applies is an error, so that none can rot unseen."""

import copy
from typing import Any

from pydantic import ValidationError

from warsheet.dataset.comparison import gist
from warsheet.dataset.describe import describe
from warsheet.dataset.paths import FieldError, Spot, entry_label, spot_of
from warsheet.dataset.references import references
from warsheet.derive import derive_alone
from warsheet.diagnostics import Finding
from warsheet.merge.combine import Merged
from warsheet.merge.typed_in import completed
from warsheet.model.base import Json, Value
from warsheet.model.fields import LISTED
from warsheet.model.roles import ReadFrom, Role, fields_with, marks_of
from warsheet.model.wargear import Loadout, Option
from warsheet.names import id_faction, id_game, shorten
from warsheet.normalise.values import value
from warsheet.read.corrections import CORRECTIONS, Correction

_WORKED_OUT = "it is worked out from other fields; correct the text that it comes from"


def apply_corrections(records: dict[str, Merged], corrections: list[Correction], findings: list[Finding]) -> set[str]:
    """Gives the ids of the records that were removed."""
    removals: dict[str, Correction] = {}
    for correction in corrections:
        try:
            if correction.id not in records:
                raise FieldError("there is no such record")
            if correction.field is None:
                del records[correction.id]
                removals[correction.id] = correction
                findings.append(_applied(correction, f"{correction.id} is removed"))
            else:
                findings.append(_correct(records[correction.id], correction.field, correction))
        except FieldError as error:
            findings.append(_stale(correction, str(error)))
    if removals:
        _forget(removals, records, findings)
    return set(removals)


def is_settled(finding: Finding, merged: Merged | None) -> bool:
    """Whoever corrects a field has decided between its sources."""
    return finding.code == "conflict" and merged is not None and finding.field in merged.corrected


def _applied(correction: Correction, what: str, field: str | None = None) -> Finding:
    record = correction.id if field else None
    return Finding("corrected", f"{what}: {correction.reason}", correction.line, record, CORRECTIONS, field)


def _stale(correction: Correction, cause: str) -> Finding:
    what = f"correction of {correction.field} in" if correction.field else "removal of"
    message = f"the {what} {correction.id} does not apply: {cause}"
    return Finding("stale-correction", message, correction.line, correction.id, CORRECTIONS)


def _forget(removals: dict[str, Correction], records: dict[str, Merged], findings: list[Finding]) -> None:
    """Units stop listing a removed record. Its members do not go with it unasked."""
    for id_, merged in records.items():
        for name in LISTED & merged.record.keys():
            if merged.record[name]:
                merged.record[name] = [mention for mention in merged.record[name] if mention not in removals]
        findings += (
            _stale(removals[owner], f"{id_} belongs to it; remove that too")
            for _, owner in references(merged.type, merged.record)
            if owner in removals
        )


def _correct(merged: Merged, path: str, correction: Correction) -> Finding:
    _derive(merged.record, merged.kind)  # whoever wrote the path and the old value saw the derived fields too
    record = copy.deepcopy(merged.record)
    spot = spot_of(merged.type, record, path)
    if _is_worked_out(spot):
        raise FieldError(_WORKED_OUT)
    if correction.remove:
        _remove(spot, correction.old, by_position=path.rstrip("]").endswith(str(spot.key)))
        what = f"{path} is removed"
    elif correction.add is not None:
        _add(spot, correction.add)
        what = f"{path} gains “{_told(correction.add)}”"
    else:
        _replace(spot, correction.old, correction.new)
        what = f"{path} is corrected to “{_told(correction.new)}”"
    record = _checked(merged, record)
    if record != merged.record and _derive(record, merged.kind) == merged.record:
        raise FieldError(_WORKED_OUT)
    merged.correct(spot.top, record, (CORRECTIONS, correction.file_sha256, correction.line))
    return _applied(correction, what, spot.top)


def _derive(record: Json, kind: str) -> Json:
    derive_alone(record, id_game(record["id"]), kind, id_faction(record["id"]))
    return record


def _is_worked_out(spot: Spot) -> bool:
    """Whether a later stage would undo a correction here."""
    record_type, *parts = spot.within
    if spot.top in fields_with(record_type, Role.DERIVED):
        return spot.top != "lossy"  # which a mended text no longer is
    if Option in parts or Loadout in parts:
        return len(parts) > 1 or spot.key != "text"
    # A field that is read from its neighbour before merging, as an ability's tags are, stays corrected.
    return bool(parts) and spot.key in fields_with(parts[-1], Role.DERIVED) - marks_of(parts[-1], ReadFrom).keys()


def _told(given: Any) -> str:
    """A table as it was typed lacks fields that `describe` counts on."""
    if isinstance(given, list):
        return shorten("; ".join(map(_told, given))) or "none"
    if isinstance(given, dict):
        return shorten(" ".join(map(_told, given.values())))
    return shorten(describe(given))


def _is_as_expected(spot: Spot, old: Any) -> bool:
    present = spot.holder[spot.key]
    return bool(present == old or (spot.part is Value and present and present["text"] == str(old)))


def _not_as_expected(spot: Spot, old: Any) -> FieldError:
    return FieldError(f"the value is now “{shorten(describe(spot.holder[spot.key]))}”, not “{_told(old)}”")


def _replace(spot: Spot, old: Any, new: Any) -> None:
    """A characteristic is corrected by its printed form, and its number or dice follow."""
    if not _is_as_expected(spot, old):
        raise _not_as_expected(spot, old)
    if spot.within[-1] is Value:
        printed = str(new) if spot.key == "text" else spot.holder["text"].replace(str(old), str(new))
        spot.holder.clear()
        spot.holder.update(value(printed).model_dump())
    else:
        spot.holder[spot.key] = completed(spot.part, new)


def _add(spot: Spot, given: Any) -> None:
    entries = [] if spot.holder[spot.key] is None else spot.holder[spot.key]
    if not isinstance(entries, list):
        raise FieldError("it is not a list; give `old` and `new`")
    for entry in completed(spot.part, given if isinstance(given, list) else [given]):
        if any(_identity(other) == _identity(entry) for other in entries):
            raise FieldError(f"it has “{shorten(entry_label(entry) or _told(entry))}” already")
        entries.append(entry)
    spot.holder[spot.key] = entries


def _identity(entry: Any) -> Any:
    """A source that gains the entry may word it otherwise, so the name decides. A weapon can both shoot and fight."""
    if not isinstance(entry, dict):
        return gist(str(entry))
    return gist(entry_label(entry)) or entry, entry.get("kind"), entry.get("copies"), entry.get("model")


def _remove(spot: Spot, old: Any, by_position: bool) -> None:
    if not isinstance(spot.holder, list):
        raise FieldError("it is not an entry of a list; to make it null, give `old` and leave out `new`")
    present = entry_label(spot.holder[spot.key])
    if old is None and by_position:
        raise FieldError(f"another entry could move to that position; give its name as `old`: “{shorten(present)}”")
    if old is not None and old != present and not _is_as_expected(spot, old):
        raise _not_as_expected(spot, old)
    del spot.holder[spot.key]


def _checked(merged: Merged, record: Json) -> Json:
    try:
        return merged.type.model_validate(record, strict=True).model_dump()
    except ValidationError as error:
        problem = error.errors()[0]
        raise FieldError(
            f"the new value does not fit {'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        ) from error
