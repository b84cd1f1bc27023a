"""Find the record that `warsheet show` is asked for, and print it."""

from pathlib import Path

from warsheet.builder.opening import open_dataset
from warsheet.dataset.lookup import NotFoundError, find_one
from warsheet.diagnostics import WarsheetError
from warsheet.games import GAMES
from warsheet.show.library import Library
from warsheet.show.terminal import print_card, printable


def show_record(directory: Path, query: str, game: str | None, faction: str | None) -> None:
    library = Library(open_dataset(directory))
    paths = _files(library, game, faction)
    names = {id_: printable(library.names.get(id_, "")) for id_, (path, _) in library.shelves.items() if path in paths}
    id_ = find_one(names, query)
    card, (path, _) = library.card(id_), library.shelves[id_]
    members: dict[str, list[str]] = {}
    for member in library.members.get(id_, ()):
        members.setdefault(library.shelves[member][1].capitalize(), []).append(member)
    related = [
        (title, [library.names.get(other, other) for other in ids]) for title, ids in (*card.related, *members.items())
    ]
    print_card(card, f"{library.faction_name(path)} · {GAMES[library.files[path]['game']].title}", related)


def _files(library: Library, game: str | None, faction: str | None) -> set[str]:
    """The files to search. A faction is given by its name or its id, and can be in several games."""
    paths = {path for path, content in library.files.items() if game in (None, content["game"])}
    if game and not paths:
        raise WarsheetError(f"{library.store.folder}: holds nothing of {game}")
    if faction is None:
        return paths
    try:
        chosen = find_one({Path(path).stem: printable(library.faction_name(path)) for path in sorted(paths)}, faction)
    except NotFoundError as error:
        raise NotFoundError(f"--faction: {error}") from error
    return {path for path in paths if Path(path).stem == chosen}
