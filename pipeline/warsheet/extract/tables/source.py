"""An export's tables, checked against the expected layout."""

import datetime
import re
from collections import defaultdict
from collections.abc import Container

from warsheet.diagnostics import Finding, Refusal
from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import cell_line
from warsheet.games import faction_by_code, known_faction
from warsheet.games.wh40k.tables import WH40K_COLUMN_NAMES
from warsheet.model.drafts import BookDraft, Draft, Found
from warsheet.read.tables import Row, parse_table

_DATE = re.compile(r"(\d{4})[-/](\d\d)[-/](\d\d)(?:[ T](\d\d):(\d\d)(?::(\d\d))?)?")
_ERRATA_DAY = re.compile(r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>2\d{3})")
# What a spreadsheet makes of 000000882 and 000009218006. It also turns "1-4" into a date and "+55" into 55.
_CONVERTED_ID = re.compile(r"[1-9]\d{0,7}|\d[.,]\d+E\+\d+")
_PADDED_IDS = ("id", "datasheet_id", "warscroll_id")


class Export:
    def __init__(self, tables: dict[str, tuple[str, str]], extraction: Extraction) -> None:
        """`tables` holds each table's file and text."""
        self.extraction = extraction
        self.tables: dict[str, list[Row]] = {}
        self.files: dict[str, str] = {}
        layout = extraction.game.tables
        self.whole = True
        for name, (file, text) in sorted(tables.items()):
            if name not in layout:
                self.extraction.findings.append(Finding("unknown-table", "is not a known table", source=file))
            else:
                self.files[name] = file
                self._load(name, text, layout[name])
        for name in layout:
            if name not in self.files and name not in extraction.game.optional_tables:
                self.whole = self.whole and name in extraction.game.later_tables
                extraction.report("missing-table", f"{name}.csv is missing, so its facts are unknown")
        self.factions = {row.cells["id"]: cell_line(row.cells["name"]) for row in self.rows("Factions")}
        self.books = {row.cells["id"]: _book(row) for row in self.rows("Source")}
        extraction.date = self._date()
        extraction.covers = tuple(self.factions.values()) if self.whole else ()

    def _load(self, name: str, text: str, spec: str) -> None:
        try:
            columns, rows, bad_lines = parse_table(text, WH40K_COLUMN_NAMES.get(name, {}))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{self.files[name]} {refusal}") from refusal
        for line in bad_lines:
            self.report("bad-row", f"the row does not have the table's {len(columns)} cells", name, line)
        required, others = (part.split() for part in spec.split(";"))
        usable = self._check_columns(name, columns, required, others)
        self.whole = self.whole and usable and not bad_lines
        if usable:
            _drop_cells(rows, set(columns).difference(column.rstrip("?") for column in (*required, *others)))
            self._check_ids(name, rows, required[0])
            self.tables[name] = rows

    def _check_columns(self, name: str, columns: list[str], required: list[str], others: list[str]) -> bool:
        """Reports unknown and missing columns, and tells whether the table can be used."""
        known = [column.rstrip("?") for column in (*required, *others)]
        for column in columns:
            if column not in known:
                what = f"the column “{column}” is not known" if column else "a column has no name"
                self.report("unknown-table", what, name, 1)
        missing = [column for column in (*required, *others) if column not in columns and not column.endswith("?")]
        usable = set(required).isdisjoint(missing)
        if missing:
            self.report("missing-table", f"lacks {', '.join(missing)}{'' if usable else ' and is not used'}", name, 1)
        return usable

    def _check_ids(self, name: str, rows: list[Row], key: str) -> None:
        if key in _PADDED_IDS and rows and all(_CONVERTED_ID.fullmatch(row.cells[key]) for row in rows[:20]):
            raise Refusal(
                "bad-export",
                f"{self.files[name]} was changed by a spreadsheet: the id “{rows[0].cells[key]}” lost its leading "
                "zeros, so other cells may have become numbers or dates too",
            )

    def _date(self) -> str | None:
        if not self.has("Last_update"):
            return None
        text = next((row.cells["last_update"] for row in self.rows("Last_update")), "")
        try:
            year, month, day, hour, minute, second = (int(part or 0) for part in _DATE.findall(text)[0])
            return datetime.datetime(year, month, day, hour, minute, second).isoformat(" ")
        except (IndexError, ValueError):
            self.report(
                "odd-value", f"“{text}” is not a date such as 2026-04-01, so it ranks nothing", "Last_update", 2
            )
            return None

    def report(self, code: str, message: str, table: str, line: int | None) -> None:
        self.extraction.findings.append(Finding(code, message, line, source=self.files.get(table)))

    def has(self, table: str) -> bool:
        return table in self.tables

    def rows(self, table: str) -> list[Row]:
        return self.tables.get(table, [])

    def faction(self, code: str, link: str = "") -> str | None:
        """A faction's name. Without the table of factions, a row's address or the usual codes give it."""
        if code in self.factions or not code:
            return self.factions.get(code)
        by_link = known_faction(link.partition("/factions/")[2].partition("/")[0])
        return by_link or faction_by_code(self.extraction.game, code)

    def add(self, draft: Draft, table: str, row: Row) -> None:
        code = row.cells.get("faction_id", "")
        faction = self.faction(code)
        if code and faction is None:
            self.report("bad-row", f"the faction “{code}” is not known, so the row is left out", table, row.line)
        else:
            self.extraction.found.append(Found(draft, row.line, (), self.files[table], faction))

    def grouped(self, table: str, key: str, known: Container[str]) -> dict[str, list[Row]]:
        """A table's rows by the record that they belong to, in the order of `line`, each distinct row once."""
        groups: dict[str, dict[tuple[str, ...], Row]] = defaultdict(dict)
        for row in self.rows(table):
            groups[row.cells[key]].setdefault(tuple(row.cells.values()), row)
        dangling = [row for owner, rows in groups.items() if owner not in known for row in rows.values()]
        self.report_dangling(table, key, dangling)
        return {owner: _in_order(list(rows.values())) for owner, rows in groups.items() if owner in known}

    def report_dangling(self, table: str, column: str, rows: list[Row]) -> None:
        if rows:
            ids = sorted({row.cells[column] for row in rows})
            listed = ", ".join(ids[:5]) + (", …" if len(ids) > 5 else "")
            message = f"{column} points to no record in {len(rows)} of the rows ({listed})"
            self.report("bad-row", message, table, min(row.line for row in rows))


def _drop_cells(rows: list[Row], columns: set[str]) -> None:
    """Remove these columns, since an index column would make repeated rows look distinct."""
    for column in columns:
        for row in rows:
            del row.cells[column]


def _in_order(rows: list[Row]) -> list[Row]:
    def position(row: Row) -> tuple[int, ...]:
        return _place(row.cells["line"]), _place(row.cells.get("line_in_wargear", ""))

    return sorted(rows, key=position) if "line" in rows[0].cells else rows


def _place(number: str) -> int:
    return int(number) if number.isdecimal() and len(number) < 6 else 10**6


def _book(row: Row) -> BookDraft:
    errata = _ERRATA_DAY.match(row.cells.get("errata_date", ""))
    day = errata and f"{errata['year']}-{errata['month']}-{errata['day']}"
    return BookDraft(cell_line(row.cells["name"]), row.cells.get("type") or None, row.cells.get("version") or None, day)


def flag(row: Row, column: str) -> bool | None:
    return {"true": True, "false": False}.get(row.cells.get(column, "").lower())
