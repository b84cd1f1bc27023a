"""Put the site in a folder, touching only files that an earlier report wrote and that nobody has changed since."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from warsheet.system.ownership import Index, digest, update_folder

INVENTORY = ".warsheet-report.json"


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    digests = {name: digest(files[name]) for name in sorted(files)}
    inventory = json.dumps({"files": digests}, indent=1).encode() + b"\n"
    update_folder(folder, {**files, INVENTORY: inventory}, partial(_read_inventory, folder / INVENTORY))


def _read_inventory(path: Path) -> Index:
    try:
        return {**json.loads(path.read_bytes())["files"], path.name: None}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}
