"""Find the record that `warsheet show` or `warsheet explain` is asked for."""

from pathlib import Path

from warsheet.dataset.lookup import NotFoundError, find_one
from warsheet.diagnostics import WarsheetError
from warsheet.show.library import Library
from warsheet.show.prose import printable


def find_record(library: Library, query: str, game: str | None = None, faction: str | None = None) -> str:
    """The id that a name, an id or the end of an id stands for."""
    paths = _files(library, game, faction)
    names = {
        id_: printable(record.get("name") or "") for path in paths for id_, record in library.records_in(path).items()
    }
    return find_one(names, query)


def _files(library: Library, game: str | None, faction: str | None) -> list[str]:
    """The files to search. A faction is given by its name or its id, and can be in several games."""
    paths = [path for path in library.paths if game in (None, path.partition("/")[0])]
    if game and not paths:
        raise WarsheetError(f"{library.store.folder}: holds nothing of {game}")
    if faction is None:
        return paths
    try:
        chosen = find_one({Path(path).stem: printable(library.faction_name(path)) for path in paths}, faction)
    except NotFoundError as error:
        raise NotFoundError(f"--faction: {error}") from error
    return [path for path in paths if Path(path).stem == chosen]
