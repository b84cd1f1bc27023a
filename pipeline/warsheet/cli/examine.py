"""The commands that question a built dataset: validate, explain and diff."""

import sys
from pathlib import Path

import click

from warsheet.cli import options


@click.command()
@options.directory
@options.jobs
def validate(directory: Path, jobs: int | None) -> None:
    """Check a dataset's hashes, schemas, ids and references.

    \b
    Examples:
      warsheet validate
      warsheet validate path/to/dataset
    """
    from warsheet.system.workers import default_jobs
    from warsheet.validate import validate_folder

    problems, count = validate_folder(directory, jobs or default_jobs())
    for problem in problems:
        click.echo(f"error: {directory}/{problem}", err=True)
    if problems:
        sys.exit(1)
    click.echo(f"{directory}: all {count} files are valid")


@click.command()
@click.argument("record", metavar="ID")
@click.argument("field", required=False)
@options.dataset
def explain(record: str, field: str | None, directory: Path) -> None:
    """Show where a record's values came from, and what other sources said.

    A name will do for the ID if only one record has it.

    \b
    Examples:
      warsheet explain wh40k-10e/lantern-wardens/unit/moth-riders
      warsheet explain "Moth Riders" points
    """
    from warsheet.builder.opening import answer_from
    from warsheet.show.explain import explain_record

    click.echo(answer_from(directory, lambda store: explain_record(store, record, field)))


@click.command()
@click.argument("old", type=options.PATH)
@click.argument("new", type=options.PATH)
@click.option("--format", "form", type=click.Choice(["text", "markdown", "json"]), default="text", show_default=True)
@click.option("--game", type=options.GAME, help="Show this game only.")
@click.option("--faction", help="Show this faction only: its name, its id, or core.")
def diff(old: Path, new: Path, form: str, game: str | None, faction: str | None) -> None:
    """Show what changed between two datasets, faction by faction.

    Each is a dataset's folder or a release's zip. Exits with 1 if they differ.

    \b
    Examples:
      warsheet diff last-month output --faction "Lantern Wardens"
      warsheet diff last-month output --format markdown > pull-request.md
    """
    from warsheet.builder.opening import open_dataset
    from warsheet.diff import compare_datasets
    from warsheet.diff.render import as_markdown, as_text

    before, after = open_dataset(old, records_only=True), open_dataset(new, records_only=True)
    comparison = compare_datasets(before, after, game, faction)
    if form == "json":
        click.echo(comparison.diff.model_dump_json(indent=2))
    else:
        click.echo(as_text(comparison) if form == "text" else as_markdown(comparison))
    sys.exit(int(bool(comparison.diff.count)))


COMMANDS = (validate, explain, diff)
