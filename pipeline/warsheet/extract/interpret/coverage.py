"""Take the sections that the dataset does not cover out of an outline."""

from itertools import zip_longest

from warsheet.extract.outline import Chapter, Level, Results
from warsheet.games.chapters import ASIDES, CAMPAIGNS


def covered(chapters: list[Chapter], results: Results) -> list[Chapter]:
    """The chapters with rules. An introduction whose end is not known may hold some, so it is left to be reported."""
    kept: list[Chapter] = []
    for chapter, following in zip_longest(chapters, chapters[1:]):
        if chapter.key in CAMPAIGNS:
            results.skip(chapter.place, chapter.title)
        elif chapter.key not in ASIDES:
            kept.append(chapter)
        elif not chapter.is_implied and _is_known_end(following):
            results.skip(chapter.place)
    return kept


def _is_known_end(following: Chapter | None) -> bool:
    return following is None or (following.title is not None and following.level <= Level.LISTED)
