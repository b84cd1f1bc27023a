"""How much input is accepted. Each limit is far above real input; beyond it, a file is refused at once."""

from warsheet.diagnostics import Refusal

MEGABYTE = 1_000_000
FILE_BYTES = 200 * MEGABYTE  # also for one file after unpacking
DUMP_CHARACTERS = 30 * MEGABYTE
DUMP_LINES = 1_000_000
ARCHIVE_BYTES = 2000 * MEGABYTE
ARCHIVE_MEMBERS = 50_000
LINE_CHARACTERS = MEGABYTE  # in a dump or table; a page may be one line
HTML_DEPTH = 255  # where libxml2 stops


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal("over-limit", f"has more than {limit:,} {what}, which is the limit")
