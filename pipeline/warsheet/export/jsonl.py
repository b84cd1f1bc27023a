"""One passage of rules a line, with its citation, for search indexes."""

import json
from collections.abc import Iterator
from pathlib import Path

from warsheet.dataset.store import Store
from warsheet.export.passages import passages_in
from warsheet.export.target import write_file
from warsheet.games import GAMES
from warsheet.games.site import SITE
from warsheet.model.base import Json
from warsheet.show.library import Library


def export_jsonl(store: Store, path: Path) -> str:
    lines = json_lines(store)
    write_file(path, b"".join(lines), store)
    return f"{len(lines):,} passages"


def json_lines(store: Store) -> list[bytes]:
    return [json.dumps(line, ensure_ascii=False).encode() + b"\n" for line in _lines(store)]


def _lines(store: Store) -> Iterator[Json]:
    library = Library(store)
    dates = {entry.source: entry.date for entry in store.manifest.inputs}
    for path in library.paths:
        content = library.file(path)
        faction = content["faction"] and content["faction"]["name"]
        for passage, record, owner in passages_in(library, path):
            origins = (library.provenance(record["id"]) or {}).get("origins", ())
            origin: Json = next((origin for origin in origins if passage.field in origin["fields"]), {})
            source = origin.get("source", "")
            yield {
                "id": passage.id,
                "record": record["id"],
                "game": content["game"],
                "faction": faction,
                "kind": passage.kind,
                "name": passage.name,
                "owner": owner,
                "mode": record.get("mode"),
                "text": passage.text,
                "lossy": record.get("lossy", True),  # a fragment has no such field, and comes only from a dump
                "unlisted": record.get("unlisted", False),
                "citation": {
                    "title": " › ".join(filter(None, (GAMES[content["game"]].title, faction, owner, passage.name))),
                    "book": (record.get("book") or {}).get("name"),
                    "url": record.get("url") or _faction_address(content),
                    "source": source or None,
                    "line": origin.get("line"),
                    "date": dates.get(source) or dates.get(source.rpartition("/")[0]),  # a table has its export's
                    "attribution": store.manifest.attribution,
                },
            }


def _faction_address(content: Json) -> str | None:
    faction = content["faction"]
    return f"{SITE}/{GAMES[content['game']].address}/factions/{faction['id']}/" if faction else None
