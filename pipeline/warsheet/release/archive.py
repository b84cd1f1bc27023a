"""A dataset as a zip whose bytes follow from the dataset's alone."""

import io
import zipfile

from warsheet.dataset.store import MANIFEST, Store
from warsheet.diagnostics import WarsheetError
from warsheet.system.ownership import digest

_UNIX, _READABLE_FILE = 3, 0o100644 << 16


def files_as_built(store: Store) -> dict[str, bytes]:
    """Each file's bytes, by its path. A release is for ever, so a file that was edited since the build is refused."""
    files = {MANIFEST: store.read_bytes(MANIFEST).replace(b"\r\n", b"\n")}  # git can have changed its line ends
    for path in store.entries:
        data = store.as_built(path)
        if data is None:
            raise WarsheetError(f"{store.folder / path}: was changed after the build; build the dataset again")
        files[path] = data
    return files


def records_hash(store: Store) -> str:
    """It leaves out provenance and dates, which differ between two downloads of the same rules."""
    return digest("".join(f"{entry.path} {entry.sha256}\n" for entry in store.datasets).encode())


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            member = zipfile.ZipInfo(path)  # dated 1980-01-01
            member.create_system, member.external_attr = _UNIX, _READABLE_FILE
            archive.writestr(member, files[path], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
