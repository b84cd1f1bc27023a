"""Characteristics in the 40k export, where datasheets and enhancements have weapons in the same columns."""

from warsheet.extract.cards import split_list
from warsheet.extract.markup import cell_line
from warsheet.model.drafts import WeaponRow
from warsheet.read.tables import Row


def with_mark(text: str, mark: str) -> str:
    """The export leaves off the plus of a roll and the inch mark of a range."""
    text = cell_line(text).rstrip("*")
    return text + mark if text.isdecimal() else text


def weapon_row(row: Row) -> WeaponRow | None:
    """None for a row with no name."""
    cell = row.cells
    if not (name := cell_line(cell["name"])):
        return None
    attacks, strength, penetration, damage = (cell_line(cell[column]) for column in ("a", "s", "ap", "d"))
    values = (with_mark(cell["range"], '"'), attacks, with_mark(cell["bs_ws"], "+"), strength, penetration, damage)
    is_melee = "Melee" in (cell["type"], cell["range"])
    abilities = split_list(cell_line(cell["description"]))
    return WeaponRow("melee" if is_melee else "ranged", name, abilities, values, cell.get("dice") or None)
