"""Find the record that `warsheet show` or `warsheet explain` is asked for, without reading the records."""

from warsheet.dataset.lookup import NotFoundError, find_one
from warsheet.dataset.selection import faction_names, select_files
from warsheet.dataset.store import Store
from warsheet.show.prose import printable


def find_record(store: Store, query: str, game: str | None = None, faction: str | None = None) -> str:
    """The id that a name, an id or the end of an id stands for."""
    paths = select_files(faction_names(store), game, faction)
    prefixes = tuple(path.removesuffix(".json") + "/" for path in paths)
    try:
        return find_one({id_: name or "" for id_, name in store.names.items() if id_.startswith(prefixes)}, query)
    except NotFoundError as error:  # it quotes names from the dataset
        raise NotFoundError(printable(str(error))) from error
