"""Apply `corrections.toml`. A correction that no longer applies is an error, so that none can rot unseen."""

import copy
from typing import Any

from pydantic import ValidationError

from warsheet.dataset.describe import describe
from warsheet.dataset.paths import FieldError, locate
from warsheet.diagnostics import Finding
from warsheet.merge.combine import Merged
from warsheet.model.base import Json
from warsheet.model.roles import Role, fields_with
from warsheet.names import shorten
from warsheet.normalise.values import value
from warsheet.read.corrections import CORRECTIONS, Correction


def apply_corrections(records: dict[str, Merged], corrections: list[Correction], findings: list[Finding]) -> None:
    for correction in corrections:
        try:
            if correction.id not in records:
                raise FieldError("there is no such record")
            _apply(records[correction.id], correction)
        except FieldError as error:
            message = f"the correction of {correction.field} in {correction.id} does not apply: {error}"
            findings.append(Finding("stale-correction", message, None, correction.id, CORRECTIONS))
        else:
            message = f"{correction.field} is corrected to “{shorten(describe(correction.new))}”: {correction.reason}"
            findings.append(Finding("corrected", message, None, correction.id, CORRECTIONS))


def _is_value(part: Any) -> bool:
    return isinstance(part, dict) and "text" in part and part.keys() <= {"text", "number", "dice"}


def _apply(merged: Merged, correction: Correction) -> None:
    """A characteristic is corrected by its printed form, and its number or dice follow."""
    record = copy.deepcopy(merged.record)
    top, holder, key = locate(record, correction.field)
    is_sentence = top in ("options", "loadouts") and holder is not record and key != "text"
    is_derived = top in fields_with(merged.type, Role.DERIVED) and top != "lossy"  # which a mended text no longer is
    if is_derived or is_sentence:
        raise FieldError("it is worked out from other fields; correct the text that it comes from")
    present = holder[key]
    if present != correction.old and not (_is_value(present) and present["text"] == str(correction.old)):
        raise FieldError(f"the value is now “{shorten(describe(present))}”, not “{shorten(describe(correction.old))}”")
    holder[key] = correction.new
    if _is_value(holder):
        printed = str(correction.new) if key == "text" else holder["text"].replace(str(present), str(correction.new))
        holder.clear()
        holder.update(value(printed).model_dump())
    elif isinstance(correction.new, str | int) and (_is_value(present) or key in ("invulnerable_save", "ward")):
        holder[key] = value(str(correction.new)).model_dump()
    checked = _checked(merged, record)
    if top in merged.origins:
        merged.dissent(merged.origins[top][0], top, "corrected", merged.record[top])
    merged.record = checked
    merged.corrected[top] = CORRECTIONS, correction.file_sha256


def _checked(merged: Merged, record: Json) -> Json:
    try:
        return merged.type.model_validate(record, strict=True).model_dump()
    except ValidationError as error:
        problem = error.errors()[0]
        raise FieldError(
            f"the new value does not fit {'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        ) from error
