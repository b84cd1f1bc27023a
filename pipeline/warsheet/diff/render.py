"""A changelog as text for a terminal, and as Markdown for a pull request or a release."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from warsheet.diff import Comparison
from warsheet.diff.changelog import (
    NEW,
    POINTS,
    REMOVED,
    SECTIONS,
    ChangelogItem,
    FactionChanges,
    changelog_of,
    counts_in_words,
)
from warsheet.diff.wording import WordRun
from warsheet.model.changes import Diff
from warsheet.names import id_kind
from warsheet.show.markdown import as_own_line, escaped
from warsheet.show.prose import printable


class _Notation(NamedTuple):
    """How input text is made safe, and a template for each piece of a changelog."""

    escape: Callable[[str], str]
    title: str
    total: str
    faction: str
    section: str
    counts: str
    item: str
    name: str
    line: Callable[[str], str]
    styles: dict[str, str]


_TEXT = _Notation(
    printable,
    title="{}\n",
    total="{}",
    faction="\n{}",
    section="  {}",
    counts="  {}",
    item="    {}",
    name="{}",
    line="      {}".format,
    styles={"plain": "{}", "gone": "[-{}-]", "new": "{{+{}+}}"},
)
_MARKDOWN = _Notation(
    escaped,
    title="# {}\n",
    total="- {}",
    faction="\n## {}",
    section="\n### {}\n",
    counts="\n{}",
    item="- {}",
    name="**{}**",
    line=lambda line: f"  - {as_own_line(line)}",
    styles={"plain": "{}", "gone": "~~{}~~", "new": "**{}**"},
)


def as_text(comparison: Comparison) -> str:
    return "\n".join(_changelog(comparison, _TEXT))


def as_markdown(comparison: Comparison) -> str:
    return "\n".join(_changelog(comparison, _MARKDOWN))


def _changelog(comparison: Comparison, notation: _Notation) -> Iterator[str]:
    if not comparison.diff.count:
        yield "No differences."
        return
    factions = changelog_of(comparison)
    old, new = (notation.escape(date or "an undated dataset") for date in comparison.dates)
    yield notation.title.format(f"Changes from {old} to {new}" if any(comparison.dates) else "Changes")
    yield from map(notation.total.format, _totals(comparison.diff, factions))
    for faction in factions:
        yield notation.faction.format(notation.escape(faction.title))
        for section, items in faction.sections.items():
            yield notation.section.format(section)
            for item in items:
                yield from _item(item, notation)
        if faction.counted:
            yield notation.counts.format(_not_listed(faction.counted))


def _totals(diff: Diff, factions: list[FactionChanges]) -> Iterator[str]:
    steps = [change.new - change.old for change in diff.points if change.old is not None and change.new is not None]
    for section in SECTIONS:
        count = sum(len(item.titles) for faction in factions for item in faction.sections.get(section, ()))
        if not count:
            continue
        if section in (NEW, REMOVED):
            kinds = Counter(id_kind(entry.id) for entry in (diff.added if section == NEW else diff.removed))
            yield f"{section}: {counts_in_words(kinds)}"
        elif section == POINTS:
            up, down = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
            yield f"{section}: {count:,} (prices up: {up}, down: {down})"
        else:
            yield f"{section}: {count:,}"
    if counted := sum((faction.counted for faction in factions), Counter[str]()):
        yield _not_listed(counted)
    if diff.uncompared:
        yield f"Fields not compared, as an earlier release lacked them: {len(diff.uncompared)}"


def _not_listed(counted: Counter[str]) -> str:
    return "Not listed: " + ", ".join(f"{count:,} in {what}" for what, count in counted.most_common())


def _item(item: ChangelogItem, notation: _Notation) -> Iterator[str]:
    names = ", ".join(notation.name.format(notation.escape(title)) for title in item.titles)
    lines = [" ".join(_marked(words, notation) for words in line) for line in item.lines]
    if len(lines) == 1:
        yield notation.item.format(f"{names}: {lines[0]}")
    else:
        yield notation.item.format(names)
        yield from map(notation.line, lines)


def _marked(words: WordRun, notation: _Notation) -> str:
    return notation.styles[words.style].format(notation.escape(words.text))
