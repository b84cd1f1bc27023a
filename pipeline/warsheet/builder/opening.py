"""Open a built dataset for those who answer from it."""

from pathlib import Path

from warsheet.dataset.records import Records
from warsheet.dataset.store import Store


def open_dataset(folder: Path, records_only: bool = False) -> Store:
    return Store(folder, records_only)


def open_records(folder: Path) -> Records:
    return Records.of_store(open_dataset(folder, records_only=True))
