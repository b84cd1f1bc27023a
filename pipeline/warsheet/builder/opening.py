"""Open a built dataset for those who answer from it. One of an earlier release goes through `derive` again."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from warsheet.dataset.records import Records
from warsheet.dataset.store import OnDemandStore, Store, records_of
from warsheet.diagnostics import WarsheetError
from warsheet.version import __version__, version_numbers

Answer = TypeVar("Answer")


def open_dataset(folder: Path, records_only: bool = False) -> Store:
    return _up_to_date(Store(folder, records_only))


def open_records(folder: Path) -> Records:
    return Records.of_store(open_dataset(folder, records_only=True))


def answer_from(folder: Path, answer: Callable[[Store], Answer]) -> Answer:
    """What `answer` makes of a dataset of which it needs only a few files. It must read them before it prints.

    Anything unusual, such as a zip, an edited file or a name that is not found, is tried again on the whole dataset.
    """
    with suppress(WarsheetError):
        return answer(_up_to_date(OnDemandStore(folder)))
    return answer(open_dataset(folder))


def _up_to_date(store: Store) -> Store:
    """A dataset without its text cannot be derived again. `Records.require` guards the answers that would need it."""
    if store.derived_by < version_numbers(__version__) and store.manifest.text:
        from warsheet.derive import derive  # its grammars are slow to import

        contents = {entry.path: store.read(entry.path) for entry in store.datasets}
        derive(record for content in contents.values() for _, record in records_of(content))
        store.revise(contents)
    return store
