"""Give each input a name of its own, as provenance finds a source by its name."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence

from warsheet.read.files import printable


def absolute(path: str) -> str:
    """With forward slashes, and without `.` and `..`. Links are not followed, as inputs go by the names given."""
    return os.path.abspath(path).replace(os.sep, "/")  # noqa: PTH100


def with_folders(names: Sequence[str], paths: Sequence[str]) -> list[str]:
    """Each name; where several paths share one, with as many of their folders in front as tell them apart."""
    longer = list(names)
    while True:
        namesakes: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(longer):
            namesakes[name].append(position)
        before = longer.copy()
        for positions in namesakes.values():
            if len(positions) > 1 and len({absolute(paths[position]) for position in positions}) > 1:
                for position in positions:
                    longer[position] = _with_one_more_folder(longer[position], paths[position])
        if longer == before:
            return longer


def _with_one_more_folder(name: str, path: str) -> str:
    folders = absolute(path).split("/")[1 : -name.count("/") - 1]
    return f"{printable(folders[-1])}/{name}" if folders else name


def numbered(names: Sequence[str]) -> list[str]:
    """Each name; one that came before, as an archive can hold a path twice, with its count after it."""
    counts = Counter[str]()
    result = []
    for name in names:
        counts[name] += 1
        result.append(name if counts[name] == 1 else f"{name} ({counts[name]})")
    return result
