"""A 40k list's header and units, as the app and the tournament form print them. No name is looked up here."""

import re
from dataclasses import dataclass, field

from warsheet.games.wh40k import lists
from warsheet.names import fold
from warsheet.roster.lines import Line, counted, labelled, number, priced

_TAG = re.compile(r"([A-Za-z]{2,12}\d{1,3}): (.+)")  # "Char1: "
_TOTAL = re.compile(r"\d[\d,. ]{0,6}")
_WITH = re.compile(r"(\d{1,4}) with (.+)", re.IGNORECASE)


@dataclass
class Entry:
    """A unit."""

    name: str
    line: int
    points: int | None
    group: str | None
    tag: str | None = None
    size: int | None = None
    inline: str = ""  # its wargear, where that stands on the same line
    details: list[Line] = field(default_factory=list)
    is_cut_short: bool = False  # a line that is not understood stands among its details
    enhancements: list[str] = field(default_factory=list)  # those that only the header gives it


@dataclass
class ArmyList:
    points: int | None = None
    names: list[str] = field(default_factory=list)  # the faction, chapter and detachment, in any order
    enhancements: list[str] = field(default_factory=list)  # as the tournament header repeats them
    entries: list[Entry] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)


def shared_by(text: str) -> tuple[int | None, str]:
    """The two parts of `4 with Glim rifle`."""
    found = _WITH.fullmatch(text)
    return (int(found[1]), found[2]) if found else (None, text)


def read_list(lines: list[Line]) -> ArmyList:
    army = ArmyList()
    start = next((at for at in range(len(lines)) if _opens_body(lines, at)), len(lines))
    _read_header(lines[:start], army)
    group: str | None = None
    entry: Entry | None = None
    for at, line in enumerate(lines[start:], start):
        if _is_heading(line):
            group, entry = line.text, None
        elif (unit := _unit(line, group)) and not (entry and _is_priced_wargear(unit, entry)):
            army.entries.append(entry := unit)
        elif entry and _is_detail(line):
            entry.details.append(line)
        elif not lists.APP_FOOTER.match(line.text):
            # It may be a unit that lost its price, so what follows is not the last unit's.
            army.strays.append(line)
            if entry:
                entry.is_cut_short = any(map(_is_detail, lines[at + 1 :]))  # or it is chat after the list
            entry = None
    return army


def _is_priced_wargear(line: Entry, above: Entry) -> bool:
    """The app counts wargear and never units, so "2x Anchor (10 points)" is no unit in its lists."""
    return line.size is not None and above.size is None and not line.inline


def _is_heading(line: Line) -> bool:
    return fold(line.text) in lists.HEADINGS or bool(lists.ATTACHED_HEADING.fullmatch(line.text))


def _is_detail(line: Line) -> bool:
    """Pasting can lose the bullets, so the words must do."""
    has_number = counted(line.text)[0] is not None or shared_by(line.text)[0] is not None
    is_footer = lists.APP_FOOTER.match(line.text)
    return not is_footer and bool(
        line.bulleted or has_number or labelled(line.text)[0] or fold(line.text) in lists.MARKS
    )


def _opens_body(lines: list[Line], at: int) -> bool:
    """The title and the battle size have points too, but no models or wargear below them."""
    if _is_heading(lines[at]):
        return True
    unit = _unit(lines[at], None)
    if not unit or fold(unit.name) in lists.BATTLE_SIZES or lines[at].text.startswith("+"):
        return False
    below = lines[at + 1].text if at + 1 < len(lines) else ""
    return bool(unit.inline or (unit.tag and unit.size) or counted(below)[0] or fold(below) in lists.MARKS)


def _unit(line: Line, group: str | None) -> Entry | None:
    tagged = _TAG.fullmatch(line.text)
    text, points, inline = priced(tagged[2] if tagged else line.text)
    if line.bulleted or points is None or not text or fold(labelled(text)[0]) in lists.ENHANCEMENT_LABELS:
        return None
    size, name = counted(text)
    return Entry(name, line.number, points, group, tagged[1] if tagged else None, size, inline)


def _read_header(lines: list[Line], army: ArmyList) -> None:
    for line in lines:
        text = line.text.strip("+ ")
        name, points, _ = priced(text)
        label, value = labelled(text)
        if text.startswith("& "):
            army.enhancements.append(text[2:])
        elif fold(label) in lists.TOTAL_LABELS:
            army.points = number(found[0]) if (found := _TOTAL.match(value)) else None
        elif fold(label) in lists.FACTION_LABELS:
            army.names += value.split(" - ")
        elif fold(label) in lists.DETACHMENT_LABELS:
            army.names.append(value)
        elif fold(label) in lists.ENHANCEMENT_LABELS:
            army.enhancements += filter(None, [value])
        elif points is not None and fold(name) not in lists.BATTLE_SIZES:
            army.points = points
        elif points is None and text and not label:
            army.names.append(text)
