"""Write a card as Markdown or as plain text. Both come from one list of headings, paragraphs and tables."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from warsheet.show.card import Card, CardBox, CardLine, CardSection, CardStats, Mark, Term, joined
from warsheet.show.prose import TextBlock, printable, text_blocks
from warsheet.show.whole import WholeCard

# What can start markup anywhere, with GitHub's tables, formulas, mentions and bare addresses.
_MARKUP = re.compile(r"[\\`*_\[\]<>#~&|$@]|:(?=//|\w+:)|(?<=www)\.", re.IGNORECASE)
# What starts a list or a rule only at the head of a line. The backslash belongs after the match.
_LINE_START = re.compile(r"^(?:(?=[-+=:])|[0-9]+(?=[.)]))")
_DEEPEST_HEADING = 6


class _Heading(NamedTuple):
    text: str
    depth: int


class _Paragraph(NamedTuple):
    text: str
    label: str = ""  # in bold, before the text
    indent: int = 0  # how many list items it stands in
    is_item: bool = False


class _Table(NamedTuple):
    head: tuple[str, ...]
    rows: list[tuple[str, ...]]


_Block: TypeAlias = _Heading | _Paragraph | _Table


@lru_cache(maxsize=8192)
def escaped(text: str) -> str:
    """Text for a heading, a cell or the middle of a line of Markdown, with every character shown as it is."""
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))


def as_own_line(markdown: str) -> str:
    """Escaped text for the head of a line or of a list item, where it could still start a list or a rule."""
    return _LINE_START.sub(r"\g<0>\\", markdown)


def as_markdown(whole: WholeCard, level: int = 1) -> str:
    """A card, its members and the rules that they link to, under a heading of this level."""
    blocks = list(_card(whole.card, 0))
    for title, terms in whole.related:
        blocks += (_Heading(title, 1), _Paragraph(joined(terms)))
    for member in whole.members:
        blocks += _card(member, 1)
    if whole.rules:
        blocks.append(_Heading("Linked rules", 1))
    for rule in whole.rules:
        blocks += _card(rule, 2)
    return "\n\n".join(_markdown(block, level) for block in blocks) + "\n"


def as_plain_text(card: Card) -> str:
    """One card, with each row of a table as a line that names its values: `Weapon Pistol, Range 12", A 1`."""
    return "\n".join(map(_plain, _card(card, 0)))


def _markdown(block: _Block, level: int) -> str:
    if isinstance(block, _Heading):
        return f"{'#' * min(level + block.depth, _DEEPEST_HEADING)} {escaped(block.text)}"
    if isinstance(block, _Table):
        width = max(map(len, (block.head, *block.rows)))
        head = [*map(escaped, block.head), *[""] * (width - len(block.head))]
        rows = (head, ["---"] * width, *(map(escaped, row) for row in block.rows))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    label = f"**{escaped(block.label)}**" if block.label.strip() else ""
    line = f"{label} {escaped(block.text)}".strip()
    return _indented(block, as_own_line(line))


def _plain(block: _Block) -> str:
    if isinstance(block, _Heading):
        return block.text
    if isinstance(block, _Table):
        return "\n".join(_plain_row(block.head, row) for row in block.rows) or ", ".join(block.head)
    return _indented(block, f"{block.label} {block.text}".strip())


def _plain_row(head: tuple[str, ...], row: tuple[str, ...]) -> str:
    return ", ".join(f"{label} {cell}".strip() for label, cell in zip_longest(head, row, fillvalue="") if cell)


def _indented(block: _Paragraph, text: str) -> str:
    return "  " * block.indent + ("- " if block.is_item else "") + text


def _card(card: Card, depth: int) -> Iterator[_Block]:
    yield _Heading(card.title, depth)
    facts = [Term(card.kind), *card.labels, Term(card.cost or ""), Term(card.faction), Term(card.game)]
    yield _Paragraph(joined((fact for fact in facts if fact.text), " · "))
    yield from _marks((*card.marks, *card.flags))
    if card.flavour:
        yield _Paragraph(card.flavour, "Background:")
    if card.stat_lines:
        yield from _stats(card.stat_lines)
    is_under_title = False
    for section in card.sections:
        if section.title:
            yield _Heading(section.title, depth + 1)
        elif is_under_title:
            yield _Heading("Keywords" if section.place == "foot" else "Rules", depth + 1)
        is_under_title = bool(section.title)
        yield from _section(section)


def _stats(lines: tuple[CardStats, ...]) -> Iterator[_Block]:
    values = [dict(line.stats + line.extras) for line in lines]
    if any(line.name for line in lines):
        values = [{"Model": line.name or ""} | stats for line, stats in zip(lines, values, strict=True)]
    head = tuple(dict.fromkeys(label for stats in values for label in stats))
    yield _Table(head, [tuple(stats.get(label, "") for label in head) for stats in values])
    for line in lines:
        if line.notes:
            yield _Paragraph("; ".join(line.notes), f"{line.name}:" if line.name else "")


def _section(section: CardSection) -> Iterator[_Block]:
    if section.columns:
        rows = [(f"{row.name} [{joined(row.terms)}]" if row.terms else row.name, *row.cells) for row in section.rows]
        yield _Table(("Weapon", *section.columns), rows)
    else:
        yield from (_Paragraph(f"{row.name}: {', '.join(row.cells)}", is_item=True) for row in section.rows)
    for line in section.lines:
        yield from _line(line)
    for box in section.boxes:
        yield from _box(box)
    yield from _marks(section.marks)


def _box(box: CardBox) -> Iterator[_Block]:
    bar = " · ".join(filter(None, [box.timing, box.cost]))
    if box.name or bar:
        yield _Paragraph(f"({bar})" if box.name and bar else bar, box.name or "")
    if box.flavour:
        yield _Paragraph(box.flavour, "Background:")
    for line in box.lines:
        yield from _line(line)
    yield from _marks(box.marks)


def _line(line: CardLine) -> Iterator[_Block]:
    rest = text_blocks(line.text)
    opening = joined(line.terms, line.separator) or (rest.pop(0).paragraph if rest and rest[0].paragraph else "")
    label = f"{line.label}{':' if opening or rest else ''}" if line.label else ""
    if label or opening:
        yield _Paragraph(opening, label, is_item=line.bullet)
    indent = int(line.bullet and bool(label or opening))
    for block in rest:
        yield from _text_block(block, indent)
    yield from (mark._replace(indent=indent) for mark in _marks(line.marks))


def _text_block(block: TextBlock, indent: int) -> Iterator[_Block]:
    if block.paragraph:
        yield _Paragraph(block.paragraph, indent=indent)
    allowed = 0  # Markdown takes an item for code if it is two steps deeper than the one before
    for depth, item in block.items:
        yield _Paragraph(item, indent=indent + min(depth, allowed), is_item=True)
        allowed = min(depth, allowed) + 1
    if block.rows:
        yield _Table(block.rows[0], list(block.rows[1:]))


def _marks(marks: Iterable[Mark]) -> Iterator[_Paragraph]:
    return (_Paragraph(mark.detail, f"Note ({mark.label}):") for mark in marks)
