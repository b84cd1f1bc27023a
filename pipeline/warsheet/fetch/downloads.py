"""The folder of downloads: its files, their dates, and what lets the server say that one has not changed."""

import datetime
import hashlib
import json
import tomllib
from collections.abc import Mapping, Set
from pathlib import Path
from typing import NamedTuple

import tomli_w
from pydantic import TypeAdapter, ValidationError

from warsheet.diagnostics import WarsheetError
from warsheet.fetch.client import Reply, http_date
from warsheet.games.game import Game
from warsheet.read.settings import SOURCES, SourceEntry
from warsheet.system.replace import finish_pending, replace_files

_RECEIPTS = ".receipts.json"
_HEADING = "# `warsheet fetch` rewrites this file. It keeps entries and keys that you add, but not comments.\n"


class Receipt(NamedTuple):
    """Where a file came from, and the headers that ask whether it has changed."""

    address: str
    sha256: str
    conditions: dict[str, str]


class Download(NamedTuple):
    body: bytes
    receipt: Receipt
    date: datetime.date
    changed: bool


def download_of(address: str, reply: Reply, saved: bytes | None) -> Download:
    validators = {"If-None-Match": reply.headers.get("etag"), "If-Modified-Since": reply.headers.get("last-modified")}
    conditions = {name: value for name, value in validators.items() if value and value.isascii()}
    receipt = Receipt(address, hashlib.sha256(reply.body).hexdigest(), conditions)
    return Download(reply.body, receipt, date_of(conditions), reply.body != saved)


def date_of(conditions: Mapping[str, str]) -> datetime.date:
    """The day on which the server says that the file last changed; failing that, today."""
    now = datetime.datetime.now(datetime.UTC)
    return min(now, http_date(conditions.get("If-Modified-Since", "")) or now).date()


class Downloads:
    """The folder of downloads, with its receipts and dates. Use it under `locked`."""

    def __init__(self, folder: Path) -> None:
        finish_pending(folder)
        self.folder = folder
        self._receipts = _read_receipts(folder / _RECEIPTS)
        self._sources = _read_sources(folder / SOURCES)

    def saved_copy(self, file: str) -> bytes | None:
        path = self.folder / file
        return path.read_bytes() if path.is_file() else None

    def receipt(self, file: str, address: str, saved: bytes) -> Receipt | None:
        """A saved file's receipt; None if it came from elsewhere or was changed since, and must be fetched whole."""
        receipt = self._receipts.get(file)
        return receipt if receipt and receipt[:2] == (address, hashlib.sha256(saved).hexdigest()) else None

    def keep(self, source: str, game: Game, files: Mapping[str, Download], removed: Set[str] = frozenset()) -> None:
        """Store the files of one document, with its date, all at once."""
        changed = {file: download.body for file, download in files.items() if download.changed}
        entry = self._sources.get(source, SourceEntry(path=source))
        if changed or removed or entry.date is None:
            date = max(download.date for download in files.values())
            self._sources[source] = entry.model_copy(update={"date": date, "game": game.id})
        # `build` warns of an entry that matches no file.
        for file in [file for file in self._receipts if file not in files]:
            if file in removed or not (self.folder / file).exists():
                del self._receipts[file]
                self._sources.pop(file, None)
        self._receipts |= {file: download.receipt for file, download in files.items()}
        receipts = {file: receipt._asdict() for file, receipt in sorted(self._receipts.items())}
        for name, text in ((_RECEIPTS, json.dumps(receipts, indent=2) + "\n"), (SOURCES, _as_toml(self._sources))):
            if text.encode() != self.saved_copy(name):
                changed[name] = text.encode()
        if changed or removed:
            replace_files(self.folder, changed, removed)


def _read_receipts(path: Path) -> dict[str, Receipt]:
    """The receipts by file; none if they cannot be read, which costs only a full download."""
    try:
        return TypeAdapter(dict[str, Receipt]).validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return {}


def _read_sources(path: Path) -> dict[str, SourceEntry]:
    if not path.is_file():
        return {}
    try:
        listed = tomllib.loads(path.read_text(encoding="utf-8-sig")).get("source", [])
        return {entry.path: entry for entry in TypeAdapter(list[SourceEntry]).validate_python(listed)}
    except ValueError as error:
        problem = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
        raise WarsheetError(f"{path}: {problem}; correct or delete it") from error


def _as_toml(sources: Mapping[str, SourceEntry]) -> str:
    """The text of `sources.toml`. Entries keep their order, since a later entry overrules an earlier one."""
    # One at a time: given the list, tomli-w writes an inline array, to which nobody can append a `[[source]]`.
    entries = (f"\n[[source]]\n{tomli_w.dumps(entry.model_dump(exclude_none=True))}" for entry in sources.values())
    return _HEADING + "".join(entries)
