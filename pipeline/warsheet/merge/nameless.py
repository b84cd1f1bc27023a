"""Name the abilities of a list from another source's list. An export without its Abilities table needs that."""

from typing import Any

from warsheet.dataset.comparison import is_part_of
from warsheet.model.base import Json


def has_nameless(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(entry, dict) and _is_nameless(entry) for entry in value)


def _is_nameless(entry: Json) -> bool:
    return "kind" in entry and entry.get("name", "") is None


def with_names(mine: list[Json], theirs: list[Json] | None) -> list[Json] | None:
    """The list with its nameless entries replaced by their likes in another source's. None if one has no like.

    Nameless entries that are alike were stored once, so one can stand for several.
    """
    names = {None, *(entry["name"] for entry in mine)}
    spare = [entry for entry in theirs or () if entry["name"] not in names]
    named: list[Json] = []
    for entry in mine:
        likes = [other for other in spare if is_part_of(entry, other)] if _is_nameless(entry) else [entry]
        if not likes:
            return None
        named += (other for other in likes if other not in named)
    return named
