"""A dataset as Markdown documents, for people, wikis and language models."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from warsheet.dataset.store import Store
from warsheet.export.target import write_folder
from warsheet.games import GAMES
from warsheet.names import id_game, id_kind
from warsheet.show.library import Library, list_of
from warsheet.show.markdown import as_markdown, escaped
from warsheet.show.whole import whole_card

_WITH_OWN_FILE = ("unit", "regiment", "detachment", "formation", "lore")


def export_markdown(store: Store, folder: Path) -> str:
    library = Library(store)
    credit = f"\n---\n\n{escaped(store.manifest.attribution)}\n"
    files, resources = {}, []
    for source in library.paths:
        for path, ids, text in _documents(library, source):
            files[path] = (text + credit).encode()
            resources.append({"path": path, "records": ids})
    write_folder(folder, files, "index.json", {"attribution": store.manifest.attribution, "resources": resources})
    return f"{len(files):,} documents"


def _documents(library: Library, source: str) -> Iterator[tuple[str, list[str], str]]:
    """The path, the records' ids and the text of each document made from one of the dataset's files."""
    shown: set[str] = set()
    for id_ in library.records_in(source):
        if id_kind(id_) in _WITH_OWN_FILE:
            whole = whole_card(library, id_)
            ids = [id_, *(member.id for member in whole.members)]
            shown.update(ids)
            yield f"{id_}.md", ids, as_markdown(whole)
    left: dict[str, list[str]] = defaultdict(list)
    for id_ in library.records_in(source):
        if id_ not in shown:
            left[list_of(id_)].append(id_)
    for kind, ids in left.items():
        title = f"{library.faction_name(source)}: {kind} ({GAMES[id_game(source)].title})"
        cards = (as_markdown(whole_card(library, id_), level=2) for id_ in ids)
        yield f"{source.removesuffix('.json')}/{kind}.md", ids, "\n".join([f"# {escaped(title)}\n", *cards])
