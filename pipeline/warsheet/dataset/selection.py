"""Which of a dataset's files the options `--game` and `--faction` mean."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from warsheet.dataset.lookup import NotFoundError, find_one
from warsheet.dataset.store import Store
from warsheet.names import id_game, tidy


def faction_names(store: Store) -> dict[str, str]:
    """The name of the faction in each file of records, by the file's path."""
    names = store.faction_names
    return {entry.path: names.get(entry.path.removesuffix(".json"), "Core") for entry in store.datasets}


def select_files(factions: Mapping[str, str], game: str | None, faction: str | None) -> list[str]:
    """The paths in `factions` that are meant. A faction is given by its name or its id, and can be in several games."""
    paths = [path for path in factions if game in (None, id_game(path))]
    if game and not paths:
        raise NotFoundError(f"--game: the dataset holds nothing of {game}")
    if faction is None:
        return paths
    try:
        chosen = find_one({PurePosixPath(path).stem: tidy(factions[path]) for path in paths}, faction)
    except NotFoundError as error:
        raise NotFoundError(f"--faction: {error}") from error
    return [path for path in paths if PurePosixPath(path).stem == chosen]
