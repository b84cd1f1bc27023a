"""Join each fragment to the one record that has its name and text, which it can then mend and confirm."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pydantic_core import to_json

from warsheet.dataset.comparison import is_part_of
from warsheet.diagnostics import Finding
from warsheet.merge.pool import Groups, Witness
from warsheet.merge.wording import SAME_TEXT, Wording, share_within, wording
from warsheet.model.base import Json
from warsheet.names import CORE, HOLE, excerpt, fold, id_faction, id_game, id_kind

# In pairs of words. With no name, a shorter text could be a stock phrase of many rules.
_SHORTEST_NAMELESS = 6


class _Candidate(NamedTuple):
    """A record, or one ability on a card, as one source words it."""

    id: str
    name: str
    wording: Wording
    witness: Witness

    @property
    def has_hole(self) -> bool:
        return HOLE in self.witness.claim.body


def join_fragments(groups: Groups, aliases: dict[str, str], findings: list[Finding]) -> None:
    fragments = sorted(id_ for id_ in groups if id_kind(id_) == "fragment")
    candidates = _candidates(groups, {home for id_ in fragments for home in _homes(id_)})
    for id_ in fragments:
        first = groups[id_][0]
        found = _best(first.record, (candidate for home in _homes(id_) for candidate in candidates[home]))
        if len(found) == 1:
            ((record_id, candidate),) = found.items()
            known = {witness.source.sha256 for witness in groups[record_id]}
            groups[record_id] += (_as_witness(w, candidate) for w in groups[id_] if w.source.sha256 not in known)
            aliases[id_] = record_id
        elif found:
            what = first.record["name"] or excerpt(first.record["text"] or first.record["flavour"] or "")
            message = f"{what} has lost its place, and is left out as {len(found)} records hold its text"
            findings.append(Finding("skipped", message, first.claim.line, source=first.source.name))
        if found:
            del groups[id_]


def _homes(id_: str) -> list[tuple[str, str]]:
    """Where a fragment's record can be: with its faction, or among the core rules."""
    return [(id_game(id_), faction) for faction in dict.fromkeys((id_faction(id_), CORE))]


def _candidates(groups: Groups, homes: set[tuple[str, str]]) -> dict[tuple[str, str], list[_Candidate]]:
    found: dict[tuple[str, str], list[_Candidate]] = defaultdict(list)
    for id_, witnesses in groups.items():
        home = id_game(id_), id_faction(id_)
        for witness in witnesses if home in homes and id_kind(id_) != "fragment" else ():
            for part in (witness.record, *(witness.record.get("abilities") or ())):
                found[home].append(_Candidate(id_, fold(part["name"] or ""), wording(part, with_flavour=True), witness))
    return found


def _best(fragment: Json, candidates: Iterator[_Candidate]) -> dict[str, _Candidate]:
    """The records that hold most of the fragment's text, if that is nearly all of it."""
    name, own = fold(fragment["name"] or ""), wording(fragment) or wording(fragment, with_flavour=True)
    with_flavour = wording(fragment, with_flavour=True)
    if not name and len(own) < _SHORTEST_NAMELESS:
        return {}
    scored: dict[str, tuple[float, _Candidate]] = {}
    for candidate in candidates:
        if (not name or candidate.name == name) and _can_belong(fragment, candidate):
            # A name and a cost with no text can only be matched by the name.
            is_held = not own or share_within(own, candidate.wording) >= SAME_TEXT
            # Age of Sigmar's export cuts long texts off, so there the fragment has more than its record.
            is_held |= bool(name) and candidate.has_hole and share_within(candidate.wording, with_flavour) >= SAME_TEXT
            score = share_within(with_flavour, candidate.wording)
            if is_held and score > scored.get(candidate.id, (-1,))[0]:
                scored[candidate.id] = score, candidate
    best = max((score for score, _ in scored.values()), default=0)
    return {id_: candidate for id_, (score, candidate) in scored.items() if score == best}


def _can_belong(fragment: Json, candidate: _Candidate) -> bool:
    """Whether nothing that is known of the fragment's kind and owner speaks against it."""
    kind, detachment = fragment["kind"], fragment["detachment"]
    if kind in ("enhancement", "stratagem") and kind != id_kind(candidate.id):
        return False
    return detachment in (None, candidate.id, candidate.witness.record.get("detachment") or detachment)


def _as_witness(fragment: Witness, candidate: _Candidate) -> Witness:
    """The fragment in the shape of its record. Its text is given only where it is the same, or fills holes."""
    own, theirs = fragment.record, candidate.witness.record
    record = dict.fromkeys(theirs) | {"id": candidate.id}
    if candidate.witness.claim.kind in ("enhancements", "stratagems", "rules"):
        record["flavour"] = None if theirs["flavour"] else own["flavour"]
        if own["name"] and candidate.witness.claim.kind != "rules":
            record["cost"] = own["cost"]
        offered = (own.get("ability") or {}) | own
        for name in ("text", "used_by", "declare", "effect", "ability"):
            if theirs.get(name) and is_part_of(theirs[name], offered.get(name), only_holes=True):
                record[name] = offered[name]
    claim = fragment.claim._replace(
        kind=candidate.witness.claim.kind, id=candidate.id, body=to_json(record).decode(), certainty="joined"
    )
    return Witness(claim, fragment.source, fragment.lesser_sources)
