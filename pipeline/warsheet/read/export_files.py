"""Which of a folder's CSV files are the export's tables."""

import re
from collections import defaultdict

from warsheet.diagnostics import Finding, Refusal
from warsheet.games import GAMES
from warsheet.read.decode import decode

_TABLES = {name.lower(): name for game in GAMES.values() for name in game.tables}
# A browser numbers a second download; a file manager or an editor marks a copy in its own way.
_FILE_NAME = re.compile(
    r"([a-z_]+)(?:(?:[ -]?\(?(\d{1,9})\)?)?\.csv(?:\.(?:gz|bz2|xz|zst))?|(?P<copy>[ .(-].*))", re.IGNORECASE
)


def table_named(file: str) -> str | None:
    """The table, of any game, of which a file with this name is a copy."""
    found = _FILE_NAME.fullmatch(file)
    return _TABLES.get(found[1].lower()) if found else None


def _preference(file: str) -> tuple[int, int, str]:
    """The plain name, then the latest download, then any other copy."""
    found = _FILE_NAME.fullmatch(file)
    assert found
    return 2 if found["copy"] else 1 if found[2] else 0, -int(found[2] or 0), file


def choose_tables(files: dict[str, bytes]) -> tuple[dict[str, tuple[str, str]], list[Finding]]:
    """Each table's file and text, and a finding for each file that is not read."""
    copies: dict[str, list[str]] = defaultdict(list)
    findings = []
    for file in sorted(files):
        if table := table_named(file):
            copies[table].append(file)
        else:
            findings.append(Finding("unknown-table", "is not a known table", source=file))
    tables: dict[str, tuple[str, str]] = {}
    for table, names in copies.items():
        for file in sorted(names, key=_preference):
            if table in tables:
                message = f"is another copy of {table}.csv, and is not read; {tables[table][0]} was used"
                findings.append(Finding("unused-copy", message, source=file))
            elif text := _text(file, files[file]):
                tables[table] = file, text
            else:
                findings.append(Finding("missing-table", "is empty", source=file))
    return tables, findings


def _text(file: str, data: bytes) -> str | None:
    try:
        return decode(data)
    except Refusal as refusal:
        if refusal.code == "empty":
            return None
        raise Refusal(refusal.code, f"{file} {refusal}") from refusal
