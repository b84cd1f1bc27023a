"""Arguments and options that several commands share."""

from pathlib import Path

import click

# Spelt out here, so that `--help` imports nothing. A test holds it to `warsheet.games`.
GAME = click.Choice(["wh40k-10e", "wh40k-11e", "aos-4e"])
PATH = click.Path(path_type=Path)

game = click.option("--game", type=GAME, help="The game, where the content does not tell the edition.")
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(min=1), help="Worker processes.  [default: one a core, up to 8]"
)
directory = click.argument("directory", metavar="[DIR]", type=PATH, default="output")
dataset = click.option("--dir", "-d", "directory", type=PATH, default="output", show_default=True, help="The dataset.")
folder = click.argument("folder", metavar="[DIR]", type=PATH, required=False)  # another way to give --dir
