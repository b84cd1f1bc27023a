"""What a record's provenance has to tell a reviewer: conflicts, corrections, and values from a lesser source."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, TypeAlias

from warsheet.dataset.describe import field_label
from warsheet.model.base import Json
from warsheet.model.files import type_of
from warsheet.model.roles import WITHHELD, ReadFrom, Role, fields_with, marks_of
from warsheet.names import HOLE
from warsheet.show.card import WITHHELD_TEXT, InputPlace, Mark, QuotedValue
from warsheet.show.contrast import contrasted, lines_of

_Side: TypeAlias = tuple[Any, InputPlace | None]  # a field's value, and where it is from
_LINE_NUMBER = re.compile(r"\bline [0-9]+")
_MENDED = {
    "filled": "The highest-ranking source lacks this. Taken from",
    "repaired": "The highest-ranking source has holes here. Taken from",
}


def place_of(entry: Json) -> InputPlace | None:
    """The file and line that a diagnostic or an entry of provenance names."""
    return InputPlace(entry["source"], entry["line"]) if entry["source"] else None


def without_repeats(findings: Iterable[Json]) -> list[list[Json]]:
    """Diagnostics in groups that say the same of one record, as when many pages hold the same faulty tooltip."""
    groups: dict[tuple[str, str | int, str], list[Json]] = {}
    for position, finding in enumerate(findings):
        key = finding["code"], finding["record"] or position, _LINE_NUMBER.sub("", finding["message"])
        groups.setdefault(key, []).append(finding)
    return list(groups.values())


class History:
    """One record's provenance, read beside its diagnostics."""

    def __init__(self, record: Json, provenance: Json | None, findings: list[Json], has_text: bool) -> None:
        self._record, self._findings, self._has_text = record, findings, has_text
        self._model = type_of(record["id"])
        self.origins: list[Json] = provenance["origins"] if provenance else []
        self._others: list[Json] = provenance["others"] if provenance else []
        # The weapons can have an origin for each table.
        self.places = {field: place_of(origin) for origin in reversed(self.origins) for field in origin["fields"]}
        self.last_places = {field: place_of(origin) for origin in self.origins for field in origin["fields"]}

    def marks(self) -> Iterator[tuple[str, Mark]]:
        """Each mark after the name of its field. A field that only repeats another has no marks of its own."""
        echoes = {name for name, mark in marks_of(self._model, ReadFrom).items() if self._record.get(mark.field)}
        differing: dict[str, list[_Side]] = {}
        for other in self._others:
            if other["verdict"] == "conflict" and other["field"] not in echoes:
                differing.setdefault(other["field"], []).append((other["value"], place_of(other)))
        for field, others in differing.items():
            yield from ((field, mark) for mark in self._disputes(field, others))
        # It is no news that a lesser source told whether the unit is in Legends.
        minor = echoes | fields_with(self._model, Role.COSMETIC, Role.UNGUARDED)
        for origin in self.origins:
            for field in origin["fields"]:
                how = origin["how"]
                if how == "corrected":
                    yield from ((field, mark) for mark in self._corrections(field))
                elif how in _MENDED and field not in minor and place_of(origin) == self.last_places[field]:
                    label = f"{how}: {field_label(field)}"
                    yield field, Mark("mended", label, _MENDED[how], place_of(origin), code="repaired")

    def _stages(self, field: str) -> list[_Side]:
        """The field's value before each of its corrections, and last the value that it has."""
        replaced = (other for other in self._others if other["field"] == field and other["verdict"] == "corrected")
        earlier = [(other["value"], place_of(other)) for other in replaced]
        return [*earlier, (self._record.get(field), self.places.get(field))]

    def _disputes(self, field: str, others: list[_Side]) -> Iterator[Mark]:
        """One mark for all the values of a field that are disputed, and one for all that are out of date."""
        label = field_label(field)
        used, *corrected = self._stages(field)
        if corrected:
            quotes = self._quotes(field, ("One had", used), ("Another had", others))
            yield Mark(
                "note",
                f"settled: {label}",
                "Sources disagreed, and a correction decides.",
                quotes=quotes,
                code="superseded",
            )
            return
        # Provenance calls both a conflict; only the diagnostics tell an older value from a disputed one.
        places = {place_of(finding) for finding in self._findings if finding["code"] == "conflict"}
        if disputed := [other for other in others if other[1] in places]:
            quotes = self._quotes(field, ("Used", used), ("Not used", disputed), whole=True)
            yield Mark("doubt", f"conflict: {label}", "Sources disagree.", quotes=quotes, code="conflict")
        if older := [other for other in others if other[1] not in places]:
            quotes = self._quotes(field, ("Now", used), ("Before", older))
            yield Mark(
                "note", f"changed: {label}", "An older source had another value.", quotes=quotes, code="superseded"
            )

    def _corrections(self, field: str) -> Iterator[Mark]:
        label, stages = f"corrected: {field_label(field)}", self._stages(field)
        reasons = {place_of(f): f["message"] for f in self._findings if f["code"] == "corrected" and f["line"]}
        if len(stages) == 1:  # release 0.1 kept no earlier value where that was null
            yield Mark("mended", label, "Given in", self.places[field], code="corrected")
        for was, now in pairwise(stages):
            quotes = self._quotes(field, ("Was", was), ("Corrected", [now]))
            yield Mark("mended", label, reasons.get(now[1], ""), quotes=quotes, code="corrected")

    def _quotes(
        self, field: str, first: tuple[str, _Side], others: tuple[str, list[_Side]], whole: bool = False
    ) -> tuple[QuotedValue, ...]:
        """A value and those that it is held against, each after its label."""
        sides = [first, *((others[0], side) for side in others[1])]
        values = [lines_of(field, value) for _, (value, _) in sides]
        if not self._has_text:
            values = [[line.replace(HOLE, WITHHELD_TEXT) for line in lines] for lines in values]
            if values[0] in values[1:] or field in fields_with(self._model, *WITHHELD):
                values = [[WITHHELD_TEXT]] * len(values)
        spans = contrasted(values, whole=whole)
        return tuple(QuotedValue(label, own, place) for (label, (_, place)), own in zip(sides, spans, strict=True))
