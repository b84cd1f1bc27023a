"""A 40k list's header and units, as the app and New Recruit print them. No record is looked up here."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from warsheet.games.lists import FOOTER
from warsheet.games.wh40k import lists
from warsheet.names import fold
from warsheet.roster.lines import ListLine, counted, labelled, number, priced, without_asides

_TAG = re.compile(r"([A-Za-z]{2,12}\d{1,3}): (.+)")  # "Char1: "
_NUMBER = re.compile(r"\d[\d,. ]{0,6}")
_WITH = re.compile(r"(\d{1,4}) with (.+)", re.IGNORECASE)


@dataclass
class ListedUnit:
    name: str
    line: int
    points: int | None
    group: str | None  # the heading above it
    tag: str | None = None
    size: int | None = None
    inline: str = ""  # its wargear, where that stands on the same line
    is_starred: bool = False
    details: list[ListLine] = field(default_factory=list)
    noted_keywords: list[str] = field(default_factory=list)  # those that a footnote gives it


@dataclass
class ArmyList:
    points: int | None = None
    preamble: list[ListLine] = field(default_factory=list)  # taken for a title, though no total shows that it is one
    points_limit: int | None = None
    battle_sizes: list[str] = field(default_factory=list)  # each that it names
    factions: list[str] = field(default_factory=list)  # and chapters, among other words, where a label names them
    detachments: list[ListLine] = field(default_factory=list)  # likewise
    names: list[ListLine] = field(default_factory=list)  # the header's lines without a label, in any order
    warlord: str | None = None  # as the tournament header repeats it
    enhancements: list[str] = field(default_factory=list)  # likewise
    units: list[ListedUnit] = field(default_factory=list)
    unread: list[ListLine] = field(default_factory=list)


def shared_by(text: str) -> tuple[int | None, str]:
    """The two parts of `4 with Glim rifle`."""
    found = _WITH.fullmatch(text)
    return (int(found[1]), found[2]) if found else (None, text)


def read_list(lines: list[ListLine], is_faction: Callable[[str], bool]) -> ArmyList:
    """`is_faction` tells where a title ends, which can have any number of lines and any words."""
    army = ArmyList()
    lines = [line for line in lines if not FOOTER.match(line.text)]
    start = _read_title(lines, army, is_faction)
    army.preamble = lines[:start] if army.points is None else []
    for at, line in enumerate(lines[start:], start):
        below = lines[at + 1].text if at + 1 < len(lines) else ""
        if _unit(line, None) and is_faction(below) and not lists.BATTLE_SIZE.fullmatch(line.text):
            army.points = priced(line.text).points  # the app's title, with a tournament header put above it
        elif _is_heading(line) or not _read_header_line(line, army):
            _read_body(lines[at:], army)
            break
    return army


def _read_title(lines: list[ListLine], army: ArmyList, is_faction: Callable[[str], bool]) -> int:
    """How many lines the title has. It ends with the total, or before the first line that says something known."""
    for at, line in enumerate(lines):
        below = lines[at + 1].text if at + 1 < len(lines) else ""
        if title := lists.ROSTER_TITLE.fullmatch(line.text):
            army.points, army.factions = number(title["points"]), title["names"].split(" - ")[:-1]
            return at + 1
        # A player can call a list "Incursion", and its true size then follows.
        is_size = lists.BATTLE_SIZE.fullmatch(line.text) and (at or not _names_a_size(lines[1:]))
        is_known = line.text.startswith("+") or is_size or is_faction(line.text)
        if is_known or _is_heading(line) or _has_details(line, below):
            return at
        if fold(labelled(line.text)[0]) in lists.FACTION_LABELS | lists.DETACHMENT_LABELS:
            return at
        if (points := priced(line.text).points) is not None:
            army.points = points
            return at + 1
    return 0


def _names_a_size(lines: list[ListLine]) -> bool:
    return any(lists.BATTLE_SIZE.fullmatch(line.text) for line in lines)


def _has_details(line: ListLine, below: str) -> bool:
    """Whether a line with a price is a unit's. A title has a price too, but no models or wargear."""
    unit = _unit(line, None)
    return bool(unit and (unit.inline or (unit.tag and unit.size) or counted(below)[0] or fold(below) in lists.MARKS))


