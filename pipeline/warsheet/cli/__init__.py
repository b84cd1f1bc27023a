"""The command line. Each command imports what it needs when it runs, which keeps `--help` quick."""

import gc
import io
import os
import sys

import click

from warsheet.cli import convert, download, examine, publish, roster, search, view
from warsheet.diagnostics import WarsheetError
from warsheet.version import __version__

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, "--version", prog_name="warsheet")
def cli() -> None:
    """Turn saved Wahapedia pages, text dumps and CSV exports into one validated JSON dataset.

    \b
    Examples:
      warsheet build                       read raw/, write output/
      warsheet show "Lantern Guard"        one unit as a card
      warsheet search "regain wounds"      records by name or text
      warsheet report -o site              a site for reviewing the dataset
      warsheet diff old-output output      what changed
      warsheet roster my-list.txt          price and check an army list

    Exit status: 0 done, warnings allowed; 1 an input could not be used or a check failed; 2 wrong usage.
    """


for _module in (convert, download, examine, view, search, roster, publish):
    for _command in _module.COMMANDS:
        cli.add_command(_command)


def main() -> None:
    """Run a command, and turn whatever stops it into one line and an exit status."""
    # Records hold no cycles, and collecting after every 700 allocations costs a third of a build's time.
    gc.set_threshold(2_000_000, 50, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            cli.main(prog_name="warsheet", standalone_mode=False)
        finally:
            sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        sys.exit(_PIPE_CLOSED)
    except WarsheetError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename or 'cannot read or write'}: {error.strerror or error}")
    except MemoryError:
        sys.exit("error: out of memory")


def program() -> None:
    """`main` as a whole process. Freeing a build's millions of objects one by one would take a tenth of its time."""
    try:
        main()
        sys.exit(0)
    except SystemExit as stop:
        if stop.code not in (0, 1, 3):
            raise
        sys.stderr.flush()
        os._exit(int(stop.code))
