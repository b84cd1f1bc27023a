"""How much input is accepted. Each limit is far above real input; beyond it, a file is refused at once."""

from warsheet.diagnostics import Refusal

MEGABYTE = 1_000_000
FILE_BYTES = 200 * MEGABYTE  # for one file after unpacking, or one record of a crawl
HEADER_BYTES = MEGABYTE  # of one record in a WARC
DICTIONARY_BYTES = 20 * MEGABYTE  # with which a `.warc.zst` starts
DUMP_CHARACTERS = 30 * MEGABYTE
DUMP_LINES = 1_000_000
ARCHIVE_BYTES = 2000 * MEGABYTE  # for a zip archive, and for a record of a crawl that is only passed over
ARCHIVE_MEMBERS = 50_000
LINE_CHARACTERS = MEGABYTE  # in a table; a page or a dump may be one line
HTML_DEPTH = 255  # where libxml2 stops

# A streamed container may be of any size, but a large one must not be packed more tightly than text can be.
EXPANSION = 500  # beyond ARCHIVE_BYTES
MANY_RECORDS = 100_000
PACKED_RECORD_BYTES = 8  # on average, beyond MANY_RECORDS
DAMAGED_RECORDS = 1000
KEPT_BYTES = 20_000 * MEGABYTE  # of Wahapedia's documents in one container, which wait in a temporary folder


def exceeded(limit: int, what: str) -> Refusal:
    return Refusal("over-limit", f"has more than {limit:,} {what}, which is the limit")


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise exceeded(limit, what)


def check_packing(packed: int, unpacked: int, records: int) -> None:
    """Refuses a decompression bomb."""
    if unpacked > ARCHIVE_BYTES:
        check(unpacked // max(packed, 1), EXPANSION, "times its size when unpacked")
    if records > MANY_RECORDS and records * PACKED_RECORD_BYTES > packed:
        raise Refusal("over-limit", f"packs a record into fewer than {PACKED_RECORD_BYTES} bytes, which is the limit")
