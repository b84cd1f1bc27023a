"""The commands that hand a dataset on: export and release."""

import datetime
import sys
from importlib import import_module
from pathlib import Path

import click

from warsheet.cli import options

# The module in `warsheet.export` that writes each format. Its function is `export_` and the format's name.
_MODULES = {
    "sqlite": "sqlite",
    "csv": "datapackage",
    "parquet": "parquet",
    "jsonl": "jsonl",
    "markdown": "markdown",
    "40kdc": "kdc",
}


@click.command()
@options.directory
@click.option("--format", "form", type=click.Choice(list(_MODULES)), required=True, help="What to write.")
@click.option("--output", "-o", type=options.PATH, required=True, help="A file for sqlite and jsonl, else a folder.")
def export(directory: Path, form: str, output: Path) -> None:
    """Write a dataset in a form that other tools read.

    \b
    sqlite    related tables, with full-text search over the rules
    csv       the same tables as a Frictionless data package
    parquet   the same tables, typed; needs the parquet extra
    jsonl     one rule or card a line with its citation; -o - prints it
    markdown  a document for each unit and detachment
    40kdc     40k units and weapons in the community's schemas

    \b
    Examples:
      warsheet export --format sqlite -o rules.db
      warsheet export last-month --format csv -o tables
      warsheet export --format jsonl -o - | jq -r .citation.title
    """
    from warsheet.builder.opening import open_dataset

    if str(output) != "-":
        write = getattr(import_module(f"warsheet.export.{_MODULES[form]}"), f"export_{form}")
        click.echo(f"{output}: {write(open_dataset(directory), output)}")
    elif form == "jsonl":
        from warsheet.export.jsonl import json_lines

        sys.stdout.buffer.writelines(json_lines(open_dataset(directory)))
    else:
        raise click.UsageError(f"only jsonl can go to standard output; give a path for {form}")


@click.command()
@options.directory
@click.option("--output", "-o", type=options.PATH, required=True, help="The folder of releases.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), metavar="DAY", help="[default: the newest input's]")
def release(directory: Path, output: Path, date: datetime.datetime | None) -> None:
    """Add a dataset to a folder of releases, which any static host can serve.

    Each release is a zip and a changelog. The folder also tells how ids moved and prices changed.
    A dataset whose records are those of the last release adds nothing.

    \b
    Examples:
      warsheet release -o releases
      warsheet release path/to/dataset -o releases --date 2026-06-13
    """
    from warsheet.release.publish import add_release

    found, is_new = add_release(directory, output, date.date().isoformat() if date else None)
    click.echo(
        f"{output / found.archive}: {f'released, {found.size:,} bytes' if is_new else 'unchanged, nothing added'}"
    )


COMMANDS = (export, release)
