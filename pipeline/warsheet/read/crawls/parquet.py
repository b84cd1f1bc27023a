"""Parquet, a batch of rows at a time. pyarrow is large, so it is an extra."""

from collections.abc import Iterator, Mapping
from typing import IO, Any

from warsheet.diagnostics import Refusal
from warsheet.read import limits
from warsheet.read.crawls.fields import CONTENT_FIELDS, TOP_FIELDS, no_content, record_in
from warsheet.read.crawls.record import CrawlEntry

_BATCH_ROWS = 128


def read_parquet(source: IO[bytes], size: int) -> Iterator[CrawlEntry | None]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError as error:
        raise Refusal(
            "unreadable", "is Parquet, which needs the extra warsheet[parquet]: pip install pyarrow"
        ) from error
    failures = (pyarrow.ArrowException, OSError, ValueError, OverflowError)
    try:
        table = ParquetFile(source, buffer_size=limits.MEGABYTE, pre_buffer=False)
    except failures as error:
        raise Refusal("unreadable", f"is cut off or damaged, and Parquet's index is at its end ({error})") from error
    columns = [name for name in table.schema_arrow.names if name in TOP_FIELDS]
    if _columns(pyarrow.Table.from_batches([], table.schema_arrow)).keys().isdisjoint(CONTENT_FIELDS):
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
                flat = _columns(pyarrow.Table.from_batches([batch]))
                for position in range(batch.num_rows):
                    record = record_in(_Row(flat, position))
                    left -= 1
                    yield record
        except failures as error:
            refusal = Refusal("unreadable", f"cannot be read, nor can the {left - 1:,} rows after it ({error})")
            yield CrawlEntry(refusal, lost_after=left - 1)


def _batch_rows(group: Any, size: int) -> int:
    """How many rows are sure to fit in memory. The index tells the sizes, so a bomb is refused while packed."""
    unpacked: int = group.total_byte_size
    average: int = unpacked // max(group.num_rows, 1)
    limits.check(unpacked, limits.ARCHIVE_BYTES, "bytes in one row group")
    limits.check(average, limits.FILE_BYTES, "bytes in one row")
    # Where it is packed more tightly than text can be, each row may be as large as the whole group.
    largest = unpacked if unpacked > limits.EXPANSION * size else average
    return max(1, min(_BATCH_ROWS, limits.FILE_BYTES // (largest + 1)))


def _columns(table: Any) -> dict[str, Any]:
    """The table's columns by their paths, in which a dot comes before each field of a struct."""
    while (flatter := table.flatten()).column_names != table.column_names:
        table = flatter
    return dict(zip(table.column_names, table.columns, strict=True))


class _Row(Mapping[str, Any]):
    """One row, whose cells are converted only when asked for: of most rows only the address is needed."""

    def __init__(self, columns: dict[str, Any], position: int) -> None:
        self._columns, self._position = columns, position

    def __getitem__(self, path: str) -> Any:
        cell = self._columns[path][self._position]
        if str(cell.type).startswith("timestamp"):
            return cell.value  # as Unix time, since Python's own cannot hold nanoseconds
        return dict(cell.as_py() or ()) if str(cell.type).startswith("map") else cell.as_py()

    def __contains__(self, path: object) -> bool:
        return path in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)
