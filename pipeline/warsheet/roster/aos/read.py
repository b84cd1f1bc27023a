"""An Age of Sigmar list's header and units, as the app prints them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from warsheet.games.aos import lists
from warsheet.names import fold
from warsheet.roster.lines import Line, Priced, number, priced


@dataclass
class Entry:
    """A unit or a Regiment of Renown."""

    name: str
    line: int
    points: int | None
    general: bool = False
    reinforced: bool = False
    details: list[str] = field(default_factory=list)  # enhancements and weapons


@dataclass
class Group:
    heading: str
    entries: list[Entry] = field(default_factory=list)

    @property
    def has_general(self) -> bool:
        return bool(lists.GENERALS_REGIMENT.fullmatch(self.heading)) or any(entry.general for entry in self.entries)


@dataclass
class ArmyList:
    points: int | None = None
    names: list[Priced] = field(default_factory=list)  # the alliance, faction and formation, in this order
    lores: list[tuple[str, Priced]] = field(default_factory=list)  # each with its kind
    groups: list[Group] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)


def read_list(lines: list[Line], is_unit: Callable[[str], bool]) -> ArmyList:
    """`is_unit` knows the warscrolls. It tells a unit with no price from a detail that lost its bullet."""
    army = ArmyList()
    has_bullets = any(line.bulleted for line in lines)
    for line in lines:
        if lists.APP_FOOTER.match(line.text):
            continue
        if heading := lists.HEADING.fullmatch(line.text):
            army.groups.append(Group(heading[1]))
        elif lore := lists.LORE.fullmatch(line.text):
            army.lores.append((lore["kind"].lower(), priced(lore["name"])))
        elif army.groups:
            _read_body(line, army, is_unit, has_bullets)
        else:
            _read_header(line, army)
    return army


def _read_header(line: Line, army: ArmyList) -> None:
    if army.points is None and (total := lists.TOTAL.search(line.text)):
        army.points = number(total[1])
        army.names.clear()  # all before it is the title
    elif not lists.UNCHECKED_LINE.match(line.text):
        parts = (lists.BATTLEPACK.sub("", part.strip()) for part in line.text.split("|"))
        army.names += (priced(part) for part in parts if part)


def _read_body(line: Line, army: ArmyList, is_unit: Callable[[str], bool], has_bullets: bool) -> None:
    group = army.groups[-1]
    name, points, _ = priced(line.text)
    last = group.entries[-1] if group.entries else None
    if last and fold(name) == lists.GENERAL:
        last.general = True
    elif last and fold(name) == lists.REINFORCED:
        last.reinforced = True
    elif is_unit(name) or (not line.bulleted and (points is not None or has_bullets)):
        group.entries.append(Entry(name, line.number, points))
    elif last:
        last.details.append(line.text)
    else:
        army.strays.append(line)
