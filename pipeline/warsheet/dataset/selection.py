"""A part of a dataset: the files that `--game` and `--faction` mean, and how recent a game's inputs are."""

from collections.abc import Container, Mapping
from pathlib import PurePosixPath

from warsheet.dataset.lookup import NotFoundError, find_one
from warsheet.dataset.store import Store
from warsheet.model.files import Manifest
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


def newest_date(manifest: Manifest, games: Container[str]) -> str | None:
    """The day of the newest input of these games, as `2026-06-13`; None if none of them has a date."""
    return max((entry.date[:10] for entry in manifest.inputs if entry.game in games and entry.date), default=None)
