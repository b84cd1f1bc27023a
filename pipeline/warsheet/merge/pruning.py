"""Which merged records stay, and which may have been withdrawn."""

from collections import defaultdict

from warsheet.dataset.comparison import is_part_of
from warsheet.diagnostics import Finding
from warsheet.merge.combine import Merged
from warsheet.model.claims import Source
from warsheet.names import CORE, faction_slug, fold, words

_LONGEST_HEADING = 80
_FEWEST_WORDS = 15


def drop_superfluous(records: dict[str, Merged]) -> None:
    """Drop text that another record holds, and detachments that only a wrong type line named."""
    for id_ in _parts_of_rules(records):
        del records[id_]
    members: dict[str, list[Merged]] = defaultdict(list)
    for id_, merged in records.items():
        members[merged.record.get("detachment") or ""].append(merged)
        members[_faction(id_)].append(merged)
    for id_, merged in list(records.items()):
        if merged.kind == "fragments":
            owners = [merged.record["detachment"]] if merged.record["detachment"] else [_faction(id_), ""]
            siblings = (other.record for owner in owners for other in members[owner] if other.kind != "fragments")
            if any(_is_copy(merged, other.get("flavour"), other.get("text")) for other in siblings):
                del records[id_]
        elif id_ not in members and all(witness.claim.certainty == "implied" for witness in merged.witnesses):
            del records[id_]


def drop_ownerless(records: dict[str, Merged], findings: list[Finding]) -> None:
    """Drop the enhancements and detachment rules that only dumps know, by a name that fits no one owned record.

    Its id would be one that the record never has, and would stand beside the true one as soon as that came.
    """
    for id_, merged in list(records.items()):
        is_owned = merged.kind == "enhancements" or merged.record.get("kind") == "detachment"
        if (
            is_owned
            and merged.record.get("detachment", "") is None
            and all(w.source.form == "dump" for w in merged.witnesses)
        ):
            message = f"{merged.record['name']} is left out, as no source says which detachment it belongs to"
            findings.append(merged.finding("unidentified", message))
            del records[id_]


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
    if part.witnesses[0].source.day < whole.witnesses[0].source.day:
        own_words = set(words(own))
        return 2 * len(own_words.intersection(words(text))) > len(own_words)
    return is_part_of(own, text)


def _is_copy(fragment: Merged, flavour: str | None, text: str | None) -> bool:
    own_flavour, own_text = fragment.record["flavour"], fragment.record["text"]
    if text is None:
        return False
    # One converter moves words about, and nothing may show where the flavour text ends.
    own = set(words(f"{own_flavour or ''} {own_text or ''}"))
    is_reordered = len(own) >= _FEWEST_WORDS and len(own.difference(words(f"{flavour or ''} {text}"))) <= len(own) // 10
    is_same_flavour = bool(own_flavour) and fold(own_flavour) == fold(flavour or "")
    return is_reordered or is_same_flavour or is_part_of(own_text or own_flavour, text)


def mark_unlisted(records: dict[str, Merged], sources: list[Source], findings: list[Finding]) -> None:
    newest: dict[tuple[str, str], Source] = {}
    for source in sorted((source for source in sources if source.covers), key=Source.rank):
        newest |= {(source.game, faction): source for faction in (CORE, *map(faction_slug, source.covers))}
    for id_, merged in records.items():
        game, faction, _ = id_.split("/", 2)
        export = newest.get((game, faction))
        if export and _would_be_listed(merged) and all(w.source.rank() < export.rank() for w in merged.witnesses):
            merged.record["unlisted"] = True
            findings.append(merged.finding("unlisted", f"{merged.record['name']} is not in {export.name}"))


def _would_be_listed(merged: Merged) -> bool:
    """An export has no glossary, and cannot be said to lack a record whose owner is unknown."""
    record = merged.record
    if merged.kind == "fragments" or any(
        w.claim.certainty == "unplaced" and not record.get("detachment") for w in merged.witnesses
    ):
        return False
    return merged.kind != "rules" or record["kind"] not in ("core", "other")
