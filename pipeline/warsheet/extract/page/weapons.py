"""A 40k weapon table, on a card or in an enhancement."""

from typing import Literal, NamedTuple

from warsheet.extract.cards import split_list
from warsheet.extract.markup import Element, by_class, has_class, take, words_of
from warsheet.games.wh40k.headings import MELEE_COLUMNS, RANGED_COLUMNS
from warsheet.model.drafts import WeaponRow

_KINDS: dict[tuple[str, ...], Literal["ranged", "melee"]] = {RANGED_COLUMNS: "ranged", MELEE_COLUMNS: "melee"}
_VALUES = len(RANGED_COLUMNS)


class WeaponTable(NamedTuple):
    weapons: tuple[WeaponRow, ...]
    unknown_row: Element | None = None  # at which the reading stopped


def read_weapon_table(table: Element) -> WeaponTable:
    """A table's weapons. The melee header sits in the last ranged weapon's `tbody`, so only row order counts."""
    weapons: list[WeaponRow] = []
    kind, width = None, 0
    for row in table.iter("tr"):
        if has_class(row, "wTable2_long"):  # the name again, for narrow screens
            continue
        cells = list(row.iterchildren("td"))
        labels, values = cells[:-_VALUES], tuple(words_of(cell) for cell in cells[-_VALUES:])
        if values in _KINDS and len(labels) in (1, 2):  # on a card, a cell for a dice roll comes before the name
            kind, width = _KINDS[values], len(cells)
        elif kind and len(cells) == width and words_of(labels[-1]):
            tags = list(by_class(labels[-1], "kwbw", "span"))
            abilities = tuple(ability for tag in tags for ability in split_list(take(tag).strip("[]")))
            roll = words_of(labels[0]) if len(labels) > 1 else ""
            weapons.append(WeaponRow(kind, words_of(labels[-1]), abilities, values, roll or None))
        elif words_of(row):
            return WeaponTable((), row)
    return WeaponTable(tuple(weapons))
