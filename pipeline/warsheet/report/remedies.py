"""What to do about one diagnostic. The usual remedy of its cause can ask for what the dataset has already."""

from collections.abc import Mapping
from typing import NamedTuple

from warsheet.diagnostics import CAUSES
from warsheet.model.base import Json
from warsheet.model.files import InputEntry
from warsheet.report.inputs import Inputs
from warsheet.show.card import Card, InputPlace
from warsheet.show.history import place_of

_ADD_SOURCE = CAUSES["hole"].remedy  # which every cause of a gap shares
# By whether the record has values from an export, and from a saved page.
_GAP_REMEDIES = {
    (False, False): _ADD_SOURCE,
    (True, False): "The export itself lacks it. Add the saved page, or a correction.",
    (False, True): "Check the page on the site. Save it again, or add the export or a correction.",
    (True, True): "Neither the export nor the saved page has it. Add a correction.",
}
_PARTIAL_EXPORT = "The export lacks some of its tables. Download it whole, or add the saved page."
_EXPORT_REMEDIES = {
    "cut-off": "Download the export again.",
    "bad-encoding": "Download the export again, and do not re-save it.",
}
# The cases of a cause that only some words of the message tell apart.
_BY_WORDS = {
    "unsupported-page": {"which is not supported": "Remove it: warsheet does not read that game or edition."},
    "unparsed": {
        "no unit is known": "If the dataset lacks such units, add their pages or the export. Else use the text."
    },
}
_ONE_SOURCE = "One source holds both values, so no date can settle it. If the one kept is wrong, add a correction."
_BOTH_DATED = "The dates of these sources do not settle it. If the value used is wrong, add a correction."


class RecordSources(NamedTuple):
    """Where a record's values are from."""

    places: list[InputPlace]
    conflicts: dict[
        InputPlace | None, InputPlace | None
    ]  # for the place of each value that lost, that of the value used


def sources_of(card: Card) -> RecordSources:
    conflicts = {rival: mark.quotes[0].place for mark in card.all_marks() for rival in mark.rivals}
    return RecordSources([place for place, _ in card.sources], conflicts)


class Remedies:
    def __init__(self, inputs: Inputs, findings: list[Json], sources: Mapping[str, RecordSources]) -> None:
        self._inputs, self._sources = inputs, sources
        partial = inputs.all_named(finding["source"] for finding in findings if finding["code"] == "missing-table")
        self._partial_exports = {entry.source for entry in partial}

    def of(self, finding: Json) -> str:
        code = finding["code"]
        if code not in CAUSES:  # a later release's
            return "Upgrade warsheet."
        for words, remedy in _BY_WORDS.get(code, {}).items():
            if words in finding["message"]:
                return remedy
        places, conflicts = self._sources.get(finding["record"], RecordSources([], {}))
        if code == "conflict":
            return self._for_conflict(finding, conflicts.get(place_of(finding)))
        sources = self._inputs.all_named([finding["source"], *(place.source for place in places)])
        if CAUSES[code].remedy == _ADD_SOURCE:
            return self._for_gap(code, sources)
        is_in_export = any(source.form == "export" for source in sources)
        return _EXPORT_REMEDIES[code] if is_in_export and code in _EXPORT_REMEDIES else CAUSES[code].remedy

    def _for_gap(self, code: str, sources: list[InputEntry]) -> str:
        if code == "missing-field" and any(source.source in self._partial_exports for source in sources):
            return _PARTIAL_EXPORT
        forms = {source.form for source in sources}
        return _GAP_REMEDIES["export" in forms, "page" in forms]

    def _for_conflict(self, finding: Json, used: InputPlace | None) -> str:
        if used is None:
            return _ONE_SOURCE
        sources = self._inputs.all_named([finding["source"], used.source])
        return _BOTH_DATED if all(source.date for source in sources) else CAUSES["conflict"].remedy
