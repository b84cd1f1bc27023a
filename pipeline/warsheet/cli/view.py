"""The commands that let people see a dataset: show and report."""

from pathlib import Path
from typing import Literal

import click

from warsheet.cli import options


@click.command()
@click.argument("name")
@options.folder
@options.dataset
@click.option("--game", type=options.GAME, help="Look in this game only.")
@click.option("--faction", help="Look in this faction only: its name, its id, or core.")
@click.option("--format", "form", type=click.Choice(["text", "markdown", "json"]), default="text", show_default=True)
def show(
    name: str,
    folder: Path | None,
    directory: Path,
    game: str | None,
    faction: str | None,
    form: Literal["text", "markdown", "json"],
) -> None:
    """Print a unit, stratagem, rule or other record as a card.

    NAME is a name, in any case, or an id. DIR is another way to give --dir. Markdown and JSON add the text of the
    rules that the card links to.

    \b
    Examples:
      warsheet show "Lantern Guard"
      warsheet show "Lantern Guard" --format markdown > lantern-guard.md
      warsheet show "deep strike" --game wh40k-10e --faction core
      warsheet show aos-4e/mirefolk/unit/reed-stalkers path/to/dataset
    """
    from warsheet.builder.opening import answer_from
    from warsheet.dataset.store import Store
    from warsheet.show.find import find_record
    from warsheet.show.formats import card_document
    from warsheet.show.library import Library

    def print_record(store: Store) -> None:
        library, id_ = Library(store), find_record(store, name, game, faction)
        if form == "text":
            from warsheet.show.terminal import print_card

            print_card(library, id_)
        else:
            click.echo(card_document(library, id_, form).encode(errors="replace"), nl=False)

    answer_from(folder or directory, print_record)


@click.command()
@options.directory
@click.option("--output", "-o", type=options.PATH, required=True, help="The site's folder.")
@options.jobs
def report(directory: Path, output: Path, jobs: int | None) -> None:
    """Write a site for reviewing a dataset. It needs no server and no network.

    A second run updates the site. Files that it did not write are never changed.

    \b
    Examples:
      warsheet report -o site              then open site/index.html
      warsheet report path/to/dataset -o site
    """
    from warsheet.report import write_report
    from warsheet.system.workers import default_jobs

    pages = write_report(directory, output, jobs or default_jobs())
    click.echo(f"Wrote {pages:,} pages. Open {output / 'index.html'}")


COMMANDS = (show, report)
