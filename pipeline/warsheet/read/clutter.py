"""The files among the input that are none: a system's or browser's own, and what warsheet wrote."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from warsheet.diagnostics import Refusal
from warsheet.read.files import File, read_bytes

_NOT_INPUT = frozenset({"readme.md", "thumbs.db", "desktop.ini", "__macosx"})
_ASSETS = (".css", ".js", ".download")
# What Spark and Parquet's tools leave beside their data, and a WARC's indexes.
_SIDE_FILE = re.compile(r"_(?:SUCCESS|(?:common_)?metadata|(?:started|committed)_\d+)|.+\.(?:cdxj?|idx)(?:\.gz)?")
# All of a WACZ but its WARCs, and what shows that a folder or archive is one.
_WACZ_INDEX = re.compile(r"(.*/|)(?:datapackage(?:-digest)?\.json|pages/[^/]+\.jsonl|logs/[^/]+\.log)")
_WACZ_CRAWL = re.compile(r"(.*/|)archive/[^/]+\.warc(?:\.gz)?")
_GENERATED = re.compile(rb'\{\s*"generator": "warsheet"')
# Each folder that warsheet writes has an index of its files: its name, and how it starts.
INDEXES = {
    "manifest.json": re.compile(rb'\{\s*"format": \d+,\s*"attribution"'),
    "datapackage.json": _GENERATED,
    "report.json": _GENERATED,
    ".warsheet-report.json": re.compile(rb"\{"),
}


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name is no input. `~$` starts the lock file of a table open in Excel."""
    is_hidden = name.startswith((".", "~$")) and name not in INDEXES
    return is_hidden or name.lower() in _NOT_INPUT or is_side_file(name)


def is_side_file(name: str) -> bool:
    """Whether this is the name of an index or marker that a tool writes beside a crawl."""
    return bool(_SIDE_FILE.fullmatch(name))


def without_clutter(files: list[File]) -> list[File]:
    """The files of one folder or archive, less those that the other files show to be no input."""
    own = {name for file in files if file.base_name in INDEXES for name in _listed_by(file)}
    return _without_assets(_without_wacz_indexes([file for file in files if file.name not in own]))


def _without_wacz_indexes(files: list[File]) -> list[File]:
    roots = {found[1] for file in files if (found := _WACZ_CRAWL.fullmatch(file.name))}
    return [file for file in files if not ((found := _WACZ_INDEX.fullmatch(file.name)) and found[1] in roots)]


def _listed_by(index: File) -> Iterator[str]:
    """The names of an index and of the files that it lists. A user's own files can lie among them."""
    folder = index.name[: index.name.rfind("/") + 1]
    with suppress(Refusal, ValueError, LookupError, TypeError, RecursionError):
        data = read_bytes(index)
        if INDEXES[index.base_name].match(data):
            yield index.name
            content = json.loads(data)
            for entry in content.get("files") or content["resources"]:
                yield folder + (entry if isinstance(entry, str) else entry["path"])


def _without_assets(files: list[File]) -> list[File]:
    """Leave out the "<title>_files" folders of a browser's saved pages, but not someone's own "html_files"."""
    if not any("_files/" in file.name for file in files):
        return files
    beside_pages = {f"{file.name.rpartition('.')[0]}_files" for file in files}
    with_scripts = {file.name.rpartition("/")[0] for file in files if file.name.endswith(_ASSETS)}
    assets = beside_pages | {folder for folder in with_scripts if folder.endswith("_files")}
    return [file for file in files if assets.isdisjoint(map(str, PurePosixPath(file.name).parents))]
