"""One record from all that its sources say. Each field is taken whole from one of them, never as a union."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from pydantic_core import to_json

from warsheet.dataset.comparison import gist, is_part_of
from warsheet.dataset.describe import disagreement, name_with_game
from warsheet.diagnostics import Finding
from warsheet.merge.nameless import has_nameless, with_names
from warsheet.merge.pool import Witness
from warsheet.model.base import Json, Part
from warsheet.model.fields import COSMETIC, LISTED
from warsheet.model.files import record_type
from warsheet.model.roles import NoneBeside, ReadFrom, Role, fields_with, marks_of
from warsheet.names import HOLE

Place: TypeAlias = tuple[str, str, int | None]  # a file, its hash and a line


@dataclass
class Merged:
    kind: str
    record: Json
    witnesses: list[Witness]
    origins: dict[str, tuple[Witness, str]]  # each field's source, and how it came to be chosen
    named_by: dict[str, Witness] = field(default_factory=dict)  # each list whose entries got their names elsewhere
    others: list[Json] = field(default_factory=list)
    corrected: dict[str, Place] = field(default_factory=dict)  # each field's last correction
    undated: set[tuple[str, str]] = field(default_factory=set)  # each field in conflict, with a source that has no date

    @cached_property
    def type(self) -> type[Part]:
        return record_type(self.record["id"], self.kind)

    @cached_property
    def by_rank(self) -> list[Witness]:
        """A joined fragment is last among the witnesses, as it says little. What it does say has its source's rank."""
        return sorted(self.witnesses, key=lambda w: (w.claim.certainty != "implied", w.order()), reverse=True)

    def is_text(self, name: str) -> bool:
        return name in fields_with(self.type, Role.RULES)

    def finding(self, code: str, message: str) -> Finding:
        file, _, line = self.witnesses[0].place()
        return Finding(code, message, line, self.record["id"], file)

    def has_hole(self) -> bool:
        return any(HOLE in witness.claim.body for witness in self.witnesses) and HOLE.encode() in to_json(self.record)

    def correct(self, name: str, record: Json, place: Place) -> None:
        """Take the record with one field corrected, and keep what that field was."""
        witness = self.origins[name][0] if name in self.origins else self.witnesses[0]
        self.dissent(self.corrected.get(name) or witness.place(name), name, "corrected", self.record[name])
        self.record = record
        self.corrected[name] = place

    def dissent(self, place: Place, name: str, verdict: str, value: Any) -> None:
        file, sha256, line = place
        self.others.append(
            {"source": file, "sha256": sha256, "line": line, "field": name, "verdict": verdict, "value": value}
        )

    def provenance(self) -> Json:
        places: dict[tuple[str, str, int | None, str], list[str]] = {}
        for name, (witness, how) in self.origins.items():
            if name not in self.corrected:
                for start in (witness.place(name), *witness.further_places(name)):
                    places.setdefault((*start, how), []).append(name)
        for name, witness in self.named_by.items():
            places.setdefault((*witness.place(name), "repaired"), []).append(name)
        for name, place in self.corrected.items():
            places.setdefault((*place, "corrected"), []).append(name)
        origins = [
            {"source": file, "sha256": sha256, "line": line, "fields": names, "how": how}
            for (file, sha256, line, how), names in places.items()
        ]
        count = sum(1 + len(witness.lesser_sources) for witness in self.witnesses)
        return {"id": self.record["id"], "sources": count, "origins": origins, "others": self.others}


def combine(id_: str, witnesses: list[Witness], aliases: dict[str, str], findings: list[Finding]) -> Merged:
    """`witnesses` come highest-ranking first."""
    witnesses = sorted(witnesses, key=lambda witness: witness.claim.certainty in ("implied", "joined"))
    for witness in witnesses if aliases else ():
        _follow(witness, id_, aliases)
    top = witnesses[0]
    merged = Merged(top.claim.kind, top.record | {"id": id_}, witnesses, {})
    derived = fields_with(merged.type, Role.DERIVED)
    stated = [name for name in top.record if name not in derived]
    if len(witnesses) == 1:
        merged.origins = {name: (top, "stated") for name in stated if top.record[name] is not None}
        return merged
    for name in stated:
        _choose(merged, name, findings)
    if "lossy" in merged.record:
        texts = [
            witness for name, (witness, _) in merged.origins.items() if merged.is_text(name) and merged.record[name]
        ]
        merged.record["lossy"] = any(witness.is_lossy for witness in texts)
    for how, verb in (("filled", "completed"), ("repaired", "mended")):
        names = [name for name, origin in merged.origins.items() if origin[1] == how and name not in COSMETIC]
        if names and merged.kind != "detachments":
            source = merged.origins[names[0]][0].source.name
            findings.append(
                merged.finding("repaired", f"{merged.record['name']} is {verb} from {source}: {', '.join(names)}")
            )
    for name, witness in merged.named_by.items():
        message = f"{merged.record['name']} has the names of its {name} from {witness.source.name}"
        findings.append(merged.finding("repaired", message))
    return merged


