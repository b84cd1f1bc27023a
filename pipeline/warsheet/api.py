"""A built dataset as typed records: the library's public face."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeVar, get_args, overload

from warsheet.army.eligibility import can_target
from warsheet.builder.opening import open_records
from warsheet.dataset.lookup import NotFoundError, find_all, find_one
from warsheet.dataset.records import Records
from warsheet.model.base import GameId, Record
from warsheet.model.hits import Hit
from warsheet.model.roster import Roster
from warsheet.model.wh40k import Datasheet, Detachment, Mode, Phase, Stratagem
from warsheet.roster.checker import RosterChecker
from warsheet.search import Search
from warsheet.show.formats import CardFormat, card_document
from warsheet.show.library import Library

R = TypeVar("R", bound=Record)
_OWNER_FIELDS = ("detachment", "formation", "lore")


def load(directory: str | os.PathLike[str] = "output") -> "Dataset":
    """Read the dataset in a folder. Raises `WarsheetError` if it is missing, damaged or of a later format."""
    records = open_records(Path(directory))
    records.check()
    return Dataset(records)


def check_roster(text: str | bytes, data: "Dataset", *, game: GameId | None = None) -> Roster:
    """Price and check one army list, as `warsheet roster` does. `game` overrules what the list shows.

    Text that is not one list in a form that is read raises nothing: its `game` is None, and `problems` says why.
    """
    return data._roster_checker.check_one(text, game)


class Dataset:
    """Every record of every game in a dataset. Iterating gives them in the order of their ids."""

    def __init__(self, records: Iterable[Record] | Records) -> None:
        self._records = records if isinstance(records, Records) else Records.of_records(records)
        self._searches: dict[tuple[str | None, str | None], Search] = {}

    @cached_property
    def _roster_checker(self) -> RosterChecker:
        return RosterChecker(self._records)

    def __iter__(self) -> Iterator[Record]:
        return iter(self._records.values())

    def __len__(self) -> int:
        return len(self._records)

    def __contains__(self, id: object) -> bool:
        return id in self._records

    def __getitem__(self, id: str) -> Record:
        """The record with this id. This is how a link is followed."""
        if id not in self._records:
            raise NotFoundError(f"no record has the id {id}")
        return self._records[id]

    def all(self, kind: type[R], *, game: str | None = None, faction: str | None = None) -> list[R]:
        """The records of one type. `faction` is a faction's id, or `core`."""
        return self._records.all(kind, game=game, faction=faction)

    @overload
    def get(self, key: str, *, game: str | None = None, faction: str | None = None) -> Record: ...
    @overload
    def get(self, key: str, kind: type[R], *, game: str | None = None, faction: str | None = None) -> R: ...
    def get(
        self, key: str, kind: type[Record] = Record, *, game: str | None = None, faction: str | None = None
    ) -> Record:
        """The one record with this id or name. Raises `NotFoundError`, with suggestions, for none or several."""
        if game is None and faction is None and isinstance(self._records.get(key), kind):
            return self[key]
        return self[find_one({record.id: record.name for record in self.all(kind, game=game, faction=faction)}, key)]

    def find(self, name: str) -> list[Record]:
        """Every record with this name, whatever its case and punctuation."""
        return [self[id_] for id_ in find_all({record.id: record.name for record in self}, name)]

    def members(self, owner: Record) -> list[Record]:
        """The rules, enhancements, stratagems and lores of a detachment, formation or lore."""
        return [record for record in self if owner.id in (getattr(record, field, None) for field in _OWNER_FIELDS)]

    def card(self, record: Record | str, format: CardFormat = "markdown") -> str:
        """A record's whole card, with the text of the rules that it links to. A name or an id will do for it."""
        return card_document(self._library, (self.get(record) if isinstance(record, str) else record).id, format)

    def search(self, query: str, *, game: str | None = None, faction: str | None = None, limit: int = 10) -> list[Hit]:
        """The records that best answer what a person typed: by name, then by text."""
        if (game, faction) not in self._searches:
            self._searches[game, faction] = Search(self._library, game, faction)
        return self._searches[game, faction].hits(query, limit)

    @cached_property
    def _library(self) -> Library:
        if self._records.store is None:
            raise ValueError("cards and searches need a dataset that `warsheet.load` opened")
        return Library(self._records.store)

    def stratagems_for(
        self,
        unit: Datasheet | str,
        detachment: Detachment | str | None = None,
        *,
        turn: Literal["your", "opponent"] | None = None,
        phase: Phase | None = None,
        mode: Mode | None = None,
    ) -> list[Stratagem]:
        """The core stratagems, and the detachment's, that can target a unit in a turn and phase.

        It goes by each stratagem's keyword test and timing. Where a text gave no test, Wahapedia's list for the unit
        decides; where it gave no timing, the stratagem is left out of any answer for a turn or phase.
        """
        if turn not in (None, "your", "opponent") or phase not in (None, *get_args(Phase)):
            raise ValueError(f"turn must be your or opponent, and phase one of {', '.join(get_args(Phase))}")
        self._records.require("0.2.0")
        unit = self.get(unit, Datasheet) if isinstance(unit, str) else unit
        chosen = detachment
        if isinstance(chosen, str):
            chosen = self.get(chosen, Detachment, game=unit.game, faction=None if "/" in chosen else unit.faction)
        mode = mode or (chosen.mode if chosen else None)
        # Boarding Actions has its own core stratagems; Challenger cards come on top of the usual ones.
        modes = (mode,) if mode == "boarding-actions" else (None, mode)
        return [
            stratagem
            for stratagem in self.all(Stratagem, game=unit.game)
            if (stratagem.mode in modes if stratagem.faction is None else chosen and stratagem.detachment == chosen.id)
            and can_target(stratagem, unit)
            and (not (turn or phase) or (stratagem.timing is not None and stratagem.timing.allows(turn, phase)))
        ]
