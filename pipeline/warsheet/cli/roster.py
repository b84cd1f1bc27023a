"""The command that checks army lists."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from warsheet.cli import options

if TYPE_CHECKING:
    from warsheet.model.base import GameId


@click.command()
@click.argument("lists", metavar="LIST...", nargs=-1, required=True)
@options.dataset
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@options.game
def roster(lists: tuple[str, ...], directory: Path, form: str, game: "GameId | None") -> None:
    """Price and check army lists, as the official apps or the 40k tournament form print them.

    Each unit is legal, illegal, or unknown where the data cannot decide. A LIST of - is standard input.
    JSON is one object a line. Exit status 1: a list is illegal or unreadable.

    \b
    Examples:
      warsheet roster my-list.txt
      warsheet roster event/*.txt -d path/to/dataset --format json
    """
    from warsheet.builder.opening import open_records
    from warsheet.diagnostics import Refusal
    from warsheet.roster.referee import FILE_BYTES, Referee, unreadable
    from warsheet.roster.text import render
    from warsheet.show.prose import printable

    dataset = open_records(directory)
    dataset.require("0.3.0")
    referee = Referee(dataset, game)
    failed, gap = False, ""
    for path in lists:
        source = click.format_filename(path)
        try:
            with click.open_file(path, "rb") as file:
                rosters = referee.check_file(source, file.read(FILE_BYTES + 1))
        except (OSError, Refusal) as error:
            problem = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else str(error)
            click.echo(printable(f"error: {source}: {problem}"), err=True)
            rosters, failed = [unreadable(source, problem)], True
        for checked in rosters:
            failed |= checked.verdict == "illegal"
            if form == "json":
                click.echo(checked.model_dump_json())
            elif checked.game:
                click.echo(gap + render(checked, dataset))
                gap = "\n"
    sys.exit(1 if failed else 0)


COMMANDS = (roster,)
