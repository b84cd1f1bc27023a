"""Open a built dataset for those who answer from it. One of an earlier release goes through `derive` again."""

from pathlib import Path

from warsheet.dataset.records import Records
from warsheet.dataset.store import Store, records_of
from warsheet.version import __version__, version_numbers


def open_dataset(folder: Path, records_only: bool = False) -> Store:
    """A dataset without its text cannot be derived again. `Records.require` guards the answers that would need it."""
    store = Store(folder, records_only)
    if store.derived_by < version_numbers(__version__) and store.manifest.text:
        from warsheet.derive import derive  # its grammars are slow to import

        contents = {entry.path: store.read(entry.path) for entry in store.datasets}
        derive(record for content in contents.values() for _, record in records_of(content))
        store.revise(contents)
    return store


def open_records(folder: Path) -> Records:
    return Records.of_store(open_dataset(folder, records_only=True))
