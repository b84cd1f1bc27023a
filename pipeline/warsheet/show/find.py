"""Find the record that `warsheet show` or `warsheet explain` is asked for, without reading the records."""

from warsheet.dataset.lookup import find_one
from warsheet.dataset.selection import faction_names, select_files
from warsheet.dataset.store import Store
from warsheet.show.library import file_of
from warsheet.show.prose import printable


def find_record(store: Store, query: str, game: str | None = None, faction: str | None = None) -> str:
    """The id that a name, an id or the end of an id stands for."""
    paths = set(select_files(faction_names(store), game, faction))
    return find_one({id_: printable(name or "") for id_, name in store.names.items() if file_of(id_) in paths}, query)
