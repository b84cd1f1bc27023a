"""The inputs that a dataset was built from, as diagnostics and provenance name them."""

from collections import Counter
from collections.abc import Iterable

from warsheet.model.files import InputEntry


class Inputs:
    def __init__(self, entries: list[InputEntry]) -> None:
        self._by_source = {entry.source: entry for entry in entries}

    def named(self, source: str | None) -> InputEntry | None:
        """The input with this name, or the export with this table; None for a file that was not read."""
        if source is None:
            return None
        return self._by_source.get(source) or self._by_source.get(source.rpartition("/")[0])

    def all_named(self, sources: Iterable[str | None]) -> list[InputEntry]:
        found = filter(None, map(self.named, sources))
        return list({entry.source: entry for entry in found}.values())

    def forms_of_game(self, game: str) -> Counter[str]:
        return Counter(entry.form for entry in self._by_source.values() if entry.game == game)

    def forms_of_faction(self, game: str, faction: str | None, sources: Iterable[str]) -> Counter[str]:
        """How many inputs of each form are the faction's own, or are among the sources of its values."""
        own = (source for source, entry in self._by_source.items() if faction and entry.faction == faction)
        return Counter(entry.form for entry in self.all_named([*own, *sources]) if entry.game == game)
