"""Find a record by its id or by a name as someone types it."""

from collections.abc import Mapping

from warsheet.diagnostics import WarsheetError
from warsheet.names import fold
from warsheet.near_names import suggestions

_MOST_SHOWN = 12


class NotFoundError(WarsheetError, LookupError):
    """No record, or more than one, has that id or name. The message offers those that come near."""


def find_all(names: Mapping[str, str], query: str) -> list[str]:
    """The ids that a query means, from each record's name by its id. The end of an id will do: `unit/wracks`."""
    if query in names:
        return [query]
    if "/" in query and (ending := [id_ for id_ in names if id_.endswith(f"/{query}")]):
        return ending
    key = fold(query)
    return [id_ for id_, name in names.items() if key and fold(name) == key]


def find_one(names: Mapping[str, str], query: str) -> str:
    found = find_all(names, query)
    if len(found) == 1:
        return found[0]
    if found:
        raise NotFoundError(
            f"“{query}” is the name of {len(found)} records; give the id of one:{_listed(names, found)}"
        )
    by_key: dict[str, list[str]] = {}
    for id_, name in names.items():
        by_key.setdefault(fold(name), []).append(id_)
    ids = [id_ for key in suggestions(query.rpartition("/")[2], by_key) for id_ in by_key[key]]
    raise NotFoundError(f"no record is called “{query}”" + (f"; did you mean:{_listed(names, ids)}" if ids else ""))


def _listed(names: Mapping[str, str], ids: list[str]) -> str:
    more = f"\n  and {len(ids) - _MOST_SHOWN} more" if len(ids) > _MOST_SHOWN else ""
    return "".join(f"\n  {names[id_]}  ({id_})" for id_ in ids[:_MOST_SHOWN]) + more
