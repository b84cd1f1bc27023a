"""The command that checks army lists."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from warsheet.cli import options

if TYPE_CHECKING:
    from warsheet.model.base import GameId

_UNKNOWN = 3  # the exit status


@click.command()
@click.argument("lists", metavar="LIST...", nargs=-1, required=True)
@options.dataset
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@options.game
def roster(lists: tuple[str, ...], directory: Path, form: str, game: "GameId | None") -> None:
    """Price and check army lists, as the official apps, New Recruit and Sigdex export them.

    A list is legal, illegal, or unknown where the list or the data cannot decide. A LIST of - is standard input.
    JSON is one object a line. Exit status: 0 every list is legal; 1 one is illegal or unreadable; 3 one is unknown.

    \b
    Examples:
      warsheet roster my-list.txt
      warsheet roster event/*.txt -d path/to/dataset --format json
    """
    from warsheet.builder.opening import answer_from
    from warsheet.dataset.records import Records
    from warsheet.dataset.store import Store
    from warsheet.model.roster import Roster
    from warsheet.roster.checker import RosterChecker, unreadable
    from warsheet.roster.text import render
    from warsheet.show.prose import printable

    files = [(click.format_filename(path), _read(path)) for path in lists]

    def check_all(store: Store) -> list[tuple[Roster, str]]:
        """Each result, and how it is printed."""
        records = Records.of_store(store)
        checker, rosters = RosterChecker(records), []
        for source, data in files:
            if isinstance(data, OSError):
                rosters.append(unreadable(source, f"cannot be read: {data.strerror}"))
            else:
                rosters += checker.check_file(source, data, game)
        return [(one, one.model_dump_json() if form == "json" else render(one, records)) for one in rosters]

    results, gap = answer_from(directory, check_all), ""
    for checked, text in results:
        if not checked.game:
            click.echo(printable(f"error: {checked.source}: {checked.problems[0]}"), err=True)
        if text:
            click.echo(gap + text)
            gap = "\n" if form == "text" else ""
    verdicts = {checked.verdict if checked.game else "illegal" for checked, _ in results}
    sys.exit(1 if "illegal" in verdicts else _UNKNOWN if "unknown" in verdicts else 0)


def _read(path: str) -> bytes | OSError:
    from warsheet.roster.files import FILE_BYTES

    try:
        with click.open_file(path, "rb") as file:
            data: bytes = file.read(FILE_BYTES + 1)
    except OSError as error:
        return error
    return data


COMMANDS = (roster,)
