"""The tables as one SQLite database, with full-text search over the rules."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from warsheet.dataset.store import Store
from warsheet.diagnostics import WarsheetError
from warsheet.export.columns import Column, Table
from warsheet.export.passages import passages_in
from warsheet.export.rows import Cell, Rows, rows_of, size_of
from warsheet.export.tables import TABLES
from warsheet.export.target import write_file
from warsheet.names import id_game
from warsheet.search.text import TOKENIZER
from warsheet.show.library import Library

_TYPES = {"integer": "INTEGER", "boolean": "INTEGER", "number": "REAL"}
_SEARCH = f"""CREATE VIRTUAL TABLE search USING fts5(
  name, owner, text, id UNINDEXED, record_id UNINDEXED, kind UNINDEXED, game UNINDEXED,
  tokenize = '{TOKENIZER}'
)"""
# The weights of name, owner and text in `rank`. No text repeats a word often enough to outweigh a name.
_RANK = "INSERT INTO search (search, rank) VALUES ('rank', 'bm25(1000, 2, 0.1)')"


def export_sqlite(store: Store, path: Path) -> str:
    for journal in (Path(f"{path}-wal"), Path(f"{path}-journal")):
        if journal.is_file() and journal.stat().st_size:  # SQLite would apply it to the new database
            raise WarsheetError(f"{journal}: shows that the database is in use; close it or give another path")
    library = Library(store)
    rows = rows_of(store, [library.file(file) for file in library.paths])
    passages = (
        (passage.name, owner, passage.text, passage.id, record["id"], passage.kind, id_game(file))
        for file in library.paths
        for passage, record, owner in passages_in(library, file)
    )
    try:
        with TemporaryDirectory(prefix="warsheet-") as folder:
            draft = Path(folder, "draft.db")
            with closing(sqlite3.connect(draft)) as database:
                _fill(database, store.manifest.format, rows, passages)
            data = draft.read_bytes()
    except (sqlite3.Error, OverflowError) as error:
        raise WarsheetError(f"{path}: SQLite {sqlite3.sqlite_version} cannot hold the dataset: {error}") from error
    write_file(path, data, store)
    return size_of(rows)


def _fill(database: sqlite3.Connection, version: int, rows: Rows, passages: Iterable[tuple[Cell, ...]]) -> None:
    database.execute("PRAGMA synchronous = OFF")  # the draft is thrown away after a crash
    database.execute(f"PRAGMA user_version = {version}")
    for table in TABLES:
        database.execute(_definition(table))
        marks = ", ".join("?" * len(table.columns))
        database.executemany(f"INSERT INTO {table.name} VALUES ({marks})", rows[table.name])
        for column in table.columns:
            if column.references and column.name != table.key[0]:
                database.execute(f"CREATE INDEX {table.name}_by_{column.name} ON {table.name} ({column.name})")
    database.execute(_SEARCH)
    database.execute(_RANK)
    database.executemany("INSERT INTO search VALUES (?, ?, ?, ?, ?, ?, ?)", passages)
    database.commit()


def _definition(table: Table) -> str:
    lines = [*(_column(column, table) for column in table.columns), f"PRIMARY KEY ({', '.join(table.key)})"]
    body = ",\n  ".join(lines)
    # A table of pairs is all key, and would otherwise be stored twice.
    storage = " WITHOUT ROWID" if len(table.key) == len(table.columns) else ""
    return f"CREATE TABLE {table.name} ( -- {table.description}\n  {body}\n){storage}"


def _column(column: Column, table: Table) -> str:
    required = " NOT NULL" if column.name in table.key else ""
    reference = f" REFERENCES {column.references} (id)" if column.references else ""
    return f'"{column.name}" {_TYPES.get(column.type, "TEXT")}{required}{reference}'
