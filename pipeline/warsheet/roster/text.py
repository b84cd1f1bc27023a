"""A checked list as a table for a player. Data reaches rich only as `Text`, so none of it is taken for markup."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from warsheet.dataset.records import Records
from warsheet.games import GAMES
from warsheet.model.roster import Roster, RosterUnit
from warsheet.names import faction_slug, title_case
from warsheet.show.prose import printable

_STYLES = {"legal": "green", "illegal": "bold red", "unknown": "yellow"}
_WARLORD = {"wh40k": "Warlord", "aos": "general"}
_WIDEST = 120


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style, overflow="fold")


def _points(points: int | None) -> str:
    return "?" if points is None else f"{points:,}"


def _name(id_: str, dataset: Records) -> str:
    name = dataset[id_].name
    return title_case(name) if name.isupper() else name


def _army(roster: Roster, dataset: Records) -> str:
    game = GAMES[roster.game or ""]
    known = (faction.name for faction in game.factions if faction_slug(faction.name) == roster.faction)
    faction = next(known, title_case((roster.faction or "").replace("-", " ")))
    return " · ".join(filter(None, [faction, *(_name(id_, dataset) for id_ in roster.choices), game.title]))


def _row(unit: RosterUnit, warlord: str, dataset: Records) -> list[Text]:
    lines = [
        f"{unit.name} ({warlord})" if unit.warlord else unit.name,
        *(f"  + {_name(id_, dataset)}" for id_ in unit.enhancements),
    ]
    size = sum(models.count or 0 for models in unit.models)
    differs = unit.stated_points not in (None, unit.points)
    return [
        Text("\n").join(map(_text, lines)),
        _text(str(size or "")),
        _text(_points(unit.points), "yellow" if differs else ""),
        _text(unit.verdict, _STYLES[unit.verdict]),
        Text("\n").join(map(_text, unit.problems)),
    ]


def _table(roster: Roster, dataset: Records) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Unit", max_width=44)
    table.add_column("Models", justify="right", no_wrap=True)
    table.add_column("Points", justify="right", no_wrap=True)
    table.add_column("Verdict", no_wrap=True)
    table.add_column("Problems" if any(unit.problems for unit in roster.units) else "")
    group = None
    for unit in roster.units:
        if unit.group and unit.group != group:
            table.add_row(_text(unit.group.upper(), "bold"))
        group = unit.group
        table.add_row(*_row(unit, _WARLORD[GAMES[roster.game or ""].family], dataset))
    verdict = _text(roster.verdict, _STYLES[roster.verdict])
    problems = Text("\n").join(map(_text, roster.problems))
    total = f"Total, of {roster.points_limit:,}" if roster.points_limit else "Total"
    table.add_row()
    table.add_row(_text(total, "bold"), "", _text(_points(roster.points), "bold"), verdict, problems)
    return table


def render(roster: Roster, dataset: Records) -> str:
    """Empty for a list that was not read, which has nothing to show but its error."""
    if roster.game is None:
        return ""
    console = Console(highlight=False)
    console.width = min(console.width, _WIDEST) if console.is_terminal else _WIDEST
    with console.capture() as capture:
        console.print(_text(f"{roster.source}: ", "bold") + _text(roster.verdict, _STYLES[roster.verdict]))
        console.print(_text(_army(roster, dataset)), end="\n\n")
        console.print(_table(roster, dataset))
        console.print()
        console.print(_text(f"Not checked: {' and '.join(roster.not_checked)}.", "dim"))
    return "\n".join(line.rstrip() for line in capture.get().splitlines())
