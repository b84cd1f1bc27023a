"""Give each undated source its place among the others, by the versions of the books that it prints."""

from collections import defaultdict
from collections.abc import Sequence

from warsheet.model.claims import Source, is_earlier_version


class _Series:
    """The versions of one book that the sources print."""

    def __init__(self) -> None:
        self.last_seen: dict[tuple[int, ...], str] = {}  # the day of the latest source that has each version
        self.published: dict[tuple[int, ...], str] = {}

    def add(self, version: tuple[int, ...], published: str, seen: str) -> None:
        self.last_seen[version] = max(self.last_seen.get(version, ""), seen)
        self.published[version] = max(self.published.get(version, ""), published)

    def place(self, version: tuple[int, ...]) -> tuple[str, int]:
        """The earliest day that a source with this version can be of, and the number of earlier versions."""
        earlier = [other for other in self.last_seen if is_earlier_version(other, version)]
        days = [self.published[version], *(max(self.last_seen[other], self.published[other]) for other in earlier)]
        return max(days), len(earlier)


def placed(sources: Sequence[Source]) -> list[Source]:
    series: dict[tuple[str, str], _Series] = defaultdict(_Series)
    for source in sources:
        for name, (version, published) in source.books.items():
            series[source.game, name].add(version, published, source.day)

    def place(source: Source) -> Source:
        places = [series[source.game, name].place(version) for name, (version, _) in source.books.items()]
        days, counts = zip(*places, strict=True)
        return source._replace(not_before=max(days), versions_ahead=max(counts))

    return [place(source) if source.books and not source.day else source for source in sources]
