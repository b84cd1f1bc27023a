"""A comparison as a player reads it: by faction, then points, new and removed, profiles and wording."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from warsheet.dataset.describe import describe
from warsheet.diff import Comparison, prices_of
from warsheet.diff.phrases import lines_of, steps_of
from warsheet.diff.wording import WordRun
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.model.changes import Change, Mentioned, PointsChange, Renamed
from warsheet.model.fields import LISTED, roles_of
from warsheet.names import CORE, id_game, id_kind, quantity
from warsheet.show.layout import version_of
from warsheet.show.library import file_of, owner_of

POINTS, NEW, REMOVED, RENAMED = "Points", "New", "Removed", "Renamed"
PROFILES, WORDING = "Changed profiles", "Changed wording"
SECTIONS = (POINTS, NEW, REMOVED, RENAMED, PROFILES, WORDING)
# Each mirrors the list on a leader's card, where the change is told.
_MIRRORED = ("led_by", "supported_by")
_ABOUT_THE_SOURCE = ("lossy", "unlisted")


class ChangelogItem(NamedTuple):
    """What one section says of a record, or of several that changed alike."""

    titles: list[str]
    lines: list[list[WordRun]]


class FactionChanges(NamedTuple):
    title: str
    sections: dict[str, list[ChangelogItem]]
    counted: Counter[str]  # the changes that are not listed, by what they are


def changelog_of(comparison: Comparison) -> list[FactionChanges]:
    """Each game's core rules, then its factions."""
    items: dict[str, dict[str, list[ChangelogItem]]] = defaultdict(lambda: defaultdict(list))
    counted: dict[str, Counter[str]] = defaultdict(Counter)
    listed = []
    for change in comparison.diff.changed:
        if reason := _why_only_counted(change, comparison.new[change.id]):
            counted[file_of(change.id)][reason] += 1
        else:
            listed.append(change)
    for id_, section, item in _items(comparison, listed):
        items[file_of(id_)][section].append(item)
    changelog = []
    for path in sorted({*items, *counted}, key=_core_first):
        faction = comparison.factions.get(path) or PurePosixPath(path).stem
        sections = {section: _joined(items[path][section], section) for section in SECTIONS if items[path][section]}
        changelog.append(FactionChanges(f"{faction} ({GAMES[id_game(path)].title})", sections, counted[path]))
    return changelog


def _core_first(path: str) -> tuple[str, bool, str]:
    return id_game(path), PurePosixPath(path).stem != CORE, path


def _why_only_counted(change: Change, record: Json) -> str | None:
    """What a change is, if it changes nothing that a card says."""
    fields = [(roles_of(holder), key) for holder, key in steps_of(change, record) if isinstance(key, str)]
    roles, last = fields[-1]
    if fields[0][1] in LISTED or fields[0][1] in _MIRRORED or last in roles.links:
        return "links"
    if last in _ABOUT_THE_SOURCE or any(field not in (*roles.compared, *roles.derived) for roles, field in fields):
        return "sources and flavour text"
    if change.kind == "cosmetic":
        return "punctuation, case or order"
    is_derived = any(field in roles.derived or (roles.is_printed and field != "text") for roles, field in fields)
    if is_derived or (change.field == "text" and (record.get("ability") or {}).get("effect")):  # its box says it again
        return "data read from the same text"
    if {type(change.old), type(change.new)} == {list, type(None)}:
        return "lists that one side’s sources lack"
    return None


def _items(comparison: Comparison, changes: list[Change]) -> Iterator[tuple[str, str, ChangelogItem]]:
    """Each item, after an id that places it and its section."""
    diff, old, new = comparison.diff, comparison.old, comparison.new
    for id_, prices in groupby(diff.points, lambda change: change.id):
        yield id_, POINTS, ChangelogItem([_title(id_, new)], [[WordRun("; ".join(map(_price_change, prices)))]])
    yield from ((id_, NEW, item) for id_, item in _on_one_side(diff.added, new))
    yield from ((id_, REMOVED, item) for id_, item in _on_one_side(diff.removed, old))
    for rename in diff.renamed:
        yield (
            rename.new_id,
            RENAMED,
            ChangelogItem([_title(rename.old_id, old)], [[WordRun(_new_name(rename, comparison))]]),
        )
    renamed = {rename.new_id for rename in diff.renamed}
    by_record: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in changes:
        if change.field != "name" or change.id not in renamed:
            by_record[change.id, WORDING if change.kind == "wording" else PROFILES].append(change)
    for (id_, section), own in by_record.items():
        yield id_, section, ChangelogItem([_title(id_, new)], lines_of(own, new[id_]))


def _title(id_: str, records: Mapping[str, Json]) -> str:
    """A record's name, with what tells it from its namesakes: `Second Chance (Night Watch stratagem)`."""
    record, kind = records[id_], id_kind(id_)
    owner = records.get(owner_of(record) or "")
    above = owner["name"] if owner else record.get("heading") or version_of(id_)
    place = " ".join(filter(None, [above, None if kind in ("unit", "faq") else kind]))
    name = record["name"] or "Nameless text"
    return f"{name} ({place})" if place else name


def _price_change(change: PointsChange) -> str:
    if change.old is None:
        told = f"now {change.new}"
    elif change.new is None:
        told = f"was {change.old}, no longer priced"
    else:
        told = f"{change.old} → {change.new} ({change.new - change.old:+})"
    return f"{change.label} {told}" if change.label else told


def _on_one_side(mentioned: list[Mentioned], records: Mapping[str, Json]) -> Iterator[tuple[str, ChangelogItem]]:
    """What comes or goes with its detachment, formation or lore is counted there."""
    members: dict[str, Counter[str]] = {entry.id: Counter() for entry in mentioned}
    alone = []
    for id_ in members:
        if (owner := owner_of(records[id_]) or "") in members:
            members[owner][id_kind(id_)] += 1
        else:
            alone.append(id_)
    for id_ in sorted(alone, key=lambda id_: id_kind(id_) != "unit"):
        facts = _main_facts(records[id_], members[id_])
        yield id_, ChangelogItem([_title(id_, records)], [[WordRun(facts)]] if facts else [])


def _main_facts(record: Json, members: Counter[str]) -> str:
    """A record's prices and what comes with it; or the words of a question or erratum, whose name says nothing."""
    if id_kind(record["id"]) == "faq":
        return " – ".join(describe(record[field]) for field in ("question", "text") if record[field])
    prices = prices_of(record).items()
    facts = [f"{label} {cost} pts" if label else f"{cost} pts" for label, cost in prices if cost is not None]
    if members:
        facts.append(f"with {counts_in_words(members)}")
    return "; ".join(facts)


def counts_in_words(kinds: Counter[str]) -> str:
    return ", ".join(quantity(count, kind) for kind, count in kinds.most_common())


def _new_name(rename: Renamed, comparison: Comparison) -> str:
    title = _title(rename.new_id, comparison.new)
    has_same_title = title == _title(rename.old_id, comparison.old)
    told = f"its id is now {rename.new_id}" if has_same_title else f"now {title}"
    return f"{told}; its old id is now another record’s" if rename.old_id_reused else told


def _joined(items: list[ChangelogItem], section: str) -> list[ChangelogItem]:
    """An erratum often changes many cards alike, and is told once."""
    if section not in (PROFILES, WORDING):
        return items
    alike: dict[tuple[tuple[WordRun, ...], ...], ChangelogItem] = {}
    for titles, lines in items:
        alike.setdefault(tuple(map(tuple, lines)), ChangelogItem([], lines)).titles.extend(titles)
    return list(alike.values())
