"""A dataset's records by id, and their cards. A file is read when a record in it is first needed."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

from warsheet.dataset.store import DIAGNOSTICS, PROVENANCE, Store, records_of
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.files import type_of
from warsheet.names import id_kind
from warsheet.show import aos, wh40k
from warsheet.show.card import Card, Names
from warsheet.show.faqs import with_faqs
from warsheet.show.review import marked_as_withheld, reviewed

_LAYOUTS = {"wh40k": wh40k.LAYOUTS, "aos": aos.LAYOUTS}
_OWNER_FIELDS = ("lore", "formation", "detachment")


def owner_of(record: Json) -> str | None:
    """The id of the detachment, formation or lore that a record stands under."""
    return next(filter(None, map(record.get, _OWNER_FIELDS)), None)


def file_of(id_: str) -> str:
    """The path of the dataset's file that holds a record."""
    return "/".join(id_.split("/")[:2]) + ".json"


def list_of(id_: str) -> str:
    """The list of its file that holds a record: `units`, `stratagems`."""
    return f"{id_kind(id_)}s"


class Library(Mapping[str, Json]):
    """Every record as plain JSON, by its id."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.paths = [entry.path for entry in store.datasets]
        self._files: dict[str, Json] = {}
        self._records: dict[str, dict[str, Json]] = {}
        self._provenance: dict[str, dict[str, Json]] = {}

    def __getitem__(self, id_: str) -> Json:
        return self.records_in(file_of(id_))[id_]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self.records_in, self.paths))

    def __len__(self) -> int:
        return sum(len(self.records_in(path)) for path in self.paths)

    @cached_property
    def names(self) -> Names:
        """The name of each record that has one, by its id."""
        return {id_: name for id_, name in self.store.names.items() if name}

    def file(self, path: str) -> Json:
        if path not in self._files:
            self._files[path] = self.store.read(path)
        return self._files[path]

    def records_in(self, path: str) -> dict[str, Json]:
        """The records of one file by id; none if the dataset has no such file."""
        if path not in self._records:
            found = records_of(self.file(path)) if path in self.paths else ()
            self._records[path] = {record["id"]: record for _, record in found}
        return self._records[path]

    def faction_name(self, path: str) -> str:
        faction = self.file(path)["faction"]
        return str(faction["name"]) if faction else "Core"

    def members(self, id_: str) -> list[str]:
        """The ids of what stands directly under a detachment, formation or lore."""
        if id_kind(id_) not in _OWNER_FIELDS:
            return []
        return [other for other, record in self.records_in(file_of(id_)).items() if owner_of(record) == id_]

    def provenance(self, id_: str) -> Json | None:
        path = file_of(id_)
        if path not in self._provenance:
            self._provenance[path] = {each["id"]: each for each in self.store.read(f"{PROVENANCE}/{path}")["records"]}
        return self._provenance[path].get(id_)

    @cached_property
    def diagnostics(self) -> list[Json]:
        return list(self.store.read(DIAGNOSTICS))

    @cached_property
    def _diagnostics_by_record(self) -> dict[str | None, list[Json]]:
        found: dict[str | None, list[Json]] = {}
        for finding in self.diagnostics:
            found.setdefault(finding["record"], []).append(finding)
        return found

    def findings_of(self, id_: str) -> list[Json]:
        return self._diagnostics_by_record.get(id_, [])

    def card(self, id_: str) -> Card:
        """A card with the marks that follow from the record alone. It needs neither provenance nor diagnostics."""
        return self._card(id_, None, [])

    def reviewed_card(self, id_: str) -> Card:
        """A card with its sources, conflicts, corrections and warnings too."""
        return self._card(id_, self.provenance(id_), self.findings_of(id_))

    def _card(self, id_: str, provenance: Json | None, findings: list[Json]) -> Card:
        record, path, kind = self[id_], file_of(id_), list_of(id_)
        game, has_text = GAMES[self.file(path)["game"]], self.store.manifest.text
        shown = record if has_text else marked_as_withheld(type_of(id_), record)
        card = _LAYOUTS[game.family][kind](shown, self.names)._replace(
            id=id_,
            name=record.get("name"),
            faction=self.faction_name(path),
            game=game.title,
            flavour=record["flavour"],
            url=record.get("url"),
        )
        if faqs := [faq for faq in self.file(path)["faqs"] or () if id_ in (faq["subjects"] or ())]:
            card = with_faqs(card, faqs)
        return reviewed(card, kind, record, provenance, findings, has_text)
