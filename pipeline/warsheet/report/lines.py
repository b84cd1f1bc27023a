"""A dump's lines, each with what became of it."""

import re
from collections import Counter
from pathlib import PurePosixPath
from typing import NamedTuple

from warsheet.clean.ledger import CLUTTER, HEADER, NOT_UNDERSTOOD, REPEAT, USED
from warsheet.dataset.store import MANIFEST, Store
from warsheet.diagnostics import WarsheetError
from warsheet.model.files import InputEntry

FATES = {USED: "used", REPEAT: "repeat", CLUTTER: "clutter", NOT_UNDERSTOOD: "not understood"}
_ROW = re.compile(rf"([0-9]{{1,9}})\t({'|'.join(FATES)})\t([^\t]*)\t(.*)")
_REPEAT_OF = re.compile(r"(.+):([0-9]{1,9})")


class DumpLine(NamedTuple):
    number: int
    fate: str
    rule: str
    text: str
    repeats: int | None  # the line that had these words first


class DumpLines(NamedTuple):
    source: str
    page: str
    lines: list[DumpLine]
    counts: Counter[str]


def read_dump(store: Store, entry: InputEntry, position: int) -> DumpLines:
    """`position` tells apart two inputs with one content, as when each was given another name in `sources.toml`."""
    if entry.lines not in store.entries:  # only the paths of `files` are known to stay inside the dataset
        raise WarsheetError(f"{store.folder / MANIFEST}: names a file of lines that it does not list")
    rows = store.read_bytes(entry.lines).decode(errors="replace").removeprefix(HEADER).split("\n")
    lines = []
    for number, row in enumerate(rows, 2):
        if found := _ROW.fullmatch(row):
            repeat = _REPEAT_OF.fullmatch(found[3])
            rule, first = (repeat[1], int(repeat[2])) if repeat else (found[3], None)
            lines.append(DumpLine(int(found[1]), found[2], rule, found[4], first))
        elif row:
            raise WarsheetError(f"{store.folder / entry.lines}:{number}: is not a line's number, fate, rule and text")
    page = f"lines/{PurePosixPath(entry.lines).stem}{f'-{position}' if position else ''}.html"
    return DumpLines(entry.source, page, lines, Counter(line.fate for line in lines))


def read_dumps(store: Store) -> list[DumpLines]:
    seen: Counter[str] = Counter()
    dumps = []
    for entry in store.manifest.inputs:
        if entry.lines:
            dumps.append(read_dump(store, entry, seen[entry.lines]))
            seen[entry.lines] += 1
    return dumps
