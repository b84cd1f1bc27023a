"""A dataset's records, ready to be laid out as cards."""

from warsheet.dataset.store import DIAGNOSTICS, Store, records_of
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.files import type_of
from warsheet.show import aos, wh40k
from warsheet.show.card import NAMELESS, Card, Names, links, passage
from warsheet.show.review import marked_as_withheld, reviewed

_LAYOUTS = {"wh40k": wh40k.LAYOUTS, "aos": aos.LAYOUTS}
_OWNER_FIELDS = ("lore", "formation", "detachment")


def _fragment(record: Json, names: Names) -> Card:
    title = record.get("name") or f"Nameless {record['kind'] or 'rule'}"
    return Card(title, (passage(record, "text"),), links(names, record["detachment"]), marks=(NAMELESS,))


def owner_of(record: Json) -> str | None:
    """The id of the detachment, formation or lore that a record stands under."""
    return next(filter(None, map(record.get, _OWNER_FIELDS)), None)


class Library:
    """Every record, with the file and the list that hold it. Provenance is read when a card first needs it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.files: dict[str, Json] = {entry.path: store.read(entry.path) for entry in store.datasets}
        self.records: dict[str, Json] = {}
        self.shelves: dict[str, tuple[str, str]] = {}
        self.members: dict[str, list[str]] = {}
        for path, content in self.files.items():
            for kind, record in records_of(content):
                self.records[record["id"]], self.shelves[record["id"]] = record, (path, kind)
                if owner := owner_of(record):
                    self.members.setdefault(owner, []).append(record["id"])
        self.names = {id_: record["name"] for id_, record in self.records.items() if record.get("name")}
        self.diagnostics: list[Json] = store.read(DIAGNOSTICS)
        self._findings: dict[str | None, list[Json]] = {}
        for finding in self.diagnostics:
            self._findings.setdefault(finding["record"], []).append(finding)
        self._histories: dict[str, dict[str, Json]] = {}

    def faction_name(self, path: str) -> str:
        faction = self.files[path]["faction"]
        return str(faction["name"]) if faction else "Core"

    def history(self, id_: str) -> Json | None:
        path, _ = self.shelves[id_]
        if path not in self._histories:
            self._histories[path] = {entry["id"]: entry for entry in self.store.read(f"provenance/{path}")["records"]}
        return self._histories[path].get(id_)

    def card(self, id_: str) -> Card:
        record, (path, kind) = self.records[id_], self.shelves[id_]
        layouts = _LAYOUTS[GAMES[self.files[path]["game"]].family]
        has_text = self.store.manifest.text
        shown = record if has_text else marked_as_withheld(type_of(id_), record)
        card = (_fragment if kind == "fragments" else layouts[kind])(shown, self.names)
        card = card._replace(id=id_, name=record.get("name"), flavour=record["flavour"], url=record.get("url"))
        history, findings = self.history(id_), self._findings.get(id_, [])
        return reviewed(card, kind, record, history, findings, has_text)
