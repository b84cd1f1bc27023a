"""Which merged records stay, and which may have been withdrawn."""

from collections import defaultdict
from collections.abc import Sequence

from warsheet.dataset.comparison import is_part_of
from warsheet.diagnostics import Finding
from warsheet.merge.combine import Merged
from warsheet.merge.identity import without_owner
from warsheet.merge.pool import Groups, Witness
from warsheet.model.claims import Source
from warsheet.names import CORE, faction_slug, fold, words

_LONGEST_HEADING = 80


def drop_superfluous(records: dict[str, Merged]) -> None:
    """Drop the parts of rules that are there whole, and detachments that only a wrong type line named."""
    for id_ in _parts_of_rules(records):
        del records[id_]
    owners = {merged.record.get("detachment") for merged in records.values()}
    for id_, merged in list(records.items()):
        if id_ not in owners and all(witness.claim.certainty == "implied" for witness in merged.witnesses):
            del records[id_]


def drop_ambiguous(groups: Groups, findings: list[Finding]) -> None:
    """Drop each enhancement or detachment rule of a dump that has lost its owner, and may or may not be a namesake.

    One with no namesake stays, with a null owner.
    """
    owned: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for id_, witnesses in groups.items():
        if witnesses[0].record.get("detachment"):
            owned[without_owner(id_)].append(id_)
    for id_, witnesses in list(groups.items()):
        namesakes = sorted(other for other in owned.get(without_owner(id_), ()) if other != id_)
        if namesakes and all(w.is_lossy and _is_ownerless(w) for w in witnesses):
            first = witnesses[0]
            message = (
                f"{first.record['name']} is left out: nothing says which detachment it belongs to, "
                f"and its text does not show whether it is {' or '.join(namesakes[:4])}"
            )
            findings.append(Finding("unidentified", message, first.claim.line, source=first.source.name))
            del groups[id_]


def _is_ownerless(witness: Witness) -> bool:
    is_owned = witness.claim.kind == "enhancements" or witness.record.get("kind") == "detachment"
    return is_owned and witness.record.get("detachment", "") is None


def _parts_of_rules(records: dict[str, Merged]) -> list[str]:
    """A tooltip can show one order or doctrine as if it were a rule. The whole rule has its name as a heading."""
    rules = {id_: merged for id_, merged in records.items() if merged.kind == "rules" and merged.record["text"]}
    loose: dict[str, dict[str, list[str]]] = defaultdict(dict)  # by faction and name
    for id_, merged in rules.items():
        if merged.record["kind"] == "other" and not any(witness.claim.table for witness in merged.witnesses):
            loose[_faction(id_)].setdefault(fold(merged.record["name"]), []).append(id_)
    parts = {
        part
        for id_, whole in rules.items()
        if (by_name := loose.get(_faction(id_)))
        for heading in _headings(whole.record["text"])
        for part in by_name.get(heading, ())
        if _holds(whole, rules[part])
    }
    return sorted(parts)


def _faction(id_: str) -> str:
    return "/".join(id_.split("/")[:2])


def _headings(text: str) -> set[str]:
    """A heading has a line to itself, or stands before a colon."""
    starts = (line.partition(":")[0] for line in text.split("\n"))
    return {fold(start) for start in starts if len(start) <= _LONGEST_HEADING}


def _holds(whole: Merged, part: Merged) -> bool:
    """Where the whole is the later one, it may have been reworded, and need only keep most of the part's words."""
    text, own = whole.record["text"], part.record["text"]
    if len(own) >= len(text) or part.record.get("detachment") not in (None, whole.record.get("detachment")):
        return False
    if part.witnesses[0].source.earliest_day < whole.witnesses[0].source.earliest_day:
        own_words = set(words(own))
        return 2 * len(own_words.intersection(words(text))) > len(own_words)
    return is_part_of(own, text)


def mark_unlisted(records: dict[str, Merged], sources: Sequence[Source], findings: list[Finding]) -> None:
    """Mark the records that a complete export lacks, where it is known to be newer than every source that has them."""
    newest: dict[tuple[str, str], Source] = {}
    for source in sorted((source for source in sources if source.covers), key=Source.rank):
        newest |= {(source.game, faction): source for faction in (CORE, *map(faction_slug, source.covers))}
    for id_, merged in records.items():
        game, faction, _ = id_.split("/", 2)
        export = newest.get((game, faction))
        holders = (source for witness in merged.witnesses for source in (witness.source, *witness.lesser_sources))
        if export and _would_be_listed(merged) and all(source.is_older_than(export) for source in holders):
            merged.record["unlisted"] = True
            findings.append(merged.finding("unlisted", f"{merged.record['name']} is not in {export.name}"))


def _would_be_listed(merged: Merged) -> bool:
    """An export has no glossary, and cannot be said to lack a record whose owner is unknown."""
    record = merged.record
    if merged.kind in ("fragments", "faqs") or any(
        w.claim.certainty == "unplaced" and not record.get("detachment") for w in merged.witnesses
    ):
        return False
    return merged.kind != "rules" or record["kind"] not in ("core", "other")
