"""Work out again what depends on several fields, or on the whole game, now that they are merged."""

from collections import defaultdict

from warsheet.merge.combine import Merged
from warsheet.model.base import Json, Part
from warsheet.normalise.targets import Keywords, bearer_test, target_test
from warsheet.normalise.timing import stratagem_timing


def reinterpret(records: dict[str, Merged]) -> None:
    """Every unit's keywords help to cut a run of them in a rule, and its name can stand for one."""
    known: dict[str, set[str]] = defaultdict(set)
    for id_, merged in records.items():
        if merged.kind == "units":
            unit = merged.record
            known[id_.partition("/")[0]].update(unit["keywords"] or (), unit["faction_keywords"] or (), [unit["name"]])
    vocabularies = defaultdict(Keywords, {game: Keywords(sorted(keywords)) for game, keywords in known.items()})
    for id_, merged in records.items():
        record, keywords = merged.record, vocabularies[id_.partition("/")[0]]
        if merged.kind == "stratagems":
            record["timing"] = _dump(stratagem_timing(record["when"])) if record["when"] else None
            texts = record["when"], record["target"], record["restrictions"]
            record["target_keywords"] = _dump(target_test(*texts, record["lossy"], keywords))
        elif merged.kind == "enhancements":
            record["bearer_keywords"] = _dump(
                bearer_test(record.get("bearer", record["text"]), record["lossy"], keywords)
            )


def _dump(part: Part | None) -> Json | None:
    return part.model_dump() if part else None
