"""One game's records, found by the names that an army list gives them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from warsheet.dataset.records import Records
from warsheet.games import GAMES
from warsheet.model.base import GameId, Record
from warsheet.names import excerpt, faction_slug, fold, stem
from warsheet.near_names import is_slip, suggestions
from warsheet.roster.judgement import Judgement

R = TypeVar("R", bound=Record)
T = TypeVar("T")


def prefer(options: Sequence[T], *wishes: Callable[[T], object]) -> list[T]:
    """Narrow the options by each wish in turn, passing over a wish that none meets."""
    left = list(options)
    for wish in wishes:
        if len(left) > 1:
            left = [option for option in left if wish(option)] or left
    return left


def _key(name: str) -> str:
    return stem(name.lower().removeprefix("the "))


class Index(Generic[R]):
    def __init__(self, records: Iterable[R]) -> None:
        self.records = list(records)
        self._by_key: dict[str, list[R]] = {}
        for record in self.records:
            self._by_key.setdefault(_key(record.name), []).append(record)

    def named(self, name: str) -> list[R]:
        """Whatever the case, punctuation and plurals."""
        return self._by_key.get(_key(name), [])

    def _by_name(self, faction: str | None) -> dict[str, list[R]]:
        own: dict[str, list[R]] = {}
        for record in self.records:
            if faction in (None, record.faction):
                own.setdefault(fold(record.name), []).append(record)
        return own

    def find(self, name: str, faction: str | None, judgement: Judgement) -> list[R]:
        """The records of that name, or else of the faction's only name that is a slip away from it."""
        if found := self.named(name):
            return prefer(found, lambda record: record.faction == faction, lambda r: fold(r.name) == fold(name))
        near = [records for key, records in self._by_name(faction).items() if is_slip(fold(name), key)]
        if len(near) != 1:
            return []
        judgement.remark(f"{excerpt(name)} is read as {near[0][0].name}")
        return near[0]

    def missing(self, what: str, name: str, faction: str | None) -> str:
        own = self._by_name(faction)
        near = [own[key] for key in suggestions(name, own)]
        return f"the dataset has no {what} {excerpt(name)}" + (f"; the nearest is {near[0][0].name}" if near else "")

    def one(self, found: Sequence[R], what: str, name: str, faction: str | None, judgement: Judgement) -> R | None:
        """The only current record among those found. Otherwise the verdict is unknown."""
        found = prefer(found, lambda record: not record.unlisted)
        if len(found) == 1:
            return found[0]
        ids = ", ".join(record.id for record in found)
        judgement.unknown(f"{excerpt(name)} could be any of {ids}" if found else self.missing(what, name, faction))
        return None


class Catalogue:
    def __init__(self, dataset: Records, game: GameId) -> None:
        self.game = game
        self._records = dataset.all(Record, game=game)
        self._factions = {
            fold(name): faction_slug(known.name) for known in GAMES[game].factions for name in known.keywords
        } | {fold(record.faction): record.faction for record in self._records if record.faction}

    def index(self, kind: type[R]) -> Index[R]:
        return Index(record for record in self._records if isinstance(record, kind))

    def faction(self, name: str) -> str | None:
        """The id of the faction with this name or keyword."""
        return self._factions.get(fold(name))
