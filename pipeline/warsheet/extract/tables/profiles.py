"""Characteristics in the 40k export, where datasheets and enhancements have weapons in the same columns."""

from collections.abc import Sequence

from warsheet.extract.cards import split_list
from warsheet.extract.markup import cell_line
from warsheet.extract.tables.source import Export
from warsheet.model.drafts import WeaponRow
from warsheet.read.tables import Row


def with_mark(text: str, mark: str) -> str:
    """A value with the plus of a roll or the inch mark of a range, which the export leaves off."""
    text = cell_line(text).rstrip("*")
    return text + mark if text.isdecimal() else text


def weapon_rows(export: Export, table: str, rows: Sequence[Row]) -> tuple[WeaponRow, ...] | None:
    """One bearer's weapons; None if one lost its name. A unit with none has a row with no name and no range."""
    weapons = tuple(map(_weapon, rows))
    for row, weapon in zip(rows, weapons, strict=True):
        if not weapon.name and row.cells["range"]:
            export.report("bad-row", "a weapon has no name, so its bearer's weapons are left out", table, row.line)
            return None
    return tuple(weapon for weapon in weapons if weapon.name)


def _weapon(row: Row) -> WeaponRow:
    cell = row.cells
    name = cell_line(cell["name"])
    attacks, strength, penetration, damage = (cell_line(cell[column]) for column in ("a", "s", "ap", "d"))
    values = (with_mark(cell["range"], '"'), attacks, with_mark(cell["bs_ws"], "+"), strength, penetration, damage)
    is_melee = "Melee" in (cell["type"], cell["range"])
    abilities = split_list(cell_line(cell["description"]))
    return WeaponRow("melee" if is_melee else "ranged", name, abilities, values, cell.get("dice") or None)
