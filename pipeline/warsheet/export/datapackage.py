"""The tables as CSV files, described by a Frictionless data package."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from warsheet.dataset.store import Store
from warsheet.export.columns import Table
from warsheet.export.rows import Cell, rows_of, size_of
from warsheet.export.tables import TABLES
from warsheet.export.target import write_folder
from warsheet.games.site import SITE
from warsheet.model.base import Json

# The apostrophe itself is among them so that a reader can always undo the escape.
_ESCAPED = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "'")
_ESCAPE_NOTE = "A text cell that starts with an apostrophe has had it added, so that no spreadsheet runs the cell."


def export_csv(store: Store, folder: Path) -> str:
    rows = rows_of(store, list(store.files()))
    files = {
        f"{table.name}.csv": as_csv([column.name for column in table.columns], rows[table.name]) for table in TABLES
    }
    package = {
        "profile": "tabular-data-package",
        "name": "warsheet",
        "description": f"{store.manifest.attribution}\n\n{_ESCAPE_NOTE}",
        "sources": [{"title": "Wahapedia", "path": SITE}],
        "resources": [_resource(table, *file) for table, file in zip(TABLES, files.items(), strict=True)],
    }
    write_folder(folder, files, "datapackage.json", package)
    return size_of(rows)


def as_csv(header: Iterable[str], rows: Iterable[tuple[Cell, ...]], line_end: str = "\r\n") -> bytes:
    lines = [",".join(header), *(",".join(map(_cell, row)) for row in rows)]
    return "".join(line + line_end for line in lines).encode()


def _cell(value: Cell) -> str:
    """Text is always quoted, and nothing else is; the `csv` module cannot do that for nulls before Python 3.12."""
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    escape = "'" if value[:1].isspace() or value.startswith(_ESCAPED) else ""
    return '"' + escape + value.replace('"', '""') + '"'


def _resource(table: Table, path: str, data: bytes) -> Json:
    links = [
        {"fields": [column.name], "reference": {"resource": column.references, "fields": ["id"]}}
        for column in table.columns
        if column.references
    ]
    schema = {
        "fields": [{"name": column.name, "type": column.type} for column in table.columns],
        "primaryKey": list(table.key),
    }
    return {
        "profile": "tabular-data-resource",
        "name": table.name,
        "description": table.description,
        "path": path,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "quoteChar": '"', "doubleQuote": True},
        "bytes": len(data),
        "hash": f"sha256:{hashlib.sha256(data).hexdigest()}",
        "schema": schema | ({"foreignKeys": links} if links else {}),
    }
