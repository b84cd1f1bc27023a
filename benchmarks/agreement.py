"""Whether a unit reads the same from two source forms."""

from collections.abc import Iterator

from warsheet.dataset.comparison import gist
from warsheet.dataset.describe import contrast

FIELDS = ("models", "weapons", "abilities", "points", "keywords", "faction_keywords")


def differences(one: dict[str, dict], other: dict[str, dict]) -> Iterator[tuple[str, str, str]]:
    """For units that both have, by id: the id, the field, and what differs."""
    for id_ in sorted(one.keys() & other.keys()):
        for field in FIELDS:
            mine, theirs = one[id_][field], other[id_][field]
            if gist(mine, field) != gist(theirs, field):
                yield id_, field, " <> ".join(contrast(mine, theirs))
