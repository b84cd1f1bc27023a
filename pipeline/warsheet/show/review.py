"""Put on a card what a reviewer needs: gaps, repairs and conflicts, each at the part that it concerns."""

from collections.abc import Iterator

from pydantic import BaseModel

from warsheet.dataset.describe import field_label
from warsheet.dataset.missing import missing_fields
from warsheet.model.base import Json
from warsheet.model.files import record_type
from warsheet.model.roles import WITHHELD, Role, fields_with, parts_of
from warsheet.show.card import WITHHELD_TEXT, Card, CardSection, Level, Mark
from warsheet.show.history import History, place_of, without_repeats

_GAPS = frozenset({"missing-field", "hole", "nameless-text"})
# Where these have no mark of their own, they tell of a cosmetic field, or of a rule that the whole dataset lacks.
_MINOR = frozenset({"repaired", "unlinked"})
_FLAGS = {
    "unlisted": Mark("note", "unlisted", "A newer, complete export lacks it: it may be withdrawn.", code="unlisted"),
    "lossy": Mark("note", "lossy", "Its text comes from a form that can drop words unseen."),
}


def marked_as_withheld(model: type[BaseModel], part: Json) -> Json:
    """A record or part with "(text withheld)" for each qualifier. `--no-text` leaves a hole's mark in its place."""
    marked = {name: WITHHELD_TEXT for name in fields_with(model, Role.QUALIFIER) if part.get(name)}
    inner = {
        name: [marked_as_withheld(type_, each) for each in value]
        if isinstance(value, list)
        else marked_as_withheld(type_, value)
        for name, type_ in parts_of(model).items()
        if (value := part.get(name))
    }
    return part | marked | inner


def _gap_marks(kind: str, record: Json, disputed: set[str], has_text: bool) -> Iterator[tuple[str, Mark]]:
    """A mark for each missing field, after the field's name. Text that `--no-text` left out is not missing."""
    model = record_type(record["id"], kind)
    withheld = () if has_text else fields_with(model, *WITHHELD).difference(parts_of(model))
    for gap in missing_fields(kind, record):
        if gap not in withheld:
            field = "abilities" if gap.endswith("abilities") else gap.partition(".")[0]
            detail = "The source that was used lacks it." if field in disputed else "No source gives it."
            yield field, Mark("gap", f"missing: {field_label(gap)}", detail, code="missing-field", about=gap)


def _is_told(finding: Json, marks: list[Mark]) -> bool:
    """Whether one of the marks stands for a diagnostic. One that quotes other sources stands for theirs only."""
    return any(
        place_of(finding) in mark.rivals if mark.rivals else mark.about in finding["message"]
        for mark in marks
        if mark.code == finding["code"]
    )


def _untold(findings: list[Json], marks: list[Mark]) -> Iterator[Mark]:
    """A mark for each diagnostic that none of `marks` stands for, so that none is missing from its card."""
    for finding, *repeats in without_repeats(finding for finding in findings if not _is_told(finding, marks)):
        code = finding["code"]
        level: Level = "note" if finding["severity"] == "info" else "gap" if code in _GAPS else "doubt"
        detail = finding["message"] + (f" (and in {len(repeats)} more places)" if repeats else "")
        yield Mark(level, code.replace("-", " "), detail, place_of(finding), code=code)


def _with_history(section: CardSection, marks: dict[str, list[Mark]], history: History) -> CardSection:
    """The section with its origin and the marks of its fields, which are taken out of `marks`."""
    # The last of the sections that show one field links to its last origin: the melee weapons to their own table.
    places = (*map(history.last_places.get, section.fields), *map(history.places.get, section.continues))
    return section._replace(
        marks=(*section.marks, *(mark for field in section.fields for mark in marks.pop(field, ()))),
        origin=next(filter(None, places), None),
    )


def _with_findings(card: Card, findings: list[Json]) -> Card:
    """The card with its untold diagnostics at its head, or among its flags if they are minor."""
    untold = list(_untold(findings, [*card.all_marks(), *card.flags]))
    return card._replace(
        marks=(*card.marks, *(mark for mark in untold if mark.code not in _MINOR)),
        flags=(*card.flags, *(mark for mark in untold if mark.code in _MINOR)),
    )


def reviewed(card: Card, kind: str, record: Json, provenance: Json | None, findings: list[Json], text: bool) -> Card:
    """The card with its marks, sources and state. `text` is whether the dataset holds rules text."""
    history = History(record, provenance, findings, text)
    of_sources = list(history.marks())
    disputed = {field for field, mark in of_sources if mark.rivals}
    marks: dict[str, list[Mark]] = {}
    for field, mark in (*_gap_marks(kind, record, disputed, text), *of_sources):
        marks.setdefault(field, []).append(mark)
    sections = tuple(
        _with_history(section, marks, history)
        for section in card.sections
        if not section.is_empty or marks.keys() & section.fields
    )
    card = card._replace(
        sections=sections,
        marks=(*card.marks, *(mark for left in marks.values() for mark in left)),
        flags=tuple(mark for flag, mark in _FLAGS.items() if record.get(flag)),
        stats_origin=history.places.get("models"),
        sources=tuple((place, origin["fields"]) for origin in history.origins if (place := place_of(origin))),
    )
    if findings:
        card = _with_findings(card, findings)
    levels = {mark.level for mark in card.all_marks()}
    return card._replace(state="incomplete" if "gap" in levels else "doubtful" if "doubt" in levels else "complete")
