"""The commands that take raw input: build, parse and clean."""

import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import click

from warsheet.cli import options
from warsheet.cli.progress import progress


@click.command()
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@click.option("--output", "-o", type=options.PATH, default="output", show_default=True, help="The dataset's folder.")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if the folder is not what a build would give.")
@click.option("--strict", is_flag=True, help="Write nothing and exit 1 if there is any warning.")
@click.option("--no-text", is_flag=True, help="Leave out rules and flavour text.")
@click.option("--allow-loss", is_flag=True, help="Write even if many records or values would be lost.")
@click.option("--no-cache", is_flag=True, help="Neither use nor fill the cache.")
@options.game
@options.jobs
def build(
    inputs: tuple[str, ...],
    output: Path,
    check: bool,
    strict: bool,
    no_text: bool,
    allow_loss: bool,
    no_cache: bool,
    game: str | None,
    jobs: int | None,
) -> None:
    """Convert, merge and validate the input, and write the dataset.

    An INPUT is a file, a folder, an archive (zip, tar), a crawl (WARC, WET, JSON Lines, Parquet), or - for standard
    input. The default is raw/.

    \b
    Examples:
      warsheet build
      warsheet build saved-pages/ export.zip -o dataset
      warsheet build crawl/*.warc.gz
      warsheet build --check               in CI: is output/ up to date?
    """
    from warsheet.builder.run import Request, run_build
    from warsheet.cli.summary import print_outcome
    from warsheet.system.workers import default_jobs

    request = Request(inputs or ("raw",), output, game, jobs or default_jobs(), not no_text, not no_cache)
    with progress() as advance:
        outcome = run_build(request._replace(check=check, strict=strict, allow_loss=allow_loss), advance)
    print_outcome(outcome, request.output, check)
    sys.exit(int(outcome.failed))


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--jsonl", is_flag=True, help="One line for each document.")
@options.game
@options.jobs
def parse(files: tuple[str, ...], jsonl: bool, game: str | None, jobs: int | None) -> None:
    """Print each document's records as JSON, unmerged.

    Each document gives one object, indented unless --jsonl is given.

    \b
    Examples:
      warsheet parse page.html | jq '.units[0].weapons'
      warsheet parse --jsonl dumps/*.txt
      warsheet parse - < pasted.txt
    """
    from pydantic_core import from_json, to_json

    from warsheet.builder.parse import PrintedDocument, parse_all
    from warsheet.read.inputs import discover
    from warsheet.read.settings import read_hints
    from warsheet.system.workers import default_jobs

    jobs = jobs or default_jobs()
    counts = Counter[str]()
    with ExitStack() as stack:
        with progress() as advance:
            found = stack.enter_context(discover(files, jobs=jobs, progress=advance))
        hints, unused = read_hints(found, game)
        for finding in (*unused, *(finding for finding, _ in found.notes)):
            click.echo(f"{finding.severity}: {finding}", err=True)
        counts["foreign"] = found.foreign.total()
        for result in parse_all(found, hints, jobs):
            if not isinstance(result, PrintedDocument):
                counts["foreign"] += 1
                continue
            sys.stdout.buffer.write(result.json if jsonl else to_json(from_json(result.json), indent=2))
            sys.stdout.buffer.write(b"\n")
            counts[result.problem.severity if result.problem else "read"] += 1
            if result.problem:
                click.echo(f"{result.problem.severity}: {result.problem}", err=True)
    if counts["foreign"]:
        click.echo(f"Skipped {counts['foreign']:,} foreign document{'s' * (counts['foreign'] > 1)}", err=True)
    # A crawl's useless pages are no errors, unless they are all that it has of Wahapedia.
    sys.exit(int(bool(counts["error"] or (counts["warning"] + counts["info"] and not counts["read"]))))


@click.command()
@click.argument("file")
@options.game
def clean(file: str, game: str | None) -> None:
    """Print a text dump, cleaned, as Markdown.

    \b
    Examples:
      warsheet clean dump.txt
      warsheet clean - < dump.txt > dump.md
    """
    from warsheet.builder.convert import read_dumps
    from warsheet.extract.text.render import render

    click.echo("\n".join(render(*dump) for dump in read_dumps(file, game)), nl=False)


COMMANDS = (build, parse, clean)
