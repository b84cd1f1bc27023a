"""Put on a card what a reviewer needs: gaps, repairs and conflicts, each at the part that it concerns."""

from collections.abc import Iterator

from warsheet.dataset.describe import contrast
from warsheet.model.base import Json
from warsheet.model.fields import COSMETIC
from warsheet.model.files import record_type
from warsheet.model.roles import WITHHELD, fields_with, parts_of
from warsheet.normalise.audit import missing_fields
from warsheet.show.card import Card, Level, Mark, State

_GAPS = frozenset({"missing-field", "hole", "nameless-text"})
_HOW = {
    "filled": "The highest-ranking source lacks {}. Taken from",
    "repaired": "The highest-ranking source has holes in {}. Taken from",
    "corrected": "Changed in",
}
_FLAGS = {
    "unlisted": Mark("note", "unlisted", "A newer, complete export lacks it: it may be withdrawn."),
    "lossy": Mark("note", "lossy", "Its text comes from a form that can drop words unseen."),
}
# Causes with a place of their own on the card.
_PLACED = frozenset({"missing-field", "nameless-text", "conflict", "unparsed"})


def _gaps(kind: str, record: Json, has_text: bool) -> list[str]:
    """Text that the build was told to leave out is no gap."""
    model = record_type(record["id"], kind)
    withheld = () if has_text else fields_with(model, *WITHHELD).difference(parts_of(model))
    return [name for name in missing_fields(kind, record) if name not in withheld]


def _label(field: str) -> str:
    return field.replace("_", " ").replace(".", "’s ")


def _gap_marks(gaps: list[str]) -> Iterator[tuple[str, Mark]]:
    for gap in gaps:
        field = "abilities" if gap.endswith("abilities") else gap.partition(".")[0]
        yield field, Mark("gap", f"missing: {'stat line' if gap == 'models' else _label(gap)}", "No source gives it.")


def _history_marks(record: Json, history: Json, findings: list[Json], has_text: bool) -> Iterator[tuple[str, Mark]]:
    # Provenance calls both a conflict; only the diagnostics tell an older value from a disputed one.
    disputed = {(finding["source"], finding["line"]) for finding in findings if finding["code"] == "conflict"}
    for other in history["others"]:
        if other["verdict"] == "conflict":
            field, place = other["field"], (other["source"], other["line"])
            kept, lost = contrast(record.get(field), other["value"])
            said = f"Used “{kept}”, not “{lost}” from" if has_text or kept != lost else "Another text stands in"
            level: Level = "doubt" if place in disputed else "note"
            yield field, Mark(level, f"{'conflict' if place in disputed else 'changed'}: {_label(field)}", said, *place)
    replaced = {other["field"]: other["value"] for other in history["others"] if other["verdict"] == "corrected"}
    for origin in history["origins"]:
        for field in origin["fields"] if origin["how"] in _HOW else ():
            if field not in COSMETIC or origin["how"] == "corrected":
                label, detail = f"{origin['how']}: {_label(field)}", _HOW[origin["how"]].format(_label(field))
                if replaced.get(field) is not None:
                    now, before = contrast(record.get(field), replaced[field])
                    detail = f"Now “{now}”, was “{before}”. {detail}"
                yield field, Mark("mended", label, detail, origin["source"], origin["line"])


def _finding_marks(findings: list[Json]) -> Iterator[Mark]:
    for finding in findings:
        if finding["severity"] != "info" and finding["code"] not in _PLACED:
            level: Level = "gap" if finding["code"] in _GAPS else "doubt"
            yield Mark(level, finding["code"].replace("-", " "), finding["message"], finding["source"], finding["line"])


def _state(gaps: list[str], findings: list[Json]) -> State:
    codes = {finding["code"] for finding in findings if finding["severity"] != "info"}
    return "incomplete" if gaps or codes & _GAPS else "doubtful" if codes else "complete"


def reviewed(card: Card, kind: str, record: Json, history: Json | None, findings: list[Json], has_text: bool) -> Card:
    """A mark whose field has no section goes to the head of the card."""
    history = history or {"origins": [], "others": []}
    gaps = _gaps(kind, record, has_text)
    marks: dict[str, list[Mark]] = {}
    for field, mark in (*_gap_marks(gaps), *_history_marks(record, history, findings, has_text)):
        marks.setdefault(field, []).append(mark)
    sections = [
        section._replace(marks=tuple(mark for field in section.fields for mark in marks.pop(field, ())))
        for section in card.sections
    ]
    sources: dict[str, int | None] = {}
    for origin in history["origins"]:
        sources.setdefault(origin["source"], origin["line"])
    return card._replace(
        sections=tuple(section for section in sections if not section.is_empty),
        marks=(*card.marks, *(mark for left in marks.values() for mark in left), *_finding_marks(findings)),
        flags=tuple(mark for flag, mark in _FLAGS.items() if record.get(flag)),
        state=_state(gaps, findings),
        sources=tuple(sources.items()),
    )
