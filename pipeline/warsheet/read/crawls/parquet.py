"""Parquet, a batch of rows at a time. pyarrow is large, so it is an extra."""

from collections.abc import Iterator
from typing import IO, Any

from warsheet.diagnostics import Refusal
from warsheet.read import limits
from warsheet.read.address import is_foreign
from warsheet.read.crawls.record import ADDRESS_FIELDS, CONTENT_FIELDS, DATE_FIELDS, Record, no_content, record_of

_BATCH_ROWS = 128


def read_parquet(source: IO[bytes], size: int) -> Iterator[Record | None]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError as error:
        raise Refusal("unreadable", "is Parquet, which needs: pip install 'warsheet[parquet]'") from error
    failures = (pyarrow.ArrowException, OSError, ValueError)
    try:
        table = ParquetFile(source, buffer_size=limits.MEGABYTE, pre_buffer=False)
    except failures as error:
        raise Refusal("unreadable", f"is cut off or damaged, and Parquet's index is at its end ({error})") from error
    columns = [name for name in (*CONTENT_FIELDS, *ADDRESS_FIELDS, *DATE_FIELDS) if name in table.schema_arrow.names]
    if set(columns).isdisjoint(CONTENT_FIELDS):
        raise no_content()
    groups = [table.metadata.row_group(number) for number in range(table.num_row_groups)]
    limits.check_packing(size, sum(group.total_byte_size for group in groups), table.metadata.num_rows)
    unpacked = 0  # which the index understates, as a dictionary holds a repeated value once
    for number, group in enumerate(groups):
        left = group.num_rows
        try:
            for batch in table.iter_batches(_batch_rows(group, size), [number], columns, use_threads=False):
                unpacked += batch.nbytes
                limits.check_packing(size, unpacked, 0)
                for record in _records(batch):
                    left -= 1
                    yield record
        except failures as error:
            refusal = Refusal("unreadable", f"cannot be read, nor can the {left - 1:,} rows after it ({error})")
            yield Record(refusal, lost_after=left - 1)


def _batch_rows(group: Any, size: int) -> int:
    """As many as are sure to fit in memory. The index tells the sizes, so a bomb is refused before it is unpacked."""
    unpacked: int = group.total_byte_size
    average: int = unpacked // max(group.num_rows, 1)
    limits.check(unpacked, limits.ARCHIVE_BYTES, "bytes in one row group")
    limits.check(average, limits.FILE_BYTES, "bytes in one row")
    # Where it is packed more tightly than text can be, each row may be as large as the whole group.
    largest = unpacked if unpacked > limits.EXPANSION * size else average
    return max(1, min(_BATCH_ROWS, limits.FILE_BYTES // (largest + 1)))


def _records(batch: Any) -> Iterator[Record | None]:
    contents, addresses, dates = (
        [batch.column(field) for field in fields if field in batch.schema.names]
        for fields in (CONTENT_FIELDS, ADDRESS_FIELDS, DATE_FIELDS)
    )
    for row, url in enumerate(addresses[0].to_pylist() if addresses else [None] * batch.num_rows):
        if isinstance(url, str) and is_foreign(url):
            yield None
        else:
            content = _first(contents, row)
            yield record_of(content if isinstance(content, str | bytes) else "", url, _date(dates, row))


def _first(columns: list[Any], row: int) -> object:
    return next(filter(None, (column[row].as_py() for column in columns)), None)


def _date(columns: list[Any], row: int) -> object:
    """A timestamp as Unix time, since Python's own cannot hold nanoseconds."""
    is_timestamp = columns and str(columns[0].type).startswith("timestamp")
    return columns[0][row].value if is_timestamp else _first(columns, row)
