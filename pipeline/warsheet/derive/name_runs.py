"""Cut a phrase into the names that it is made of."""

from collections.abc import Container, Iterable, Mapping

from warsheet.names import stem

_LONGEST_NAME = 10  # words


def by_stem(names: Iterable[str]) -> dict[str, str]:
    return {stem(name): name for name in sorted(names, reverse=True)}


def cut(phrase: str, known: Mapping[str, str], fillers: Container[str] = ()) -> list[str] | None:
    """The known names that a phrase is made of, or None if a word belongs to none.

    The longest name is taken at each place, since "Punches and Kicks" is one weapon.
    """
    words = phrase.split()
    names = []
    start = 0
    while start < len(words):
        if words[start] in fillers:
            start += 1
            continue
        ends = range(min(len(words), start + _LONGEST_NAME), start, -1)
        end = next((end for end in ends if stem(" ".join(words[start:end])) in known), None)
        if end is None:
            return None
        names.append(known[stem(" ".join(words[start:end]))])
        start = end
    return names or None
