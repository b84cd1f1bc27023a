"""A diff for people: as text for a terminal, and as Markdown for a pull request."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from warsheet.dataset.describe import contrast, describe
from warsheet.model.blocks import table_row
from warsheet.model.changes import Change, Diff, Mentioned, PointsChange
from warsheet.model.fields import roles_of_type
from warsheet.model.files import type_of
from warsheet.names import shorten

_MARKUP = re.compile(r"([\\`*_\[\]<>#~&@])")
_SIZE = re.compile(r"(\S+) models?")
_CONTEXT_WORDS = 4
# Where the rules are printed, not what they say.
_BOOKKEEPING = ("book", "url", "wahapedia_id", "lossy", "flavour")
_WIDEST_COLUMN = 44
_REUSED = "the old id is now another record’s"


class _Section(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    folded: bool = False  # in Markdown, closed until someone asks


def _home(id_: str, several_games: bool) -> str:
    game, faction, _ = id_.split("/", 2)
    return f"{game}/{faction}" if several_games else faction


def _bought(changes: list[PointsChange]) -> str:
    """What the prices are for: `5/10 models`, their labels, or the kind of a record that has one cost."""
    labels = [change.label or "" for change in changes]
    sizes = [size[1] for label in labels if (size := _SIZE.fullmatch(label))]
    if len(sizes) == len(labels) > 1:
        return f"{'/'.join(sizes)} models"
    return "; ".join(labels) or changes[0].id.split("/")[2]


def _points_row(changes: list[PointsChange], home: str) -> tuple[str, ...]:
    def side(costs: list[int | None]) -> str:
        return "/".join("–" if cost is None else str(cost) for cost in costs)

    steps = (f"{c.new - c.old:+}" if c.old is not None and c.new is not None else "–" for c in changes)
    old, new = side([change.old for change in changes]), side([change.new for change in changes])
    return home, changes[0].name or "", old, new, "/".join(steps), _bought(changes)


def _reworded(old: str, new: str) -> str:
    """The words that changed, with a few on either side."""
    one, other = old.split(), new.split()
    pieces = []
    for group in SequenceMatcher(None, one, other, autojunk=False).get_grouped_opcodes(_CONTEXT_WORDS):
        for tag, a, b, c, d in group:
            went, came = shorten(" ".join(one[a:b])), shorten(" ".join(other[c:d]))
            pieces.append(went if tag == "equal" else f"[-{went}-]" * bool(went) + f"{{+{came}+}}" * bool(came))
        pieces.append("…")
    return shorten(" ".join(pieces[:-1]), 500)


def _what(change: Change) -> str:
    if change.kind != "value" and (marked := _reworded(describe(change.old), describe(change.new))):
        return marked
    if isinstance(change.old, list) and isinstance(change.new, list):
        sides = (("gone", change.old), ("new", change.new))
        return "; ".join(f"{label}: {shorten(describe(entries))}" for label, entries in sides if entries)
    return " → ".join(contrast(change.old, change.new))


def _group(change: Change) -> str:
    """A field that is read from another is listed only if that one is the same, as it is after an upgrade."""
    field, roles = change.field.partition(".")[0], roles_of_type(type_of(change.id))
    if field in _BOOKKEEPING:
        return "bookkeeping"
    return "derived" if field in roles.derived and field in roles.read_from else change.kind


def _sections(diff: Diff) -> list[_Section]:
    ids = [entry.id for entries in (diff.points, diff.added, diff.removed, diff.changed) for entry in entries]
    several = len({id_.partition("/")[0] for id_ in ids}) > 1

    def listed(entries: list[Mentioned]) -> list[tuple[str, ...]]:
        return [(_home(entry.id, several), entry.id.split("/")[2], entry.name or "", entry.id) for entry in entries]

    changed: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for change in diff.changed:
        changed[_group(change)].append((_home(change.id, several), change.name or "", change.field, _what(change)))
    prices = [_points_row(list(group), _home(id_, several)) for id_, group in groupby(diff.points, lambda c: c.id)]
    fields, records = ("Faction", "Name", "Field", "Change"), ("Faction", "Kind", "Name", "Id")
    renamed = [(one.name or "", one.old_id, one.new_id, _REUSED if one.old_id_reused else "") for one in diff.renamed]
    sections = [
        _Section("Points", ("Faction", "Name", "Old", "New", "Change", "For"), prices),
        _Section("Added", records, listed(diff.added)),
        _Section("Removed", records, listed(diff.removed)),
        _Section("Renamed", ("Name", "Old id", "New id", "Note"), list(renamed)),
        _Section("Values", fields, changed["value"]),
        _Section("Wording", fields, changed["wording"]),
        _Section("Punctuation, case and order", fields, changed["cosmetic"], folded=True),
        _Section("Read anew from the same text", fields, changed["derived"], folded=True),
        _Section("Sources and flavour text", fields, changed["bookkeeping"], folded=True),
    ]
    return [section for section in sections if section.rows]


def _summary(diff: Diff, sections: list[_Section]) -> list[str]:
    def kinds(entries: list[Mentioned]) -> str:
        counts = Counter(entry.id.split("/")[2] for entry in entries)
        return ", ".join(f"{count} {kind}{'s' * (count != 1)}" for kind, count in counts.most_common())

    steps = [change.new - change.old for change in diff.points if change.old is not None and change.new is not None]
    details = {
        "Points": f"prices up: {sum(step > 0 for step in steps)}, down: {sum(step < 0 for step in steps)}",
        "Added": kinds(diff.added),
        "Removed": kinds(diff.removed),
    }
    lines = [f"{s.title}: {len(s.rows):,}" + (f" ({details[s.title]})" if s.title in details else "") for s in sections]
    if lines and diff.uncompared:
        lines.append(f"Fields not compared, as an earlier release lacked them: {len(diff.uncompared)}")
    return lines


def as_text(diff: Diff) -> str:
    sections = _sections(diff)
    lines = _summary(diff, sections) or ["No differences."]
    for title, header, rows, _ in sections:
        widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(header, *rows, strict=True)]
        lines += ["", title, *("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in (header, *rows))]
    return "\n".join(lines)


def as_markdown(diff: Diff) -> str:
    sections = _sections(diff)
    lines = [f"- {line}" for line in _summary(diff, sections)] or ["No differences."]
    for title, header, rows, folded in sections:
        body = (table_row(_MARKUP.sub(r"\\\1", cell) for cell in row) for row in rows)
        table = [table_row(header), table_row(["---"] * len(header)), *body]
        lines += (
            ["", f"<details><summary>{title}</summary>", "", *table, "", "</details>"]
            if folded
            else ["", f"## {title}", "", *table]
        )
    return "\n".join(lines)
