"""An input's bytes, and why it could not be used. A build that finds it in the cache needs no more than this."""

import hashlib
from typing import NamedTuple

from warsheet.diagnostics import Finding, Refusal
from warsheet.read.crawls import in_a_crawl
from warsheet.read.detect import named_game
from warsheet.read.export_files import table_named
from warsheet.read.files import read_bytes
from warsheet.read.inputs import Input, Problem


class Content(NamedTuple):
    """An input's bytes, by the name of each of its files."""

    source: Input
    files: dict[str, bytes]

    def hashes(self) -> tuple[str, dict[str, str]]:
        """The whole input's hash, and each table's if it is an export."""
        each = {name: hashlib.sha256(data).hexdigest() for name, data in self.files.items()}
        if not self.source.is_export:
            return next(iter(each.values())), {}
        return hashlib.sha256(repr(sorted(each.items())).encode()).hexdigest(), each


class Foreign(NamedTuple):
    """A crawl's record that a closer look showed to be of none of Wahapedia's games."""

    crawl: str


class NoGameError(Refusal):
    """Nothing shows that a document holds the rules of any game."""


def load(source: Input) -> Content:
    if not source.is_export:
        return Content(source, {source.name: read_bytes(source.files[0])})
    tables = {}
    for file in source.files:
        name = file.name.rpartition("/")[2]
        try:
            tables[name] = read_bytes(file) if table_named(name) else b""
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{name} {refusal}") from refusal
    return Content(source, tables)


def outside_facts(source: Input) -> tuple[object, ...]:
    """All that `convert` learns of an input from its files' names and places, and not from their bytes."""
    file = source.files[0]
    named = named_game(file.name)
    stem = file.is_record or file.stem  # a file's name can name its unit; a record's number cannot
    return stem, named and named.id, file.address, [one.date or one.odd_date for one in source.files], bool(file.crawl)


def failure(error: Exception, source: Input) -> Problem | Foreign:
    """Why an input could not be used. A fault of our own costs that input only, and shows no traceback."""
    file = source.files[0]
    if isinstance(error, NoGameError) and file.crawl and not file.address:
        return Foreign(file.crawl)
    if isinstance(error, Refusal):
        finding = Finding(error.code, str(error))
    elif isinstance(error, MemoryError | RecursionError):
        finding = Finding("over-limit", "needs more memory than there is")
    else:
        finding = Finding("internal-error", f"could not be converted: {type(error).__name__}: {error}")
    return Problem.of(in_a_crawl(finding, file.address) if file.crawl else finding, source)
