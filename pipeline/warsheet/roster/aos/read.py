"""An Age of Sigmar list's header and units, as the app and Sigdex print them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from warsheet.games.aos import lists
from warsheet.games.lists import FOOTER
from warsheet.names import fold
from warsheet.roster.lines import ListLine, Priced, counted, number, priced

_MOST_COPIES = 20  # on one line


@dataclass
class ListedUnit:
    """A unit, or a Regiment of Renown."""

    name: str
    line: int
    points: int | None  # of one copy
    copies: int = 1
    is_general: bool = False
    is_reinforced: bool = False
    details: list[str] = field(default_factory=list)  # enhancements and weapons


@dataclass
class ListedGroup:
    heading: str | None  # None for units that stand under no heading that is known
    units: list[ListedUnit] = field(default_factory=list)


@dataclass
class ArmyList:
    points: int | None = None
    points_limit: int | None = None
    surcharge: int = 0  # for its auxiliaries
    names: list[tuple[ListLine, Priced]] = field(default_factory=list)  # the faction and the formation, in this order
    lores: list[tuple[str, Priced]] = field(default_factory=list)  # each with its kind
    groups: list[ListedGroup] = field(default_factory=list)
    unread: list[ListLine] = field(default_factory=list)


def read_list(lines: list[ListLine], is_unit: Callable[[str], bool], is_faction: Callable[[str], bool]) -> ArmyList:
    """`is_unit` tells a unit with no price from a detail that lost its bullet, and `is_faction` a title's end."""
    army = ArmyList()
    has_bullets = any(line.bulleted for line in lines)
    lines = [line for line in lines if not FOOTER.match(line.text)]
    for line in lines[_read_title(lines, army, is_faction) :]:
        if heading := lists.HEADING.fullmatch(line.text):
            army.groups.append(ListedGroup(heading[1]))
        elif _read_setting(line, army):
            continue
        elif army.groups or (army.names and _is_priced_unit(line, is_unit)):
            army.groups = army.groups or [ListedGroup(None)]
            _read_body(line, army, is_unit, has_bullets)
        else:
            army.names += ((line, priced(name)) for name in _header_names(line))
    return army


def _header_names(line: ListLine) -> list[str]:
    parts = (lists.BATTLEPACK.sub("", part.strip()) for part in line.text.split("|"))
    return [part for part in parts if part and not lists.ABOVE_FACTIONS.fullmatch(part)]


def _read_title(lines: list[ListLine], army: ArmyList, is_faction: Callable[[str], bool]) -> int:
    """How many lines the title has. It ends with the total; or if there is none, before the faction."""
    end = next((at for at, line in enumerate(lines) if lists.HEADING.fullmatch(line.text)), len(lines))
    for at, line in enumerate(lines[:end]):
        if totals := list(lists.TOTAL.finditer(line.text)):
            total = totals[-1]  # the list's name stands before it, and can be anything
            army.points, army.points_limit = number(total["points"]), number(total["limit"])
            return at + 1
    for at, line in enumerate(lines[:end]):
        if any(map(is_faction, _header_names(line))):
            return at
        if title := lists.TITLE_WITH_TOTAL.search(line.text):
            army.points = number(title["points"])
            return at + 1
    return 0


def _read_setting(line: ListLine, army: ArmyList) -> bool:
    if lore := lists.LORE.fullmatch(line.text):
        army.lores.append((lore["kind"].lower(), priced(lore["name"])))
    elif auxiliaries := lists.SURCHARGE.fullmatch(line.text):
        army.surcharge = int(auxiliaries["points"] or 0)
    elif limit := lists.LIMIT.fullmatch(line.text):
        army.points_limit = number(limit["limit"])
    else:
        return bool(lists.SUMMARY_LINE.match(line.text))
    return True


def _is_priced_unit(line: ListLine, is_unit: Callable[[str], bool]) -> bool:
    stated = priced(line.text)
    return bool(stated.points) and is_unit(counted(stated.name)[1])


def _read_body(line: ListLine, army: ArmyList, is_unit: Callable[[str], bool], has_bullets: bool) -> None:
    units = army.groups[-1].units
    text, points, rest, _ = priced(line.text)
    copies, name = counted(text)
    if units and fold(text) == lists.GENERAL:
        units[-1].is_general = True
    elif units and fold(text) == lists.REINFORCED:
        units[-1].is_reinforced = True
    elif rest or (is_unit(name) and not 0 < (1 if copies is None else copies) <= _MOST_COPIES):
        army.unread.append(line)
    elif is_unit(text):
        units.append(ListedUnit(text, line.number, points))
    elif copies and is_unit(name) and (points is not None or not line.bulleted):
        units.append(ListedUnit(name, line.number, points and points // copies, copies))
    elif not line.bulleted and (points is not None or has_bullets):
        units.append(ListedUnit(text, line.number, points))
    elif units:
        units[-1].details.append(line.text)
    else:
        army.unread.append(line)
