"""Put a laid-out dataset in its folder, unless much would be lost."""

from pathlib import Path

from warsheet.dataset.store import MANIFEST
from warsheet.diagnostics import WarsheetError
from warsheet.system.ownership import as_written
from warsheet.system.replace import locked, read_undisturbed, replace_files
from warsheet.write.guard import losses
from warsheet.write.layout import Layout
from warsheet.write.previous import Difference, compare


def publish(layout: Layout, folder: Path, *, text: bool, check: bool, allow_loss: bool) -> tuple[Difference, list[str]]:
    """How the folder differed from the layout, and the reasons, if any, for which nothing was written."""
    if check:
        return read_undisturbed(folder, MANIFEST, lambda: _stale(layout, folder, allow_loss)), []
    with locked(folder):
        difference = compare(folder, layout.files, allow_loss)
        if not difference:
            return difference, []
        touched = {*difference.changed, *difference.removed}
        if difference.old and not allow_loss and (lost := losses(difference.old, layout.datasets, touched, text)):
            return difference, [*lost, "if this is meant, build again with --allow-loss"]
        contents = {path: layout.files[path].content for path in (*difference.added, *difference.changed)}
        try:
            replace_files(folder, contents, set(difference.removed))
        except OSError as error:
            raise WarsheetError(f"{folder}: cannot be written: {error.strerror or error}; it is unchanged") from error
        return difference, []


def _stale(layout: Layout, folder: Path, allow_loss: bool) -> Difference:
    """The difference, but for line ends: a checkout with CRLF is not out of date."""
    difference = compare(folder, layout.files, allow_loss)
    changed = [path for path in difference.changed if not _holds(folder / path, layout.files[path].sha256)]
    return difference._replace(changed=changed)


def _holds(path: Path, sha256: str) -> bool:
    return as_written(path.read_bytes(), sha256) is not None
