"""The command that hands a dataset to other tools: export."""

import sys
from pathlib import Path

import click

from warsheet.cli import options


@click.command()
@options.directory
@click.option(
    "--format", "form", type=click.Choice(["sqlite", "csv", "jsonl", "40kdc"]), required=True, help="What to write."
)
@click.option("--output", "-o", type=options.PATH, required=True, help="A file for sqlite and jsonl, else a folder.")
def export(directory: Path, form: str, output: Path) -> None:
    """Write a dataset in a form that other tools read.

    \b
    sqlite  related tables, with full-text search over the rules
    csv     the same tables as a Frictionless data package
    jsonl   one rule a line with its citation; -o - prints it
    40kdc   40k units and weapons in the community's schemas

    \b
    Examples:
      warsheet export --format sqlite -o rules.db
      warsheet export last-month --format csv -o tables
      warsheet export --format jsonl -o - | jq -r .citation.title
    """
    from warsheet.builder.opening import open_dataset
    from warsheet.export.datapackage import export_csv
    from warsheet.export.jsonl import export_jsonl, json_lines
    from warsheet.export.kdc import export_40kdc
    from warsheet.export.sqlite import export_sqlite

    if str(output) != "-":
        write = {"sqlite": export_sqlite, "csv": export_csv, "jsonl": export_jsonl, "40kdc": export_40kdc}[form]
        click.echo(f"{output}: {write(open_dataset(directory), output)}")
    elif form == "jsonl":
        sys.stdout.buffer.writelines(json_lines(open_dataset(directory)))
    else:
        raise click.UsageError(f"only jsonl can go to standard output; give a path for {form}")


COMMANDS = (export,)
