"""The tables as Parquet files."""

from pathlib import Path

from warsheet.dataset.store import Store
from warsheet.diagnostics import WarsheetError
from warsheet.export.columns import Table
from warsheet.export.rows import Cell, rows_of, size_of
from warsheet.export.tables import TABLES
from warsheet.export.target import write_folder

try:
    import pyarrow
    import pyarrow.parquet
except ImportError as error:
    raise WarsheetError("writing Parquet needs the extra warsheet[parquet]: pip install pyarrow") from error

_TYPES = {"integer": "int64", "number": "float64", "boolean": "bool"}


def export_parquet(store: Store, folder: Path) -> str:
    rows, attribution = rows_of(store, list(store.files())), store.manifest.attribution
    try:
        files = {f"{table.name}.parquet": _as_parquet(table, rows[table.name], attribution) for table in TABLES}
    except OverflowError as error:
        raise WarsheetError(f"{folder}: Parquet cannot hold the dataset: {error}") from error
    resources = [{"path": path, "description": table.description} for table, path in zip(TABLES, files, strict=True)]
    write_folder(folder, files, "tables.json", {"attribution": attribution, "resources": resources})
    return size_of(rows)


def _as_parquet(table: Table, rows: list[tuple[Cell, ...]], attribution: str) -> bytes:
    fields = [(column.name, _TYPES.get(column.type, "string")) for column in table.columns]
    schema = pyarrow.schema(fields, metadata={"description": table.description, "attribution": attribution})
    columns = [[row[place] for row in rows] for place in range(len(fields))]
    stream = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.table(columns, schema=schema), stream)
    return bytes(stream.getvalue())
