"""One game's records, found by the names that an army list gives them. Only the files that hold them are read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar, cast

from warsheet.army.judgements import Judgement
from warsheet.dataset.records import Records
from warsheet.games import GAMES
from warsheet.model.base import GameId, Record
from warsheet.names import CORE, excerpt, faction_slug, fold, id_faction, id_game, id_kind, stem
from warsheet.near_names import fits, is_slip, suggestions

R = TypeVar("R", bound=Record)
T = TypeVar("T")


def prefer(options: Sequence[T], *wishes: Callable[[T], object]) -> list[T]:
    """Narrow the options by each wish in turn, passing over a wish that none meets."""
    left = list(options)
    for wish in wishes:
        if len(left) > 1:
            left = [option for option in left if wish(option)] or left
    return left


def name_key(name: str) -> str:
    return stem(name.lower().removeprefix("the "))


class Index(Generic[R]):
    """The records of one kind."""

    def __init__(self, records: Records, names: Mapping[str, str], key: Callable[[str], str] = name_key) -> None:
        self._records, self.names, self._key = records, names, key

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        for id_, name in self.names.items():
            ids.setdefault(self._key(name), []).append(id_)
        return ids

    def has(self, name: str) -> bool:
        return self._key(name) in self._ids

    def named(self, name: str, faction: str | None = None) -> list[R]:
        """Those of this name, whatever its case, punctuation and plurals. Only the faction's, if it has any."""
        ids = prefer(self._ids.get(self._key(name), []), lambda id_: id_faction(id_) == faction)
        return [cast(R, self._records[id_]) for id_ in ids]

    def _names_of(self, faction: str | None) -> set[str]:
        return {name for id_, name in self.names.items() if faction in (None, id_faction(id_))}

    def find(self, name: str, faction: str | None, judgement: Judgement, likely: Iterable[str] = ()) -> list[R]:
        """The records of that name, or else of the faction's only name that is a slip away from it.

        `likely` has the few names that the rest of the list points to. For those, a looser fit will do.
        """
        if found := self.named(name, faction):
            return prefer(found, lambda record: fold(record.name) == fold(name))
        near = {fold(known): known for known in self._names_of(faction) if is_slip(fold(name), fold(known))}
        near = near or {fold(known): known for known in likely if fits(name, known)}
        if len(near) != 1:
            return []
        (meant,) = near.values()
        judgement.remark(f"{excerpt(name)} is read as {meant}")
        return self.named(meant, faction)

    def one(self, found: Sequence[R], what: str, name: str, faction: str | None, judgement: Judgement) -> R | None:
        """The only current record among those found. Otherwise the verdict is unknown."""
        found = prefer(found, lambda record: not record.unlisted)
        if len(found) == 1:
            return found[0]
        if found:
            judgement.unknown(f"{excerpt(name)} could be any of {', '.join(record.id for record in found)}")
        else:
            near = suggestions(name, sorted(self._names_of(faction)))
            judgement.unknown(
                f"the dataset has no {what} {excerpt(name)}" + "".join(f"; the nearest is {one}" for one in near[:1])
            )
        return None


class Catalogue:
    def __init__(self, records: Records, game: GameId) -> None:
        self.records, self.game = records, game
        names = records.store.names if records.store else {id_: record.name for id_, record in records.items()}
        self._names = {id_: name for id_, name in names.items() if name and id_game(id_) == game}
        known = {fold(name): faction_slug(one.name) for one in GAMES[game].factions for name in one.keywords}
        self._factions = known | {fold(faction): faction for faction in set(map(id_faction, self._names)) - {CORE}}

    @property
    def is_empty(self) -> bool:
        return not self._names

    def names(self, kind: str) -> dict[str, str]:
        """The names of one kind of record, such as `unit`, by id."""
        return {id_: name for id_, name in self._names.items() if id_kind(id_) == kind}

    def all(self, kind: type[R], faction: str | None) -> list[R]:
        return self.records.all(kind, game=self.game, faction=faction) if faction else []

    def faction(self, name: str) -> str | None:
        """The id of the faction with this name or keyword."""
        return self._factions.get(fold(name))
