"""Put on a card what a reviewer needs: gaps, repairs and conflicts, each at the part that it concerns."""

from collections.abc import Iterator

from pydantic import BaseModel

from warsheet.derive.gaps import missing_fields
from warsheet.model.base import Json
from warsheet.model.files import record_type
from warsheet.model.roles import WITHHELD, Role, fields_with, parts_of
from warsheet.show.card import WITHHELD_TEXT, Card, CardSection, Level, Mark
from warsheet.show.history import History, place_of
from warsheet.show.layout import NAMELESS, UNREAD, field_label

_GAPS = frozenset({"missing-field", "hole", "nameless-text"})
_MISSING = "No source gives it."
# The detail of the marks that tell a cause at its own place on the card.
_TOLD_BY = {
    "missing-field": {_MISSING},
    "nameless-text": {NAMELESS.detail},
    "unparsed": {mark.detail for mark in UNREAD.values()},
}
_FLAGS = {
    "unlisted": Mark("note", "unlisted", "A newer, complete export lacks it: it may be withdrawn."),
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


def _gap_marks(kind: str, record: Json, has_text: bool) -> Iterator[tuple[str, Mark]]:
    """A mark for each missing field, after the field's name. Text that `--no-text` left out is not missing."""
    model = record_type(record["id"], kind)
    withheld = () if has_text else fields_with(model, *WITHHELD).difference(parts_of(model))
    for gap in missing_fields(kind, record):
        if gap not in withheld:
            field = "abilities" if gap.endswith("abilities") else gap.partition(".")[0]
            yield field, Mark("gap", f"missing: {'stat line' if gap == 'models' else field_label(gap)}", _MISSING)


def _untold(findings: list[Json], marks: list[Mark]) -> Iterator[Mark]:
    """A mark for each warning that none of `marks` stands for, so that no warning is missing from its card."""
    details = {mark.detail for mark in marks}
    disputed = {quote.place for mark in marks if mark.level == "doubt" for quote in mark.quotes[1:]}
    for finding in findings:
        code, place = finding["code"], place_of(finding)
        is_told = place in disputed if code == "conflict" else not details.isdisjoint(_TOLD_BY.get(code, ()))
        if finding["severity"] != "info" and not is_told:
            level: Level = "gap" if code in _GAPS else "doubt"
            yield Mark(level, code.replace("-", " "), finding["message"], place)


def _with_history(section: CardSection, marks: dict[str, list[Mark]], history: History) -> CardSection:
    """The section with its origin and the marks of its fields, which are taken out of `marks`."""
    places = (history.places.get(field) for field in section.fields or section.continues)
    return section._replace(
        marks=(*section.marks, *(mark for field in section.fields for mark in marks.pop(field, ()))),
        origin=next(filter(None, places), None),
    )


def reviewed(card: Card, kind: str, record: Json, provenance: Json | None, findings: list[Json], text: bool) -> Card:
    """The card with its marks, sources and state. `text` is whether the dataset holds rules text."""
    history = History(record, provenance, findings, text)
    marks: dict[str, list[Mark]] = {}
    for field, mark in (*_gap_marks(kind, record, text), *history.marks()):
        marks.setdefault(field, []).append(mark)
    sections = [_with_history(section, marks, history) for section in card.sections]
    card = card._replace(
        sections=tuple(section for section in sections if not section.is_empty),
        marks=(*card.marks, *(mark for left in marks.values() for mark in left)),
        flags=tuple(mark for flag, mark in _FLAGS.items() if record.get(flag)),
        stats_origin=history.places.get("models"),
        sources=tuple((place, origin["fields"]) for origin in history.origins if (place := place_of(origin))),
    )
    card = card._replace(marks=(*card.marks, *_untold(findings, list(card.all_marks()))))
    levels = {mark.level for mark in card.all_marks()}
    return card._replace(state="incomplete" if "gap" in levels else "doubtful" if "doubt" in levels else "complete")
