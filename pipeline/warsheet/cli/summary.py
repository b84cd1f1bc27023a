"""What `build` shows when it ends."""

from collections import Counter
from pathlib import Path

import click

from warsheet.builder.run import Outcome
from warsheet.dataset.store import DIAGNOSTICS, records_of
from warsheet.diagnostics import Finding, WarsheetError
from warsheet.games import GAMES
from warsheet.games.site import SITE

_SHOWN = 10
_MENDED = ("repaired", "inferred", "corrected")
_MISSING = (
    "missing-field",
    "hole",
    "nameless-text",
    "unidentified",
    "broken-table",
    "missing-card",
    "glued-words",
    "missing-table",
    "not-understood",
)


def _counted(counts: Counter[str], plural: bool = True) -> str:
    return ", ".join(
        f"{n:,} {name.removesuffix('s') + 's' * (n != 1) if plural else name}" for name, n in counts.items() if n
    )


def _what_was_read(outcome: Outcome) -> str:
    unusable = sum(error.code != "stale-correction" for error in outcome.errors)
    notes = [f"{n} {what}" for n, what in ((outcome.copies, "identical to another"), (unusable, "unusable")) if n]
    return "; ".join([_counted(outcome.forms) or "nothing", *notes])


def _what_was_skipped(foreign: int, unread: int) -> str:
    """The one line for all that crawls hold besides rules."""
    return _counted(Counter({"foreign document": foreign, "other record": unread}))


def _what_was_written(outcome: Outcome, output: Path) -> str:
    return f"{_counted(outcome.records) or 'no records'} in {output}{'' if outcome.difference else ' (unchanged)'}"


def _what_was_found(findings: list[Finding]) -> dict[str, str]:
    codes = Counter(finding.code for finding in findings)
    warnings = Counter(finding.code for finding in findings if finding.severity == "warning")
    mended = Counter({code: codes[code] for code in _MENDED})
    missing = Counter({code: warnings.pop(code, 0) for code in _MISSING})
    rows = {
        "Repaired": _counted(mended, plural=False) or "nothing",
        "Missing": _counted(missing, plural=False) or "nothing",
    }
    if warnings:
        rows["In doubt"] = _counted(warnings, plural=False)
    return rows


def _how_to_date(undated: list[str]) -> str:
    path = undated[0].partition("#")[0]
    which = f"{path} is" if len(undated) == 1 else f"{path} and {len(undated) - 1:,} more are"
    return (
        f"nothing shows whether {which} newer than a source that disagrees; "
        f'add [[source]] with path = "{path}" and date = YYYY-MM-DD to sources.toml'
    )


def _what_would_supply(unlinked: dict[str, int]) -> str:
    games = [GAMES[game] for game in unlinked]
    pages = " and ".join(f"{SITE}/{game.address}/{game.core_rules_page}" for game in games)
    return f"for {sum(unlinked.values()):,} weapon abilities; add {pages} to the inputs, as `warsheet fetch` does"


def print_outcome(outcome: Outcome, output: Path, check: bool) -> None:
    for error in outcome.errors:
        click.echo(f"error: {error}", err=True)
    rows = {"Read": _what_was_read(outcome)}
    if outcome.foreign or outcome.unread:
        rows["Skipped"] = _what_was_skipped(outcome.foreign, len(outcome.unread))
    if not outcome.stopped:
        rows["Checked" if check else "Written"] = _what_was_written(outcome, output)
        rows |= _what_was_found(outcome.findings)
        if outcome.undated:
            rows["Undated"] = _how_to_date(outcome.undated)
        if outcome.without_core_rules:
            rows["No rule"] = _what_would_supply(outcome.without_core_rules)
        if outcome.findings and not check:
            rows["Details"] = f"{output / DIAGNOSTICS}, or: warsheet report {output} -o site"
    for label, text in rows.items():
        click.echo(f"{label:<9} {text}")
    if any(reason.startswith("--strict") for reason in outcome.stopped):
        _print_some("warning", [str(finding) for finding in outcome.findings if finding.severity == "warning"])
    if not outcome.forms:
        _print_some("skipped", [str(finding) for finding in outcome.unread])
    if outcome.stopped:
        _print_some("error", outcome.stopped)
        click.echo(f"Nothing was written; {output} is as it was.", err=True)
    elif check and outcome.difference:
        _print_staleness(outcome, output)


def _print_some(label: str, lines: list[str]) -> None:
    shown = lines if len(lines) <= _SHOWN + 2 else [*lines[:_SHOWN], f"and {len(lines) - _SHOWN - 1} more", lines[-1]]
    for line in shown:
        click.echo(f"{label}: {line}", err=True)


def _print_staleness(outcome: Outcome, output: Path) -> None:
    from warsheet.dataset.selection import faction_names
    from warsheet.diff import Comparison, compare_records
    from warsheet.diff.render import as_text

    assert outcome.difference and outcome.layout
    old, added, changed, removed = outcome.difference
    labelled = (("is missing", added), ("differs", changed), ("is left over", removed))
    _print_some("stale", [f"{output / path} {label}" for label, paths in labelled for path in paths])
    try:
        new = {
            record["id"]: record for content in outcome.layout.datasets.values() for _, record in records_of(content)
        }
        if old and (changes := compare_records(before := old.records(), new, old.lacking)).count:
            changelog = as_text(Comparison(changes, before, new, faction_names(old)))
            click.echo("\n" + "\n".join(changelog.splitlines()[: 4 * _SHOWN]))
    except WarsheetError as error:
        click.echo(f"stale: {error}", err=True)
    click.echo(f"error: {output} is out of date; run `warsheet build` without --check", err=True)
