"""The terms in which `tables.py` describes a table."""

from collections.abc import Callable, Iterable
from operator import methodcaller
from typing import Any, Literal, NamedTuple, TypeAlias

from warsheet.model.base import Json

Type: TypeAlias = Literal["string", "integer", "number", "boolean", "object", "array"]  # as Table Schema names them


class Column(NamedTuple):
    name: str
    type: Type
    read: Callable[[Json], Any]
    references: str | None = None  # a table, by its `id`


class Table(NamedTuple):
    """Without a parent, a table holds the dataset's list of the same name."""

    name: str
    description: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ("id",)
    parent: str | None = None
    entries: Callable[[Json], Iterable[Json]] | None = None  # from one entry of the parent table


def at(path: str) -> Callable[[Json], Any]:
    """Reads `book.name`. A field that is null on the way, or belongs to the other game, gives null."""
    keys = path.split(".")
    if len(keys) == 1:
        return methodcaller("get", path)

    def read(entry: Any) -> Any:
        for key in keys:
            entry = entry.get(key) if isinstance(entry, dict) else None
        return entry

    return read


def fields(type_: Type, paths: str) -> tuple[Column, ...]:
    """`book.kind` is the column `book_kind`; `book=book.name` gives a column another name."""
    pairs = (path.rpartition("=") for path in paths.split())
    return tuple(Column(name or path.replace(".", "_"), type_, at(path)) for name, _, path in pairs)


def link(name: str, table: str, path: str) -> Column:
    return Column(name, "string", at(path), table)


def values(names: str, rolled: bool = False) -> tuple[Column, ...]:
    """Each characteristic as a number and as printed; if it can be a roll, also as its mean."""
    columns: list[Column] = []
    for name in names.split():
        columns += Column(name, "integer", at(f"{name}.number")), Column(f"{name}_text", "string", at(f"{name}.text"))
        if rolled:
            columns.append(Column(f"{name}_mean", "number", _mean_of(name)))
    return tuple(columns)


def _mean_of(name: str) -> Callable[[Json], float | None]:
    number, roll = at(f"{name}.number"), at(f"{name}.dice")

    def read(entry: Json) -> float | None:
        dice = roll(entry)
        mean: float | None = dice["count"] * (dice["sides"] + 1) / 2 + dice["bonus"] if dice else number(entry)
        return mean

    return read


def listed(path: str) -> Callable[[Json], list[Json]]:
    """The entries of a list. A plain string becomes `{"value": …}`."""
    read = at(path)
    return lambda parent: [entry if isinstance(entry, dict) else {"value": entry} for entry in read(parent) or ()]


def part(name: str, description: str, parent: Column, entries: Callable[[Json], Iterable[Json]], *own: Column) -> Table:
    """A table of the parts of another's rows. A part's id is its parent's, a slash and its position."""
    columns = (*fields("string", "id"), parent, *fields("integer", "position"), *own)
    return Table(name, description, columns, ("id",), parent.references, entries)


def pairs(name: str, description: str, parent: Column, path: str, other: Column) -> Table:
    """A table with a row for each string in a list."""
    return Table(name, description, (parent, other), (parent.name, other.name), parent.references, listed(path))