def _follow(witness: Witness, id_: str, aliases: dict[str, str]) -> None:
    """Forget an owner that was overruled, and follow mentions to their records."""
    record = witness.record
    if witness.claim.kind == "units":
        for name in LISTED:
            if record.get(name) and not aliases.keys().isdisjoint(record[name]):
                record[name] = sorted({aliases.get(mention, mention) for mention in record[name]})
    elif witness.claim.id != id_ and "detachment" in record:
        record["detachment"] = None


def _witnesses_of(merged: Merged, name: str) -> list[Witness]:
    """Those who give the field a value, or say that it has none."""
    beside = marks_of(merged.type, NoneBeside).get(name)
    return [
        witness
        for witness in merged.by_rank
        if witness.record[name] is not None
        or (beside and witness.record[beside.field] is not None and not (beside.if_whole and witness.is_lossy))
    ]


def _is_weak(witness: Witness, name: str) -> bool:
    """A guess gives way to a statement, whatever their ranks."""
    return (name == "name" and witness.claim.certainty == "guessed") or (
        name == "kind" and witness.record[name] == "other"
    )


def _choose(merged: Merged, name: str, findings: list[Finding]) -> None:
    stating = _witnesses_of(merged, name)
    if name in ("name", "kind"):
        stating = [witness for witness in stating if not _is_weak(witness, name)] or stating[:1]
    if not stating:
        return
    chosen = stating[0]
    is_stated = chosen is merged.witnesses[0] or chosen.claim.certainty == "joined" or name == "name"
    how = "stated" if is_stated else "filled"
    if chosen.record[name] is not None:
        for other in stating[1:]:
            may_lack_words = chosen.is_lossy or HOLE in chosen.claim.body or has_nameless(chosen.record[name])
            if may_lack_words and _mends(other, chosen, name, merged.is_text(name)):
                how = "repaired" if other.record[name] != chosen.record[name] else how
                chosen = other
        merged.origins[name] = chosen, how
    value = chosen.record[name]
    for other in stating:
        if has_nameless(value) and (named := with_names(value, other.record[name])):
            value, merged.named_by[name] = named, other
    merged.record[name] = value
    if name not in COSMETIC and (others := [one for one in stating if one is not chosen and one.record[name] != value]):
        _record_dissent(merged, name, chosen, others, findings)


def _mends(other: Witness, chosen: Witness, name: str, is_text: bool) -> bool:
    """Whether `other` has the chosen value in full. Between dates, anything but a hole may be a real change."""
    mine, theirs = chosen.record[name], other.record[name]
    if theirs is None or name in LISTED:
        return False
    if mine == theirs:
        return is_text and chosen.is_lossy and not other.is_lossy
    is_of_other_date = other.source.day != chosen.source.day or other.source.is_older_than(chosen.source)
    only_holes = not is_text or not chosen.is_lossy or is_of_other_date
    if not is_part_of(mine, theirs, only_holes):
        return False
    return (is_text and chosen.is_lossy and not other.is_lossy) or gist(mine, name) != gist(theirs, name)


def _repeats_another_field(merged: Merged, name: str, witnesses: list[Witness]) -> bool:
    """An Age of Sigmar rule's `text` repeats its `effect`, so their conflict is told once."""
    read_from = marks_of(merged.type, ReadFrom).get(name)
    return read_from is not None and all(witness.record[read_from.field] for witness in witnesses)


def _record_dissent(merged: Merged, name: str, chosen: Witness, others: list[Witness], findings: list[Finding]) -> None:
    value = merged.record[name]
    seen = {gist(value, name)}
    for other in others:
        theirs = other.record[name]
        if (key := gist(theirs, name)) in seen:
            continue
        seen.add(key)
        # The site lists what its settings show, so two lists of stratagems can both be right.
        is_lesser = name in LISTED or (
            (theirs is not None or other.is_lossy) and is_part_of(theirs, value, only_holes=not other.is_lossy)
        )
        merged.dissent(other.place(name), name, "incomplete" if is_lesser else "conflict", other.as_parsed[name])
        if not is_lesser and not _repeats_another_field(merged, name, [chosen, other]):
            code = "superseded" if other.source.is_older_than(chosen.source) else "conflict"
            if code == "conflict":
                merged.undated.update((name, one.source.name) for one in (chosen, other) if not one.source.day)
            file, _, line = other.place(name)
            subject = name_with_game(merged.record["name"], merged.record["id"])
            message = f"{subject} {disagreement(name, value, chosen.source.name, theirs)}"
            findings.append(Finding(code, message, line, merged.record["id"], file, name))
