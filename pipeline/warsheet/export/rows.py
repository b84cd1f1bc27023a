"""A dataset as the rows of the export's tables."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from pydantic_core import to_json

from warsheet.dataset.store import Store, records_of
from warsheet.diagnostics import WarsheetError
from warsheet.export.columns import Column, Table
from warsheet.export.tables import TABLES
from warsheet.model.base import Json

Cell: TypeAlias = str | int | float | bool | None
Rows: TypeAlias = dict[str, list[tuple[Cell, ...]]]


def rows_of(store: Store, files: list[Json]) -> Rows:
    """Each table's rows, by its name. Every key is unique and every link resolves."""
    manifest = store.manifest
    about = {"attribution": manifest.attribution, "format": str(manifest.format), "text": json.dumps(manifest.text)}
    rows = tabulate(files, about)
    ids = {table.name: {row[0] for row in rows[table.name]} for table in TABLES if table.columns[0].name == "id"}
    for table in TABLES:
        if problem := _broken_key(table, rows[table.name], ids):
            raise WarsheetError(f"{store.folder}: {table.name}: {problem}; run `warsheet validate`")
    return rows


def size_of(rows: Rows) -> str:
    return f"{len(rows)} tables, {sum(map(len, rows.values())):,} rows"


def tabulate(files: list[Json], about: dict[str, str]) -> Rows:
    entries = _records(files)
    entries["about"] = [{"name": name, "value": value} for name, value in about.items()]
    for table in TABLES:
        if table.parent and table.entries:
            entries[table.name] = [
                entry | {"id": f"{parent['id']}/{position}", "parent": parent["id"], "position": position}
                for parent in entries[table.parent]
                for position, entry in enumerate(table.entries(parent), 1)
            ]
    return {
        table.name: list(zip(*(_cells(column, entries[table.name]) for column in table.columns), strict=True))
        for table in TABLES
    }


def _records(files: list[Json]) -> dict[str, list[Json]]:
    entries: dict[str, list[Json]] = defaultdict(list)
    for content in files:
        game, faction = content["game"], content["faction"]
        faction_id = f"{game}/{faction['id']}" if faction else None
        if faction:
            entries["factions"].append(faction | {"id": faction_id, "game": game, "slug": faction["id"]})
        for kind, record in records_of(content):
            entries[kind].append(record | {"game": game, "faction_id": faction_id})
    return entries


def _cells(column: Column, entries: list[Json]) -> Iterator[Cell]:
    values = map(column.read, entries)
    if column.type in ("object", "array"):
        return (None if value is None else to_json(value).decode() for value in values)
    return values


def _broken_key(table: Table, rows: list[tuple[Cell, ...]], ids: dict[str, set[Cell]]) -> str | None:
    """A repeated key or a link to no row. A build leaves none, but a dataset may have been edited since."""
    places = [place for place, column in enumerate(table.columns) if column.name in table.key]
    seen = set()
    for row in rows:
        key = tuple(row[place] for place in places)
        if key in seen:
            return f"{key[-1]} occurs twice"
        seen.add(key)
    for place, column in enumerate(table.columns):
        if column.references:
            for row in rows:
                if row[place] is not None and row[place] not in ids[column.references]:
                    return f"{row[0]} refers to {row[place]}, which the dataset lacks"
    return None
