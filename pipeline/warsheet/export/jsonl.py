"""One passage of rules a line, with its citation, for search indexes."""

import json
from collections.abc import Iterator
from pathlib import Path

from warsheet.dataset.store import Store
from warsheet.export.passages import Passage, names_by_id, passages_of
from warsheet.export.target import write_file
from warsheet.games import GAMES
from warsheet.games.site import SITE
from warsheet.model.base import Json


def export_jsonl(store: Store, path: Path) -> str:
    lines = json_lines(store)
    write_file(path, b"".join(lines), store)
    return f"{len(lines):,} passages"


def json_lines(store: Store) -> list[bytes]:
    return [json.dumps(line, ensure_ascii=False).encode() + b"\n" for line in _lines(store)]


def _lines(store: Store) -> Iterator[Json]:
    files = list(store.files())
    names = names_by_id(files)
    dates = {entry.source: entry.date for entry in store.manifest.inputs}
    for entry, content in zip(store.datasets, files, strict=True):
        histories = {record["id"]: record["origins"] for record in store.read(f"provenance/{entry.path}")["records"]}
        for passage in passages_of(content, names, store.manifest.text):
            record = passage.record
            origin: Json = next((o for o in histories.get(record["id"], ()) if passage.field in o["fields"]), {})
            source = origin.get("source", "")
            yield {
                "id": passage.id,
                "record": record["id"],
                "game": content["game"],
                "faction": content["faction"] and content["faction"]["name"],
                "kind": passage.kind,
                "name": passage.name,
                "owner": passage.owner,
                "mode": record.get("mode"),
                "text": passage.text,
                "lossy": record.get("lossy", True),  # a fragment has no such field, and comes only from a dump
                "unlisted": record.get("unlisted", False),
                "citation": {
                    "title": passage.title(content),
                    "book": (record.get("book") or {}).get("name"),
                    "url": _address(passage, content),
                    "source": source or None,
                    "line": origin.get("line"),
                    "date": dates.get(source) or dates.get(source.rpartition("/")[0]),  # a table has its export's
                    "attribution": store.manifest.attribution,
                },
            }


def _address(passage: Passage, content: Json) -> str | None:
    """The record's own page; failing that, its faction's."""
    faction = content["faction"]
    fallback = f"{SITE}/{GAMES[content['game']].address}/factions/{faction['id']}/" if faction else None
    return passage.record.get("url") or fallback
