"""A dataset's diagnostics, grouped by their causes and remedies."""

from collections.abc import Iterator
from typing import NamedTuple

from warsheet.diagnostics import CAUSES, SEVERITIES, Cause, Finding
from warsheet.model.base import Json
from warsheet.report.remedies import Remedies
from warsheet.show.card import Card
from warsheet.show.history import without_repeats


class CauseGroup(NamedTuple):
    """The diagnostics of one code. Each item of `findings` is a list of diagnostics that say the same."""

    code: str
    cause: Cause
    page: str
    findings: list[list[Json]]
    by_remedy: dict[str, list[list[Json]]]


def by_cause(diagnostics: list[Json], remedies: Remedies) -> list[CauseGroup]:
    """The causes that occur: the worst first, then the commonest."""
    by_code: dict[str, list[Json]] = {}
    for finding in diagnostics:
        by_code.setdefault(finding["code"], []).append(finding)
    groups = [_group(number, code, found, remedies) for number, (code, found) in enumerate(by_code.items())]
    return sorted(groups, key=lambda group: (SEVERITIES.index(group.cause.severity), -len(group.findings), group.code))


def _group(number: int, code: str, diagnostics: list[Json], remedies: Remedies) -> CauseGroup:
    findings = without_repeats(diagnostics)
    by_remedy: dict[str, list[list[Json]]] = {}
    for repeats in findings:
        by_remedy.setdefault(remedies.of(repeats[0]), []).append(repeats)
    if code in CAUSES:
        return CauseGroup(code, CAUSES[code], f"diagnostics/{code}.html", findings, by_remedy)
    # A code that this release does not know could be any text, so it names no file.
    cause = Cause(diagnostics[0]["severity"], "", "")
    return CauseGroup(code, cause, f"diagnostics/{number}.html", findings, by_remedy)


def unreported(card: Card, findings: list[Json]) -> Iterator[Json]:
    """A diagnostic for each gap or doubt on a card that has none, so that every state stands under a cause.

    That happens in a dataset that was edited, or that an earlier release built.
    """
    if card.state == "complete":
        return
    reported = {finding["code"] for finding in findings}
    for mark in card.all_marks():
        if mark.level in ("gap", "doubt") and mark.code and mark.code not in reported:
            yield Finding(mark.code, f"{card.title}: {mark.label}. {mark.detail}", record=card.id).as_json()
