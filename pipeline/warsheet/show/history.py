"""What a record's provenance has to tell a reviewer: conflicts, corrections, and values from a lesser source."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, TypeAlias

from warsheet.model.base import Json
from warsheet.model.files import type_of
from warsheet.model.roles import WITHHELD, ReadFrom, Role, fields_with, marks_of
from warsheet.names import HOLE
from warsheet.show.card import WITHHELD_TEXT, Mark, Place, QuotedValue
from warsheet.show.contrast import contrasted, lines_of
from warsheet.show.layout import field_label

_Side: TypeAlias = tuple[Any, Place | None]  # a field's value, and where it is from
_MENDED = {
    "filled": "The highest-ranking source lacks {}. Taken from",
    "repaired": "The highest-ranking source has holes in {}. Taken from",
}


def place_of(entry: Json) -> Place | None:
    """The file and line that a diagnostic or an entry of provenance names."""
    return Place(entry["source"], entry["line"]) if entry["source"] else None


class History:
    """One record's provenance, read beside its diagnostics."""

    def __init__(self, record: Json, provenance: Json | None, findings: list[Json], has_text: bool) -> None:
        self._record, self._findings, self._has_text = record, findings, has_text
        self._model = type_of(record["id"])
        self.origins: list[Json] = provenance["origins"] if provenance else []
        self._others: list[Json] = provenance["others"] if provenance else []
        self.places = {field: place_of(origin) for origin in self.origins for field in origin["fields"]}

    def marks(self) -> Iterator[tuple[str, Mark]]:
        """Each mark after the name of its field. A field that only repeats another has no marks of its own."""
        echoes = {name for name, mark in marks_of(self._model, ReadFrom).items() if self._record.get(mark.field)}
        for other in self._others:
            if other["verdict"] == "conflict" and other["field"] not in echoes:
                yield other["field"], self._dispute(other)
        # It is no news that a lesser source told whether the unit is in Legends.
        minor = echoes | fields_with(self._model, Role.COSMETIC, Role.UNGUARDED)
        for origin in self.origins:
            for field in origin["fields"]:
                how, label = origin["how"], field_label(field)
                if how == "corrected":
                    yield from ((field, mark) for mark in self._corrections(field))
                elif how in _MENDED and field not in minor:
                    yield field, Mark("mended", f"{how}: {label}", _MENDED[how].format(label), place_of(origin))

    def _stages(self, field: str) -> list[_Side]:
        """The field's value before each of its corrections, and last the value that it has."""
        replaced = (other for other in self._others if other["field"] == field and other["verdict"] == "corrected")
        earlier = [(other["value"], place_of(other)) for other in replaced]
        return [*earlier, (self._record.get(field), self.places.get(field))]

    def _dispute(self, other: Json) -> Mark:
        field, place = other["field"], place_of(other)
        label, lost = field_label(field), (other["value"], place)
        used, *corrected = self._stages(field)
        if corrected:
            quotes = self._quotes(field, {"One had": used, "Another had": lost})
            return Mark("note", f"settled: {label}", "Sources disagreed, and a correction decides.", quotes=quotes)
        # Provenance calls both a conflict; only the diagnostics tell an older value from a disputed one.
        if any(finding["code"] == "conflict" and place_of(finding) == place for finding in self._findings):
            quotes = self._quotes(field, {"Used": used, "Not used": lost}, whole=True)
            return Mark("doubt", f"conflict: {label}", "Sources disagree.", quotes=quotes)
        quotes = self._quotes(field, {"Now": used, "Before": lost})
        return Mark("note", f"changed: {label}", "An older source had another value.", quotes=quotes)

    def _corrections(self, field: str) -> Iterator[Mark]:
        label, stages = f"corrected: {field_label(field)}", self._stages(field)
        reasons = {place_of(f): f["message"] for f in self._findings if f["code"] == "corrected" and f["line"]}
        if len(stages) == 1:  # release 0.1 kept no earlier value where that was null
            yield Mark("mended", label, "Given in", self.places[field])
        for was, now in pairwise(stages):
            quotes = self._quotes(field, {"Was": was, "Corrected": now})
            yield Mark("mended", label, reasons.get(now[1], ""), quotes=quotes)

    def _quotes(self, field: str, sides: dict[str, _Side], whole: bool = False) -> tuple[QuotedValue, ...]:
        one, other = (lines_of(self._model, field, value) for value, _ in sides.values())
        if not self._has_text:
            one, other = ([line.replace(HOLE, WITHHELD_TEXT) for line in lines] for lines in (one, other))
            if one == other or field in fields_with(self._model, *WITHHELD):
                one = other = [WITHHELD_TEXT]
        spans = contrasted(one, other, whole=whole)
        return tuple(
            QuotedValue(label, own, place) for (label, (_, place)), own in zip(sides.items(), spans, strict=True)
        )
