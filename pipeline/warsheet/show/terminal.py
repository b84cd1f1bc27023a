"""Draw a card in a terminal. Data reaches rich only as `Text`, so none of it is taken for markup."""

import os
import sys
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from warsheet.names import HOLE
from warsheet.show.card import (
    LOST_NAME,
    Card,
    CardBox,
    CardLine,
    CardSection,
    CardStats,
    Mark,
    QuotedValue,
    Term,
    joined,
)
from warsheet.show.library import Library, list_of
from warsheet.show.prose import TextBlock, printable, text_blocks

_WIDEST = 100
_MOST_RELATED = 12
_DEEPEST = 4
_LEVELS = {"gap": "red", "doubt": "yellow", "mended": "green", "note": "dim"}
_TONES = {"your": "blue", "opponent": "red", "either": "green", "hero": "yellow", "shooting": "blue",
          "charge": "dark_orange", "combat": "red", "end_of_turn": "magenta"}  # fmt: skip


def _text(text: str, style: str = "") -> Text:
    styled = Text(printable(text), style, overflow="fold")
    styled.highlight_words([HOLE], "bold reverse red")
    return styled


def _marks(marks: Iterable[Mark]) -> Iterator[RenderableType]:
    for mark in marks:
        colour = _LEVELS[mark.level]
        line = _text(f"{mark.label}. {mark.detail} {mark.place or ''}".strip(), colour)
        quotes = (part for quote in mark.quotes for part in _quote(quote, colour))
        yield _hanging(Text("!", colour), Group(line, *quotes))


def _quote(quote: QuotedValue, colour: str) -> Iterator[RenderableType]:
    yield _text(f"{quote.label} ({quote.place}):" if quote.place else f"{quote.label}:", colour)
    spans = (_text(span.text, "bold underline" if span.differs else "") for span in quote.spans)
    yield Padding.indent(Text.assemble(*spans, overflow="fold"), 2)


def _hanging(sign: Text, body: RenderableType) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_row(sign, body)
    return grid


def _table(head: Iterable[Text], rows: Iterable[Iterable[Text]], *, figures: bool, expand: bool = False) -> Table:
    """With `figures`, every column but the first holds short values that must not be cut."""
    table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="bold", expand=expand)
    for number, title in enumerate(head):
        if figures and number:
            table.add_column(title, justify="right", no_wrap=True)
        else:
            table.add_column(title, overflow="fold", ratio=1)
    for row in rows:
        table.add_row(*row)
    return table


def _block(block: TextBlock) -> Iterator[RenderableType]:
    if block.paragraph:
        yield _text(block.paragraph)
    for depth, item in block.items:
        yield Padding.indent(_hanging(Text("-"), _text(item)), 2 * min(depth, _DEEPEST))
    if block.rows:
        yield _table(map(_text, block.rows[0]), (map(_text, row) for row in block.rows[1:]), figures=False)


def _line(line: CardLine) -> RenderableType:
    rest = text_blocks(line.text)
    opening = joined(line.terms, line.separator) or (rest.pop(0).paragraph if rest and rest[0].paragraph else "")
    label = f"{line.label}{': ' if opening or rest else ''}" if line.label else ""
    style = "dim" if line.is_our_reading else ""
    first = (
        [Text.assemble(_text(label, "bold"), _text(opening), style=style, overflow="fold")] if label or opening else []
    )
    body = Group(*first, *(part for block in rest for part in _block(block)), *_marks(line.marks))
    return _hanging(Text("•"), body) if line.bullet else body


def _box(ability: CardBox) -> Iterator[RenderableType]:
    if bar := " · ".join(filter(None, [ability.timing, ability.cost])):
        yield _text(f"[{bar}]", _TONES.get(ability.tone, "cyan"))
    if ability.name:
        yield _text(ability.name, "bold")
    if ability.flavour:
        yield _text(ability.flavour, "dim italic")
    yield from map(_line, ability.lines)
    yield from _marks(ability.marks)


def _section(section: CardSection) -> Iterator[RenderableType]:
    title = _text((section.title or "").upper(), "bold cyan")
    rows = [
        (
            Text.assemble(_text(row.name), _text(f" [{joined(row.terms)}]" if row.terms else "", "dim")),
            *map(_text, row.cells),
        )
        for row in section.rows
    ]
    if rows:
        columns = map(_text, section.columns or [""])
        yield _table([title, *columns], rows, figures=True, expand=bool(section.columns))
    elif section.title:
        yield title
    yield from map(_line, section.lines)
    for number, ability in enumerate(section.boxes):
        yield from [Text()] * bool(number)
        yield from _box(ability)
    yield from _marks(section.marks)


def _stats(lines: tuple[CardStats, ...]) -> Iterator[RenderableType]:
    values = [dict(line.stats + line.extras) for line in lines]
    table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="cyan")
    labels = list(dict.fromkeys(label for line in values for label in line))
    for label in labels:
        table.add_column(label, justify="center", no_wrap=True)
    table.add_column(overflow="fold")
    for line, stats in zip(lines, values, strict=True):
        remarks = Text(" ").join(filter(None, [_text(line.name or ""), _text("; ".join(line.notes), "dim")]))
        table.add_row(*(_text(stats.get(label, ""), "bold") for label in labels), remarks)
    yield table


def _parts(card: Card, related: Iterable[tuple[str, list[str]]]) -> Iterator[RenderableType]:
    title = _text((card.name or LOST_NAME).upper(), "bold")
    yield Text.assemble(title, _text(f"  {card.cost}" if card.cost else "", "bold yellow"), overflow="fold")
    yield _text(joined([Term(card.kind), *card.labels, Term(card.faction), Term(card.game)], " · "), "dim")
    yield from _marks(card.marks)
    if card.flavour:
        yield from (Text(), _text(card.flavour, "dim italic"))
    if card.stat_lines:
        yield from (Text(), *_stats(card.stat_lines))
    before = None
    for section in card.sections:
        if section.title or before != (None, section.place):
            yield Text()
        before = section.title, section.place
        yield from _section(section)
    yield Text()
    for label, names in related:
        more = f" and {len(names) - _MOST_RELATED} more" if len(names) > _MOST_RELATED else ""
        yield _line(CardLine(label, terms=(Term(", ".join(names[:_MOST_RELATED]) + more),)))
    yield from _marks(card.flags)
    yield _text(card.id, "dim")


def _related(library: Library, card: Card) -> list[tuple[str, list[str]]]:
    """The names in each of a card's long lists, and those of its members by kind."""
    members: dict[str, list[str]] = {}
    for member in library.members(card.id):
        members.setdefault(list_of(member).capitalize(), []).append(member)
    return [(title, [library.names.get(id_, id_) for id_ in ids]) for title, ids in (*card.related, *members.items())]


def print_card(library: Library, id_: str) -> None:
    """Print a card in a frame on a terminal, and as bare lines anywhere else."""
    is_terminal = sys.stdout.isatty()
    styled = is_terminal and not os.environ.get("NO_COLOR")
    console = Console(color_system="auto" if styled else None, markup=False, emoji=False, highlight=False)
    card = library.reviewed_card(id_)
    body = Group(*_parts(card, _related(library, card)))
    if is_terminal:
        frame = Panel(body, box.ROUNDED, border_style=_TONES.get(card.tone, "cyan"), width=min(console.width, _WIDEST))
        console.print(frame)
        return
    for line in console.render_lines(body, console.options.update_width(_WIDEST), pad=False):
        sys.stdout.write("".join(segment.text for segment in line).rstrip() + "\n")
