"""The head of a 40k card: its name, book and stat lines."""

import re

from warsheet.clean.paragraphs import SENTENCE_END
from warsheet.clean.words import BREAK, BREAKS, SEAM, Run
from warsheet.extract.cards import CardBuilder, base_size
from warsheet.extract.text.cells import column, readings
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import title_starts
from warsheet.games.wh40k.headings import INVULNERABLE_SAVE, STAT_LABELS
from warsheet.model.drafts import DatasheetDraft, StatLine

_MOVE = r'(?:\d{1,2}\+?|\d?D\d(?:\+\d{1,2})?)"\*?|[-–*"]'
_COLUMNS = (
    column(_MOVE, _MOVE),
    column(r"\d{1,2}\*?", r"[1-9]|1[0-6]"),
    column(r"\d\+\*?", r"[2-7]\+"),
    column(r"\d{1,3}\*?", r"[1-9]\d{0,2}"),
    column(r"\d{1,2}\+\*?", r"[4-9]\+"),
    column(r"\d{1,2}\*?|-", r"0|[1-9]\d?|-"),
)
_VALUE = r'((?:\d|D(?=\d)|[-–+*"]){1,8}+)'
LABELLED = re.compile(" ?".join(f"{label} ?{_VALUE}" for label in STAT_LABELS), re.IGNORECASE)
LABELS = re.compile(" ?".join(STAT_LABELS) + " ?", re.IGNORECASE)
_VALUES = re.compile(r'(?:\d|D(?=\d)|[-–+*"]| (?=[-–\d*"]|D\d))++')
_DAMAGED = re.compile(rf"(?:(?:{'|'.join(STAT_LABELS)}|{_VALUE})(?: |$)){{3,}}+", re.IGNORECASE)
_BASE = re.compile(r"\((?:[⌀Ø?][^()]{2,60}|\d[^()]{0,20}mm[^()]{0,20})\)")
_SAVE = re.compile(r"(\d\+)\*?")
_MODEL_NAME = re.compile(r"[A-Z‘’][^\s(]*(?: (?!INVULNERABLE|INSV|Invulnerable)[A-Z‘’a-z][^\s(]*){0,9}")
_NOTE = re.compile(r"\*|[^.]{0,120}?(?:invulnerable|\bonly\b|against|\bsave\b)", re.IGNORECASE)
_SECOND_LINE = ("With ", "On ", "In ")  # of a long name, in smaller type


def head_start(above: Run) -> int:
    """Where the name, book and base size start, with which the words above a stat line end."""
    end = len(above.text)
    if base := next((found for found in _BASE.finditer(above.text, max(0, end - 80)) if found.end() == end), None):
        end = len(above.cut(0, base.start()).text)
    starts = title_starts(above, end)
    marked = [
        start
        for start in starts
        if above.gap_before(start) in BREAKS and not above.text.startswith(_SECOND_LINE, start)
    ]
    return marked[0] if marked else starts[-1] if starts else end


def read_name(reading: DumpReading, card: CardBuilder[DatasheetDraft], above: Run, first_part: int) -> None:
    reading.ledger.use(above)
    reading.read_book(card, above.start if above.text else first_part, first_part)
    base = _BASE.search(above.text)
    if name := above.cut(0, base and base.start()).text:
        card.put(reading.line(above), name=name)


def base_beside_name(above: Run) -> str | None:
    base = _BASE.search(above.text)
    return base and base_size(base[0])


def read_stats(reading: DumpReading, card: CardBuilder[DatasheetDraft], run: Run, base: str | None) -> Run:
    """Read the stat lines, and return the words after them. A second has no labels, and its name follows it."""
    lines: list[StatLine] = []
    rest = run
    while rest.text:
        values, end = _values(rest, bool(lines))
        if values:
            lines.append(StatLine(values, base=base))
        elif (damaged := _DAMAGED.match(rest.text)) and len(damaged[0].split()) > 2:
            reading.report_broken_table(rest.cut(0, damaged.end()), "models")
            return _after_damage(reading, rest.cut(damaged.end()))
        elif lines and (detail := _detail(rest, lines[-1])):
            lines[-1], end = detail
        else:
            break
        reading.ledger.use(rest.cut(0, end))
        rest = rest.cut(end)
    if lines:
        card.put(reading.line(run), models=tuple(lines))
    return rest


def _after_damage(reading: DumpReading, rest: Run) -> Run:
    if not SENTENCE_END.search(rest.text):
        reading.ledger.use(rest)
        return rest.cut(len(rest.text))
    return rest


def _values(run: Run, is_later: bool) -> tuple[tuple[str, ...] | None, int]:
    if labelled := LABELLED.match(run.text):
        found = readings(" ".join(labelled.groups()), _COLUMNS)
        following = _VALUES.match(run.text, labelled.end() + 1)
        goes_on = following and following[0][:1].isdigit() and '"' not in following[0] and len(following[0]) > 2
        return (found[0] if found and not goes_on else None), labelled.end()
    labels = LABELS.match(run.text)
    values = _VALUES.match(run.text, labels.end() if labels else 0) if labels or is_later else None
    if values is None:
        return None, 0
    # The next model's values can follow at once, and so can the star of a footnote.
    ends = [
        gap.start() for gap in re.finditer(r" (?=[-*]|\S+\")", run.text[: values.end()]) if gap.start() > values.start()
    ]
    for end in (values.end(), *ends):
        if len(found := readings(run.marked[values.start() : end], _COLUMNS)) == 1:
            return found[0], end
    return None, 0


def _detail(run: Run, line: StatLine) -> tuple[StatLine, int] | None:
    """The stat line with its model's name, its base, its invulnerable save or the note on that."""
    text = run.text
    if label := INVULNERABLE_SAVE.match(text):
        save = _SAVE.match(text, label.end())
        return (line._replace(extra_save=save[1]), save.end()) if save else (line, label.end())
    if base := _BASE.match(text):
        return line._replace(base=base_size(base[0])), base.end()
    if line.extra_save and not line.extra_save_note and _NOTE.match(text):
        stops = (SENTENCE_END.search(text), BREAK.search(run.marked, 3), re.search(r' (?=\S+" ?\d)', text))
        end = min((stop.end() for stop in stops if stop), default=len(text))
        return line._replace(extra_save_note=text[:end].strip()), end
    lines = run.cut(0, 200).at_breaks()
    first = run.cut(
        0,
        next(
            (part.end - run.start for part in lines if run.gap_after(part.end - run.start) != SEAM or len(lines) == 1),
            0,
        ),
    )
    name = _MODEL_NAME.match(first.text)
    if name and not line.name and not line.extra_save and not SENTENCE_END.search(name[0]) and ":" not in name[0]:
        return line._replace(name=name[0]), name.end()
    return None
