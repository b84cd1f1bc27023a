"""The command that finds records by name or text: search."""

from pathlib import Path

import click

from warsheet.cli import options


@click.command()
@click.argument("query")
@options.folder
@options.dataset
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--game", type=options.GAME, help="Look in this game only.")
@click.option("--faction", help="Look in this faction only: its name, its id, or core.")
@click.option("--limit", "-n", type=click.IntRange(min=1), default=10, show_default=True, help="The most hits.")
def search(
    query: str, folder: Path | None, directory: Path, form: str, game: str | None, faction: str | None, limit: int
) -> None:
    """Find records by name, then by their text.

    Plurals, slips and punctuation do not matter. With json, each hit is one line.

    \b
    Examples:
      warsheet search "moth riders"
      warsheet search "night watch stratagems" --format json
      warsheet search "regain wounds" path/to/dataset --game wh40k-10e
    """
    from warsheet.builder.opening import answer_from
    from warsheet.names import excerpt
    from warsheet.search import Search
    from warsheet.show.library import Library
    from warsheet.show.prose import printable

    hits = answer_from(folder or directory, lambda store: Search(Library(store), game, faction).hits(query, limit))
    for hit in hits:
        if form == "json":
            click.echo(hit.model_dump_json())
        else:
            place = " · ".join(filter(None, [hit.kind, hit.owner, hit.faction]))
            lines = filter(None, [f"{hit.name or '(no name)'}  ({place})", hit.id, hit.snippet])
            click.echo("\n  ".join(map(printable, lines)))
    if not hits:
        click.echo(printable(f"Nothing was found for {excerpt(query)}."), err=True)


COMMANDS = (search,)
