"""The command that gets input: fetch."""

import sys
from pathlib import Path

import click

from warsheet.cli import options


@click.command()
@click.argument("game", type=options.GAME)
@click.option("--pages", type=options.PATH, help="Fetch the pages listed in this file, one a line, not the export.")
@click.option("--output", "-o", type=options.PATH, default="raw", show_default=True, help="The input folder.")
@click.option("--base-url", help="A mirror to use in place of Wahapedia.")
def fetch(game: str, pages: Path | None, output: Path, base_url: str | None) -> None:
    """Download Wahapedia's CSV export and core rules, or a list of pages, into raw/downloads/.

    It obeys robots.txt, makes one request a second and asks only for what has changed. Wahapedia's
    robots.txt has been reported to disallow 10th edition.

    \b
    Examples:
      warsheet fetch wh40k-11e
      warsheet fetch aos-4e --pages my-army.txt
    """
    from warsheet.fetch import fetch_game
    from warsheet.games import GAMES

    failed = False
    for result in fetch_game(GAMES[game], output, pages, base_url):
        failed |= result.failed
        click.echo(f"{'error: ' * result.failed}{result.name}: {result.message}", err=result.failed)
    sys.exit(int(failed))


COMMANDS = (fetch,)