def _read_header_line(line: ListLine, army: ArmyList) -> bool:
    """False for a unit, which ends the header."""
    text = line.text.strip("+ ")
    if size := lists.BATTLE_SIZE.fullmatch(text):
        _take_size(size, army)
    elif text.startswith("& "):
        army.enhancements.append(text[2:])
    elif _read_setting(line._replace(text=text), army) or line.text.startswith("+"):
        pass
    elif _unit(line, None):
        return False
    else:
        army.names.append(line)
    return True


def _take_size(size: re.Match[str], army: ArmyList) -> None:
    army.battle_sizes.append(size["name"].title())
    army.points_limit = number(size["limit"]) if size["limit"] else army.points_limit


def _read_setting(line: ListLine, army: ArmyList) -> bool:
    """Whether the line is `Label: value`, with a label that is known."""
    label, value = labelled(line.text)
    label, amount = fold(without_asides(label)), _NUMBER.match(value)
    if label in lists.TOTAL_LABELS and amount:
        army.points = number(amount[0])
    elif label == lists.LIMIT_LABEL and amount:
        army.points_limit = number(amount[0])
    elif label == lists.SIZE_LABEL and (size := lists.BATTLE_SIZE.fullmatch(value)):
        _take_size(size, army)
    elif label in lists.FACTION_LABELS:
        army.factions += value.split(" - ")
    elif label in lists.DETACHMENT_LABELS:
        army.detachments.append(line._replace(text=value))
    elif label in lists.ENHANCEMENT_LABELS:
        army.enhancements += filter(None, [value])
    elif label == lists.WARLORD_LABEL:
        army.warlord = value or None
    else:
        return label in lists.IDLE_LABELS
    return True


def _read_body(lines: list[ListLine], army: ArmyList) -> None:
    group: str | None = None
    unit: ListedUnit | None = None
    for line in lines:
        if _is_heading(line):
            group, unit = priced(line.text).name, None
        elif note := lists.KEYWORD_NOTE.fullmatch(line.text):
            for noted in [one for one in army.units if one.is_starred] or army.units[-1:]:
                noted.noted_keywords.append(note["keyword"].upper())
        elif fold(group or "") == lists.SETTINGS_HEADING and not _unit(line, group):
            _read_setting(line, army)  # the others are New Recruit's own switches and reminders
        elif (found := _unit(line, group)) and not (unit and _is_priced_wargear(found, unit)):
            army.units.append(unit := found)
        elif unit and _is_detail(line):
            unit.details.append(line)
        else:
            army.unread.append(line)
            unit = None  # the line may be a unit that lost its price, so what follows is not the last unit's


def _is_priced_wargear(line: ListedUnit, above: ListedUnit) -> bool:
    """The app counts wargear and never units, so "2x Anchor (10 points)" is no unit in its lists."""
    return line.size is not None and above.size is None and not line.inline


def _is_heading(line: ListLine) -> bool:
    name, _, rest, _ = priced(line.text)
    is_named = fold(name) in lists.HEADINGS or lists.ATTACHED_HEADING.fullmatch(name)
    return not (line.bulleted or rest) and bool(is_named or lists.FORCE_HEADING.fullmatch(line.text))


def _is_detail(line: ListLine) -> bool:
    """Whether a line can belong to the unit above it. Pasting can lose the bullets, so the words must do."""
    text = line.text
    has_number = counted(text)[0] is not None or shared_by(text)[0] is not None
    return bool(line.bulleted or has_number or labelled(text)[0] or fold(text) in lists.MARKS or _is_attachment(text))


def _is_attachment(text: str) -> bool:
    return bool(lists.LEADING.fullmatch(text) or lists.LED_BY.fullmatch(text))


def _unit(line: ListLine, group: str | None) -> ListedUnit | None:
    tagged = _TAG.fullmatch(line.text)
    text, points, inline, is_starred = priced(tagged[2] if tagged else line.text)
    if line.bulleted or points is None or not text or labelled(text)[0] or _is_attachment(text):
        return None
    size, name = counted(text)
    return ListedUnit(name, line.number, points, group, tagged[1] if tagged else None, size, inline, is_starred)
