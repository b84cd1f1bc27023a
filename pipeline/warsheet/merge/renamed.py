"""Follow a unit that Wahapedia renamed between two exports. Unlike a stratagem's, its row's id is never reused."""

from typing import NamedTuple

from warsheet.merge.pool import Groups, Witness


class _Move(NamedTuple):
    witness: Witness
    old: str
    new: str
    by: Witness  # the newest export's row


def follow_renames(groups: Groups, aliases: dict[str, str]) -> None:
    """Move what older sources say of a unit to the id that the newest export gives its row."""
    moves = _moves(groups)
    for move in moves:
        groups[move.old].remove(move.witness)
        groups[move.new].append(move.witness)
    for move in moves:
        # Older pages of that name go along, unless another unit has taken it: Prince Yriel became "(Legendary)".
        left = groups.get(move.old, [])
        if not any(other.record["wahapedia_id"] or other.source.rank() > move.by.source.rank() for other in left):
            groups[move.new] += groups.pop(move.old, [])
            aliases.setdefault(move.old, move.new)
        groups[move.new].sort(key=Witness.order, reverse=True)


def _moves(groups: Groups) -> list[_Move]:
    rows = [
        ((*id_.split("/")[:2], witness.record["wahapedia_id"]), id_, witness)
        for id_ in sorted(groups)
        for witness in groups[id_]
        if witness.claim.kind == "units" and witness.record["wahapedia_id"]
    ]
    rows.sort(key=lambda row: row[2].source.rank())
    newest = {key: (id_, witness) for key, id_, witness in rows}
    moves = (_Move(witness, id_, *newest[key]) for key, id_, witness in rows)
    return [move for move in moves if move.old != move.new and move.witness.source != move.by.source]
