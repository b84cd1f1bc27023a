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
    _check_size(groups, size)
    for number, group in enumerate(groups):
        left = group.num_rows
        try:
            for batch in table.iter_batches(_BATCH_ROWS, [number], columns, use_threads=False):
                for record in _records(batch):
                    left -= 1
                    yield record
        except failures as error:
            yield Record(Refusal("unreadable", f"starts {left:,} rows that cannot be read ({error})"))
            yield from (None for _ in range(left - 1))  # so that later rows keep their numbers


def _check_size(groups: list[Any], size: int) -> None:
    """The index says how much there is, so a bomb is refused before it is unpacked."""
    for group in groups:
        limits.check(group.total_byte_size, limits.ARCHIVE_BYTES, "bytes in one row group")
        limits.check(group.total_byte_size // max(group.num_rows, 1), limits.FILE_BYTES, "bytes in one row")
    limits.check_packing(size, sum(group.total_byte_size for group in groups), sum(group.num_rows for group in groups))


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
